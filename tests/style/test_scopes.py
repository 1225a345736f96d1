"""Names mean what they mean to Python."""

import ast
import sys

import pytest

from harness.analysis.module import Module

NEEDS_3_12 = pytest.mark.skipif(sys.version_info < (3, 12), reason="type parameters")


@pytest.mark.parametrize(
    ("source", "owner"),
    [
        ("def f(x): use(x)", "FunctionDef"),
        ("def f(x=use(x)): pass", "Module"),
        ("def f():\n global x\n x = 1\n use(x)", "Module"),
        ("def f(x):\n def g():\n  global x\n  lambda: use(x)", "Module"),
        ("def f(x):\n async def g():\n  nonlocal x\n  x = use(x)", "FunctionDef"),
        ("def f():\n use(x)\n del x", "FunctionDef"),
        ("def f():\n import x.y\n use(x)", "FunctionDef"),
        ("def f():\n try: pass\n except E as x: use(x)", "FunctionDef"),
        ("def f(x):\n class A:\n  x = 1\n  async def g(self): use(x)", "FunctionDef"),
        ("class A:\n x = 1\n y = [a for a in use(x)]", "ClassDef"),
        ("class A:\n x = 1\n y = [use(x) for a in b]", "Module"),
        ("def f():\n [x for x in y]\n use(x)", "Module"),
        ("def f():\n [(x := a) for a in y]\n use(x)", "FunctionDef"),
        ("def f(x): lambda a: a, lambda x: use(x)", "Lambda"),
        ("def f(x): [use(x) for x in y]", "ListComp"),
        ("def f():\n match y:\n  case [*x]: use(x)", "FunctionDef"),
        ("class A:\n @a\n def f(self, __x): use(__x)", "FunctionDef"),
        pytest.param("def f[T](x: T): use(x)", "FunctionDef", marks=NEEDS_3_12),
    ],
)
def test_the_scope_of_a_name(source, owner):
    module = Module(source)
    [call] = module.all(ast.Call)
    assert type(module.variable(call.args[0]).scope).__name__ == owner

"""Finding the places where a program changes something."""

import ast
from collections.abc import Iterator

from .module import Function, Module

MUTATING_METHODS = {
    *["append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse"],
    *["add", "discard", "update", "popitem", "setdefault"],
    *["difference_update", "intersection_update", "symmetric_difference_update"],
    *["appendleft", "extendleft", "popleft", "rotate"],
    *["__setitem__", "__delitem__", "__setattr__", "__delattr__"],
}
MUTATING_FUNCTIONS = {"setattr", "delattr", "random.shuffle", "bisect.insort"}


def changed_in_place(module: Module, node: ast.AST) -> ast.expr | None:
    """The object that this node changes, if it changes one."""
    match node:
        case (
            ast.Attribute(ctx=ast.Store() | ast.Del())
            | ast.Subscript(ctx=ast.Store() | ast.Del())
        ):
            return node.value
        case ast.AugAssign(target=ast.Name()):
            return node.target
        case ast.Call(args=[target, *_]) if (
            module.full_name(node.func) in MUTATING_FUNCTIONS
        ):
            return target
        case ast.Attribute(attr=method) if method in MUTATING_METHODS:
            is_of_a_module = module.full_name(node.value) in module.imports.values()
            return None if is_of_a_module else node.value
    return None


def mutations(module: Module) -> list[ast.AST]:
    return [node for node in module.nodes if changed_in_place(module, node)]


def bound_name(node: ast.AST) -> str | None:
    match node:
        case ast.Name(ctx=ast.Store() | ast.Del()):
            return node.id
        case ast.arg():
            return node.arg
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return node.name
    return None


def rebindings(module: Module) -> Iterator[ast.AST]:
    """Each binding of a name that its scope has bound before."""
    seen = set()
    bindings = [node for node in module.nodes if bound_name(node) not in (None, "_")]
    for node in sorted(bindings, key=line_of):
        if any(isinstance(a, ast.comprehension) for a in module.ancestors(node)):
            continue
        key = module.scope_of(node), bound_name(node)
        if key in seen:
            yield node
        seen.add(key)
    yield from (n for n in module.nodes if isinstance(n, ast.Global | ast.Nonlocal))


def changes_to_globals(module: Module) -> Iterator[ast.AST]:
    for node in module.nodes:
        functions = module.functions_around(node)
        target = changed_in_place(module, node)
        while isinstance(target, ast.Attribute | ast.Subscript):
            target = target.value
        is_outer = isinstance(target, ast.Name) and not any(
            target.id in local_names(function) for function in functions
        )
        if functions and (is_outer or isinstance(node, ast.Global)):
            yield node


def local_names(function: Function) -> set[str]:
    names = (bound_name(node) for node in ast.walk(function) if node is not function)
    return set(filter(None, names))


def line_of(node: ast.AST) -> int:
    return getattr(node, "lineno", 1)

"""A parsed Python file, and the questions that rules and figures ask of it."""

import ast
import warnings
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path

Function = ast.FunctionDef | ast.AsyncFunctionDef
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Loop = ast.For | ast.AsyncFor | ast.While
Scope = ast.Module | Function | ast.Lambda | ast.ClassDef


class SourceError(Exception):
    """A file that Python cannot run. `kind` is empty, not-utf-8 or syntax-error."""

    def __init__(self, kind: str, reason: str) -> None:
        super().__init__(reason)
        self.kind = kind


class Module:
    def __init__(self, source: str) -> None:
        self.source = source
        with warnings.catch_warnings(action="ignore"):
            self.tree = ast.parse(source)
            # Some errors, such as `return` outside a function, only the compiler sees.
            compile(self.tree, "<source>", "exec")
        self.nodes = list(ast.walk(self.tree))
        self.parents = {
            child: n for n in self.nodes for child in ast.iter_child_nodes(n)
        }
        self.functions = [node for node in self.nodes if isinstance(node, Function)]
        self.imports = dict(
            pair for node in self.nodes for pair in imported_names(node)
        )

    @property
    def summary(self) -> str:
        """The first line of the docstring, if there is one."""
        return (ast.get_docstring(self.tree) or "").partition("\n")[0]

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def scope_of(self, node: ast.AST) -> ast.AST:
        return next(a for a in self.ancestors(node) if isinstance(a, Scope))

    def functions_around(self, node: ast.AST) -> list[Function]:
        return [a for a in self.ancestors(node) if isinstance(a, Function)]

    def full_name(self, node: ast.AST) -> str:
        """The dotted name, seen through imports: `choice` may be `random.choice`."""
        if isinstance(node, ast.Name):
            return self.imports.get(node.id, node.id)
        if isinstance(node, ast.Attribute):
            return f"{self.full_name(node.value)}.{node.attr}"
        return ""

    def is_under_main_guard(self, node: ast.AST) -> bool:
        return any(map(is_main_guard, [node, *self.ancestors(node)]))


def is_main_guard(node: ast.AST) -> bool:
    return (
        isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'"
    )


def imported_names(node: ast.AST) -> Iterator[tuple[str, str]]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
        for alias in node.names:
            yield alias.asname or alias.name, prefix + alias.name


def read_module(path: Path) -> Module:
    data = path.read_bytes()
    not_utf8 = SourceError("not-utf-8", "the file is not UTF-8; save it as UTF-8 text")
    try:
        source = decode_source(data)
    except (SyntaxError, UnicodeError, LookupError):
        raise not_utf8 from None
    if "\0" in source:
        raise not_utf8
    try:
        module = Module(source)
    except SyntaxError as error:
        raise SourceError("syntax-error", f"line {error.lineno}: {error.msg}") from None
    except (RecursionError, MemoryError):
        raise SourceError("syntax-error", "the code is nested too deeply") from None
    if not module.tree.body:
        raise SourceError("empty", "the file holds no code")
    return module

"""The syntax tree of a Python file, and the positions of its parts."""

import ast
import io
import tokenize
import warnings
from collections.abc import Iterator
from functools import cached_property
from types import UnionType
from typing import Any, TypeVar, overload

from ..core.python_files import SourceError, imports_in
from ..core.versions import refuse_newer_syntax, why_too_new
from .nodes import Function, is_store, line_of

TOO_DEEP = "the code is nested too deeply"
# Line, column, end line, end column. Lines count from 1, columns in characters from 0.
Span = tuple[int, int, int, int]
Node = TypeVar("Node", bound=ast.AST)
# The parser reuses one instance of each of these, so they have no single parent.
SYMBOLS = ast.expr_context | ast.operator | ast.unaryop | ast.cmpop | ast.boolop


def parsed(source: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
            # Only the compiler sees some errors, such as `return` outside a function.
            compile(tree, "<source>", "exec")
        refuse_newer_syntax(source, "<source>")
    except SyntaxError as error:
        reason = ". ".join(filter(None, [error.msg, why_too_new(source)]))
        raise SourceError("syntax-error", reason, error.lineno) from None
    except (RecursionError, MemoryError):
        raise SourceError("syntax-error", TOO_DEEP) from None
    return tree


def place(file: str | None, line: int) -> str:
    return f"line {line} of {file}" if file else f"line {line}"


class Tree:
    def __init__(self, source: str, tree: ast.Module | None = None) -> None:
        self.source, self.tree = source, tree or parsed(source)
        self.lines = source.split("\n")
        # The linker fills these two when it joins files. The main file has no name.
        self.starts: dict[int, str | None] = {0: None}  # file names, by lines before
        self.homes: dict[ast.AST, Any] = {}  # the variable that each global name means
        self.nodes: list[ast.AST] = []  # in depth-first pre-order
        self.parents: dict[ast.AST, ast.AST] = {}
        pending: list[ast.AST] = [self.tree]
        while pending:
            self.nodes.append(node := pending.pop())
            for child in reversed([*ast.iter_child_nodes(node)]):
                if not isinstance(child, SYMBOLS):
                    self.parents[child] = node
                    pending.append(child)
        self._of_kind: dict[type | UnionType, list[Any]] = {}

    @overload
    def all(self, kind: type[Node], within: ast.AST | None = None) -> list[Node]: ...
    @overload
    def all(self, kind: UnionType, within: ast.AST | None = None) -> list[Any]: ...
    def all(self, kind: type | UnionType, within: ast.AST | None = None) -> list[Any]:
        """Return the nodes of a type in the whole file, or in the subtree `within`."""
        if within:
            start, end = self._ranges[within]
            return [node for node in self.nodes[start:end] if isinstance(node, kind)]
        if kind not in self._of_kind:
            self._of_kind[kind] = [n for n in self.nodes if isinstance(n, kind)]
        return self._of_kind[kind]

    def locate(self, node: ast.AST) -> tuple[str | None, int]:
        """Return a node's file, and its line in that file."""
        start = max(start for start in self.starts if start < line_of(node))
        return self.starts[start], line_of(node) - start

    def place_of(self, node: ast.AST) -> str:
        return place(*self.locate(node))

    @cached_property
    def imports(self) -> list[tuple[ast.AST, str]]:
        """Return each import and its dotted name, except those of the joined files."""
        return list(imports_in(self.tree))

    def stores(self, kind: type | UnionType) -> list[Any]:
        return [node for node in self.all(kind) if is_store(node)]

    @property
    def functions(self) -> list[Function]:
        return self.all(Function)

    def contains(self, outer: ast.AST, inner: ast.AST) -> bool:
        start, end = self._ranges[outer]
        return start <= self._ranges[inner][0] < end

    @cached_property
    def _ranges(self) -> dict[ast.AST, tuple[int, int]]:
        ranges, ends = {}, dict[ast.AST | None, int]()
        for index, node in reversed([*enumerate(self.nodes)]):
            ranges[node] = index, ends.get(node, index + 1)
            ends.setdefault(self.parents.get(node), ranges[node][1])
        return ranges

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def around(self, node: ast.AST, kind: type | UnionType) -> Any:
        """Return the nearest ancestor of the given type, or None."""
        return next((a for a in self.ancestors(node) if isinstance(a, kind)), None)

    def statement_of(self, node: ast.AST) -> Any:
        return node if isinstance(node, ast.stmt) else self.around(node, ast.stmt)

    def top_statement(self, node: ast.AST) -> ast.AST:
        """Return the top-level statement that contains a node."""
        return [node, *self.ancestors(node)][-2]

    def call_of(self, node: ast.AST) -> ast.Call | None:
        """Return the call `node(...)`, or None if the node is not being called."""
        call = self.parents[node]
        return call if isinstance(call, ast.Call) and call.func is node else None

    def is_discarded(self, node: ast.AST) -> bool:
        return isinstance(self.parents[node], ast.Expr)

    @cached_property
    def annotations(self) -> set[ast.AST]:
        """Return every node that is part of a type annotation."""
        roots = [n.annotation for n in self.all(ast.arg | ast.AnnAssign)]
        roots += [function.returns for function in self.functions]
        return {node for root in roots if root for node in self.all(ast.AST, root)}

    @property
    def summary(self) -> str:
        """Return the first line of the module's docstring, if there is one."""
        return (ast.get_docstring(self.tree) or "").partition("\n")[0]

    @cached_property
    def docstrings(self) -> list[ast.Expr]:
        """Return every statement that is only a constant, and so does nothing."""
        return [n for n in self.all(ast.Expr) if isinstance(n.value, ast.Constant)]

    @cached_property
    def code_lines(self) -> dict[int, str]:
        """Map line numbers to code, leaving out blank lines, comments and docstrings."""
        lines = dict(enumerate(self.lines, 1))
        for token in tokenize.generate_tokens(io.StringIO(self.source).readline):
            if token.type == tokenize.COMMENT:
                lines[token.start[0]] = token.line[: token.start[1]]
        for node in self.docstrings:
            line, column, *_ = self.node_span(node)
            code_before = lines[line][:column]
            lines |= {**dict.fromkeys(line_numbers(node), ""), line: code_before}
        stripped = ((number, line.strip()) for number, line in lines.items())
        return {number: line for number, line in stripped if line[:1] not in ("", "#")}

    def line_span(self, number: int) -> Span:
        line = self.lines[number - 1]
        return number, len(line) - len(line.lstrip()), number, len(line)

    def node_span(self, node: ast.expr | ast.stmt) -> Span:
        def column(line: int, utf8_offset: int) -> int:
            return len(self.lines[line - 1].encode()[:utf8_offset].decode())

        first, last = node.lineno, node.end_lineno or node.lineno
        start, end = node.col_offset, node.end_col_offset or 0
        return first, column(first, start), last, column(last, end)

    def text_span(self, start: int, stop: int) -> Span:
        """Return the span between two character offsets into the source."""
        before, through = (self.source[:end].split("\n") for end in (start, stop))
        return len(before), len(before[-1]), len(through), len(through[-1])


def line_numbers(node: ast.stmt | ast.expr) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)

"""A parsed Python file, with the data-flow queries that style rules and metrics use."""

import ast
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

from ..core.python_files import SourceError, read_source
from .calls import Calls
from .graphs import grouped, reach
from .nodes import alternatives, items_of, last_name

MAX_TRACE = 200  # bounds the work for each node, so the total is near linear
MAX_STATEMENTS = 5000
ITEM_GETTERS = "get", "items", "values", "pop", "popleft"
ITEM_ADDERS = "append", "add", "update", "setdefault"


class Module(Calls):
    """Adds data-flow analysis, which ignores the order of the statements."""

    @cached_property
    def _fields(self) -> dict[object, list[ast.AST]]:
        """Index the assignments to attributes, both by name and by (class, name)."""
        stores = self.stores(ast.Name | ast.Attribute)
        fields = [n for n in stores if isinstance(n, ast.Attribute) or self.class_of(n)]
        owned = (((self.around(n, ast.ClassDef), last_name(n)), n) for n in fields)
        return grouped([*owned, *((last_name(n), n) for n in fields)])

    def writes_to(self, node: ast.AST) -> list[ast.AST]:
        """Return the nodes that assign to this variable, or to an attribute of this name."""
        is_field = isinstance(node, ast.Attribute)
        return self._fields[last_name(node)] if is_field else self.bindings(node)

    def unpacked(self, target: ast.AST) -> list[ast.expr]:
        """Return the possible values of `a` in `a, b = f()`, where `f` returns tuples."""
        targets = self.parents[target]
        if not (isinstance(targets, ast.Tuple) and isinstance(target, ast.expr)):
            return []
        rows = [items_of(r) for r in self.returned_by(self.assigned(targets) or target)]
        is_plain = all(len(row) == len(targets.elts) for row in rows)
        return [row[targets.elts.index(target)] for row in rows] if is_plain else []

    def trace(
        self, *starts: ast.AST, parts: bool = False, exact: bool = False
    ) -> list[ast.AST]:
        """Return the start nodes and every node that their values may have come from.

        `parts` also follows an item or attribute to the object that contains it. `exact`
        stops at a name that is bound more than once, since it may refer to a copy.
        """
        limit = MAX_TRACE * len(starts)
        return reach(starts, lambda node: self.sources(node, parts, exact), limit)

    def contents(self, *starts: ast.AST) -> list[ast.AST]:
        """Like `trace` with `parts`, but also follow each container to its items."""

        def edges(node: ast.AST) -> Iterator[ast.AST]:
            return chain(self.sources(node, True), items_of(node), self._added[node])

        return reach(starts, edges, MAX_TRACE * (4 + len(starts)))

    def classes(self, node: ast.AST) -> list[ast.ClassDef]:
        """Return the file's own classes of which a value may be an instance."""
        return [cls for n in self.trace(node) for cls in self.classes_made(n)]

    def creators(self, node: ast.AST) -> set[str]:
        """Return the full names of the callables that may have created a value."""
        calls = (n for n in self.trace(node) if isinstance(n, ast.Call))
        return {self.full_name(call.func) for call in calls}

    @cached_property
    def _source_cache(self) -> dict[object, list[ast.AST]]:
        return {}

    def sources(
        self, node: ast.AST, parts: bool = False, exact: bool = False
    ) -> list[ast.AST]:
        """Return the nodes that a value comes from directly: one step of `trace`."""
        if (key := (node, parts, exact)) not in self._source_cache:
            found = filter(None, self._find_sources(*key))
            self._source_cache[key] = list(islice(found, MAX_TRACE))
        return self._source_cache[key]

    def _find_sources(
        self, node: ast.AST, parts: bool, exact: bool
    ) -> Iterator[ast.AST | None]:
        match node:
            case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
                places, owner = self.writes_to(node), getattr(node, "value", None)
                if exact and owner and self.is_self(owner):
                    key = self.around(node, ast.ClassDef), last_name(node)
                    places = self._fields[key] or places
                yield from [] if exact and len(places) > 1 else places
                yield owner if parts else None
            case ast.Name() | ast.Attribute() | ast.MatchAs() | ast.arg():
                if isinstance(self.parents[node], ast.AugAssign) and not exact:
                    yield from self.writes_to(node)
                yield from (unpacked := self.unpacked(node))
                yield None if unpacked else self.assigned(node, parts)
                yield from self.arguments.get(node, [])
            case ast.IfExp() | ast.BoolOp():
                yield from alternatives(node)
            case ast.NamedExpr() | ast.Await():
                yield node.value
            case ast.Subscript() if parts and not isinstance(node.slice, ast.Slice):
                yield node.value
            case ast.GeneratorExp() if parts:
                yield node.elt
            case ast.Call():
                yield from self.returned_by(node)
                if parts and last_name(node.func) in ITEM_GETTERS:
                    yield getattr(node.func, "value", None)
                if parts and last_name(node.func) == "next":
                    yield from node.args[:1]

    @cached_property
    def _added(self) -> dict[ast.AST, list[ast.expr]]:
        """Map the first assignment of each container to the items added to it later."""
        added = [(n.value, self.assigned(n)) for n in self.stores(ast.Subscript)]
        for call in self.all(ast.Call):
            if isinstance(call.func, ast.Attribute) and call.func.attr in ITEM_ADDERS:
                added += [(call.func.value, item) for item in call.args[-1:]]
        return grouped((p, n) for box, n in added for p in self.writes_to(box)[:1] if n)


def parse(source: str) -> Module:
    module = Module(source)
    if not module.tree.body:
        raise SourceError("empty", "the file holds no code")
    refuse_if_large(module)
    return module


def refuse_if_large(*modules: Module) -> None:
    if sum(len(module.all(ast.stmt)) for module in modules) > MAX_STATEMENTS:
        raise SourceError(
            "too-large",
            f"the program has over {MAX_STATEMENTS:,} statements, the limit for source",
        )


def read_module(path: Path) -> Module:
    return parse(read_source(path))

"""A parsed Python file, and the questions that style rules and figures ask of it."""

import ast
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

from ..core.python_files import SourceError, read_source
from .calls import Calls
from .graphs import grouped, reach
from .nodes import alternatives, items_of, last_name

LONGEST_TRACE = 200  # keeps the work for each node bounded, and the whole near linear
MAX_STATEMENTS = 5000
TAKE_OUT = "get", "items", "values", "pop", "popleft"
PUT_IN = "append", "add", "update", "setdefault"


class Module(Calls):
    """Adds where values come from. The order of the statements is ignored."""

    @cached_property
    def _fields(self) -> dict[object, list[ast.AST]]:
        """Where each attribute is set: by its name, and by its class and name."""
        stores = self.stores(ast.Name | ast.Attribute)
        fields = [n for n in stores if isinstance(n, ast.Attribute) or self.class_of(n)]
        owned = (((self.around(n, ast.ClassDef), last_name(n)), n) for n in fields)
        return grouped([*owned, *((last_name(n), n) for n in fields)])

    def places_set(self, node: ast.AST) -> list[ast.AST]:
        """Where a variable, or an attribute of this name, is given a value."""
        is_field = isinstance(node, ast.Attribute)
        return self._fields[last_name(node)] if is_field else self.bindings(node)

    def unpacked(self, target: ast.AST) -> list[ast.expr]:
        """What `a` may be, given `a, b = f()` where `f` returns a pair."""
        targets = self.parents[target]
        if not (isinstance(targets, ast.Tuple) and isinstance(target, ast.expr)):
            return []
        rows = [items_of(r) for r in self.returned_by(self.assigned(targets) or target)]
        is_plain = all(len(row) == len(targets.elts) for row in rows)
        return [row[targets.elts.index(target)] for row in rows] if is_plain else []

    def trace(
        self, *starts: ast.AST, parts: bool = False, sure: bool = False
    ) -> list[ast.AST]:
        """The expressions, and each that their values may have come through.

        `parts` also follows an item or attribute to what holds it. `sure` stops at a
        name that is bound more than once, since it may have been given a copy.
        """
        most = LONGEST_TRACE * len(starts)
        return reach(starts, lambda node: self.sources(node, parts, sure), most)

    def contents(self, *starts: ast.AST) -> list[ast.AST]:
        """As `trace` with parts, and on into whatever was put into each container."""

        def after(node: ast.AST) -> Iterator[ast.AST]:
            return chain(self.sources(node, True), items_of(node), self._put[node])

        return reach(starts, after, LONGEST_TRACE * (4 + len(starts)))

    def classes(self, node: ast.AST) -> list[ast.ClassDef]:
        """The file's own classes of which a value may be an instance."""
        return [kind for n in self.trace(node) for kind in self.classes_made(n)]

    def makers(self, node: ast.AST) -> set[str]:
        """The full names of the calls that may have made a value."""
        calls = (n for n in self.trace(node) if isinstance(n, ast.Call))
        return {self.full_name(call.func) for call in calls}

    @cached_property
    def _known(self) -> dict[object, list[ast.AST]]:
        return {}

    def sources(
        self, node: ast.AST, parts: bool = False, sure: bool = False
    ) -> list[ast.AST]:
        """One step of a trace."""
        if (key := (node, parts, sure)) not in self._known:
            found = filter(None, self._find_sources(*key))
            self._known[key] = list(islice(found, LONGEST_TRACE))
        return self._known[key]

    def _find_sources(
        self, node: ast.AST, parts: bool, sure: bool
    ) -> Iterator[ast.AST | None]:
        match node:
            case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
                places, owner = self.places_set(node), getattr(node, "value", None)
                if sure and owner and self.is_self(owner):
                    key = self.around(node, ast.ClassDef), last_name(node)
                    places = self._fields[key] or places
                yield from [] if sure and len(places) > 1 else places
                yield owner if parts else None
            case ast.Name() | ast.Attribute() | ast.MatchAs() | ast.arg():
                if isinstance(self.parents[node], ast.AugAssign) and not sure:
                    yield from self.places_set(node)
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
                if parts and last_name(node.func) in TAKE_OUT:
                    yield getattr(node.func, "value", None)
                if parts and last_name(node.func) == "next":
                    yield from node.args[:1]

    @cached_property
    def _put(self) -> dict[ast.AST, list[ast.expr]]:
        """What is later put into a container, by where the container is first set."""
        put = [(n.value, self.assigned(n)) for n in self.stores(ast.Subscript)]
        for call in self.all(ast.Call):
            if isinstance(call.func, ast.Attribute) and call.func.attr in PUT_IN:
                put += [(call.func.value, item) for item in call.args[-1:]]
        return grouped((p, n) for box, n in put for p in self.places_set(box)[:1] if n)


def parse(source: str) -> Module:
    module = Module(source)
    if not module.tree.body:
        raise SourceError("empty", "the file holds no code")
    if len(module.all(ast.stmt)) > MAX_STATEMENTS:
        raise SourceError(
            "too-large",
            f"the file has over {MAX_STATEMENTS:,} statements, the limit for source",
        )
    return module


def read_module(path: Path) -> Module:
    return parse(read_source(path))

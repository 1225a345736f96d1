"""Which functions lead to which, and what they take and give.

An attribute is known by its name alone.
"""

import ast
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import takewhile

from .graphs import grouped, reach, reach_back
from .names import Names
from .nodes import Function, Routine, alternatives, defaults, last_name, methods_of

MAX_NAMESAKES = 12  # keeps the work for each node bounded


class Calls(Names):
    def assigned(self, target: ast.AST, parts: bool = False) -> ast.expr | None:
        """The value that a target is given. With `parts`, also one it is taken out of."""
        match parent := self.parents[target]:
            case ast.Assign() | ast.AnnAssign() | ast.NamedExpr():
                return parent.value if parent.value is not target else None
            case ast.withitem():
                return parent.context_expr
            case ast.For() | ast.AsyncFor() | ast.comprehension() if parts:
                return parent.iter if target is parent.target else None
            case ast.Tuple() | ast.List() if isinstance(target, ast.expr):
                whole = self.assigned(parent)
                if isinstance(whole, ast.Tuple) and len(whole.elts) == len(parent.elts):
                    return whole.elts[parent.elts.index(target)]
                return self.assigned(parent, parts) if parts else None
        if parts and isinstance(target, ast.pattern):
            match: ast.Match = self.around(target, ast.Match)
            return match.subject
        return None

    # What a name stands for

    @cached_property
    def methods(self) -> set[Function]:
        return {function for function in self.functions if self.class_of(function)}

    @cached_property
    def _methods(self) -> dict[str, list[Function]]:
        return grouped((f.name, f) for f in self.functions if f in self.methods)

    def definitions(self, node: ast.AST) -> list[Routine | ast.ClassDef]:
        """The file's own functions and classes that an expression names."""
        if isinstance(node, ast.Lambda):
            return [node]
        if isinstance(node, ast.Subscript):  # `Box[int]`
            return [*self.classes_named(node.value)]
        if isinstance(node, ast.Attribute):
            is_own = self.full_name(node).startswith((".", "super."))
            return [*self._methods[node.attr][:MAX_NAMESAKES]] if is_own else []
        values = (self.assigned(b) or b for b in self.bindings(node)[:MAX_NAMESAKES])
        return [value for value in values if isinstance(value, Routine | ast.ClassDef)]

    def classes_named(self, node: ast.AST) -> list[ast.ClassDef]:
        return [d for d in self.definitions(node) if isinstance(d, ast.ClassDef)]

    def classes_made(self, node: ast.AST) -> list[ast.ClassDef]:
        return self.classes_named(node.func) if isinstance(node, ast.Call) else []

    def lineage(self, start: ast.ClassDef) -> list[ast.ClassDef]:
        """A class, and its ancestors in the file."""

        def bases(kind: ast.ClassDef) -> Iterator[ast.ClassDef]:
            return (base for name in kind.bases for base in self.classes_named(name))

        return reach([start], bases, MAX_NAMESAKES)

    def callees(self, node: ast.AST) -> list[Routine]:
        """As `definitions`, with a class standing for its `__init__`."""
        found = [d for d in self.definitions(node) if isinstance(d, Routine)]
        for made in self.classes_named(node):
            methods = (m for kind in self.lineage(made) for m in methods_of(kind))
            found += [method for method in methods if method.name == "__init__"][:1]
        return found

    def named_by(self, node: ast.AST) -> list[Function]:
        return [found for found in self.callees(node) if isinstance(found, Function)]

    def called_by(self, node: ast.AST) -> list[Routine]:
        return self.callees(node.func) if isinstance(node, ast.Call) else []

    def named_in(self, whole: ast.AST) -> set[Function]:
        return {f for node in self.all(ast.expr, whole) for f in self.named_by(node)}

    # What functions give

    @cached_property
    def generators(self) -> set[Routine | None]:
        return set(map(self.routine_of, self.all(ast.Yield | ast.YieldFrom)))

    @cached_property
    def results(self) -> dict[ast.AST | None, list[ast.expr]]:
        """What each function may return, with conditional expressions taken apart."""
        values = [node.value for node in self.all(ast.Return) if node.value]
        values += [node.body for node in self.all(ast.Lambda)]
        return grouped((self.routine_of(v), c) for v in values for c in alternatives(v))

    @cached_property
    def ends(self) -> list[ast.expr]:
        return [end for routine in self.all(Routine) for end in self.results[routine]]

    def returned_by(self, call: ast.AST) -> list[ast.expr]:
        callees = self.definitions(call.func) if isinstance(call, ast.Call) else []
        return [r for f in callees if f not in self.generators for r in self.results[f]]

    # What functions take

    @cached_property
    def arguments(self) -> dict[ast.AST, list[ast.AST]]:
        """What each parameter or field of a record is given, its default included."""
        given: list[tuple[ast.AST, ast.AST]] = []
        given += (pair for args in self.all(ast.arguments) for pair in defaults(args))
        given += (pair for call in self.all(ast.Call) for pair in self.passed(call))
        for function in self.functions:
            for mark in function.decorator_list:
                names = self.returned_by(mark) or [mark]
                for decorator in (f for name in names for f in self.callees(name)):
                    given += [(p, function) for p in self.parameters(decorator)[:1]]
        return dict(grouped(given))

    def passed(self, call: ast.Call) -> Iterator[tuple[ast.AST, ast.expr]]:
        function, placed = call.func, call.args
        named = {keyword.arg: keyword.value for keyword in call.keywords}
        if last_name(function) in ("partial", "to_thread") and placed:
            function, *placed = placed
        elif "target" in named and last_name(function) in ("Thread", "Process"):
            function, placed = named["target"], getattr(named.get("args"), "elts", [])
        placed = list(takewhile(lambda node: not isinstance(node, ast.Starred), placed))
        for callee in self.callees(function) or self.classes_named(function):
            takers = self.parameters(callee)
            yield from zip(takers, placed, strict=False)
            by_name: dict[str | None, ast.AST] = {last_name(t): t for t in takers}
            others = callee.args.kwarg if isinstance(callee, Routine) else None
            for name, argument in named.items():
                if taker := by_name.get(name, others):
                    yield taker, argument

    def parameters(self, callee: Routine | ast.ClassDef) -> list[ast.AST]:
        """Those that a caller fills: not `self`, and for a record its fields."""
        if isinstance(callee, ast.ClassDef):
            lines = (line for kind in self.lineage(callee)[::-1] for line in kind.body)
            return [line.target for line in lines if isinstance(line, ast.AnnAssign)]
        named = [*callee.args.posonlyargs, *callee.args.args, *callee.args.kwonlyargs]
        return [parameter for parameter in named if not self.is_self(parameter)]

    # What leads to what

    @cached_property
    def mentions(self) -> dict[Function | None, list[Function]]:
        """The functions that each names. `None` stands for the top level."""
        named = ((node, f) for node in self.reads for f in self.named_by(node))
        return grouped((self.function_of(node), f) for node, f in named)

    def reached_from(self, starts: Iterable[Function | None]) -> set[Function | None]:
        """The functions themselves, and all that they may come to call."""
        return set(reach(starts, self.mentions.__getitem__))

    def leading_to(self, nodes: Iterable[ast.AST]) -> set[Function | None]:
        """The functions that are or hold one of the nodes, or may call one that does."""
        edges = ((f, g) for f, named in self.mentions.items() for g in named)
        return reach_back(self.homes(nodes), edges)

    def homes(self, nodes: Iterable[ast.AST]) -> set[Function | None]:
        """The functions that are or hold the nodes."""
        return {n if isinstance(n, Function) else self.function_of(n) for n in nodes}

    @cached_property
    def in_use(self) -> set[Function | None]:
        """The functions that the top level leads to; all of them if it starts none."""
        if not self.mentions[None]:
            return {None, *self.functions}
        hooks = (f for f in self.functions if f.decorator_list or f.name[:2] == "__")
        return self.reached_from([None, *hooks])

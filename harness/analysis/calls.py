"""The call graph of a file, and the arguments and results of its functions.

Methods are matched by name only, because the type of the receiver is unknown.
"""

import ast
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import takewhile

from .graphs import grouped, reach, reach_back
from .names import Names
from .nodes import Function, Routine, alternatives, defaults, last_name, methods_of

MAX_CANDIDATES = 12  # definitions per name; bounds the work for each node


class Calls(Names):
    def assigned(self, target: ast.AST, parts: bool = False) -> ast.expr | None:
        """Return the value assigned to a target. `parts` also accepts a container of it."""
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

    @cached_property
    def methods(self) -> set[Function]:
        return {function for function in self.functions if self.class_of(function)}

    @cached_property
    def _methods(self) -> dict[str, list[Function]]:
        return grouped((f.name, f) for f in self.functions if f in self.methods)

    def definitions(self, node: ast.AST) -> list[Routine | ast.ClassDef]:
        """Return the file's own functions and classes that an expression may refer to."""
        if isinstance(node, ast.Lambda):
            return [node]
        if isinstance(node, ast.Subscript):  # `Box[int]`
            return [*self.classes_named(node.value)]
        if isinstance(node, ast.Attribute):
            is_own = self.full_name(node).startswith((".", "super."))
            return [*self._methods[node.attr][:MAX_CANDIDATES]] if is_own else []
        values = (self.assigned(b) or b for b in self.bindings(node)[:MAX_CANDIDATES])
        return [value for value in values if isinstance(value, Routine | ast.ClassDef)]

    def classes_named(self, node: ast.AST) -> list[ast.ClassDef]:
        return [d for d in self.definitions(node) if isinstance(d, ast.ClassDef)]

    def classes_made(self, node: ast.AST) -> list[ast.ClassDef]:
        return self.classes_named(node.func) if isinstance(node, ast.Call) else []

    def mro(self, start: ast.ClassDef) -> list[ast.ClassDef]:
        """Approximate the MRO: the class, then its bases in this file, breadth first."""

        def bases(cls: ast.ClassDef) -> Iterator[ast.ClassDef]:
            return (base for name in cls.bases for base in self.classes_named(name))

        return reach([start], bases, MAX_CANDIDATES)

    def callees(self, node: ast.AST) -> list[Routine]:
        """Like `definitions`, but replace each class with its `__init__`."""
        found = [d for d in self.definitions(node) if isinstance(d, Routine)]
        for cls in self.classes_named(node):
            methods = (m for base in self.mro(cls) for m in methods_of(base))
            found += [method for method in methods if method.name == "__init__"][:1]
        return found

    def named_by(self, node: ast.AST) -> list[Function]:
        return [found for found in self.callees(node) if isinstance(found, Function)]

    def called_by(self, node: ast.AST) -> list[Routine]:
        return self.callees(node.func) if isinstance(node, ast.Call) else []

    def named_in(self, whole: ast.AST) -> set[Function]:
        return {f for node in self.all(ast.expr, whole) for f in self.named_by(node)}

    @cached_property
    def generators(self) -> set[Routine | None]:
        return set(map(self.routine_of, self.all(ast.Yield | ast.YieldFrom)))

    @cached_property
    def results(self) -> dict[ast.AST | None, list[ast.expr]]:
        """Map each function to the expressions that it may return."""
        values = [node.value for node in self.all(ast.Return) if node.value]
        values += [node.body for node in self.all(ast.Lambda)]
        return grouped((self.routine_of(v), c) for v in values for c in alternatives(v))

    @cached_property
    def all_results(self) -> list[ast.expr]:
        return [r for routine in self.all(Routine) for r in self.results[routine]]

    def returned_by(self, call: ast.AST) -> list[ast.expr]:
        callees = self.definitions(call.func) if isinstance(call, ast.Call) else []
        return [r for f in callees if f not in self.generators for r in self.results[f]]

    @cached_property
    def arguments(self) -> dict[ast.AST, list[ast.AST]]:
        """Map each parameter or record field to the values passed to it and its default."""
        pairs: list[tuple[ast.AST, ast.AST]] = []
        pairs += (pair for args in self.all(ast.arguments) for pair in defaults(args))
        pairs += (pair for call in self.all(ast.Call) for pair in self.passed(call))
        for function in self.functions:
            for expression in function.decorator_list:
                names = self.returned_by(expression) or [expression]
                for decorator in (f for name in names for f in self.callees(name)):
                    pairs += [(p, function) for p in self.parameters(decorator)[:1]]
        return dict(grouped(pairs))

    def passed(self, call: ast.Call) -> Iterator[tuple[ast.AST, ast.expr]]:
        """Pair each argument of a call with the parameter that receives it."""
        function, placed = call.func, call.args
        named = {keyword.arg: keyword.value for keyword in call.keywords}
        if last_name(function) in ("partial", "to_thread") and placed:
            function, *placed = placed
        elif "target" in named and last_name(function) in ("Thread", "Process"):
            function, placed = named["target"], getattr(named.get("args"), "elts", [])
        placed = list(takewhile(lambda node: not isinstance(node, ast.Starred), placed))
        for callee in self.callees(function) or self.classes_named(function):
            parameters = self.parameters(callee)
            yield from zip(parameters, placed, strict=False)
            by_name: dict[str | None, ast.AST] = {last_name(t): t for t in parameters}
            kwargs = callee.args.kwarg if isinstance(callee, Routine) else None
            for name, argument in named.items():
                if parameter := by_name.get(name, kwargs):
                    yield parameter, argument

    def parameters(self, callee: Routine | ast.ClassDef) -> list[ast.AST]:
        """Return a function's named parameters except `self`, or a record's fields."""
        if isinstance(callee, ast.ClassDef):
            lines = (line for cls in self.mro(callee)[::-1] for line in cls.body)
            return [line.target for line in lines if isinstance(line, ast.AnnAssign)]
        named = [*callee.args.posonlyargs, *callee.args.args, *callee.args.kwonlyargs]
        return [parameter for parameter in named if not self.is_self(parameter)]

    @cached_property
    def call_graph(self) -> dict[Function | None, list[Function]]:
        """Map each function to those that it refers to. `None` is the top level."""
        named = ((node, f) for node in self.reads for f in self.named_by(node))
        return grouped((self.function_of(node), f) for node, f in named)

    def reached_from(self, starts: Iterable[Function | None]) -> set[Function | None]:
        """Return the given functions and all that they may call, even indirectly."""
        return set(reach(starts, self.call_graph.__getitem__))

    def leading_to(self, nodes: Iterable[ast.AST]) -> set[Function | None]:
        """Return the functions that contain the nodes, and their transitive callers."""
        edges = ((f, g) for f, named in self.call_graph.items() for g in named)
        return reach_back(self.functions_of(nodes), edges)

    def functions_of(self, nodes: Iterable[ast.AST]) -> set[Function | None]:
        """Return the function that contains each node. A function counts as its own."""
        return {n if isinstance(n, Function) else self.function_of(n) for n in nodes}

    @cached_property
    def in_use(self) -> set[Function | None]:
        """Return the functions reachable from the top level, or all if it refers to none."""
        if not self.call_graph[None]:
            return {None, *self.functions}
        hooks = (f for f in self.functions if f.decorator_list or f.name[:2] == "__")
        return self.reached_from([None, *hooks])

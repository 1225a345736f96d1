"""Name resolution, by Python's rules of scope."""

import ast
import builtins
import re
from dataclasses import dataclass, field
from fnmatch import translate
from functools import cached_property
from types import UnionType
from typing import Any

from .graphs import grouped
from .nodes import Comprehension, Function, Routine, is_decorated, is_store, label
from .tree import Tree

Scope = ast.Module | Function | ast.Lambda | ast.ClassDef | Comprehension


@dataclass(eq=False)
class Variable:
    name: str
    scope: ast.AST
    bindings: list[ast.AST] = field(default_factory=list)
    uses: list[ast.Name] = field(default_factory=list)

    @property
    def is_global(self) -> bool:
        return isinstance(self.scope, ast.Module)


class Scopes:
    def __init__(self, code: Tree) -> None:
        self.tree, self.parents = code.tree, code.parents
        self.scope_of: dict[ast.AST, ast.AST] = {}  # the scope in which each node runs
        self.variables: dict[ast.AST, Variable] = {}
        self._declared: dict[tuple[ast.AST, str], ast.AST] = {}
        for node in code.nodes[1:]:
            self.scope_of[node] = self._find_scope(node)
            self._declare(node)
        known: dict[tuple[object, str], Variable] = {}
        for node in code.nodes:
            if name := name_in(node):
                home = code.homes.get(node)
                scope = self.tree if home else self._resolve(name, self.scope_of[node])
                key = home or scope, name
                variable = known.setdefault(key, Variable(name, scope))
                self.variables[node] = variable
                if isinstance(node, ast.Name) and not is_store(node):
                    variable.uses.append(node)
                elif not is_declaration(self.parents[node]):
                    variable.bindings.append(node)
        self.all = list(known.values())

    def nearest(self, node: ast.AST, kind: type | UnionType) -> Any:
        scope = self.scope_of.get(node)
        while scope and not isinstance(scope, kind):
            scope = self.scope_of.get(scope)
        return scope

    def _find_scope(self, node: ast.AST) -> ast.AST:
        """Defaults, decorators, bases and a comprehension's first iterable run one scope out."""
        parent = self.parents[node]
        match parent:
            case ast.arguments() if isinstance(node, ast.arg):
                return self.parents[parent]
            case ast.arg():
                return self.scope_of[self.parents[parent]]
            case ast.comprehension() if node is parent.iter:
                owner = self.scope_of[parent]
                is_first = getattr(owner, "generators", [None])[0] is parent
                return self.scope_of[owner] if is_first else owner
            case ast.Lambda() if node is parent.body:
                return parent
        is_body = isinstance(node, ast.stmt) and isinstance(parent, Scope)
        is_inside = is_body or isinstance(parent, Comprehension)
        return parent if is_inside else self.scope_of[parent]

    def _declare(self, node: ast.AST) -> None:
        """Note the first node in a scope that binds a name, or says that it is outside."""
        scope, parent = self.scope_of[node], self.parents[node]
        while isinstance(parent, ast.NamedExpr) and isinstance(scope, Comprehension):
            scope = self.scope_of[scope]
        if isinstance(node, ast.Global | ast.Nonlocal):
            self._declared |= {(scope, name): node for name in node.names}
        elif is_store(node) or not isinstance(node, ast.Name):
            self._declared.setdefault((scope, name_in(node)), node)

    def _resolve(self, name: str, start: ast.AST) -> ast.AST:
        scope = start
        while scope is not self.tree:
            first = self._declared.get((scope, name))
            is_visible = scope is start or not isinstance(scope, ast.ClassDef)
            if first and is_visible and not isinstance(first, ast.Nonlocal):
                return self.tree if isinstance(first, ast.Global) else scope
            scope = self.scope_of[scope]
        return self.tree


def is_declaration(node: ast.AST) -> bool:
    return isinstance(node, ast.AnnAssign) and node.value is None


def name_in(node: ast.AST) -> str:
    """Return the name that a node reads or binds, or an empty string."""
    match node:
        case ast.Name(name) | ast.arg(name):
            return name
        case ast.alias():
            return node.asname or node.name.partition(".")[0]
        case ast.MatchMapping():
            return node.rest or ""
    name = getattr(node, "name", "")
    return name if isinstance(name, str) else ""


class Names(Tree):
    @cached_property
    def scopes(self) -> Scopes:
        return Scopes(self)

    def variable(self, node: ast.AST) -> Variable | None:
        """Return the variable that a name, parameter or definition refers to."""
        return self.scopes.variables.get(node)

    def function_of(self, node: ast.AST) -> Function | None:
        """Return the innermost `def` whose body contains the node, skipping lambdas."""
        function: Function | None = self.scopes.nearest(node, Function)
        return function

    def routine_of(self, node: ast.AST) -> Routine | None:
        routine: Routine | None = self.scopes.nearest(node, Routine)
        return routine

    def class_of(self, function: ast.AST) -> ast.ClassDef | None:
        """Return the class whose body directly defines this method or field, if any."""
        scope = self.scopes.scope_of.get(function)
        return scope if isinstance(scope, ast.ClassDef) else None

    def is_self(self, node: ast.AST) -> bool:
        """Return whether this is a method's first parameter, whatever its name."""
        parameter = self.parameter_named(node)
        method = parameter and self.routine_of(parameter)
        if not (isinstance(method, Function) and self.class_of(method)):
            return False
        first = [*method.args.posonlyargs, *method.args.args][:1]
        return first == [parameter] and not is_decorated(method, "staticmethod")

    def storage(self, node: ast.AST) -> object:
        """Identify where a value is stored: by its variable, or its field or key name."""
        return self.variable(node) or label(node)

    def bindings(self, node: ast.AST) -> list[ast.AST]:
        variable = self.variable(node)
        return variable.bindings if variable else []

    def parameter_named(self, node: ast.AST) -> ast.arg | None:
        first = next(iter(self.bindings(node)), None)
        return first if isinstance(first, ast.arg) else None

    def is_imported(self, node: ast.AST) -> bool:
        return any(isinstance(b, ast.alias) for b in self.bindings(node)[:1])

    def full_name(self, node: ast.AST) -> str:
        """Return the dotted name of a built-in or import: `choice` may be `random.choice`.
        The file's own names are left empty, so `word.upper` gives `.upper`."""
        if isinstance(node, ast.Attribute):
            name = f"{self.full_name(node.value)}.{node.attr}"
            return name.removeprefix("builtins.").removeprefix("__builtins__.")
        if isinstance(node, ast.Subscript) and self.call_of(node):  # `list[int]()`
            return self.full_name(node.value)
        if isinstance(node, ast.Call) and self.full_name(node.func) == "__import__":
            return str(getattr(node.args[0], "value", "")) if node.args else ""
        if not (isinstance(node, ast.Name) and (variable := self.variable(node))):
            return ""
        if not variable.bindings:
            is_builtin = hasattr(builtins, node.id) or node.id in ("exit", "quit")
            stars = [] if is_builtin else self.star_imports  # only these can bind it
            return f"{stars[-1].module}.{node.id}" if stars else node.id
        alias = variable.bindings[0]
        if not isinstance(alias, ast.alias):
            return ""
        if isinstance(statement := self.parents[alias], ast.ImportFrom):
            return f"{statement.module}.{alias.name}".removeprefix("builtins.")
        return alias.name if alias.asname else node.id

    @cached_property
    def globals(self) -> dict[str, Variable]:
        return {v.name: v for v in self.scopes.all if v.is_global and v.bindings}

    @cached_property
    def star_imports(self) -> list[ast.ImportFrom]:
        found = {node for node, name in self.imports if name.endswith("*")}
        return [node for node in self.all(ast.ImportFrom) if node in found]

    @cached_property
    def reads(self) -> list[ast.expr]:
        """Return the names and attributes that are read, except in annotations."""
        nodes = self.all(ast.Name | ast.Attribute)
        return [n for n in nodes if not is_store(n) and n not in self.annotations]

    @cached_property
    def _by_full_name(self) -> dict[str, list[ast.expr]]:
        return grouped((self.full_name(node), node) for node in self.reads)

    def uses(self, *patterns: str) -> list[ast.expr]:
        """Find uses of built-in or imported names by glob, such as `print` or `random.*`."""
        wanted = re.compile("|".join(map(translate, patterns)))
        named = self._by_full_name.items()
        return [node for name, nodes in named if wanted.match(name) for node in nodes]

    def calls_to(self, *patterns: str) -> list[ast.Call]:
        return [*filter(None, map(self.call_of, self.uses(*patterns)))]

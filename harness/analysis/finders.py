"""Finders that several styles use."""

import ast
import re
from collections.abc import Callable, Set
from types import UnionType

from .effects import advanced_by, changed_objects, changes, rebindings
from .graphs import cycles, grouped
from .module import Module
from .names import Variable
from .nodes import (
    Comprehension,
    Function,
    Routine,
    called_name,
    defaults,
    is_store,
    is_text,
    last_name,
    line_of,
    root_of,
)
from .rule import Finder, Findings, quote
from .tree import line_numbers


def each(kind: type | UnionType, what: str) -> Finder:
    return lambda module: ((n, f"This is {what}.") for n in module.all(kind))


def any_use_of(*patterns: str) -> Finder:
    return lambda module: (
        (node, f"This uses {quote(node)}.") for node in module.uses(*patterns)
    )


def longer_than(most: int) -> Finder:
    def find(module: Module) -> Findings:
        for function in module.functions:
            if (size := lines_of_code(module, function)) > most:
                yield function, f"{quote(function)} has {size} lines of code."

    return find


def lines_of_code(module: Module, function: Function) -> int:
    """A statement after a semicolon counts as a line of its own."""
    simple = [s for s in module.all(ast.stmt, function) if not hasattr(s, "body")]
    joined = len(simple) - len({statement.lineno for statement in simple})
    return sum(n in module.code_lines for n in line_numbers(function)) + joined


def recursive_functions(module: Module) -> list[Function]:
    """By their names, since an attribute may belong to anything but `self`."""
    graph = grouped(
        (module.function_of(node), callee)
        for node in module.reads
        if not isinstance(node, ast.Attribute) or module.is_self(node.value)
        if not isinstance(module.parents[node], ast.Attribute)  # `tally.calls`
        for callee in list[Function | None](module.named_by(node))
    )
    looping = {function for cycle in cycles(graph) for function in cycle}
    return [function for function in module.functions if function in looping]


FIXED = re.compile("(?i)tuple|enum|flag|exception|error|frozen(?!=False)")
PASS_IT_IN = "Have the caller pass the current value in as an argument."


def changes_in_place(module: Module) -> Findings:
    for node, target in changes(module).items():
        yield node, f"This changes {quote(target)}."


def names_bound_again(module: Module) -> Findings:
    for node in rebindings(module):
        if bindings := module.bindings(node):
            first = line_of(bindings[0])
            yield node, f"{quote(node)} has had a value since line {first}."
        else:
            yield node, f"{quote(node)} lets this bind an outer name again."


def changes_to_globals(module: Module) -> Findings:
    """What functions change of the module's, directly or under another name."""
    for variable in module.scopes.all:
        for binding in variable.bindings if variable.is_global else []:
            if module.routine_of(binding):
                yield binding, f"This sets the module's `{variable.name}`."
    for node, target in changed_objects(module).items():
        if module.routine_of(node) and (name := global_behind(module, target)):
            yield node, f"This changes the module's {quote(name)}."
    for node in module.uses("globals"):
        yield node, "This reaches the module's names through `globals`."


def global_behind(module: Module, value: ast.AST, parts: bool = True) -> ast.AST | None:
    """The module-level name through which a function came by a value."""
    for node in module.trace(value, parts=parts, sure=True):
        variable = module.variable(node)
        if isinstance(node, ast.Name) and variable and variable.is_global:
            is_library = module.is_imported(node) and node is not value
            if variable.bindings and module.routine_of(node) and not is_library:
                return node
    return None


def hidden_state(module: Module) -> Findings:
    """What lasts from one call to the next, though nothing is assigned."""
    lasting: dict[ast.AST, str] = {
        default: f"The default of {quote(parameter)} lasts from one call to the next."
        for signature in module.all(ast.arguments)
        for parameter, default in defaults(signature)
        if not isinstance(default, ast.Constant | ast.Tuple | ast.Attribute)
    }
    for found, parts in (changed_objects(module), True), (advanced_by(module), False):
        for node, target in found.items():
            sources = module.trace(target, parts=parts, sure=True)
            for default in filter(lasting.__contains__, sources):
                yield node, lasting[default], f"Drop the default. {PASS_IT_IN}"
    moved = [global_behind(module, it, False) for it in advanced_by(module).values()]
    for variable in (v for v in module.scopes.all if v.is_global):
        inner = [use for use in variable.uses if module.routine_of(use)]
        if inner and module.makers(inner[0]) & {"itertools.count", "itertools.cycle"}:
            moved += inner
    for name in filter(None, moved):
        seen = f"Each call moves the module's iterator {quote(name)} on."
        yield name, seen, PASS_IT_IN


def is_mutable_record(module: Module, kind: ast.ClassDef) -> bool:
    """Whether a class has fields, and lets them be set."""
    for ancestor in module.lineage(kind):
        heading = " ".join(map(ast.unparse, ancestor.bases + ancestor.decorator_list))
        if FIXED.search(heading) or "__setattr__" in map(last_name, ancestor.body):
            return False
    declared = any(isinstance(line, ast.AnnAssign) for line in kind.body)
    return declared or any(map(is_store, module.all(ast.Attribute, kind)))


Handed = dict[Variable, list[ast.AST]]  # with the places where each is handed out


def sharing(module: Module, workers: Set[Routine]) -> Findings:
    handed = grouped(
        (variable, name)
        for parameter, arguments in module.arguments.items()
        if module.routine_of(parameter) in workers
        for name in arguments
        if (variable := module.variable(name)) and variable.scope not in workers
    )
    yield from captured_changes(module, workers)
    yield from changed_arguments(module, handed)
    yield from common_objects(module, workers, handed)


def captured_changes(module: Module, workers: Set[Routine]) -> Findings:
    """A nested worker changes an outer variable, and another function uses it."""
    changed = [root_of(target) for target in changed_objects(module).values()]
    for name in [*changed, *module.stores(ast.Name)]:
        variable, worker = module.variable(name), module.routine_of(name)
        if variable and worker and worker in workers and variable.scope is not worker:
            is_outer = isinstance(variable.scope, Routine) and not module.is_self(name)
            if is_outer and not all(module.holds(worker, u) for u in variable.uses):
                yield name, f"{quote(name)} is changed here, and used outside."


def changed_arguments(module: Module, handed: Handed) -> Findings:
    """An object is handed to a worker and used again later, and one side changes it."""
    kept = {
        variable: line_of(first)
        for variable, (first, *_) in handed.items()
        if any(u is not first and line_of(u) >= line_of(first) for u in variable.uses)
    }
    for node, target in changed_objects(module).items():
        while isinstance(target, ast.Subscript):
            target = target.value
        for name in module.trace(target, root_of(target), sure=True):
            if (variable := module.variable(name)) and (line := kept.get(variable)):
                is_elsewhere = module.routine_of(node) is not module.routine_of(name)
                if is_elsewhere or line_of(node) > line:
                    why = f"which line {line} hands out and others still use"
                    yield node, f"This changes `{variable.name}`, {why}."


def common_objects(module: Module, workers: Set[Routine], handed: Handed) -> Findings:
    """Two workers hold one object whose methods change it, and which is no channel."""
    changed = (root_of(target) for target in changed_objects(module).values())
    mutable = {module.around(n, ast.ClassDef) for n in changed if module.is_self(n)}
    channels = [*workers, *module.uses("*Queue", "*.put*")]
    mutable -= {module.around(node, ast.ClassDef) for node in channels}
    for variable in (v for v in module.scopes.all if v.scope not in workers):
        users = {module.routine_of(use): use for use in variable.uses}
        places = [*handed[variable], *(users[u] for u in users if u in workers)]
        if len(places) > 1 and mutable.intersection(module.classes(places[0])):
            yield places[1], f"`{variable.name}` can change, and two hold it."


Test = Callable[[ast.AST], object]
Working = ast.Compare | ast.BinOp | ast.AugAssign | Comprehension | ast.Attribute
SET_METHODS = "issubset", "issuperset", "difference", "union"


def workings(module: Module) -> list[ast.AST]:
    """The comparisons, sums and comprehensions: a rough measure of the game's rules."""
    nodes = filter(is_working, module.all(Working))
    return [node for node in nodes if node not in module.annotations]


def is_working(node: ast.AST) -> bool:
    """Unlike putting a message together, or checking the form of what was typed."""
    match node:
        case ast.Attribute():
            return node.attr in SET_METHODS
        case ast.Compare(ops=[ast.Is() | ast.IsNot()]):
            return False
        case ast.Compare(left, _, [ast.Constant(1 | 2)]) if called_name(left) == "len":
            return False
        case ast.Compare(left, [ast.In() | ast.NotIn()]):
            return True
        case ast.Compare(left, _, [right, *_]) | ast.BinOp(left, _, right):
            return not (is_text(left) or is_text(right))
    return True


def stray_workings(
    module: Module, is_astray: Test, is_in_style: Test | None = None, credit: int = 0
) -> ast.AST | None:
    """The first that is astray, if nearly all are. By default the rest are in style."""
    places = workings(module)
    astray = [*filter(is_astray, places)]
    in_style = [*filter(is_in_style, places)] if is_in_style else {*places} - {*astray}
    credit += len(in_style)
    return astray[0] if len(astray) >= 3 and len(astray) > 3 * credit else None


def board_drawn(module: Module, is_astray: Test) -> ast.AST | None:
    """The test in `c if c in guesses else "_"` or its kin: the heart of the game."""
    for branch in filter(is_astray, module.all(ast.IfExp | ast.If)):
        match branch.test:
            case ast.Compare(ast.Name(), [ast.In() | ast.NotIn()]) as test:
                texts = {node.value for node in module.all(ast.Constant, branch)}
                is_blank = texts & {"_", "_ ", "-", "*"}
                if is_blank and module.around(branch, Comprehension | ast.For):
                    return test
    return None

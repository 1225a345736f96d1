"""Finders that several styles share. A finder yields the places that break a rule."""

import ast
import re
import sys
from collections.abc import Iterator, Set
from types import UnionType

from .effects import (
    INPUT,
    OUTPUT,
    may_follow,
    mutated_objects,
    mutations,
    next_calls,
    rebindings,
)
from .graphs import cycles, grouped
from .module import Module
from .names import Variable
from .nodes import (
    Comprehension,
    Function,
    Loop,
    Routine,
    alternatives,
    called_name,
    defaults,
    is_store,
    is_text,
    last_name,
    line_of,
    root_of,
)
from .rule import Finder, Findings, NotChecked, needs, quote
from .tree import line_numbers

KNOWN_MODULES = {*sys.stdlib_module_names, "support", ""}  # "" is a relative import
CODE_RUNNERS = (
    *["exec", "eval", "compile", "runpy.*", "sys.executable", "os.exec*"],
    *["importlib.import_module", "*.exec_module", "*.load_module", "zipimport.*"],
)
needs_functions = needs(lambda module: module.functions, "function")


def unknown_modules(module: Module) -> list[str]:
    imported = {name.partition(".")[0] for _, name in module.imports}
    return sorted(imported - KNOWN_MODULES)


def unknown_imports(module: Module) -> Findings:
    for name in unknown_modules(module):
        yield NotChecked(f"The effects of the module `{name}` are not known.")


def hidden_code(module: Module) -> Findings:
    for node in module.uses(*CODE_RUNNERS):
        yield node, f"{quote(node)} can run code that is not read here."
    for call in module.all(ast.Call):
        is_import = "__import__" in map(module.full_name, module.trace(call.func))
        if is_import and not imports_a_library(call):
            yield call, "This imports code that is not followed here."
    for call in module.calls_to("subprocess.*", "os.system", "os.popen"):
        if re.search(r"python|\.py\b", ast.unparse(call)):
            yield call, "This runs another Python program."
    for node in module.uses("sys.path", "site.addsitedir"):
        for name in unknown_modules(module):
            fix = f"Import it through its folder, as in `from src import {name}`."
            yield node, f"This may put `{name}` where it is not read.", fix


def imports_a_library(call: ast.Call) -> bool:
    match call.args:
        case [ast.Constant(str(name)), *_]:
            return name.partition(".")[0] in KNOWN_MODULES
    return False


def each(kind: type | UnionType, what: str) -> Finder:
    return lambda module: ((n, f"This is {what}.") for n in module.all(kind))


def any_use_of(*patterns: str) -> Finder:
    return lambda module: (
        (node, f"This uses {quote(node)}.") for node in module.uses(*patterns)
    )


def longer_than(limit: int, module: Module) -> Findings:
    """Count lines of code. A statement after a semicolon counts as another line."""
    yield from needs_functions(module)
    for function in module.functions:
        simple = [s for s in module.all(ast.stmt, function) if not hasattr(s, "body")]
        joined = len(simple) - len({statement.lineno for statement in simple})
        size = sum(n in module.code_lines for n in line_numbers(function)) + joined
        if size > limit:
            yield function, f"{quote(function)} has {size} lines of code."


def recursive_functions(module: Module) -> list[Function]:
    """Find recursion. Method calls count only on `self`, as other receivers are unknown."""
    graph = grouped(
        (module.function_of(node), callee)
        for node in module.reads
        if not isinstance(node, ast.Attribute) or module.is_self(node.value)
        if not isinstance(module.parents[node], ast.Attribute)  # `tally.calls`
        for callee in list[Function | None](module.named_by(node))
    )
    recursive = {function for cycle in cycles(graph) for function in cycle}
    return [function for function in module.functions if function in recursive]


IMMUTABLE = re.compile("(?i)tuple|enum|flag|exception|error|frozen(?!=False)")
PASS_IT_IN = "Have the caller pass the current value in as an argument."
SHORTEN = "Move one of its steps to a function of its own."


def changes_in_place(module: Module) -> Findings:
    for node, target in mutations(module).items():
        yield node, f"This changes {quote(target)}."


def rebound_names(module: Module) -> Findings:
    for node in rebindings(module):
        if bindings := module.bindings(node):
            first = module.place_of(bindings[0])
            yield node, f"{quote(node)} has had a value since {first}."
        else:
            yield node, f"{quote(node)} lets this bind an outer name again."


def changes_to_globals(module: Module) -> Findings:
    """Report functions that rebind or mutate a global, directly or through an alias."""
    for variable in module.scopes.all:
        for binding in variable.bindings if variable.is_global else []:
            if module.routine_of(binding):
                yield binding, f"This sets the module's `{variable.name}`."
    for node, target in mutated_objects(module).items():
        if module.routine_of(node) and (name := global_source(module, target)):
            yield node, f"This changes the module's {quote(name)}."
    for node in module.uses("globals"):
        yield node, "This reaches the module's names through `globals`."


def changed_parameters(module: Module) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Yield each change to an object that a function was given, and its name."""
    for node, target in mutated_objects(module).items():
        if module.parameter_named(name := root_of(target)):
            yield node, name


def turn_updates(module: Module) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Yield each update that carries state to a loop's next turn, and the name updated."""
    updates = {node: root_of(target) for node, target in mutations(module).items()}
    updates |= {n: n for n in module.stores(ast.Name) if is_own_update(module, n)}
    updated = set(updates.values())
    for loop in turn_loops(module):
        for node in filter(updates.__contains__, module.all(ast.AST, loop)):
            # A name that is set afresh earlier in the turn carries nothing over.
            fresh = (b for b in module.bindings(updates[node]) if b not in updated)
            earlier = (b for b in fresh if line_of(loop) <= line_of(b) <= line_of(node))
            if not any(may_follow(module, reset, node) for reset in earlier):
                yield node, updates[node]


def turn_loops(module: Module) -> Iterator[ast.AST]:
    """Yield the loops that read or print, each `while True`, and a script's `while`."""
    io = module.uses(*INPUT, *OUTPUT)
    io_users = {*io, *module.leading_to(io)}
    for loop in module.all(Loop):
        is_main = isinstance(loop, ast.While) and (
            isinstance(loop.test, ast.Constant) or not module.function_of(loop)
        )
        if is_main or io_users & {*module.all(ast.expr, loop), *module.named_in(loop)}:
            yield loop


def is_own_update(module: Module, name: ast.Name) -> bool:
    """Recognise `lives = lives - 1`, but not `game = play(game)`, where `play` does the work."""
    value = module.assigned(name)
    return any(
        module.variable(name) in map(module.variable, module.all(ast.Name, choice))
        for choice in (alternatives(value) if value else [])
        if not isinstance(choice, ast.Name)
        if not (isinstance(choice, ast.Call) and module.named_in(choice))
    )


def global_source(module: Module, value: ast.AST, parts: bool = True) -> ast.AST | None:
    """Return the global name from which a function got this value, if there is one."""
    for node in module.trace(value, parts=parts, exact=True):
        variable = module.variable(node)
        if isinstance(node, ast.Name) and variable and variable.is_global:
            is_library = module.is_imported(node) and node is not value
            if variable.bindings and module.routine_of(node) and not is_library:
                return node
    return None


def hidden_state(module: Module) -> Findings:
    """Report state that survives between calls in default arguments or global iterators."""
    persistent: dict[ast.AST, str] = {
        default: f"The default of {quote(parameter)} lasts from one call to the next."
        for signature in module.all(ast.arguments)
        for parameter, default in defaults(signature)
        if not isinstance(default, ast.Constant | ast.Tuple | ast.Attribute)
    }
    for found, parts in (mutated_objects(module), True), (next_calls(module), False):
        for node, target in found.items():
            sources = module.trace(target, parts=parts, exact=True)
            for default in filter(persistent.__contains__, sources):
                yield node, persistent[default], f"Drop the default. {PASS_IT_IN}"
    advanced = [global_source(module, it, False) for it in next_calls(module).values()]
    for variable in (v for v in module.scopes.all if v.is_global):
        inner = [use for use in variable.uses if module.routine_of(use)]
        if inner and module.creators(inner[0]) & {"itertools.count", "itertools.cycle"}:
            advanced += inner
    for name in filter(None, advanced):
        message = f"Each call moves the module's iterator {quote(name)} on."
        yield name, message, PASS_IT_IN


def is_mutable_record(module: Module, cls: ast.ClassDef) -> bool:
    """Return whether a class has fields and allows assignment to them."""
    for ancestor in module.mro(cls):
        heading = " ".join(map(ast.unparse, ancestor.bases + ancestor.decorator_list))
        if IMMUTABLE.search(heading) or "__setattr__" in map(last_name, ancestor.body):
            return False
    declared = any(isinstance(line, ast.AnnAssign) for line in cls.body)
    return declared or any(map(is_store, module.all(ast.Attribute, cls)))


Passed = dict[Variable, list[ast.AST]]  # where each variable is passed to a worker


def sharing(module: Module, workers: Set[Routine]) -> Findings:
    """Report mutable state that workers (actors or stages) share with other code."""
    passed = grouped(
        (variable, name)
        for parameter, arguments in module.arguments.items()
        if module.routine_of(parameter) in workers
        for name in arguments
        if (variable := module.variable(name)) and variable.scope not in workers
    )
    yield from captured_changes(module, workers)
    yield from changed_arguments(module, passed)
    yield from shared_instances(module, workers, passed)


def captured_changes(module: Module, workers: Set[Routine]) -> Findings:
    """Report a nested worker that changes an outer variable that other code also uses."""
    changed = [root_of(target) for target in mutated_objects(module).values()]
    for name in [*changed, *module.stores(ast.Name)]:
        variable, worker = module.variable(name), module.routine_of(name)
        if variable and worker and worker in workers and variable.scope is not worker:
            is_outer = isinstance(variable.scope, Routine) and not module.is_self(name)
            if is_outer and not all(module.contains(worker, u) for u in variable.uses):
                yield name, f"{quote(name)} is changed here, and used outside."


def changed_arguments(module: Module, passed: Passed) -> Findings:
    """Report mutation of an object that is passed to a worker and still used afterwards."""
    reused = {
        variable: first
        for variable, (first, *_) in passed.items()
        if any(u is not first and line_of(u) >= line_of(first) for u in variable.uses)
    }
    for node, target in mutated_objects(module).items():
        while isinstance(target, ast.Subscript):
            target = target.value
        for name in module.trace(target, root_of(target), exact=True):
            if (variable := module.variable(name)) and (first := reused.get(variable)):
                is_elsewhere = module.routine_of(node) is not module.routine_of(name)
                if is_elsewhere or line_of(node) > line_of(first):
                    place = module.place_of(first)
                    why = f"which {place} hands out and others still use"
                    yield node, f"This changes `{variable.name}`, {why}."


def shared_instances(module: Module, workers: Set[Routine], passed: Passed) -> Findings:
    """Report a mutable object that two workers share, unless it is a channel or a worker."""
    changed = (root_of(target) for target in mutated_objects(module).values())
    mutable = {module.around(n, ast.ClassDef) for n in changed if module.is_self(n)}
    channels = [*workers, *module.uses("*Queue", "*.put*")]
    mutable -= {module.around(node, ast.ClassDef) for node in channels}
    for variable in (v for v in module.scopes.all if v.scope not in workers):
        users = {module.routine_of(use): use for use in variable.uses}
        places = [*passed[variable], *(users[u] for u in users if u in workers)]
        if len(places) > 1 and mutable.intersection(module.classes(places[0])):
            yield places[1], f"`{variable.name}` can change, and is shared."


Computation = ast.Compare | ast.BinOp | ast.AugAssign | Comprehension | ast.Attribute
SET_METHODS = "issubset", "issuperset", "difference", "union"


def computations(module: Module, within: ast.AST | None = None) -> list[ast.AST]:
    """Return comparisons, arithmetic and comprehensions, which approximate game logic."""
    nodes = filter(is_computation, module.all(Computation, within))
    return [node for node in nodes if node not in module.annotations]


def is_computation(node: ast.AST) -> bool:
    """Exclude building or comparing strings, `is` tests, and checks of the input's length."""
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


def off_style_logic(outside: list[ast.AST], credit: int) -> ast.AST | None:
    """Return the first computation outside the style, if they far outnumber its own."""
    return outside[0] if len(outside) >= 3 and len(outside) > 3 * credit else None


def stray_logic(module: Module, outside: list[ast.AST], where: str) -> Findings:
    """A few computations outside the style may be part of the game, or only of its I/O."""
    for node in (node for node in outside if not isinstance(node, Comprehension)):
        place = module.place_of(node)
        yield NotChecked(f"The {where} works out {quote(node)} at {place}.")


def board_tests(module: Module) -> Iterator[ast.AST]:
    """Yield the tests that draw the board, as in `c if c in guesses else "_"`."""
    for branch in module.all(ast.IfExp | ast.If):
        match branch.test:
            case ast.Compare(ast.Name(), [ast.In() | ast.NotIn()]) as test:
                texts = {node.value for node in module.all(ast.Constant, branch)}
                is_blank = texts & {"_", "_ ", "-", "*"}
                if is_blank and module.around(branch, Comprehension | ast.For):
                    yield test

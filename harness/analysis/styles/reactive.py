import ast
import re
from collections.abc import Iterator
from functools import lru_cache

from ..effects import (
    INPUT,
    MUTATING_METHODS,
    effects,
    mutated_objects,
    mutations,
    next_calls,
)
from ..finders import board_tests, computations, off_style_logic, unknown_imports
from ..graphs import reach
from ..module import Module
from ..nodes import (
    Loop,
    Routine,
    arguments_of,
    called_name,
    is_decorated,
    is_none,
    is_number,
    is_store,
    is_text,
    items_of,
    label,
    root_of,
)
from ..rule import Findings, NotChecked, Rule, needs, quote

EFFECTS = {"print", "write", "setattr", *MUTATING_METHODS}
CACHED = "cached_property"
# Under a test such as `line == "save"`, a cell keeps the value of one moment.
COMMAND = re.compile(r"(?!__name__)\S+ == '.+'")
SETTER = re.compile(r"_?(set|put|enter|write|assign|update)(_\w+|[A-Z]\w+)?")


@lru_cache(maxsize=1)
def engine_calls(module: Module) -> dict[ast.Call, list[Routine]]:
    """Map each call by which an engine may evaluate a formula to the formulas it may run.

    Such a call runs a callback, uses its result, and is in code that does no I/O.
    """
    impure = {*map(module.top_statement, module.uses(*INPUT))}
    impure.update(filter(None, module.functions_of(effects(module))))
    found = {}
    for call in module.all(ast.Call):
        is_used = module.routine_of(call) and not module.is_discarded(call)
        if is_used and impure.isdisjoint(module.ancestors(call)):
            callbacks = callbacks_in(module, call.func)
            computing = [f for f in callbacks or [] if returns_value(module, f)]
            if computing or callbacks == []:
                found[call] = computing
    return found


def callbacks_in(module: Module, callee: ast.expr) -> list[Routine] | None:
    """Return the callbacks in a parameter, field, item or override; None for other callees."""
    if named := module.named_by(callee):
        here = module.around(callee, ast.ClassDef)
        hooks = named if module.is_self(getattr(callee, "value", callee)) else []
        bases = {f: module.mro(module.around(f, ast.ClassDef)) for f in hooks}
        return [f for f in hooks if here in bases[f][1:]] or None
    is_held = module.writes_to(callee) or isinstance(callee, ast.Subscript | ast.Call)
    is_global = getattr(module.variable(callee), "is_global", False)
    if not is_held or is_global or module.is_self(callee):
        return [] if module.full_name(callee) == "eval" else None
    return [node for node in module.contents(callee) if isinstance(node, Routine)]


def returns_value(module: Module, routine: ast.AST) -> bool:
    """Return whether a function computes a value, unlike a watcher, which has effects."""
    results = reach(module.results[routine], module.returned_by, 50)
    last = [e for e in results if module.classes_made(e) or not module.called_by(e)]
    return EFFECTS.isdisjoint(map(called_name, last)) and not all(map(is_none, last))


@lru_cache(maxsize=1)
def formulas(module: Module) -> set[ast.AST]:
    """Find the formulas, omitting engine code, cell getters and one-off callbacks."""
    engine = set(map(module.top_statement, engine_calls(module)))
    found = set[ast.AST](f for f in module.functions if is_decorated(f, CACHED))
    for call, routines in engine_calls(module).items():
        if not is_own_parameter(module, call.func):
            found.update(f for f in routines if module.top_statement(f) not in engine)
    returned = (n for r in module.all_results for n in [r, *items_of(r)])
    return found.difference(*map(module.named_by, returned))


@lru_cache(maxsize=1)
def pure_code(module: Module) -> set[ast.AST]:
    """Return the code that must be pure: the formulas and the plain functions they call."""
    wrappers = (module.named_in(d) for f in module.functions for d in f.decorator_list)
    others = module.leading_to(engine_calls(module)).union(module.methods, *wrappers)
    return set(reach(formulas(module), lambda f: module.named_in(f) - others))


def is_own_parameter(module: Module, name: ast.AST) -> bool:
    parameter = module.parameter_named(name)
    return bool(parameter and module.routine_of(parameter) is module.routine_of(name))


def is_one_off(module: Module, call: ast.Call) -> bool:
    """Recognise a callback that replaces its own argument, or that nothing stores."""
    targets = getattr(module.parents[call], "targets", [])
    if {*map(ast.unparse, targets)} & {*map(ast.unparse, call.args)}:
        return True
    for node in (n for n in module.trace(call.func) if isinstance(n, ast.expr)):
        is_library = module.full_name(node)[:1].isalpha()
        is_named = is_library or module.definitions(node) or module.called_by(node)
        is_bound = called_name(module.parents[node]) == "partial"
        if is_bound or not (is_named or is_own_parameter(module, node)):
            return False
    return is_own_parameter(module, call.func)


def input_writes(module: Module) -> Iterator[ast.AST]:
    """Yield the changes of state, except an engine's own results, flags and callbacks."""
    engine = set(map(module.routine_of, engine_calls(module)))
    callbacks = set(module.contents(*(call.func for call in engine_calls(module))))
    names = {n: n for n in module.stores(ast.Name) if module.routine_of(n)}
    for place, target in (mutations(module) | names).items():
        parent = module.parents[place]
        if place in names or not is_store(place):
            is_added = label(place) == "append" and callbacks & {*arguments_of(parent)}
            if is_added or is_local(module, target):
                continue
        value: ast.AST = module.assigned(place) or getattr(parent, "value", parent)
        route = [] if module.parameter_named(value) else module.trace(value)
        is_own = isinstance(value, ast.Constant) or engine_calls(module).keys() & route
        if not (is_own and module.routine_of(place) in engine):
            yield place


def no_engine(module: Module) -> Findings:
    is_cached = any(is_decorated(function, CACHED) for function in module.functions)
    if not is_cached and all(is_one_off(module, c) for c in engine_calls(module)):
        yield None, "No function is kept as a formula, to be run again for its value."
    elif not any(input_writes(module)):
        fix = "Keep the guesses in an input cell, and set it on each turn."
        yield None, "No input is ever set, so no formula has a cell to follow.", fix


def is_local(module: Module, value: ast.AST) -> bool:
    variable, routine = module.variable(root_of(value)), module.routine_of(value)
    is_inside = variable and routine and module.contains(routine, variable.scope)
    return bool(is_inside) and not module.is_self(root_of(value))


def logic_outside_formulas(module: Module) -> Findings:
    pure, places = pure_code(module), computations(module)
    impure = module.functions_of(effects(module)) - pure
    outside = [node for node in places if module.routine_of(node) in impure]
    credit = sum(module.routine_of(node) in pure for node in places)
    drawing = (n for n in board_tests(module) if module.routine_of(n) in impure)
    if pure and (start := off_style_logic(outside, credit) or next(drawing, None)):
        yield start, "The game is worked out here, outside any formula."
    for node in module.uses("*.refresh", "*.recompute", "*.recalc*"):
        cell = getattr(node, "value", node)
        if module.around(node, Loop) and module.storage(cell) in derived_cells(module):
            fix = "Have each cell know its readers, and tell them when it is set."
            yield node, f"This tells {quote(cell)} when to run.", fix
    yield NotChecked("The source cannot show that the values stay up to date.")


def impure_formulas(module: Module) -> Findings:
    for node in effects(module):
        if module.routine_of(node) in pure_code(module):
            yield node, f"A formula uses {quote(node)}."
    # A helper that reads a cell may record the dependency in the engine's own state.
    engine = set(map(module.top_statement, engine_calls(module)))
    reads = (node for node in module.reads if module.top_statement(node) in engine)
    state = set(map(module.storage, reads))
    changed = [*mutated_objects(module).values(), *next_calls(module).values()]
    for target in [*changed, *module.stores(ast.Name), *cell_writes(module)]:
        routine, in_engine = module.routine_of(target), module.storage(target) in state
        is_pure = routine in (formulas(module) if in_engine else pure_code(module))
        if is_pure and not is_local(module, target):
            yield target, f"A formula changes {quote(target)}."


def cell_writes(module: Module) -> dict[ast.AST, ast.expr]:
    """Map each cell or sheet entry that the program sets to the value that it is given."""
    found: dict[ast.AST, ast.expr] = {}
    for call in module.all(ast.Call):
        is_own = module.definitions(call.func) or module.writes_to(call.func)
        if is_own and SETTER.fullmatch(label(call.func)):
            found |= {keyword: keyword.value for keyword in call.keywords}
            match [getattr(call.func, "value", call.func), *call.args]:
                case [cell, value] | [_, cell, value]:
                    found[cell] = value
    for place in module.stores(ast.Attribute | ast.Subscript):
        is_slot = label(place).lstrip("_") in ("value", "val")
        assigned = getattr(module.parents[place], "value", None)
        if assigned and (is_slot or isinstance(place, ast.Subscript)):
            found[place.value if is_slot else place] = assigned
    return found


def is_formula(module: Module, node: ast.AST) -> bool:
    """Return whether this is a formula, or a cell or entry built from exactly one."""
    parts = [node, *arguments_of(node), *items_of(node)]
    return len(formulas(module) & {f for n in parts for f in module.callees(n)}) == 1


@lru_cache(maxsize=1)
def derived_cells(module: Module) -> set[object]:
    """Return the variables and names under which formulas are stored."""
    stores = module.stores(ast.Name | ast.Attribute | ast.Subscript)
    entries = [(place, module.assigned(place)) for place in stores]
    for table in module.all(ast.Dict):
        entries += zip(table.keys, table.values, strict=True)
    for call in module.all(ast.Call):
        entries += [(name, call) for name in call.args[:1] if is_text(name)]
    cells = [c for c, v in entries if c and v and is_formula(module, v)]
    marked = [f for f in module.functions if f.decorator_list and f in formulas(module)]
    return {*map(module.storage, cells + marked), *map(label, marked)} - {""}


def writes_to_derived_cells(module: Module) -> Findings:
    if not (derived_cells(module) and cell_writes(module)):
        yield NotChecked("No named formula, or no place that sets a cell, was found.")
    for cell, value in cell_writes(module).items():
        is_plain = not (is_formula(module, value) or is_none(value))
        if is_plain and module.storage(cell) in derived_cells(module):
            yield cell, f"{quote(cell)} has a formula, and is set here."
        elif is_plain and formulas(module) and is_derivable(module, cell, value):
            yield cell, f"{quote(cell)} follows from other cells.", "Make it a formula."


def is_derivable(module: Module, cell: ast.AST, value: ast.expr) -> bool:
    """Return whether a value is computed only from other cells, or counts misses."""
    classes, names = set(module.classes(cell)), module.all(ast.Name, value)
    own = {name.id for name in names if is_store(name) or name.id.isupper()}
    read = [name for name in names if module.bindings(name) and name.id not in own]
    if not read or not all(classes.intersection(module.classes(name)) for name in read):
        return False
    test = ast.unparse(branch.test) if (branch := module.around(cell, ast.If)) else ""
    if label(cell) not in map(label, read):
        return bool(computations(module, value)) and not COMMAND.fullmatch(test)
    return isinstance(value, ast.BinOp) and is_number(value.right) and " in " in test


RULES = [
    Rule(
        "formulas",
        "What can be derived is a formula over cells; the sheet keeps it up to date.",
        "Hand each rule to the sheet as a function of other cells, and only read its value.",
        [no_engine, logic_outside_formulas],
        is_defining=True,
    ),
    Rule(
        "pure-formulas",
        "Formulas are pure: they neither print nor change anything.",
        "Only return the value, and do the rest in the loop or in a watcher.",
        [impure_formulas, needs(formulas, "formula"), unknown_imports],
    ),
    Rule(
        "inputs-only",
        "Only input cells are ever set.",
        "Set an input that the formula reads, and let the formula follow.",
        [writes_to_derived_cells],
    ),
]

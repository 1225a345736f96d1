import ast
import re
from functools import lru_cache

from ..effects import (
    INPUT,
    MUTATING_METHODS,
    advanced_by,
    changed_objects,
    changes,
    effects,
)
from ..finders import Working, board_drawn, is_working, stray_workings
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
from ..rule import Findings, Rule, quote

DEEDS = {"print", "write", "setattr", *MUTATING_METHODS}
DICT_SETTERS = {"update", "setdefault"}
CACHED = "cached_property"
SETTER = re.compile(r"_?(set|put|enter|write|assign|update)(_\w+|[A-Z]\w+)?")

# Telling the engine from the formulas


@lru_cache(maxsize=1)
def runs(module: Module) -> dict[ast.Call, list[Routine]]:
    """The pure calls of a function that was given, each with those it is known to run."""
    impure = {*map(module.top_statement, module.uses(*INPUT))}
    impure.update(filter(None, module.homes(effects(module))))
    found = {}
    for call in module.all(ast.Call):
        is_wanted = module.routine_of(call) and not module.is_discarded(call)
        if is_wanted and impure.isdisjoint(module.ancestors(call)):
            given = given_to(module, call.func)
            valued = [f for f in given or [] if gives_value(module, f)]
            if valued or given == []:
                found[call] = valued
    return found


def given_to(module: Module, callee: ast.expr) -> list[Routine] | None:
    """The functions in a parameter, field, item or hook; None for any other callee."""
    if named := module.named_by(callee):
        here = module.around(callee, ast.ClassDef)
        hooks = named if module.is_self(getattr(callee, "value", callee)) else []
        lines = {f: module.lineage(module.around(f, ast.ClassDef)) for f in hooks}
        return [f for f in hooks if here in lines[f][1:]] or None
    is_held = module.places_set(callee) or isinstance(callee, ast.Subscript | ast.Call)
    is_global = getattr(module.variable(callee), "is_global", False)
    if not is_held or is_global or module.is_self(callee):
        return [] if module.full_name(callee) == "eval" else None
    return [node for node in module.contents(callee) if isinstance(node, Routine)]


def gives_value(module: Module, routine: ast.AST) -> bool:
    """Unlike a watcher, which is run for what it does."""
    ends = reach(module.results[routine], module.returned_by, 50)
    last = [e for e in ends if module.classes_made(e) or not module.called_by(e)]
    return DEEDS.isdisjoint(map(called_name, last)) and not all(map(is_none, last))


@lru_cache(maxsize=1)
def formulas(module: Module) -> set[ast.AST]:
    """Not the engine's own functions, a cell's getter, or what is called just once."""
    engine = set(map(module.top_statement, runs(module)))
    found = set[ast.AST](f for f in module.functions if is_decorated(f, CACHED))
    for call, routines in runs(module).items():
        parameter = module.parameter_named(call.func)
        if not (parameter and module.routine_of(parameter) is module.routine_of(call)):
            found.update(f for f in routines if module.top_statement(f) not in engine)
    returned = (n for end in module.ends for n in [end, *items_of(end)])
    return found.difference(*map(module.named_by, returned))


# What is derived


@lru_cache(maxsize=1)
def pure_code(module: Module) -> set[ast.AST]:
    """The formulas, and the plain functions that they call."""
    marks = (module.named_in(m) for f in module.functions for m in f.decorator_list)
    others = module.leading_to(runs(module)).union(module.methods, *marks)
    return set(reach(formulas(module), lambda f: module.named_in(f) - others))


def no_engine(module: Module) -> Findings:
    outer = (node for node, it in changes(module).items() if not is_local(module, it))
    kept = [*filter(is_store, changes(module)), *DICT_SETTERS & {*map(label, outer)}]
    if not (runs(module) or formulas(module)):
        yield None, "No function is handed to an engine that runs it for its value."
    elif not (kept or module.all(ast.Nonlocal | ast.Global)):
        fix = "Keep the guesses in an input cell, and set it on each turn."
        yield None, "Nothing is ever set, so no formula has a cell to follow.", fix


def is_local(module: Module, value: ast.AST) -> bool:
    variable, routine = module.variable(root_of(value)), module.routine_of(value)
    is_inside = variable and routine and module.holds(routine, variable.scope)
    return bool(is_inside) and not module.is_self(root_of(value))


def work_by_hand(module: Module) -> Findings:
    doers, pure = module.homes(effects(module)), pure_code(module)

    def is_by_hand(node: ast.AST) -> bool:
        return module.routine_of(node) in doers and module.routine_of(node) not in pure

    start = stray_workings(module, is_by_hand, lambda n: module.routine_of(n) in pure)
    if pure and (start := start or board_drawn(module, is_by_hand)):
        yield start, "The game is worked out here, outside any formula."
    for node in module.uses("*.refresh", "*.recompute", "*.recalc*"):
        cell = getattr(node, "value", node)
        if module.around(node, Loop) and module.place(cell) in derived(module):
            fix = "Have each cell know its readers, and tell them when it is set."
            yield node, f"This tells {quote(cell)} when to run.", fix


def impure_formulas(module: Module) -> Findings:
    for node in effects(module):
        if module.routine_of(node) in pure_code(module):
            yield node, f"A formula uses {quote(node)}."
    # A helper that reads a cell may note that down, in the engine's books.
    engine = set(map(module.top_statement, runs(module)))
    books = {module.place(n) for n in module.reads if module.top_statement(n) in engine}
    changed = [*changed_objects(module).values(), *advanced_by(module).values()]
    for target in [*changed, *module.stores(ast.Name), *settings(module)]:
        routine, is_noted = module.routine_of(target), module.place(target) in books
        is_pure = routine in (formulas(module) if is_noted else pure_code(module))
        if is_pure and not is_local(module, target):
            yield target, f"A formula changes {quote(target)}."


# What is set


def settings(module: Module) -> dict[ast.AST, ast.expr]:
    """Each cell, or name in a sheet, that is given a value, with the value."""
    found: dict[ast.AST, ast.expr] = {}
    for call in module.all(ast.Call):
        is_own = module.definitions(call.func) or module.places_set(call.func)
        if is_own and SETTER.fullmatch(label(call.func)):
            found |= {keyword: keyword.value for keyword in call.keywords}
            match [getattr(call.func, "value", call.func), *call.args]:
                case [cell, value] | [_, cell, value]:
                    found[cell] = value
    for place in module.stores(ast.Attribute | ast.Subscript):
        is_slot = label(place).lstrip("_") in ("value", "val")
        given = getattr(module.parents[place], "value", None)
        if given and (is_slot or isinstance(place, ast.Subscript)):
            found[place.value if is_slot else place] = given
    return found


def is_formula(module: Module, node: ast.AST) -> bool:
    """Or a cell or an entry that is made with just one."""
    parts = [node, *arguments_of(node), *items_of(node)]
    return len(formulas(module) & {f for n in parts for f in module.callees(n)}) == 1


@lru_cache(maxsize=1)
def derived(module: Module) -> set[object]:
    """The variables and names under which formulas are kept."""
    stores = module.stores(ast.Name | ast.Attribute | ast.Subscript)
    entries = [(place, module.assigned(place)) for place in stores]
    for table in module.all(ast.Dict):
        entries += zip(table.keys, table.values, strict=True)
    for call in module.all(ast.Call):
        entries += [(name, call) for name in call.args[:1] if is_text(name)]
    cells = [cell for cell, it in entries if cell and it and is_formula(module, it)]
    marked = [f for f in module.functions if f.decorator_list and f in formulas(module)]
    return {*map(module.place, cells + marked), *map(label, marked)} - {""}


def derived_cells_set(module: Module) -> Findings:
    for cell, value in settings(module).items():
        if is_formula(module, value) or is_none(value):
            continue
        if module.place(cell) in derived(module):
            yield cell, f"{quote(cell)} has a formula, and is set here."
        elif follows_from_cells(module, cell, value):
            yield cell, f"{quote(cell)} follows from other cells.", "Make it a formula."


def follows_from_cells(module: Module, cell: ast.AST, value: ast.expr) -> bool:
    """As a value does that is made of other cells alone, or that counts misses."""
    kinds, names = set(module.classes(cell)), module.all(ast.Name, value)
    own = {name.id for name in names if is_store(name) or name.id.isupper()}
    read = [name for name in names if module.bindings(name) and name.id not in own]
    if not read or not all(kinds.intersection(module.classes(name)) for name in read):
        return False
    if label(cell) not in map(label, read):
        return any(map(is_working, module.all(Working, value)))
    is_count = isinstance(value, ast.BinOp) and is_number(value.right)
    branch = module.around(cell, ast.If)
    return is_count and bool(branch) and " in " in ast.unparse(branch.test)


RULES = [
    Rule(
        "formulas",
        "What can be derived is a formula over cells; the sheet keeps it up to date.",
        "Hand each rule to the sheet as a function of other cells, and only read its value.",
        [no_engine, work_by_hand],
    ),
    Rule(
        "pure-formulas",
        "Formulas are pure: they neither print nor change anything.",
        "Only return the value, and do the rest in the loop or in a watcher.",
        [impure_formulas],
    ),
    Rule(
        "inputs-only",
        "Only input cells are ever set.",
        "Set an input that the formula reads, and let the formula follow.",
        [derived_cells_set],
    ),
]

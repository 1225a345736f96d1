import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from ..effects import INPUT, input_readers, mutated_objects
from ..finders import is_computation
from ..graphs import grouped, reach
from ..module import MAX_TRACE, Module
from ..nodes import (
    Function,
    Loop,
    alternatives,
    arguments_of,
    called_name,
    is_none,
    is_number,
    is_store,
    items_of,
    label,
    last_name,
    line_of,
)
from ..rule import Findings, NotChecked, Rule, quote

ORDER = ast.Lt | ast.LtE | ast.Gt | ast.GtE
Place = ast.Name | ast.Attribute | ast.Subscript
Lookups = dict[ast.expr, ast.expr]  # the key of each `table[key]` or `table.get(key)`
Stop = ast.Break | ast.Return
FOLDS = "*.accumulate", "*.reduce"
SETUP_NAME = re.compile("init|reset|start|new|create|make")


class Machine(NamedTuple):
    loop: ast.AST  # a loop statement, or the call of a fold
    state: ast.AST  # a node that gets the state from the table
    places: list[ast.AST]  # every node that sets the state
    lookups: Lookups


def values_set(module: Module, place: ast.AST) -> list[ast.expr]:
    """Return the values set by `state = `, `game.state = ` or `replace(game, state=...)`."""
    if isinstance(place, ast.keyword):
        return [place.value]
    statement = module.around(place, ast.stmt | ast.comprehension)
    if not is_store(place) or isinstance(statement, ast.For | ast.comprehension):
        return []
    return module.unpacked(place) or [*filter(None, [module.assigned(place, True)])]


def source_lookups(module: Module, *values: ast.AST) -> Lookups:
    return lookups_among(module.trace(*values, parts=True))


def lookups_among(nodes: list[ast.AST]) -> Lookups:
    found: Lookups = {}
    for node in nodes:
        match node:
            case ast.Subscript(_, key) | ast.Call(ast.Attribute(_, "get"), [key, *_]):
                if not isinstance(key, ast.Slice | ast.Constant):
                    found[node] = key
    return found


def mentions_state(module: Module, state: ast.AST, *nodes: ast.AST) -> bool:
    """Return whether an expression contains the state, even as an alias or in a tuple."""
    parts = [module.all(Place, node)[:20] for node in nodes[:10]]
    sources = chain(parts, (module.contents(*names) for names in parts))
    return any(module.storage(state) in map(module.storage, found) for found in sources)


@lru_cache(maxsize=1)
def outer_loops(module: Module) -> dict[Function | None, ast.AST]:
    """Map each function that is reachable from a loop or fold to the first of them."""
    found: dict[Function | None, ast.AST] = {}
    for loop in [*module.all(Loop), *module.calls_to(*FOLDS)]:
        named = module.named_in(loop).difference(found)
        called = reach(named, lambda f: set(module.call_graph[f]).difference(found))
        found.update(dict.fromkeys(called, loop))
    return found


def driving_loop(module: Module, node: ast.AST) -> ast.AST | None:
    function = module.function_of(node)
    return module.around(node, Loop) or outer_loops(module).get(function)


@lru_cache(maxsize=1)
def machines(module: Module) -> list[Machine]:
    """Find each variable or field that a loop sets from a lookup keyed on its own value."""
    nodes = module.all(Place | ast.keyword)
    assigned = [node for node in nodes if label(node) and values_set(module, node)]
    places, found = grouped((module.storage(n), n) for n in assigned), {}
    items = {(loop, module.storage(loop.target)) for loop in module.all(ast.For)}
    for node in assigned:
        name, loop = module.storage(node), driving_loop(module, node)
        if loop and name not in found and (loop, name) not in items:
            lookups = source_lookups(module, *values_set(module, node))
            if mentions_state(module, node, *lookups.values()):
                found[name] = Machine(loop, node, places[name], lookups)
    return [*found.values(), *folded_machines(module)]


def folded_machines(module: Module) -> Iterator[Machine]:
    """Find each fold whose function gives the result of a lookup keyed on the state."""
    scans = set(module.calls_to("*.accumulate"))
    for fold in module.calls_to(*FOLDS):
        given = [keyword.value for keyword in fold.keywords if keyword.arg == "func"]
        given += fold.args[1:] if fold in scans else fold.args
        for step in (f for n in origins(module, *given[:1]) for f in module.callees(n)):
            lookups = lookups_among(origins(module, *module.results[step]))
            # The last parameter is the event.
            for state in filter(None, [*step.args.args[:-1], step.args.vararg]):
                if mentions_state(module, state, *lookups.values()):
                    yield Machine(fold, state, [], lookups)


def origins(module: Module, *values: ast.AST) -> list[ast.AST]:
    """Follow values back, also into the items of tuples and the arguments of calls."""
    return reach(
        values,
        lambda n: [*module.sources(n, True), *items_of(n), *arguments_of(n)],
        MAX_TRACE,
    )


@lru_cache(maxsize=1)
def table_nodes(module: Module) -> list[ast.AST]:
    """Return the nodes that the machines' lookups read from: the tables and their items."""
    return module.contents(*(node for m in machines(module) for node in m.lookups))


def is_table(node: ast.AST) -> bool:
    return isinstance(node, ast.Dict | ast.DictComp) or called_name(node)[-4:] == "dict"


def no_driver(module: Module) -> Findings:
    if not machines(module):
        loop = next(iter(module.all(ast.While) or module.all(Loop)), None)
        yield loop, "No loop sets the state from a table by the current state."


def extra_loops(module: Module) -> Findings:
    """Report a second loop that plays turns, since it hides states from the table."""
    fix = "Return an event after each turn, and give the table a row that comes back."
    states = {machine.state for machine in machines(module)}
    driving = {*states, *module.leading_to(states)}
    waiting = {*module.uses(*INPUT), *input_readers(module)}
    blocks = {n: module.around(n, ast.If | ast.While) for n in mutated_objects(module)}
    repeated = (n for n, b in blocks.items() if b and not isinstance(b.body[-1], Stop))
    changing = {module.around(node, ast.While) for node in repeated}
    for loop in module.all(ast.While):
        inside = {*module.all(ast.AST, loop), *module.named_in(loop)}
        is_source = module.function_of(loop) in module.generators
        if inside & waiting and not (is_source or inside & driving):
            # A loop that returns the input may only be asking again, which is allowed.
            given = [type(node.value) for node in module.all(ast.Return, loop)]
            if states and loop in changing and ast.Name not in given:
                yield loop, "This second loop takes turns by itself.", fix
            yield NotChecked(f"The loop at {module.place_of(loop)} may take turns too.")


def table_is_not_data(module: Module) -> Findings:
    outer = {node for node in module.all(ast.expr) if not module.routine_of(node)}
    if not (tables := set(filter(is_table, table_nodes(module)))):
        yield NotChecked("No dictionary is seen to give the next state.")
    if any(map(module.returned_by, outer.intersection(table_nodes(module)))):
        return  # a function builds it at the top level
    if tables and tables.isdisjoint(outer):
        yield min(tables, key=line_of), "This table is made inside a function."
    elif not any(map(is_table, outer)):
        yield None, "There is no dictionary at module level."
    for node, target in mutated_objects(module).items():
        is_running = module.routine_of(node) and driving_loop(module, node)
        changed = outer.intersection(module.trace(target, parts=True, exact=True))
        if is_running and changed & tables:
            fix = "Add a state for the new situation, with rows of its own."
            yield node, "This changes the table while the machine runs.", fix


def direct_jumps(module: Module) -> Findings:
    """Report a next state that is assigned without a lookup in the table."""
    for loop, state, places, _ in machines(module):
        for place in (place for place in places if runs_in_loop(module, place, loop)):
            choices = (c for v in values_set(module, place) for c in alternatives(v))
            for node in (r for c in choices for r in module.returned_by(c) or [c]):
                is_same = label(node) == label(state) or module.parameter_named(node)
                if not (is_same or is_none(node) or source_lookups(module, node)):
                    yield node, f"{quote(node)} is a state that no row gave."
    yield NotChecked("Code that picks an event, or ends the loop, may be choosing.")


def runs_in_loop(module: Module, place: ast.AST, loop: ast.AST) -> bool:
    function = module.function_of(place)
    if function is module.function_of(loop):
        return isinstance(loop, Loop) and module.contains(loop, place)
    is_setup = SETUP_NAME.search(last_name(function))
    return function in outer_loops(module) and not is_setup


def direct_exits(module: Module) -> Findings:
    """Report a game rule that ends the loop without going through the table."""
    for loop, state, *_ in machines(module):
        for node in module.all(ast.If | ast.While, loop):
            stops = node is loop or isinstance(node.body[-1], Stop)
            parts = module.all(ast.Name | ast.Compare, node.test) if stops else []
            for test in filter(is_game_rule, module.trace(*parts)):
                if not mentions_state(module, state, test):
                    yield test, f"{quote(test)} ends the game, and no row does."


def is_game_rule(test: ast.AST) -> bool:
    """Recognise tests like `lives == 0` or `set(word) <= guesses`, not `i < len(keys)`."""
    if not (isinstance(test, ast.Compare) and is_computation(test)):
        return False
    left, right = called_name(test.left), test.comparators[0]
    is_empty = left == "len" and ast.unparse(right) == "0"
    is_measure = is_number(right) or isinstance(test.ops[0], ORDER) or left == "set"
    return is_measure and not is_empty and called_name(right) != "len"


def rows(table: ast.expr) -> Iterator[list[str]]:
    """Yield each row's keys and value in lower case: `won` for `"won"` or `State.WON`."""
    if not isinstance(table, ast.Dict):
        yield [label(table).lower()]
        return
    for key, value in zip(table.keys, table.values, strict=True):
        keys = [label(part).lower() for part in items_of(key) or [key]] if key else []
        yield from (keys + rest for rest in rows(value))


def trivial_tables(module: Module) -> Findings:
    """Report a table that makes no decision, because the code around it already has."""
    tables = [node for node in table_nodes(module) if isinstance(node, ast.Dict)]
    found = [r for t in tables if not is_table(module.parents[t]) for r in rows(t)]
    chained = {row[0] for row in found} & {row[-1] for row in found} - {""}
    if len(found) > 1 and chained and all(len({*row[-2:]}) == 1 for row in found):
        fix = 'Name events for what happened, such as "hit", and let the rows choose.'
        yield tables[0], "Every event is just the name of the next state.", fix
    is_flat = found and all(len(row) == 2 and all(row) for row in found)
    for loop, state, _, lookups in machines(module) if is_flat else []:
        stops = (s for s in module.all(Stop, loop) if not is_end_of_input(module, s))
        if {*map(label, lookups.values())} == {label(state)} and any(stops):
            fix = "Look the next state up by the state and an event."
            yield state, "Each state has one successor, so the loop decides.", fix


def is_end_of_input(module: Module, stop: ast.stmt) -> bool:
    match module.parents[stop]:
        case ast.If(ast.UnaryOp(ast.Not(), line)):
            return not module.creators(line).isdisjoint(INPUT)
    return isinstance(module.parents[stop], ast.ExceptHandler)


def states_calling_states(module: Module) -> Findings:
    """Where states are functions, report one that selects another without the table."""
    tables = (node for node in table_nodes(module) if isinstance(node, ast.Dict))
    names = [[*items_of(k), k][0] for table in tables for k in table.keys if k]
    keys = module.contents(*(k for m in machines(module) for k in m.lookups.values()))
    callees = (event.func for event in keys if isinstance(event, ast.Call))
    actions = module.contents(*(n for n in callees if source_lookups(module, n)))
    states = {f for name in [*names, *actions] for f in module.named_by(name)}
    for node in module.all(ast.Name):
        is_choice = module.around(node, ast.Return | ast.If)
        is_state = states.intersection(module.named_by(node))
        if is_choice and is_state and module.function_of(node) in states:
            yield node, f"One state goes to another, {quote(node)}, by itself."


RULES = [
    Rule(
        "one-driver",
        "One loop drives the machine, and it looks the next state up in a table.",
        "Write one loop around `state = TABLE[state, event]`.",
        [no_driver, extra_loops],
        is_defining=True,
    ),
    Rule(
        "table-is-data",
        "The table is data: a dictionary at module level.",
        "Write it at the top level, as `TABLE = {(state, event): next_state, ...}`.",
        [table_is_not_data],
    ),
    Rule(
        "table-decides",
        "Actions do not choose: only the table names the next state.",
        "Make what happened an event, and give the table a row for it.",
        [direct_jumps, direct_exits, trivial_tables, states_calling_states],
    ),
]

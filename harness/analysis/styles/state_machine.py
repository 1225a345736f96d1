import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..effects import INPUT, input_readers, mutated_objects
from ..finders import is_computation
from ..graphs import grouped, reach
from ..module import Module
from ..nodes import (
    Function,
    Loop,
    alternatives,
    called_name,
    is_none,
    is_number,
    is_store,
    items_of,
    label,
    last_name,
    line_of,
)
from ..rule import Findings, Rule, quote

ORDER = ast.Lt | ast.LtE | ast.Gt | ast.GtE
Stop = ast.Break | ast.Return
SETUP_NAME = re.compile("init|reset|start|new|create|make")


class Machine(NamedTuple):
    loop: ast.stmt
    state: ast.AST  # a node that sets the state from the table
    places: list[ast.AST]  # every node that sets the state
    lookups: dict[ast.expr, ast.expr]  # each table lookup, mapped to its key


def values_set(module: Module, place: ast.AST) -> list[ast.expr]:
    """Return the values set by `state = `, `game.state = ` or `replace(game, state=...)`."""
    if isinstance(place, ast.keyword):
        return [place.value]
    statement = module.around(place, ast.stmt | ast.comprehension)
    if not is_store(place) or isinstance(statement, ast.For | ast.comprehension):
        return []
    return module.unpacked(place) or [*filter(None, [module.assigned(place, True)])]


def source_lookups(module: Module, *values_set: ast.AST) -> dict[ast.expr, ast.expr]:
    """Map each `table[key]` or `table.get(key)` that the values may come from to its key."""
    found: dict[ast.expr, ast.expr] = {}
    for node in module.trace(*values_set, parts=True):
        match node:
            case ast.Subscript(_, key) | ast.Call(ast.Attribute(_, "get"), [key, *_]):
                if not isinstance(key, ast.Slice | ast.Constant):
                    found[node] = key
    return found


def mentions_state(module: Module, node: ast.AST, state: ast.AST) -> bool:
    """Return whether an expression contains the state, even as an alias or in a tuple."""
    parts = module.all(ast.Name | ast.Attribute | ast.Subscript, node)[:20]
    return module.storage(state) in map(module.storage, module.contents(*parts))


@lru_cache(maxsize=1)
def outer_loops(module: Module) -> dict[Function | None, ast.stmt]:
    """Map each function that is reachable from a loop to the first such loop."""
    found: dict[Function | None, ast.stmt] = {}
    for loop in module.all(Loop):
        named = module.named_in(loop).difference(found)
        called = reach(named, lambda f: set(module.call_graph[f]).difference(found))
        found.update(dict.fromkeys(called, loop))
    return found


def driving_loop(module: Module, node: ast.AST) -> ast.stmt | None:
    return module.around(node, Loop) or outer_loops(module).get(
        module.function_of(node)
    )


@lru_cache(maxsize=1)
def machines(module: Module) -> list[Machine]:
    """Find each variable or field that a loop sets from a lookup keyed on its own value."""
    nodes = module.all(ast.Name | ast.Attribute | ast.Subscript | ast.keyword)
    assigned = [node for node in nodes if label(node) and values_set(module, node)]
    places, found = grouped((module.storage(n), n) for n in assigned), {}
    for node in assigned:
        name, loop = module.storage(node), driving_loop(module, node)
        if loop and name not in found:
            lookups = source_lookups(module, *values_set(module, node))
            if any(mentions_state(module, k, node) for k in [*lookups.values()][:10]):
                found[name] = Machine(loop, node, places[name], lookups)
    return list(found.values())


def table_nodes(module: Module) -> list[ast.AST]:
    """Return the nodes that the machines' lookups read from: the tables and their items."""
    return module.contents(*(node for m in machines(module) for node in m.lookups))


def is_table(node: ast.AST) -> bool:
    return isinstance(node, ast.Dict | ast.DictComp) or called_name(node)[-4:] == "dict"


def no_driver(module: Module) -> Findings:
    """Report a missing driver. A fold is accepted, since its state cannot be traced."""
    if not machines(module) and not module.uses("*.accumulate", "*.reduce"):
        loop = next(iter(module.all(ast.While) or module.all(Loop)), None)
        yield loop, "No loop sets the state from a table by the current state."


def extra_loops(module: Module) -> Findings:
    """Report a second loop that plays turns, since it hides states from the table."""
    fix = "Return an event after each turn, and give the table a row that comes back."
    states = {machine.state for machine in machines(module)}
    driving, reading = states | module.leading_to(states), input_readers(module)
    waiting = {*module.uses(*INPUT), *reading}
    blocks = {n: module.around(n, ast.If | ast.While) for n in mutated_objects(module)}
    repeated = (n for n, b in blocks.items() if b and not isinstance(b.body[-1], Stop))
    for loop in filter(None, {module.around(node, ast.While) for node in repeated}):
        inside = {*module.all(ast.AST, loop), *module.named_in(loop)}
        # A loop that returns or yields the input only prompts again, which is allowed.
        given = [type(node.value) for node in module.all(ast.Return, loop)]
        is_source = ast.Name in given or module.function_of(loop) in module.generators
        if states and inside & waiting and not (is_source or inside & driving):
            yield loop, "This second loop takes turns by itself.", fix


def table_is_not_data(module: Module) -> Findings:
    outer = {node for node in module.all(ast.expr) if not module.routine_of(node)}
    if any(map(module.returned_by, outer.intersection(table_nodes(module)))):
        return  # a function builds it at the top level
    tables = set(filter(is_table, table_nodes(module)))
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


def runs_in_loop(module: Module, place: ast.AST, loop: ast.AST) -> bool:
    function = module.function_of(place)
    if function is module.function_of(loop):
        return module.contains(loop, place)
    return function in outer_loops(module) and not SETUP_NAME.search(
        last_name(function)
    )


def direct_exits(module: Module) -> Findings:
    """Report a game rule that ends the loop without going through the table."""
    for loop, state, *_ in machines(module):
        for node in module.all(ast.If | ast.While, loop):
            stops = node is loop or isinstance(node.body[-1], Stop)
            parts = module.all(ast.Name | ast.Compare, node.test) if stops else []
            for test in filter(is_game_rule, module.trace(*parts)):
                if not mentions_state(module, test, state):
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
        if {*map(label, lookups.values())} == {label(state)} and module.all(Stop, loop):
            fix = "Look the next state up by the state and an event."
            yield state, "Each state has one successor, so the loop decides.", fix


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

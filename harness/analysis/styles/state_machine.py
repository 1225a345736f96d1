import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..effects import INPUT, input_readers, mutated_objects
from ..graphs import grouped, reach
from ..module import MAX_TRACE, Module
from ..nodes import (
    Function,
    Loop,
    alternatives,
    arguments_of,
    called_name,
    is_none,
    is_store,
    items_of,
    label,
    last_name,
    line_of,
)
from ..rule import Findings, NotChecked, Rule, quote

FOLDS = "*.accumulate", "*.reduce"
SETUP_NAME = re.compile("init|reset|start|new|create|make")


class Machine(NamedTuple):
    loop: ast.AST  # a loop statement, or the call of a fold
    state: ast.AST  # a node that gets the state from the table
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
    nodes = module.all(ast.Name | ast.Attribute | ast.Subscript | ast.keyword)
    assigned = [node for node in nodes if label(node) and values_set(module, node)]
    places, found = grouped((module.storage(n), n) for n in assigned), {}
    items = {(loop, module.storage(loop.target)) for loop in module.all(ast.For)}
    for node in assigned:
        name, loop = module.storage(node), driving_loop(module, node)
        if loop and name not in found and (loop, name) not in items:
            lookups = source_lookups(module, *values_set(module, node))
            if any(mentions_state(module, k, node) for k in [*lookups.values()][:10]):
                found[name] = Machine(loop, node, places[name], lookups)
    return [*found.values(), *folded_machines(module)]


def folded_machines(module: Module) -> Iterator[Machine]:
    """Find each fold whose function gives the result of a lookup keyed on the state."""
    for fold in module.calls_to(*FOLDS):
        for step in (f for node in origins(module, fold) for f in module.callees(node)):
            lookups = source_lookups(module, *origins(module, *module.results[step]))
            # The last parameter is the event.
            for state in filter(None, [*step.args.args[:-1], step.args.vararg]):
                if any(mentions_state(module, key, state) for key in lookups.values()):
                    yield Machine(fold, state, [], lookups)


def origins(module: Module, *values: ast.AST) -> list[ast.AST]:
    """Follow values back, also into the items of tuples and the arguments of calls."""
    return reach(
        values,
        lambda n: [*module.sources(n, True), *items_of(n), *arguments_of(n)],
        MAX_TRACE,
    )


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
    """A second loop that reads input may play turns by itself, or only ask again."""
    states = {machine.state for machine in machines(module)}
    driving = {*states, *module.leading_to(states)}
    waiting = {*module.uses(*INPUT), *input_readers(module)}
    for loop in module.all(ast.While):
        inside = {*module.all(ast.AST, loop), *module.named_in(loop)}
        is_source = module.function_of(loop) in module.generators
        if inside & waiting and not (is_source or inside & driving):
            yield NotChecked(f"The loop at line {loop.lineno} may take turns too.")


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
        [direct_jumps],
    ),
]

import ast
import re
from functools import lru_cache
from typing import NamedTuple

from ..effects import input_readers, makes_container, mutations
from ..finders import (
    changed_parameters,
    hidden_state,
    is_computation,
    is_mutable_record,
    rebound_names,
    turn_updates,
)
from ..graphs import grouped
from ..module import Module
from ..nodes import items_of, label
from ..rule import Findings, NotChecked, Rule, needs, quote

LOG = re.compile("(?i)log|events|journal|history")


class Append(NamedTuple):
    node: ast.AST  # the operation that extends the sequence
    target: ast.expr
    events: list[ast.expr]  # the added items that the analysis can identify


def as_append(module: Module, node: ast.AST) -> Append | None:
    """Recognise `append`, `extend`, `+=`, `log + (event,)` and `(*log, event)`."""
    match node:
        case ast.Call(ast.Attribute(log, "append"), [*_, event]):
            return Append(node.func, log, [event])
        case ast.Tuple([ast.Starred(log), e]) | ast.List([ast.Starred(log), e]):
            return Append(node, log, [e])
        case ast.Call(ast.Attribute(log, "extend"), [*_, batch]):
            node = node.func
        case ast.AugAssign(log, ast.Add(), batch) | ast.BinOp(log, ast.Add(), batch):
            if all(isinstance(key, str) for key in keys(module, log)):
                return None  # it may be a number or a string
        case _:
            return None
    return Append(node, log, [e for n in module.trace(batch) for e in items_of(n)])


def keys(module: Module, node: ast.AST) -> set[object]:
    """Identify a list or tuple by its name and by the nodes that may have created it."""
    sources = module.trace(node)
    made = (n for n in sources if makes_container(module, n) or type(n) is ast.Tuple)
    return {key for key in [label(node), *made] if key}


@lru_cache(maxsize=1)
def find_log(module: Module) -> tuple[list[Append], bool]:
    """Find the most widely read event list. Return its appends, and whether it is read."""
    reads = (node for node in module.reads if is_read(module, node))
    users = grouped((k, module.routine_of(n)) for n in reads for k in keys(module, n))

    def rank(append: Append) -> tuple[bool, int]:
        has_events = any(module.classes(e) or items_of(e) for e in append.events)
        functions = {f for key in keys(module, append.target) for f in users[key]}
        return has_events or bool(LOG.search(label(append.target))), len(functions)

    appends = filter(None, (as_append(module, node) for node in module.nodes))
    found = [a for a in appends if a.node in mutations(module) or rank(a)[0]]
    if not (best := max(found, key=rank, default=None)) or not rank(best)[0]:
        return [], False
    names = keys(module, best.target)
    return [a for a in found if names & keys(module, a.target)], rank(best)[1] > 0


def is_read(module: Module, node: ast.AST) -> bool:
    """Return whether this use reads a list's items, other than to print or count them."""
    match user := module.parents[node]:
        case ast.Attribute():
            return user.attr not in ("append", "extend")
        case ast.Call(func):
            is_counted = label(func) in ("len", "print", "str", "repr")
            return not (is_counted or node is func or module.callees(func))
        case ast.For(body=[ast.Expr(ast.Call(ast.Name("print")))]):
            return False
        case ast.For() | ast.Match():
            return True
    return not isinstance(user, ast.stmt | ast.FormattedValue)


@lru_cache(maxsize=1)
def append_nodes(module: Module) -> set[ast.AST]:
    """Return every node in the statements that append to the log."""
    lines = (module.statement_of(append.node) for append in find_log(module)[0])
    return {node for line in lines for node in module.all(ast.AST, line)}


def other_changes(module: Module) -> Findings:
    for node in mutations(module).keys() - append_nodes(module):
        changed = quote(mutations(module)[node])
        yield node, f"This changes {changed}, and adds no event to the log."


def unread_log(module: Module) -> Findings:
    log, is_used = find_log(module)
    if not log:
        yield None, "Nothing is appended to a list of records, or to one named `log`."
    elif not is_used:
        yield log[0].node, f"Nothing is worked out from {quote(log[0].target)}."
    yield NotChecked("The log is read, but some state may come from elsewhere.")


def state_beside_log(module: Module) -> Findings:
    """Report state passed between turns outside the log, as in `play(seen | {c}, log)`."""
    fix = "Drop the parameter, and work it out from the log."
    reading, log = input_readers(module), {a.node for a in find_log(module)[0]}
    for parameter, arguments in module.arguments.items() if log else []:
        for node in (n for n in arguments if isinstance(n, ast.BinOp) and n not in log):
            is_updated = module.parameter_named(node.left) is parameter
            is_in_turn = module.function_of(node) in reading
            if is_updated and is_in_turn and is_computation(node):
                yield node, f"{quote(node.left)} is kept beside the log.", fix
    writers = module.functions_of(log)
    changes = changed_parameters(module)
    in_writers = [(n, name) for n, name in changes if module.function_of(n) in writers]
    for update, name in [*turn_updates(module), *in_writers]:
        if update not in append_nodes(module):
            yield update, f"This updates {quote(name)}, and adds no event to a log."


def rebound_state(module: Module) -> Findings:
    """Allow `for` variables and the log itself to be rebound, as neither is derived state."""
    counters = (module.all(ast.Name, loop.target) for loop in module.all(ast.For))
    allowed = append_nodes(module).union(*counters)
    return (found for found in rebound_names(module) if found[0] not in allowed)


def mutable_events(module: Module) -> Findings:
    """Report mutable events: values that are appended, and classes used in type tests."""
    events = [event for append in find_log(module)[0] for event in append.events]
    if not events:
        yield NotChecked("No event was found.")
    for source in module.trace(*events, exact=True):
        if makes_container(module, source):
            yield source, f"The event {quote(source)} can be changed."
    calls = module.calls_to("isinstance")
    tests = (module.all(ast.Name, n) for n in [*module.all(ast.MatchClass), *calls])
    classes = {c for names in tests for n in names for c in module.classes_named(n)}
    for cls in classes.union(*map(module.classes_made, module.contents(*events))):
        if is_mutable_record(module, cls):
            yield cls, f"The fields of {quote(cls)} can be set."


RULES = [
    Rule(
        "append-only",
        "The only mutation is adding events to the end of the log.",
        "Add events to the log alone. Work the rest out from it, or use a comprehension.",
        [other_changes, hidden_state, needs(append_nodes, "log")],
    ),
    Rule(
        "read-the-log",
        "The game's state is worked out from the log.",
        "Append each event to one list, and write functions of it, such as `misses(log)`.",
        [unread_log, state_beside_log],
        is_defining=True,
    ),
    Rule(
        "bind-once",
        "Nothing derived is kept up to date: no name is bound twice.",
        "Work it out from the log when it is needed, with a comprehension or `reduce`.",
        [rebound_state],
    ),
    Rule(
        "immutable-events",
        "Events are immutable: tuples, named tuples or frozen dataclasses.",
        "Make it a `NamedTuple`, or a `@dataclass(frozen=True)`.",
        [mutable_events],
    ),
]

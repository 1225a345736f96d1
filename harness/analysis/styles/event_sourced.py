import ast
import re
from functools import lru_cache
from typing import NamedTuple

from ..effects import changes, makes_container, readers
from ..finders import hidden_state, is_mutable_record, is_working, names_bound_again
from ..graphs import grouped
from ..module import Module
from ..nodes import items_of, label
from ..rule import Findings, Rule, quote

LOG = re.compile("(?i)log|events|journal|history")


class Growth(NamedTuple):
    node: ast.AST  # what makes a sequence longer
    target: ast.expr
    events: list[ast.expr]  # as far as they can be seen


def growth(module: Module, node: ast.AST) -> Growth | None:
    """By `append`, `extend` or `+=`, or as `log + (event,)` and `(*log, event)` do."""
    match node:
        case ast.Call(ast.Attribute(log, "append"), [*_, event]):
            return Growth(node.func, log, [event])
        case ast.Tuple([ast.Starred(log), e]) | ast.List([ast.Starred(log), e]):
            return Growth(node, log, [e])
        case ast.Call(ast.Attribute(log, "extend"), [*_, batch]):
            node = node.func
        case ast.AugAssign(log, ast.Add(), batch) | ast.BinOp(log, ast.Add(), batch):
            if all(isinstance(key, str) for key in keys(module, log)):
                return None  # it may be a number or a text
        case _:
            return None
    return Growth(node, log, [e for n in module.trace(batch) for e in items_of(n)])


def keys(module: Module, node: ast.AST) -> set[object]:
    """What a list or tuple is known by: its name, and where it may have been made."""
    sources = module.trace(node)
    made = (n for n in sources if makes_container(module, n) or type(n) is ast.Tuple)
    return {key for key in [label(node), *made] if key}


@lru_cache(maxsize=1)
def the_log(module: Module) -> tuple[list[Growth], bool]:
    """How it grows, and if it is read. It is the list of events that is read most."""
    reads = (node for node in module.reads if is_read(module, node))
    users = grouped((k, module.routine_of(n)) for n in reads for k in keys(module, n))

    def rank(grown: Growth) -> tuple[bool, int]:
        has_events = any(module.classes(e) or items_of(e) for e in grown.events)
        readers = {f for key in keys(module, grown.target) for f in users[key]}
        return has_events or bool(LOG.search(label(grown.target))), len(readers)

    grown = filter(None, (growth(module, node) for node in module.nodes))
    found = [g for g in grown if g.node in changes(module) or rank(g)[0]]
    if not (best := max(found, key=rank, default=None)):
        return [], False
    names = keys(module, best.target)
    return [g for g in found if names & keys(module, g.target)], rank(best)[1] > 0


def is_read(module: Module, node: ast.AST) -> bool:
    """Whether this use looks at a list's items, for more than to print or count them."""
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


def growing(module: Module) -> set[ast.AST]:
    """All that is in the statements that add to the log."""
    lines = (module.statement_of(grown.node) for grown in the_log(module)[0])
    return {node for line in lines for node in module.all(ast.AST, line)}


def other_changes(module: Module) -> Findings:
    for node in changes(module).keys() - growing(module):
        yield node, f"This changes {quote(changes(module)[node])}, and adds no event."


def unread_log(module: Module) -> Findings:
    log, is_used = the_log(module)
    if not log:
        yield None, "Nothing is appended to a log."
    elif not is_used:
        yield log[0].node, f"Nothing is worked out from {quote(log[0].target)}."


def state_beside_log(module: Module) -> Findings:
    """As `seen` is in `play(seen | {letter}, log)`, from one turn to the next."""
    fix = "Drop the parameter, and work it out from the log."
    reading, log = readers(module), {grown.node for grown in the_log(module)[0]}
    for parameter, given in module.arguments.items() if log else []:
        for node in (n for n in given if isinstance(n, ast.BinOp) and n not in log):
            is_updated = module.parameter_named(node.left) is parameter
            if is_updated and is_working(node) and module.function_of(node) in reading:
                yield node, f"{quote(node.left)} is kept beside the log.", fix


def rebound_names(module: Module) -> Findings:
    """The variable of a `for` holds nothing derived."""
    counters = (module.all(ast.Name, loop.target) for loop in module.all(ast.For))
    allowed = growing(module).union(*counters)
    return (found for found in names_bound_again(module) if found[0] not in allowed)


def mutable_events(module: Module) -> Findings:
    """Events are what is appended, and what is told apart by its class."""
    events = [event for grown in the_log(module)[0] for event in grown.events]
    for made in module.trace(*events, sure=True):
        if makes_container(module, made):
            yield made, f"The event {quote(made)} can be changed."
    calls = filter(None, map(module.call_of, module.uses("isinstance")))
    tests = (module.all(ast.Name, n) for n in [*module.all(ast.MatchClass), *calls])
    kinds = {k for names in tests for n in names for k in module.classes_named(n)}
    for kind in kinds.union(*map(module.classes_made, module.contents(*events))):
        if is_mutable_record(module, kind):
            yield kind, f"The fields of {quote(kind)} can be set."


RULES = [
    Rule(
        "append-only",
        "The only mutation is adding events to the end of the log.",
        "Append an event that says what happened, and work this out from the log.",
        [other_changes, hidden_state],
    ),
    Rule(
        "read-the-log",
        "The game's state is worked out from the log.",
        "Append each event to one list, and write functions of it, such as `misses(log)`.",
        [unread_log, state_beside_log],
    ),
    Rule(
        "bind-once",
        "Nothing derived is kept up to date: no name is bound twice.",
        "Work it out from the log when it is needed, with a comprehension or `reduce`.",
        [rebound_names],
    ),
    Rule(
        "immutable-events",
        "Events are immutable: tuples, named tuples or frozen dataclasses.",
        "Make it a `NamedTuple`, or a `@dataclass(frozen=True)`.",
        [mutable_events],
    ),
]

import ast
import re
from functools import lru_cache

from ..effects import changed_objects, makes_container
from ..finders import changes_to_globals, hidden_state, is_mutable_record, sharing
from ..module import Module
from ..nodes import Function, Loop, arguments_of, is_store, items_of, label, methods_of
from ..rule import Findings, Rule, quote

MAILBOXES = "*Queue", "multiprocessing.Pipe"
STARTERS = (
    *["asyncio.gather", "asyncio.wait", "*.create_task", "*.ensure_future"],
    *["*.Thread", "*.Process", "*.submit", "*PoolExecutor"],
)
RECEIVERS = "get", "get_nowait", "recv"
ADDRESS = re.compile("(?i)box|queue|task|thread|event|lock|address|^name$")

# Finding the actors


def receipts(module: Module) -> list[ast.Attribute]:
    """The `mailbox.get` of `mailbox.get()`. A dictionary's `get` is given a key."""
    gets = (n for n in module.all(ast.Attribute) if n.attr in RECEIVERS)
    keys = {get: getattr(module.call_of(get), "args", [])[:1] for get in gets}
    return [get for get in keys if {*map(ast.unparse, keys[get])} <= {"True"}]


@lru_cache(maxsize=1)
def launches(module: Module) -> set[ast.AST]:
    """All that is written in, or passed into, the calls that start tasks."""
    calls = map(module.call_of, module.uses(*STARTERS))
    given = module.contents(*(node for call in calls for node in arguments_of(call)))
    written = (source for source in given if isinstance(source, ast.expr))
    return {node for source in written for node in module.all(ast.expr, source)}


@lru_cache(maxsize=1)
def started(module: Module) -> set[Function]:
    targets = {n.value for n in module.all(ast.keyword) if n.arg == "target"}
    named = ((node, f) for node in launches(module) for f in module.named_by(node))
    return {f for n, f in named if n in targets or isinstance(f, ast.AsyncFunctionDef)}


@lru_cache(maxsize=1)
def actors(module: Module) -> set[Function]:
    """The functions that are started or loop on a mailbox, and their classes' methods."""
    waiting = module.homes(r for r in receipts(module) if module.around(r, Loop))
    waiting -= module.leading_to(module.uses(*STARTERS))
    found = started(module).union(filter(None, waiting))
    bases = set(map(module.class_of, found))
    kinds = (c for c in module.all(ast.ClassDef) if bases & {*module.lineage(c)})
    return found.union(*map(methods_of, kinds))


def in_play(module: Module) -> set[ast.AST]:
    """All that actors run, and the loop that feeds them; not their setting up."""
    running = [*module.reached_from(actors(module)), *module.all(ast.While)]
    return {node for whole in running if whole for node in module.all(ast.AST, whole)}


# The rules


def no_actors(module: Module) -> Findings:
    calls = (module.parents[receipt] for receipt in receipts(module))
    waits = (module.around(call, ast.Await) or call for call in calls)
    receivers = module.homes(wait for wait in waits if not module.is_discarded(wait))
    senders = set(map(module.routine_of, module.uses("*.put*", "*.send")))
    if not module.uses(*MAILBOXES):
        yield None, "There is no queue to serve as a mailbox."
    elif not module.uses(*STARTERS):
        fix = "Start the actors together, with `asyncio.gather` or `create_task`."
        yield None, "Nothing is started as a task or a thread.", fix
    elif not receivers or not senders or len(senders | receivers) < 2:
        yield None, "No actor acts on a message from another."


def shared_mailboxes(module: Module) -> Findings:
    owners: dict[ast.AST, Function] = {}
    for receipt in receipts(module):
        if (actor := module.function_of(receipt)) and actor in started(module):
            for name in filter(is_store, module.trace(receipt.value, sure=True)):
                is_one_queue = isinstance(name, ast.Name) and not module.class_of(name)
                if is_one_queue and (other := owners.setdefault(name, actor)) != actor:
                    seen = f"{quote(other)} waits on {quote(name)} too."
                    yield receipt, seen, "Give each actor a queue of its own."


def shared_state(module: Module) -> Findings:
    """A register of mailboxes or tasks is no state."""
    made = {module.around(n, ast.stmt) for n in module.uses(*MAILBOXES, *STARTERS)}
    playing = {n for n in in_play(module) if module.around(n, ast.stmt) not in made}
    found = [*hidden_state(module), *changes_to_globals(module)]
    yield from (finding for finding in found if finding[0] in playing)
    yield from sharing(module, actors(module))


def direct_calls(module: Module) -> Findings:
    kinds = set(map(module.class_of, actors(module)))
    listeners = started(module) & module.homes(receipts(module))
    for node in in_play(module) - launches(module):
        match node:
            case ast.Call(ast.Name() as name):
                if listeners.intersection(module.named_by(name)) - module.homes([name]):
                    yield node, f"This calls the actor {quote(name)}."
            case ast.Attribute(owner) if not module.is_self(owner):
                lines = map(module.lineage, module.classes(owner))
                if any(map(kinds.intersection, lines)) and not is_address(module, node):
                    yield node, f"This reaches into the actor {quote(owner)}."


def is_address(module: Module, node: ast.Attribute) -> bool:
    """Whether a field is only a way to reach an actor, or a method uses only such."""
    inner = (n for f in module.named_by(node) for n in module.all(ast.Attribute, f))
    used = [node, *(field for field in inner if module.is_self(field.value))]
    words = ([f.attr, *module.makers(f)] for f in used if module.places_set(f))
    return all(any(map(ADDRESS.search, names)) for names in words)


def mutable_messages(module: Module) -> Findings:
    changed = module.trace(*changed_objects(module).values(), sure=True)
    changing = {n for n in changed + module.all(ast.Dict) if makes_container(module, n)}
    addresses = set(map(module.class_of, actors(module)))
    for call in module.all(ast.Call):
        posts = {"put", "put_nowait"} & {*map(label, module.trace(call.func))}
        for message in module.trace(*call.args[:1], sure=True) if posts else []:
            if makes_container(module, message):
                yield call, f"The message {quote(message)} can be changed."
            for kind in (kinds := module.classes_made(message)):
                is_actor = addresses.intersection(module.lineage(kind))
                if not is_actor and is_mutable_record(module, kind):
                    yield kind, f"{quote(kind)} is sent, and can be changed."
            for field in arguments_of(message) if kinds else items_of(message):
                if changing.intersection(module.trace(field, sure=True)):
                    yield field, f"{quote(field)} is sent, and can be changed."


RULES = [
    Rule(
        "mailboxes",
        "Actors are tasks or threads, and each waits on a mailbox of its own.",
        "Give each part an `asyncio.Queue`, and a loop around `await mailbox.get()`.",
        [no_actors, shared_mailboxes],
    ),
    Rule(
        "nothing-shared",
        "Actors share nothing: none calls another, or touches state outside itself.",
        "Keep the state in one actor, and have the others send it a message.",
        [shared_state, direct_calls],
    ),
    Rule(
        "immutable-messages",
        "Messages are immutable.",
        "Send a tuple, a `NamedTuple` or a frozen dataclass, with a `frozenset` for a set.",
        [mutable_messages],
    ),
]

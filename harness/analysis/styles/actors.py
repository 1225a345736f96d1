import ast
import re
from functools import lru_cache

from ..effects import makes_container, mutated_objects
from ..finders import changes_to_globals, hidden_state, is_mutable_record, sharing
from ..module import Module
from ..nodes import Function, Loop, arguments_of, is_store, items_of, label, methods_of
from ..rule import Findings, NotChecked, Rule, needs, quote

MAILBOXES = "*Queue", "multiprocessing.Pipe"
STARTERS = (
    *["asyncio.gather", "asyncio.wait", "*.create_task", "*.ensure_future"],
    *["*.Thread", "*.Process", "*.submit", "*PoolExecutor"],
)
RECEIVE_METHODS = "get", "get_nowait", "recv"
ADDRESS = re.compile("(?i)box|queue|task|thread|event|lock|address|^name$")


def mailbox_reads(module: Module) -> list[ast.Attribute]:
    """Find each `mailbox.get`. A `get` that is passed a key belongs to a dictionary."""
    gets = (n for n in module.all(ast.Attribute) if n.attr in RECEIVE_METHODS)
    keys = {get: getattr(module.call_of(get), "args", [])[:1] for get in gets}
    return [get for get in keys if {*map(ast.unparse, keys[get])} <= {"True"}]


@lru_cache(maxsize=1)
def task_nodes(module: Module) -> set[ast.AST]:
    """Return every expression that flows into a call that starts tasks or threads."""
    calls = module.calls_to(*STARTERS)
    sources = module.contents(*(node for call in calls for node in arguments_of(call)))
    expressions = (source for source in sources if isinstance(source, ast.expr))
    return {node for source in expressions for node in module.all(ast.expr, source)}


@lru_cache(maxsize=1)
def started(module: Module) -> set[Function]:
    targets = {n.value for n in module.all(ast.keyword) if n.arg == "target"}
    named = ((node, f) for node in task_nodes(module) for f in module.named_by(node))
    return {f for n, f in named if n in targets or isinstance(f, ast.AsyncFunctionDef)}


@lru_cache(maxsize=1)
def actors(module: Module) -> set[Function]:
    """Return functions that are started or loop on a mailbox, and their classes' methods."""
    reads = (read for read in mailbox_reads(module) if module.around(read, Loop))
    waiting = module.functions_of(reads) - module.leading_to(module.uses(*STARTERS))
    found = started(module).union(filter(None, waiting))
    bases = set(map(module.class_of, found))
    classes = (c for c in module.all(ast.ClassDef) if bases & {*module.mro(c)})
    return found.union(*map(methods_of, classes))


def runtime_nodes(module: Module) -> set[ast.AST]:
    """Return the nodes that actors run or that are in a `while` loop, omitting set-up code."""
    running = [*module.reached_from(actors(module)), *module.all(ast.While)]
    return {node for whole in running if whole for node in module.all(ast.AST, whole)}


def no_actors(module: Module) -> Findings:
    calls = (module.parents[read] for read in mailbox_reads(module))
    waits = (module.around(call, ast.Await) or call for call in calls)
    receivers = module.functions_of(w for w in waits if not module.is_discarded(w))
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
    for read in mailbox_reads(module):
        if (actor := module.function_of(read)) and actor in started(module):
            for name in filter(is_store, module.trace(read.value, exact=True)):
                is_one_queue = isinstance(name, ast.Name) and not module.class_of(name)
                if is_one_queue and (other := owners.setdefault(name, actor)) != actor:
                    message = f"{quote(other)} waits on {quote(name)} too."
                    yield read, message, "Give each actor a queue of its own."


def shared_state(module: Module) -> Findings:
    """Report shared state, except in statements that create mailboxes or tasks."""
    setup = {module.around(n, ast.stmt) for n in module.uses(*MAILBOXES, *STARTERS)}
    running = runtime_nodes(module)
    active = {node for node in running if module.around(node, ast.stmt) not in setup}
    found = [*hidden_state(module), *changes_to_globals(module)]
    yield from (finding for finding in found if finding[0] in active)
    yield from sharing(module, actors(module))


def direct_calls(module: Module) -> Findings:
    kinds = set(map(module.class_of, actors(module)))
    listeners = started(module) & module.functions_of(mailbox_reads(module))
    for node in runtime_nodes(module) - task_nodes(module):
        match node:
            case ast.Call(ast.Name() as name):
                called = listeners.intersection(module.named_by(name))
                if called - module.functions_of([name]):
                    yield node, f"This calls the actor {quote(name)}."
            case ast.Attribute(owner) if not module.is_self(owner):
                mros = map(module.mro, module.classes(owner))
                if any(map(kinds.intersection, mros)) and not is_address(module, node):
                    yield node, f"This reaches into the actor {quote(owner)}."


def is_address(module: Module, node: ast.Attribute) -> bool:
    """Return whether this is a way to contact an actor, or a method that uses only those."""
    inner = (n for f in module.named_by(node) for n in module.all(ast.Attribute, f))
    used = [node, *(field for field in inner if module.is_self(field.value))]
    words = ([f.attr, *module.creators(f)] for f in used if module.writes_to(f))
    return all(any(map(ADDRESS.search, names)) for names in words)


def mutable_messages(module: Module) -> Findings:
    changed = module.trace(*mutated_objects(module).values(), exact=True)
    mutable = {n for n in changed + module.all(ast.Dict) if makes_container(module, n)}
    actor_classes = set(map(module.class_of, actors(module)))
    if not module.uses("*.put", "*.put_nowait"):
        yield NotChecked("No message is put in a queue.")
    for call in module.all(ast.Call):
        sends = {"put", "put_nowait"} & {*map(label, module.trace(call.func))}
        for message in module.trace(*call.args[:1], exact=True) if sends else []:
            if makes_container(module, message):
                yield call, f"The message {quote(message)} can be changed."
            for cls in (classes := module.classes_made(message)):
                is_actor = actor_classes.intersection(module.mro(cls))
                if not is_actor and is_mutable_record(module, cls):
                    yield cls, f"{quote(cls)} is sent, and can be changed."
            for field in arguments_of(message) if classes else items_of(message):
                if mutable.intersection(module.trace(field, exact=True)):
                    yield field, f"{quote(field)} is sent, and can be changed."


RULES = [
    Rule(
        "mailboxes",
        "Actors are tasks or threads, and each waits on a mailbox of its own.",
        "Give each part an `asyncio.Queue`, and a loop around `await mailbox.get()`.",
        [no_actors, shared_mailboxes, needs(actors, "actor")],
        is_defining=True,
    ),
    Rule(
        "nothing-shared",
        "Actors share nothing: none calls another, or touches state outside itself.",
        "Keep the state in one actor, and have the others send it a message.",
        [shared_state, direct_calls, needs(actors, "actor")],
    ),
    Rule(
        "immutable-messages",
        "Messages are immutable.",
        "Send a tuple, a `NamedTuple` or a frozen dataclass, with a `frozenset` for a set.",
        [mutable_messages],
    ),
]

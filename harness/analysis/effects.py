"""Finding side effects: I/O, randomness, the clock, mutation and rebinding."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from .module import Module
from .nodes import Function, Loop, is_decorated, last_name

INPUT = "input", "sys.stdin*", "support.*read_line", "support.*read_key", "fileinput.*"
OUTPUT = "print", "pprint.pp*", "sys.stdout*", "sys.stderr*", "os.write"
OTHER = (
    *["open", "exit", "quit", "breakpoint", "*.open", "*.parse_args", "getpass.*"],
    *["*.read_text", "*.read_bytes", "*.write_text", "*.write_bytes", "linecache.*"],
    *["sys.*", "os.*", "random.*", "secrets.*", "time.*", "termios.*", "tty.*"],
    *["datetime.*.now", "datetime.*.today", "uuid.uuid[14]", "msvcrt.*", "logging.*"],
    *["subprocess.*", "shutil.*", "socket.*", "urllib.request.*"],
    *["support.*read_*", "support.single_keys", "support.run*", "support.host"],
    "support.start",
)
HARMLESS = {
    *["os.path", "os.path.join", "os.path.dirname", "os.path.basename"],
    *["os.path.abspath", "os.path.splitext", "os.linesep", "os.sep", "os.name"],
    *["sys.maxsize", "sys.platform", "sys.version_info", "sys.setrecursionlimit"],
    "logging.getLogger",
}


def effects(module: Module) -> list[ast.expr]:
    found = module.uses(*INPUT, *OUTPUT, *OTHER)
    return [node for node in found if not is_harmless(module, node)]


def is_harmless(module: Module, node: ast.expr) -> bool:
    name, call = module.full_name(node), module.call_of(node)
    if name == "random.Random":  # it is deterministic if it has a seed
        return not call or bool(call.args or call.keywords)
    is_own = name[0] == "." and (module.definitions(node) or module.writes_to(node))
    return bool(is_own) or name in HARMLESS


def input_readers(module: Module) -> set[Function | None]:
    """Return the functions that may read input, directly or through a call."""
    return module.leading_to(module.uses(*INPUT))


CONSTRUCTORS = "__init__", "__post_init__", "__new__"
MUTATING_METHODS = {
    *["append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse"],
    *["add", "discard", "update", "popitem", "setdefault", "subtract", "move_to_end"],
    *["difference_update", "intersection_update", "symmetric_difference_update"],
    *["appendleft", "extendleft", "popleft", "rotate"],
    *["__setitem__", "__delitem__", "__setattr__", "__delattr__"],
    *["__iadd__", "__ior__"],
}
MUTATING_FUNCTIONS = {
    *["setattr", "delattr", "random.shuffle"],
    *["bisect.insort", "bisect.insort_left", "bisect.insort_right"],
    *["heapq.heappush", "heapq.heappop", "heapq.heapify", "heapq.heapreplace"],
    *["operator.setitem", "operator.delitem", "operator.iadd", "operator.ior"],
}
CONTAINER_TYPES = {
    *["list", "dict", "set", "bytearray", "sorted", "types.SimpleNamespace"],
    *["collections.deque", "collections.defaultdict", "collections.Counter"],
    "collections.OrderedDict",
}
Display = ast.List | ast.Dict | ast.Set | ast.ListComp | ast.DictComp | ast.SetComp
Exit = ast.Return | ast.Raise


@lru_cache(maxsize=1)
def mutations(module: Module) -> dict[ast.AST, ast.expr]:
    """Map each mutation to its target, except where a constructor initialises `self`."""
    kinds = ast.Attribute | ast.Subscript | ast.AugAssign | ast.Call
    found = ((node, mutated_by(module, node)) for node in module.all(kinds))
    selves = filter(module.is_self, module.all(ast.Name))
    new = {n for n in selves if last_name(module.function_of(n)) in CONSTRUCTORS}
    return {node: target for node, target in found if target and target not in new}


def mutated_by(module: Module, node: ast.AST) -> ast.expr | None:
    match node:
        case ast.Attribute() | ast.Subscript() if not isinstance(node.ctx, ast.Load):
            return node.value
        case ast.AugAssign(target=ast.Name()):
            return node.target
        case ast.Call(args=[target, *_]) if (
            module.full_name(node.func) in MUTATING_FUNCTIONS
        ):
            return target
        case ast.Attribute(attr=method) if method in MUTATING_METHODS:
            owner, call = module.full_name(node.value), module.call_of(node)
            if owner in ("object", *CONTAINER_TYPES):  # `list.append(log, event)`
                return call.args[0] if call and call.args else node.value
            if owner and "." not in owner and module.is_imported(node.value):
                return None
            # If the file defines its own `add`, that method's body is checked instead.
            is_own = module.definitions(node) or module.writes_to(node)
            if not is_own or is_container(module, node.value):
                return node.value
    return None


def makes_container(module: Module, node: ast.AST) -> bool:
    if isinstance(node, ast.BinOp):  # `["_"] * 5`
        return isinstance(node.left, Display) or isinstance(node.right, Display)
    if isinstance(node, ast.Call):
        factories = (k.value for k in node.keywords if k.arg == "default_factory")
        factory = next(factories, node.func)
        return module.full_name(factory) in CONTAINER_TYPES
    return isinstance(node, Display)


def is_container(module: Module, node: ast.AST) -> bool:
    """Return whether the value may be a mutable container, such as a list or a set."""
    return any(makes_container(module, n) for n in module.trace(node))


@lru_cache(maxsize=1)
def mutated_objects(module: Module) -> dict[ast.AST, ast.expr]:
    """Like `mutations`, but omit cases such as `lives -= 1`, which only rebind a name."""
    return {
        node: target
        for node, target in mutations(module).items()
        if not isinstance(node, ast.AugAssign) or is_container(module, target)
    }


def rebindings(module: Module) -> Iterator[ast.AST]:
    """Yield each binding of a name that may already be bound in the same call."""
    for variable in module.scopes.all:
        bindings = [b for b in variable.bindings if counts_as_binding(module, b)]
        if variable.name == "_":
            continue
        for previous, binding in pairwise(bindings):
            if any(may_follow(module, b, binding) for b in (previous, bindings[0])):
                yield binding
    yield from module.all(ast.Global | ast.Nonlocal)


def counts_as_binding(module: Module, node: ast.AST) -> bool:
    if isinstance(node, Function):
        return not is_decorated(node, "overload", "setter", "register")
    in_clause = isinstance(node, ast.Name) and module.around(node, ast.comprehension)
    return isinstance(node, ast.Name | ast.arg | ast.ClassDef) and not in_clause


def may_follow(module: Module, first: ast.AST, second: ast.AST) -> bool:
    """Return whether `second` may run after `first`, given branches and early exits."""
    child = first
    for parent in module.ancestors(first):
        arms = arms_of(parent)
        arm = next((arm for arm in arms if child in arm), None)
        if module.contains(parent, second):
            others = (node for other in arms if other is not arm for node in other)
            return not (arm and any(module.contains(node, second) for node in others))
        last = arm[-1] if arm else None
        if isinstance(last, ast.match_case | ast.ExceptHandler):
            last = last.body[-1]
        loop = module.around(parent, Loop) if isinstance(last, ast.Continue) else None
        if isinstance(last, Exit) or (loop and module.contains(loop, second)):
            return False
        child = parent
    return True


def arms_of(node: ast.AST) -> list[list[ast.AST]]:
    match node:
        case ast.If():
            return [[*node.body], [*node.orelse]]
        case ast.Match():
            return [[case] for case in node.cases]
        case ast.Try():
            handlers: list[list[ast.AST]] = [[handler] for handler in node.handlers]
            return [[*node.body, *node.orelse], *handlers]
    return []


def next_calls(module: Module) -> dict[ast.AST, ast.expr]:
    """Map each use of `next`, `__next__` or `send` to the iterator that it advances."""
    methods = (n for n in module.all(ast.Attribute) if n.attr in ("__next__", "send"))
    calls = module.calls_to("next")
    return {c: c.args[0] for c in calls if c.args} | {m: m.value for m in methods}

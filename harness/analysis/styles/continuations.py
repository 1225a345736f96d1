import ast
import re
from functools import lru_cache

from ..effects import INPUT
from ..graphs import cycles, grouped, reach_back
from ..module import Module
from ..nodes import (
    Loop,
    Routine,
    arguments_of,
    called_name,
    is_decorated,
    items_of,
    label,
    line_of,
    root_of,
)
from ..rule import Findings, NotChecked, Rule, needs, quote

# Continuations are recognised by name, since other callbacks may be predicates or sort keys.
CONTINUATION = re.compile(r"k\d?|\w+_k|(k|on)_\w+|[ck]ont\w*|then|next\w*|ret|done")


def is_trampoline_call(module: Module, call: ast.Call) -> bool:
    """Return whether a call's result is itself called later, as in `step = step()`."""
    calls = (node for node in module.trace(call)[:5] if isinstance(node, ast.Call))
    callees = (node.func for node in calls if label(node.func) not in dir(str))
    return any(call in module.contents(callee) for callee in callees)


@lru_cache(maxsize=1)
def drivers(module: Module) -> list[ast.AST]:
    """Return the trampolines: loops that keep calling what the previous call returned."""
    looped = (call for call in module.all(ast.Call) if module.around(call, Loop))
    calls = (call for call in looped if is_trampoline_call(module, call))
    return list(dict.fromkeys(module.around(call, Loop) for call in calls))


def functions_in(module: Module, node: ast.AST) -> list[Routine]:
    """Return the functions that a node refers to, ignoring classes, fields and properties."""
    is_data = isinstance(node, ast.Attribute) and module.writes_to(node)
    found = [] if is_data or module.classes_named(node) else module.callees(node)
    return [f for f in found if not is_decorated(f, "property", "cached_property")]


def is_suspension(module: Module, node: ast.AST) -> bool:
    """Return whether this is a thunk, or a record or tuple that holds the next function."""
    if functions := functions_in(module, node):
        return all(len(module.parameters(f)) == len(f.args.defaults) for f in functions)
    held = arguments_of(node) if module.classes_made(node) else items_of(node)
    has_function = any(functions_in(module, n) for n in module.trace(*held))
    return has_function or called_name(node) == "partial"


def calls_continuation(module: Module, node: ast.AST) -> bool:
    """Return whether this is a call such as `k(x)` or `self.k.resume(x)`."""
    if not (isinstance(node, ast.Call) and module.parameter_named(root_of(node.func))):
        return False
    owner = getattr(node.func, "value", node.func)  # for a method, check the receiver
    name = label(owner if module.called_by(node) else node.func)
    return bool(CONTINUATION.fullmatch(name))


def targets(module: Module, call: ast.AST) -> list[Routine]:
    """Return the functions that a call may run, including those passed as arguments."""
    names: list[ast.AST] = [call.func] if isinstance(call, ast.Call) else []
    names += module.trace(*filter(module.parameter_named, names))
    return [f for name in names for f in functions_in(module, name)]


def driver_functions(module: Module) -> set[Routine | None]:
    return set(map(module.routine_of, drivers(module)))


@lru_cache(maxsize=1)
def steps(module: Module) -> set[ast.AST]:
    """Return the functions that return a suspension, or tail-call a continuation or step."""
    routines = set(module.all(Routine)) - driver_functions(module)
    results = [(routine, r) for routine in routines for r in module.results[routine]]
    first = [f for f, r in results if is_suspension(module, r)]
    first += [f for f, r in results if calls_continuation(module, r)]
    return reach_back(first, ((f, g) for f, r in results for g in targets(module, r)))


def other_loops(module: Module) -> Findings:
    running = [d for d in drivers(module) if module.function_of(d) in module.in_use]
    if not running:
        fix = "Start the game from `while callable(step): step = step()`."
        yield None, "No loop in use calls what the last step handed it.", fix
    driver = next(iter(running or drivers(module)), None)
    for loop in module.all(Loop):
        if not (driver and module.contains(driver, loop)):
            yield loop, "This loop is not the one driver."


def plain_results(module: Module) -> Findings:
    values = module.contents(*module.all_results)
    if not steps(module) and not any(functions_in(module, node) for node in values):
        yield None, "No function returns a thunk or calls a continuation."
    for value in (value for step in steps(module) for value in module.results[step]):
        # A falsy constant, such as `None` or exit status 0, only stops the driver.
        is_literal = isinstance(value, ast.Constant) and value.value
        if is_literal or any(map(is_plain_value, [value, *module.returned_by(value)])):
            yield value, f"{quote(value)} is a result, returned to the caller."
        held = (functions_in(module, node) for node in module.contents(value))
        if not (isinstance(value, ast.Call | ast.Constant) or any(held)):
            yield NotChecked(f"A step returns {quote(value)}, of unknown type.")


def is_plain_value(node: ast.AST) -> bool:
    is_computed = called_name(node) in ("len", "int", "all", "any", "join", "str")
    return is_computed or isinstance(node, ast.JoinedStr | ast.BinOp | ast.Compare)


def non_tail_calls(module: Module) -> Findings:
    found, driving = steps(module), driver_functions(module)
    starters = module.leading_to(drivers(module)) - found
    arguments = (node for nodes in module.arguments.values() for node in nodes)
    passed_on = {source for node in arguments for source in module.trace(node)[:3]}
    for call in set(module.all(ast.Call)).difference(module.all_results):
        caller = module.routine_of(call)
        if caller not in driving and found.intersection(targets(module, call)):
            is_thunk = any(is_suspension(module, n) for n in module.returned_by(call))
            if not (call in passed_on and (is_thunk or caller in starters)):
                yield call, f"Something is left to do after {quote(call.func)} returns."


def growing_stack(module: Module) -> Findings:
    """Report recursion that reads input and never returns to the driver between turns."""
    fix = "Return the call as a thunk, `lambda: step(...)`, for the driver to make."
    calls = [(module.routine_of(call), call) for call in module.all(ast.Call)]
    called = ((f, module.parameter_named(call.func)) for f, call in calls)
    called_directly = {p for f, p in called if p and module.routine_of(p) is f}
    driving = driver_functions(module)
    edges: list[tuple[Routine | None, Routine | None]] = []
    for caller, call in calls:
        run = [arg for p, arg in module.passed(call) if p in called_directly]
        run += [result for arg in run for result in module.returned_by(arg)]
        if isinstance(call.func, ast.Name) and caller not in driving:
            callees = (f for node in [call.func, *run] for f in module.callees(node))
            # A decorator may defer the call, so decorated functions are skipped.
            edges += [(caller, f) for f in callees if not is_decorated(f)]
    reading = reach_back(map(module.routine_of, module.uses(*INPUT)), edges)
    for cycle in cycles(grouped(edges)):
        if cycle[0] in reading:
            start = min(filter(None, cycle), key=line_of)
            yield start, f"{quote(start)} recurses without the driver.", fix


RULES = [
    Rule(
        "one-driver",
        "Only the driver loops: it calls the function that the last step handed it.",
        "Write a step that goes on with itself, or use a comprehension.",
        [other_loops],
        is_defining=True,
    ),
    Rule(
        "no-results",
        "A step returns no bare result: it calls what comes next, or returns it to be called.",
        "Pass the value to a continuation: `return lambda: then(value)`.",
        [plain_results, needs(steps, "step")],
        is_defining=True,
    ),
    Rule(
        "tail-calls",
        "Calling a step is the caller's last act, and every turn goes back to the driver.",
        "Put what is left into a continuation, and return the call.",
        [non_tail_calls, growing_stack, needs(steps, "step")],
    ),
]

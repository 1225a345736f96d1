import ast

from .. import finders
from ..effects import INPUT, OUTPUT, effects, next_calls
from ..module import Module
from ..nodes import Function, Loop, is_main_guard
from ..rule import Findings, NotChecked, Rule, quote


def is_shell(function: ast.AST) -> bool:
    name = function.name if isinstance(function, Function) else ""
    return name == "main" or name.endswith("_io")


def names_shell(module: Module, name: ast.AST) -> bool:
    return isinstance(name, ast.Name) and any(map(is_shell, module.definitions(name)))


def is_in_shell(module: Module, node: ast.AST) -> bool:
    """Return whether a node is in a shell function, the main guard, or a final shell call."""
    top = module.top_statement(node)
    if is_main_guard(top) or any(map(is_shell, module.ancestors(node))):
        return True
    is_last = top is module.tree.body[-1] and isinstance(top, ast.Expr | ast.Raise)
    return is_last and any(names_shell(module, n) for n in module.all(ast.Name, top))


def effects_outside_shell(module: Module) -> Findings:
    found = dict.fromkeys(effects(module), "an effect")
    for node in module.reads:
        if names_shell(module, node):
            found[node] = "part of the shell"
    for node in module.all(ast.Attribute):
        is_impure = module.creators(node.value) & {"random.Random", "logging.getLogger"}
        if is_impure and finders.global_source(module, node.value):
            found[node] = "an effect"
    for call in module.all(ast.Call):
        names = set(map(module.full_name, module.trace(call.func)[1:]))
        if "input" in names or ("print" in names and module.is_discarded(call)):
            found[call.func] = "an effect by another name"
    for node in (node for node in found if not is_in_shell(module, node)):
        prefix = f"{quote(node)} is {found[node]}, and"
        if function := module.function_of(node):
            yield node, f"{prefix} {quote(function)} is outside the shell."
        else:
            fix = "Do it in `main`, and pass the result on as an argument."
            yield node, f"{prefix} this is the top level.", fix


def captured_iterators(module: Module) -> Findings:
    for node, target in next_calls(module).items():
        owner = getattr(module.variable(target), "scope", None)
        is_outer = isinstance(owner, Function) and owner is not module.routine_of(node)
        if is_outer and not is_in_shell(module, node):
            seen = f"Each call moves the outer function's iterator {quote(target)} on."
            yield node, seen, finders.PASS_IT_IN


def logic_in_shell(module: Module) -> Findings:
    """A function that reads or prints is no part of the core, whatever its name."""
    io_functions = module.functions_of(module.uses(*INPUT, *OUTPUT)) - {None}

    def is_outer(node: ast.AST) -> bool:
        return module.function_of(node) in io_functions or is_in_shell(module, node)

    def is_core(node: ast.AST) -> bool:
        is_used = module.routine_of(node) and module.function_of(node) in module.in_use
        return bool(is_used) and not is_outer(node)

    places = finders.computations(module)
    in_shell = list(filter(is_outer, places))
    in_core = sum(map(is_core, places))
    has_core = any(map(is_core, module.all(ast.Return | ast.expr)))
    shell = [f for f in module.functions if f.name.endswith("_io")]
    if not has_core and shell and (len(shell) > 1 or places):
        yield shell[0], "Every function in use is named as part of the shell."
    elif start := finders.off_style_logic(in_shell, has_core + in_core):
        yield start, "From here on, the shell works out nearly everything."
    elif not has_core:
        yield NotChecked("No function in use lies outside the shell.")
    yield from finders.stray_logic(module, in_shell, "shell")


def changed_state(module: Module) -> Findings:
    """A function may change a list that it made itself, and still be pure."""
    fix = "Write a pure function that takes the state and returns the next one."
    for node, name in finders.turn_updates(module):
        yield node, f"The loop itself updates {quote(name)} from turn to turn.", fix
    for node, name in finders.changed_parameters(module):
        yield node, f"This changes {quote(name)}, which outlasts the call.", fix
    for node in module.uses("sqlite3.connect"):
        yield node, "A database is state that changes in place.", fix


RULES = [
    Rule(
        "no-mutation",
        "Nothing is changed in place.",
        "Build a new value, as `guesses | {letter}` does, and pass that on.",
        [finders.hidden_state, captured_iterators, finders.changes_in_place],
    ),
    Rule(
        "bind-once",
        "No name is bound twice.",
        "Give the new value a new name, or pass it to the next call.",
        [finders.rebound_names],
    ),
    Rule(
        "no-loops",
        "There are no loop statements.",
        "Use a comprehension, `reduce`, `accumulate` or recursion.",
        [finders.each(Loop, "a loop")],
    ),
    Rule(
        "effects-in-shell",
        "Only the shell, `main` and the functions named `*_io`, has effects.",
        "Take and return plain values, or end the function's name with `_io`.",
        [effects_outside_shell, finders.unknown_imports],
    ),
    Rule(
        "pure-core",
        "The game's rules are pure functions, outside the shell.",
        "Move what only computes to functions without `_io`, and have the shell call them.",
        [logic_in_shell, changed_state, finders.changes_to_globals],
        is_defining=True,
    ),
]

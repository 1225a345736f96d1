import ast
from functools import partial

from .. import finders
from ..module import Module
from ..nodes import Comprehension, Loop
from ..rule import Findings, Rule, quote


def nested_functions(module: Module) -> Findings:
    for function in module.functions:
        if outer := module.function_of(function):
            fix = "Move it to the top level, and pass it what it needs."
            yield function, f"{quote(function)} is inside {quote(outer)}.", fix


def bare_script(module: Module) -> Findings:
    fix = "Give each step a function, and call them in order from `main`."
    loops = [loop for loop in module.all(Loop) if not module.function_of(loop)]
    if not module.functions:
        yield None, "The file defines no function.", fix
    elif loops and not module.call_graph[None]:
        yield loops[0], "This script calls none of its functions.", fix


def recursion(module: Module) -> Findings:
    for function in finders.recursive_functions(module):
        yield function, f"{quote(function)} ends up calling itself."


RULES = [
    Rule(
        "plain-functions",
        "The program is plain functions: no classes, lambdas or nested functions.",
        "Write a function at the top level, and pass it its data.",
        [
            finders.each(ast.ClassDef, "a class"),
            finders.each(ast.Lambda, "a lambda"),
            nested_functions,
            bare_script,
        ],
        is_defining=True,
        allows_slips=True,
    ),
    Rule(
        "plain-loops",
        "Repetition is a loop statement: no comprehensions, generators or recursion.",
        "Write a `for` or `while` loop, and collect any results in a list.",
        [
            finders.each(Comprehension, "a comprehension"),
            finders.each(ast.Yield | ast.YieldFrom, "a generator's `yield`"),
            recursion,
        ],
    ),
    Rule(
        "local-state",
        "State is local: no function changes a module-level name or a default.",
        "Make it a local variable of the caller, and pass it in.",
        [finders.hidden_state, finders.changes_to_globals, finders.needs_functions],
    ),
    Rule(
        "short-functions",
        "No function is longer than 25 lines.",
        finders.SHORTEN,
        [partial(finders.longer_than, 25)],
    ),
]

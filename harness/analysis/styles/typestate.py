import ast
import io
import re
import tokenize
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..effects import CONSTRUCTORS, mutated_objects
from ..finders import changes_to_globals, needs_functions
from ..graphs import reach
from ..module import Module
from ..nodes import Function, called_name, is_decorated, label, line_of, methods_of
from ..rule import Findings, NotChecked, Rule, at_line, needs, quote

Classes = set[ast.ClassDef]
IGNORE = re.compile(r"(type|mypy|pyright): *ignore")
GENERIC = re.compile(r"\b(Self|Any|Protocol|[A-Z])\b")  # these match many classes
FLAG = re.compile(r"\._?(status|state|phase|over|is_over|finished|done)\b")


class Move(NamedTuple):
    function: Function
    before: Classes
    after: Classes


@lru_cache(maxsize=1)
def types_by_name(module: Module) -> dict[str, ast.AST | None]:
    """Map names to the file's classes and to the values of its type aliases."""
    names = (n for n in module.stores(ast.Name) if not module.routine_of(n))
    aliases = {n.id: getattr(module.parents[n], "value", None) for n in names}
    return aliases | {cls.name: cls for cls in module.all(ast.ClassDef)}


def classes_in(module: Module, annotation: ast.AST | None) -> Classes:
    """Find the classes in an annotation by name, since the annotation may be a string."""

    def named_in(part: ast.AST | None) -> Iterator[ast.AST | None]:
        text = ast.unparse(part) if isinstance(part, ast.expr) else ""
        # The type of a function or of a list may name states, but is not one.
        words = [] if re.search(r"Callable|list\[", text) else re.findall(r"\w+", text)
        return map(types_by_name(module).get, words)

    classes = (c for c in reach([annotation], named_in, 99) if type(c) is ast.ClassDef)
    return {c for c in classes if not any("Enum" in label(base) for base in c.bases)}


@lru_cache(maxsize=1)
def moves(module: Module) -> list[Move]:
    """Return the functions that take one of the file's classes and return one."""
    found = []
    for function in module.functions:
        first = next((parameter.annotation for parameter in function.args.args), None)
        before = classes_in(module, module.class_of(function) or first)
        after = classes_in(module, function.returns)
        after.update(*map(module.classes_made, module.results[function]))
        is_plain = not is_decorated(function, "property", "classmethod", "staticmethod")
        if before and after and is_plain and function.name[:2] != "__":
            found.append(Move(function, before, after))
    # A mutable class that no move returns is a wrapper around the state, not a state.
    holders = {module.around(node, ast.ClassDef) for node in mutated_objects(module)}
    holders.difference_update(*(move.after for move in found))
    return [move for move in found if not move.before <= holders]


def transitions(module: Module) -> list[Move]:
    """Return the moves that may return a different class from the one that they take."""
    return [move for move in moves(module) if move.after - move.before]


def states(module: Module) -> Classes:
    return {cls for move in transitions(module) for cls in move.before | move.after}


def no_states(module: Module) -> Findings:
    fix = "Write a class for each phase, and `def guess(self, ...) -> Playing | Won`."
    staying = [move.function for move in moves(module) if move.after <= move.before]
    sources = {cls for move in transitions(module) for cls in move.before}
    # A game has many turns, so some move must return a state that can move again.
    movable = {base for cls in sources for base in module.mro(cls)}
    returned = (cls for move in moves(module) for cls in move.after)
    goes_on = staying or any(movable.intersection(module.mro(c)) for c in returned)
    for move, _, after in transitions(module):
        # If a flag holds the phase, a method that returns a screen is not a transition.
        owner = module.class_of(move)
        has_flag = not owner or FLAG.search(ast.unparse(owner))
        is_transition = len(after) > 1 or after & sources or not staying or not has_flag
        if is_transition and goes_on:
            return
    if not module.uses("typing.NewType", "typing.Generic"):  # phases without classes
        yield next(iter(staying), None), "No move gives a type for another phase.", fix


def is_refusal(module: Module, statement: ast.stmt) -> bool:
    """Return whether a statement raises, or returns a parameter such as `self` unchanged."""
    if isinstance(statement, ast.Return) and statement.value:
        return [*map(type, module.bindings(statement.value))] == [ast.arg]
    return isinstance(statement, ast.Raise)


def moves_that_only_refuse(module: Module) -> Findings:
    names = {move.function.name for move in transitions(module)}
    for cls in sorted(states(module), key=line_of):
        methods = {m.name: m for c in module.mro(cls)[::-1] for m in methods_of(c)}
        for move in (methods[name] for name in names.intersection(methods)):
            first = move.body[bool(ast.get_docstring(move)) :][:1]
            if first and is_refusal(module, first[0]):
                yield move, f"{quote(cls)} has {quote(move)}, only to refuse it."
    yield NotChecked("The source does not say which moves each state should allow.")


def guarded_moves(module: Module) -> Findings:
    """Report moves that check the state at run time, unless they delegate to a transition."""
    names = {move.function.name for move in transitions(module)}
    for move, _, _ in moves(module):
        delegates = names.intersection(map(called_name, module.all(ast.Call, move)))
        for guard in [] if delegates or len(move.args.args) < 2 else move.body[:2]:
            test = getattr(guard, "test", guard)
            refuses = isinstance(guard, ast.If) and is_refusal(module, guard.body[-1])
            asserts = isinstance(guard, ast.Assert) and FLAG.search(ast.unparse(test))
            tested = {*map(module.parameter_named, module.all(ast.Name, test))} - {None}
            if (refuses or asserts) and tested == {move.args.args[0]}:
                yield guard, f"{quote(move)} finds out while running if it is allowed."


def inherited_moves(module: Module) -> Findings:
    for move, _, after in moves(module):
        subclasses = [c for c in after if module.class_of(move) in module.mro(c)[1:]]
        if len(subclasses) > 1 and module.results[move] and move.name[0] != "_":
            yield move, f"Even a finished game inherits {quote(move)}."


def moves_that_mutate(module: Module) -> Findings:
    moving = {move.function for move in moves(module)}
    methods = (method for cls in states(module) for method in methods_of(cls))
    pure = moving.union(m for m in methods if m.name not in CONSTRUCTORS)
    for node, target in mutated_objects(module).items():
        sources = module.trace(target, parts=True, exact=True)
        receivers = module.functions_of(n for n in sources if isinstance(n, ast.arg))
        if module.function_of(node) in receivers & pure:
            yield node, f"This changes {quote(target)}, so the old state is gone."
    inside = {node for move in moving for node in module.all(ast.AST, move)}
    yield from (found for found in changes_to_globals(module) if found[0] in inside)


def vague_signatures(module: Module) -> Findings:
    fix = "Name every state that it may give in its return type."
    for move, _, after in moves(module):
        declared = classes_in(module, move.returns)
        names = [move.returns or move.args, *(b for cls in declared for b in cls.bases)]
        if not move.returns or any(GENERIC.search(ast.unparse(n)) for n in names):
            yield NotChecked(f"The signature of {quote(move)} names no definite class.")
        else:
            missing = (c for c in after if declared.isdisjoint(module.mro(c)))
            for cls in sorted(missing, key=line_of):
                yield move, f"{quote(move)} may also give {quote(cls)}.", fix


def missing_annotations(module: Module) -> Findings:
    for function in module.functions:
        starred = filter(None, [function.args.vararg, function.args.kwarg])
        for parameter in [*module.parameters(function), *starred]:
            if not getattr(parameter, "annotation", None):
                yield function, f"The parameter {quote(parameter)} has no type."
        if not function.returns and function.name != "__init__":
            yield function, f"{quote(function)} has no return type."


def type_escapes(module: Module) -> Findings:
    fix = "Name the real type, and narrow it with `isinstance` or `match`."
    for node in module.all(ast.Name | ast.Attribute | ast.Constant):
        name = module.full_name(node).replace("_extensions", "").removeprefix("typing.")
        is_quoted = node in module.annotations and label(node) == "Any"
        if is_quoted or name in ("Any", "cast", "no_type_check", "getattr", "hasattr"):
            yield node, f"{quote(node)} gets round the type checker.", fix
    for token in tokenize.generate_tokens(io.StringIO(module.source).readline):
        if token.type == tokenize.COMMENT and IGNORE.search(token.string):
            place = at_line(token.start[0])
            yield place, "This comment turns the type checker off.", fix


RULES = [
    Rule(
        "state-types",
        "Each state is a class that has only the moves that it allows.",
        "Leave the move out of the states that do not allow it, and the type checker refuses it.",
        [no_states, moves_that_only_refuse, guarded_moves, inherited_moves],
        is_defining=True,
    ),
    Rule(
        "moves",
        "A move changes nothing: it returns the next state, and its signature says which.",
        "Return a new object for the next state.",
        [moves_that_mutate, vague_signatures, needs(states, "change of state")],
    ),
    Rule(
        "complete-types",
        "The types are complete: every function is annotated, with no `Any`, cast or ignore.",
        "Annotate it, so that the type checker reads the function.",
        [missing_annotations, type_escapes, needs_functions],
    ),
]

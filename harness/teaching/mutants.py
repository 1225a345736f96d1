"""A mutant is a program with one small edit. An edit can plant a bug, or undo one."""

import ast
import builtins
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import copy
from difflib import SequenceMatcher
from functools import partial
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
# Given a node or a block of statements, an edit yields lines and what could stand there.
Edit = Callable[[Any], Iterator[tuple[int, Any]]]

OPERATORS: list[list[type[ast.AST]]] = [
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq],
    [ast.In, ast.NotIn, ast.Eq],
    [ast.Is, ast.IsNot],
    [ast.And, ast.Or],
    [ast.Add, ast.Sub, ast.Mult],
    [ast.Mod, ast.FloorDiv, ast.Div],
    [ast.Mult, ast.Pow, ast.BitXor],
    [ast.BitOr, ast.BitAnd, ast.Sub],
]
# Names that are easily written for each other.
NAMES = [
    ["any", "all"],
    ["min", "max", "sum", "len"],
    ["sorted", "list", "set"],
    ["upper", "lower", "title"],
    ["isalpha", "isalnum", "isdigit"],
    ["append", "extend"],
    ["add", "update"],
    ["strip", "rstrip", "lstrip"],
    ["split", "splitlines"],
    ["read", "readline", "readlines"],
    ["crc32", "adler32"],
    ["randint", "randrange"],
]


class Mutant(NamedTuple):
    line: int
    write_out: Callable[[], str]  # this is slow, so it waits until it is needed

    @property
    def source(self) -> str:
        return self.write_out()


def mutants(tree: ast.AST, edit: Edit, lines: Iterable[int]) -> Iterator[Mutant]:
    """Make the edit at each place where it fits, in the statements on these lines."""

    def source_with(holder: Any, key: Any, replacement: Any) -> str:
        original, holder[key] = holder[key], replacement
        source = ast.unparse(tree)
        holder[key] = original
        return source

    for holder, key in list(places(tree, set(lines))):
        for line, replacement in edit(holder[key]):
            yield Mutant(line, partial(source_with, holder, key, replacement))


def places(value: Any, lines: set[int]) -> Iterator[tuple[Any, Any]]:
    """Each dict or list in the tree, with each key under which it holds code."""
    holder = vars(value) if isinstance(value, ast.AST) else value
    for key in value._fields if isinstance(value, ast.AST) else range(len(value)):
        child = getattr(value, key, None) if isinstance(key, str) else value[key]
        if isinstance(child, ast.stmt):
            span = range(child.lineno, (child.end_lineno or 0) + 1)
            if lines.isdisjoint(span) or is_docstring(child):
                continue
        if isinstance(child, ast.AST | list) and key not in ("annotation", "returns"):
            yield holder, key
            yield from places(child, lines)


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def changed(node: T, **fields: object) -> T:
    other = copy(node)
    vars(other).update(fields)
    return other


def relatives(item: T, families: list[list[T]]) -> list[T]:
    return [other for kin in families if item in kin for other in kin if other != item]


def on_its_line(alternatives: Callable[[Any], Iterable[Any]]) -> Edit:
    return lambda node: ((node.lineno, other) for other in alternatives(node))


@on_its_line
def another_token(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Constant(bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(int(number)):
            yield from (ast.Constant(number + step) for step in (1, -1))
        case ast.Compare(ops=[first, *rest]):
            kinds = relatives(type(first), OPERATORS)
            yield from (changed(node, ops=[kind(), *rest]) for kind in kinds)
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            kinds = relatives(type(op), OPERATORS)
            yield from (changed(node, op=kind()) for kind in kinds)
        case ast.Name(name):
            yield from (changed(node, id=other) for other in relatives(name, NAMES))
        case ast.Attribute(attr=name):
            yield from (changed(node, attr=other) for other in relatives(name, NAMES))
        case ast.Slice(lower, upper):
            yield changed(node, lower=upper, upper=lower)
        case ast.Break():
            yield ast.Continue()
        case ast.Continue() | ast.Return():
            yield ast.Break()


@on_its_line
def another_assignment(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Expr(ast.Compare(target, [ast.Eq()], [value])):
            yield ast.Assign([target], value, lineno=node.lineno)
        case ast.Expr(ast.BinOp(target, op, value)):
            yield ast.AugAssign(target, op, value)  # type: ignore[arg-type]
        case ast.Expr(ast.Call(ast.Attribute(ast.Name() as target)) as value):
            yield ast.Assign([target], value, lineno=node.lineno)
        case ast.AugAssign(target, _, value):
            yield ast.Assign([target], value, lineno=node.lineno)
        case ast.Assign([target], value):
            for kind in ast.Add, ast.Sub, ast.BitOr:
                yield ast.AugAssign(target, kind(), value)  # type: ignore[arg-type]


@on_its_line
def one_part_less(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(left, _, right):
            yield from (left, right)
        case ast.BoolOp(_, parts):
            yield from parts
        case ast.UnaryOp(_, part) | ast.Subscript(part, ast.Slice()):
            yield part
        case ast.Call(function, arguments, keywords):
            yield from arguments[:1]
            if isinstance(function, ast.Attribute):
                yield function.value
            if keywords:
                yield changed(node, keywords=keywords[:-1])
            if len(arguments) > 1 or (
                arguments and isinstance(function, ast.Attribute)
            ):
                yield changed(node, args=arguments[1:])
        case ast.Assign() | ast.AugAssign() | ast.Expr() | ast.Break() | ast.Continue():
            yield ast.Pass()


def another_indentation(block: Any) -> Iterator[tuple[int, list[ast.stmt]]]:
    """Move a statement out of an inner block, or the next one into it."""
    for place, outer in enumerate(block if isinstance(block, list) else []):
        if isinstance(outer, ast.If | ast.For | ast.While):
            before, after = block[:place], block[place + 1 :]
            part = "orelse" if outer.orelse else "body"
            inner = getattr(outer, part)
            for moved in inner:
                rest = [other for other in inner if other is not moved] or [ast.Pass()]
                shorter = changed(outer, **{part: rest})
                if moved is inner[-1]:
                    yield moved.lineno, [*before, shorter, moved, *after]
                if isinstance(moved, ast.Assign) and not isinstance(outer, ast.If):
                    yield moved.lineno, [*before, moved, shorter, *after]
            if after:
                longer = changed(outer, **{part: [*inner, after[0]]})
                yield after[0].lineno, [*before, longer, *after[1:]]


SLIPS = [another_token, another_assignment, another_indentation, one_part_less]

# The edits below are only good for repairs. In a right program most give a crash.

WRAPPERS = "{}.upper()", "{}.lower()", "{}.strip()", "sorted({})", "set({})", "str({})"
LONGEST_CORRECTION = 12


@on_its_line
def one_part_more(node: ast.AST) -> Iterator[ast.AST]:
    def forms(part: ast.AST, *templates: str) -> Iterator[ast.expr]:
        for template in templates:
            with suppress(SyntaxError):
                yield ast.parse(template.format(ast.unparse(part)), mode="eval").body

    match node:
        case ast.If(test) | ast.While(test) | ast.IfExp(test):
            yield changed(node, test=ast.UnaryOp(ast.Not(), test))
        case ast.Expr(value) | ast.Assign(_, value) if isinstance(value, ast.Attribute):
            yield changed(node, value=ast.Call(value, [], []))
        case ast.Expr(ast.Name() as value):
            yield changed(node, value=ast.Call(value, [], []))
        case ast.Assign(_, value) | ast.Return(ast.expr() as value):
            yield from (changed(node, value=new) for new in forms(value, *WRAPPERS))
        case ast.Call(ast.Name("range"), [*first, last]):
            ends = forms(last, "{} + 1", "{} - 1")
            yield from (changed(node, args=[*first, end]) for end in ends)
        case ast.Call(_, [ast.Name() | ast.Attribute() as only]):
            yield from (changed(node, args=[new]) for new in forms(only, *WRAPPERS))
        case ast.Subscript(_, ast.Name() as index):
            yield from (
                changed(node, slice=new) for new in forms(index, "{} + 1", "{} - 1")
            )
        case ast.Constant(str(text)) if "{" in text:
            yield from forms(node, "f{}")


def another_variable(tree: ast.AST) -> Edit:
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    variables = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    variables |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}

    def others(node: ast.AST) -> Iterator[ast.AST]:
        if isinstance(node, ast.Name) and node.id not in dir(builtins):
            near = {n.id for n in names if abs(n.lineno - node.lineno) < 15} & variables
            yield from (changed(node, id=name) for name in sorted(near - {node.id}))

    return on_its_line(others)


def another_text(wrong: str, right: str) -> Edit:
    """Make, in any string, the first change that would turn `wrong` into `right`."""
    changes = SequenceMatcher(
        None, wrong[:500], right[:500], autojunk=False
    ).get_opcodes()
    _, start, end, *span = next(
        (c for c in changes if c[0] != "equal"), ("", 0, 0, 0, 0)
    )
    old, new = wrong[start:end], right[slice(*span)]

    def corrected(node: ast.AST) -> Iterator[ast.AST]:
        match node:
            case ast.Constant(str(text)) if len(new) <= LONGEST_CORRECTION:
                for place in range(len(text) + 1):
                    head, tail = text[:place], text[place:]
                    fits = old or wrong[:start].endswith(head[-1:])
                    if fits and tail.startswith(old):
                        yield ast.Constant(head + new + tail.removeprefix(old))

    return on_its_line(corrected)

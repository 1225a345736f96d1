"""Panels describe a running program's state, in a few shapes that all styles share."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from itertools import islice
from types import FunctionType, MemberDescriptorType, MethodType
from typing import Any, Literal, TypedDict

from .tree import Span

MAX_ROWS = 200


class Value(TypedDict):
    name: str
    value: str
    changed: bool
    before: str | None


class Values(TypedDict):
    shape: Literal["values"]
    title: str
    rows: list[Value]


class Row(TypedDict):
    cells: list[str]
    changed: bool


class Table(TypedDict):
    shape: Literal["table"]
    title: str
    columns: list[str]
    rows: list[Row]


class Step(TypedDict):
    label: str
    text: str
    span: Span | None
    before: str | None  # the text before this step changed it


class Steps(TypedDict):
    """What happened in this turn, in order."""

    shape: Literal["steps"]
    title: str
    rows: list[Step]


class Node(TypedDict):
    name: str
    current: bool


class Edge(TypedDict):
    source: str
    target: str
    label: str
    taken: bool


class Graph(TypedDict):
    shape: Literal["graph"]
    title: str
    nodes: list[Node]
    edges: list[Edge]


Panel = Values | Table | Steps | Graph


class Call(TypedDict):
    name: str
    line: int
    times: int  # a generator or coroutine counts each time that it is resumed


class WatchedTurn(TypedDict):
    typed: str | None
    screen: str
    spans: list[Span]
    calls: list[Call]
    cut: bool  # tracing stopped early because the turn was too long
    panels: list[Panel]


class End(TypedDict):
    state: str
    status: int | None
    stderr: str


class Inside(TypedDict):
    turns: list[WatchedTurn]
    end: End


def values(title: str, named: Mapping[str, object]) -> Values:
    rows = [
        Value(name=name, value=shown(value), changed=False, before=None)
        for name, value in islice(named.items(), MAX_ROWS)
    ]
    return Values(shape="values", title=title, rows=rows)


def table(title: str, columns: list[str], rows: Iterable[Iterable[object]]) -> Table:
    kept = [
        Row(cells=[*map(shown, row)], changed=False) for row in islice(rows, MAX_ROWS)
    ]
    return Table(shape="table", title=title, columns=columns, rows=kept)


def mark_changes(panels: Sequence[Panel], earlier: Sequence[Panel]) -> None:
    old_values: dict[tuple[str, str], str] = {}
    old_rows: set[tuple[str, ...]] = set()
    for old in earlier:
        if old["shape"] == "values":
            old_values |= {(old["title"], r["name"]): r["value"] for r in old["rows"]}
        elif old["shape"] == "table":
            old_rows |= {(old["title"], *row["cells"]) for row in old["rows"]}
    for panel in panels:
        if panel["shape"] == "values":
            for value in panel["rows"]:
                value["before"] = old_values.get((panel["title"], value["name"]))
                value["changed"] = value["before"] != value["value"]
        elif panel["shape"] == "table":
            for row in panel["rows"]:
                row["changed"] = (panel["title"], *row["cells"]) not in old_rows


MAX_CHARS = 300
MAX_DEPTH = 5
MAX_SORTED_SET = 200
MAX_INT_BITS = 512
BRACKETS = {list: "[]", deque: "[]", tuple: "()", set: "{}", frozenset: "{}"}


class Name(str):
    """Text that stands for a value, and is shown without quotes."""


def shown(value: Any, depth: int = MAX_DEPTH) -> str:
    text = ""
    try:
        for piece in pieces(value, depth):
            text += piece
            if len(text) > MAX_CHARS:
                has_size = type(value) in (*BRACKETS, dict, str, bytes)
                size = f" ({len(value):,} in all)" if has_size else ""
                return f"{text[:MAX_CHARS]}…{size}"
    except Exception:  # a program's own container subclass may raise anything
        return f"<{type(value).__name__}>"
    return text


def pieces(value: Any, depth: int) -> Iterator[str]:
    """Yield a value's text lazily, so that a huge value costs no more than a small one."""
    kind = type(value)
    if kind is Name:
        yield value
    elif issubclass(kind, Enum):
        yield f"{kind.__name__}.{value._name_}"
    elif kind in (str, bytes, bytearray):
        yield repr(value[:MAX_CHARS])
    elif kind is int and value.bit_length() > MAX_INT_BITS:
        yield f"<int of {value.bit_length():,} bits>"
    elif value is None or kind in (bool, int, float, complex, range):
        yield repr(value)
    elif issubclass(kind, type):
        yield value.__name__
    elif kind is FunctionType:
        yield f"<{value.__name__.strip('<>')}, line {value.__code__.co_firstlineno}>"
    elif kind is MethodType:
        yield from pieces(value.__func__, depth)
    elif depth == 0:
        yield "…"
    else:
        yield from contents(value, depth - 1)


def contents(value: Any, depth: int) -> Iterator[str]:
    kind = type(value)
    base = next((base for base in BRACKETS if issubclass(kind, base)), None)
    if issubclass(kind, dict):
        pairs = ((f"{shown(k, min(depth, 2))}: ", v) for k, v in dict.items(value))
        yield from bracketed("{", pairs, "}", depth)
    elif is_record(value) or (base is None and is_own(kind)):
        named = ((f"{name}=", field) for name, field in fields(value).items())
        yield from bracketed(f"{kind.__name__}(", named, ")", depth)
    elif base in (set, frozenset) and not 0 < len(value) <= MAX_SORTED_SET:
        yield f"<set of {len(value):,}>" if value else "set()"
    elif base:
        items = in_order(value) if base in (set, frozenset) else value
        opening, closing = BRACKETS[base][0], BRACKETS[base][1]
        comma = "," if base is tuple and len(value) == 1 else ""
        yield from bracketed(opening, (("", i) for i in items), comma + closing, depth)
    else:
        yield f"<{kind.__name__}>"


def bracketed(
    opening: str, items: Iterable[tuple[str, object]], closing: str, depth: int
) -> Iterator[str]:
    yield opening
    for number, (label, item) in enumerate(items):
        yield f", {label}" if number else label
        yield from pieces(item, depth)
    yield closing


def in_order(items: Collection[Any]) -> list[Any]:
    if all(type(item) is int for item in items):
        return sorted(items)
    return sorted(items, key=lambda item: shown(item, 1))


def is_own(kind: type) -> bool:
    return kind.__module__ == "__main__"


def is_record(value: object) -> bool:
    return issubclass(type(value), tuple) and hasattr(type(value), "_fields")


def fields(value: Any) -> dict[str, Any]:
    """Return the fields of a named tuple, or of an object with a `__dict__` or slots."""
    if is_record(value):
        return dict(zip(value._fields, value, strict=False))
    found: dict[str, Any] = {}
    for kind in reversed(type(value).__mro__):
        for name, slot in vars(kind).items():
            if name == "__dict__":
                found |= slot.__get__(value)
            elif isinstance(slot, MemberDescriptorType):
                with suppress(AttributeError):  # it has no value yet
                    found[name] = slot.__get__(value)
    return found

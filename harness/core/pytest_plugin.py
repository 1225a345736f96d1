"""Explains to pytest how two played games differ. pyproject.toml registers this file."""

from collections.abc import Iterator
from difflib import ndiff

from .interface import Played, describe_turn
from .tracebacks import python_error


def pytest_assertrepr_compare(op: str, left: object, right: object) -> list[str] | None:
    if op == "==" and isinstance(left, Played) and isinstance(right, Played):
        return [f"{left!r} == {right!r}", *difference(left, right)]
    return None


def difference(left: Played, right: Played) -> Iterator[str]:
    for number, (one, other) in enumerate(zip(left.turns, right.turns, strict=False)):
        if one.typed != other.typed:
            yield f"Turn {number} types {one.typed} on the left, {other.typed} on the right."
            return
        if one != other:
            when = describe_turn(number, one)
            yield f"They first differ {when} (+ is left of ==, - is right of it):"
            if error := python_error(one.shown + other.shown):
                yield f"A program crashed: {error.message}"
            # With `repr`, blanks, line ends and escape codes can be seen.
            old, new = ([*map(repr, t.shown.splitlines(True))] for t in (other, one))
            yield from (line.rstrip() for line in ndiff(old, new) if line[0] != " ")
            return
    if len(left.turns) != len(right.turns):
        yield "They print the same until one of them ends, and the other goes on."
    else:
        yield "They print the same, but exit with different statuses."

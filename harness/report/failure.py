"""Showing a failure so that it teaches."""

from collections.abc import Iterator
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import RenderableType, group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ..judge.diagnosis import Failure
from ..judge.verdict import Result
from .console import table
from .game import field, screens_so_far, setting, typed_text
from .text import (
    count,
    decode,
    dot_trailing_blanks,
    lines_with_ends,
    visible,
    visible_lines,
)

MOST_LINES = 24
LONGEST_LINE = 300


@group()
def explain(name: str, result: Result, pipes: bool) -> Iterator[RenderableType]:
    scenario, failure = result.scenario, result.failure
    assert failure
    yield Text(
        f"FAIL {visible(name)}: {scenario.name} (stage {scenario.stage})", "bold red"
    )
    yield visible(scenario.sentence)
    yield setting(scenario, pipes)
    if failure.turn:
        yield Text("\nThe game so far", "bold")
        yield indented(screens_so_far(scenario.turns[: failure.turn + 1]))
    moment = Text.assemble(f"Turn {failure.turn}, after ", typed_text(failure.typed))
    yield Text.assemble("\n", moment if failure.turn else "At the start", style="bold")
    if failure.difference is not None:
        yield indented(side_by_side(failure))
    elif failure.actual:
        yield indented(Text("\n").join(marked_lines(decode(failure.actual), None)))
    if failure.stderr:
        yield Text("\nOn stderr", "bold")
        yield indented(Text("\n").join(marked_lines(decode(failure.stderr), None)))
    if failure.traceback:
        traceback = decode(failure.traceback).replace("\r\n", "\n").rstrip()
        yield Text(
            "\n" + visible_lines(traceback), "red", overflow="ignore", no_wrap=True
        )
    yield Text.assemble(
        "\n", (f"{failure.cause.heading}. ", "bold red"), visible(failure.explanation)
    )
    if scenario.hint:
        yield field("Hint", visible(scenario.hint))


def indented(renderable: RenderableType) -> Padding:
    return Padding(renderable, (0, 0, 0, 2), expand=False)


def side_by_side(failure: Failure) -> Table:
    # The difference is counted in bytes, and may lie inside a character.
    place = len(failure.expected[: failure.difference].decode(errors="ignore"))
    columns = table("expected   ", "actual")
    expected = marked_lines(decode(failure.expected), place)
    actual = marked_lines(decode(failure.actual), place)
    for left, right in zip_longest(expected, actual, fillvalue=Text()):
        columns.add_row(left + "  ", right)
    return columns


def marked_lines(text: str, place: int | None) -> list[Text]:
    """Lines with their ends made visible, and a caret under the character at `place`."""
    lines = lines_with_ends(text)
    row = column = -1
    if place is not None:
        row, column = text.count("\n", 0, place), place - text.rfind("\n", 0, place) - 1
        lines += [""] * (row == len(lines))
    most = MOST_LINES + max(row, 0)
    shown = [
        marked(line, column if n == row else None)
        for n, line in enumerate(lines[:most])
    ]
    if len(lines) > most:
        shown.append(Text(f"...and {count(len(lines) - most, 'more line')}", "dim"))
    return shown


def marked(line: str, column: int | None) -> Text:
    body = dot_trailing_blanks(line.removesuffix("\n")) + "⏎" * line.endswith("\n")
    cut = Text(f"...and {count(len(body) - LONGEST_LINE, 'more character')}", "dim")
    tail = cut if len(body) > LONGEST_LINE else Text()
    body = body[:LONGEST_LINE]
    if column is None:
        text = Text(visible(body, keep=""))
        text.highlight_regex("[·⏎]", "dim")
        return text + tail
    before, here, after = (
        visible(s, keep="")
        for s in (body[:column], body[column : column + 1], body[column + 1 :])
    )
    caret = " " * cell_len(before) + (
        "^ first difference" if here else "^ nothing more"
    )
    return Text.assemble(
        before, (here, "reverse"), after, tail, "\n", (caret, "bold yellow")
    )

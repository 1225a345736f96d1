"""Showing a scenario as a game."""

import shlex
from collections.abc import Iterator, Sequence

from rich.columns import Columns
from rich.console import RenderableType, group
from rich.text import Text

from ..scenarios.scenario import LIST_NAME, Scenario
from ..scenarios.turns import CLEAR, CLEAR_NAME, Turn
from .text import lines_with_ends, visible, visible_lines

LONGEST_INPUT = 100
WIRINGS = {
    "terminal": "a terminal",
    "pipes": "pipes",
    "terminal-in": "a terminal for stdin and a pipe for stdout",
    "terminal-out": "a pipe for stdin and a terminal for stdout",
}


def typed_text(typed: str) -> Text:
    if len(typed) > LONGEST_INPUT:
        typed = f"{typed[:20]} ...and so on... {typed[-20:]}"
    return Text(visible(typed), "bold cyan")


def field(label: str, value: str | Text) -> Text:
    return Text.assemble((f"{label}: ", "bold"), value)


def describe_list(scenario: Scenario) -> str:
    if scenario.file != "present":
        return "does not exist" if scenario.file == "missing" else "is a folder"
    lines = [
        visible(line.removesuffix("\n")) for line in lines_with_ends(scenario.words)
    ]
    notes = [f"saved as {visible(scenario.encoding)}"] * (scenario.encoding != "utf-8")
    notes += [f"padded to {scenario.size:,} bytes"] * bool(scenario.size)
    return (" ⏎ ".join(lines) if lines else "empty") + "".join(
        f"  ({note})" for note in notes
    )


@group()
def setting(scenario: Scenario, pipes: bool) -> Iterator[RenderableType]:
    locale = ", in an ASCII locale" if scenario.ascii_locale else ""
    where = f"  (on {WIRINGS[scenario.wiring(pipes)]}{locale})"
    yield field("Options", visible(shlex.join(scenario.arguments)) + where)
    yield field(LIST_NAME, describe_list(scenario))


def screen(turn: Turn, answer: str) -> Text:
    """What a turn showed, and what was typed in answer."""
    shown = visible_lines(turn.shown.replace(CLEAR, CLEAR_NAME))
    return Text.assemble(shown, typed_text(answer))


def screens_so_far(turns: Sequence[Turn]) -> Columns:
    """Every screen before the last turn, side by side."""
    answers = [turn.typed for turn in turns[1:]]
    screens = map(screen, turns, answers)
    return Columns(screens, padding=(1, 4))


@group()
def whole_game(scenario: Scenario) -> Iterator[RenderableType]:
    yield Text(f"{scenario.name} (stage {scenario.stage})", "bold")
    yield visible(scenario.sentence)
    yield setting(scenario, pipes=False)
    answers = [turn.typed for turn in scenario.turns[1:]]
    for turn, answer in zip(scenario.turns, [*answers, ""], strict=True):
        yield Text.assemble("\n", screen(turn, answer))
    if scenario.endings:
        yield field(
            "Each of these must turn up", visible(" or ".join(scenario.endings))
        )
    status = (
        "none; the game is left here" if scenario.status is None else scenario.status
    )
    yield field("Exit status", str(status))
    if scenario.hint:
        yield field("Hint", visible(scenario.hint))

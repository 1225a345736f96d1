"""Advice: what a learner should try after a failure. No advice is better than wrong advice.

A recogniser is a function that looks at a failure and returns advice, or None. The tables
below give the order in which they are tried. messages.toml holds what they say.
"""

from dataclasses import replace
from enum import Enum, auto
from typing import TypeVar

from ...core.diagnosis import Cause
from ...core.judge import Report, Result
from . import errors, flow, screen, text
from .evidence import Recogniser, Seen
from .source import Source


class Hint(Enum):
    """When to add the scenario's hint. A table may also name the one stage that gets it."""

    NEVER = auto()
    IF_UNUSUAL = auto()  # if this turn's input, or the setting, is out of the ordinary


NEVER, IF_UNUSUAL = Hint
AnyReport = TypeVar("AnyReport", bound=Report)
Table = dict[Recogniser, Hint | str]

CRASHES: Table = {
    errors.hidden_module: NEVER,
    errors.endless_recursion: NEVER,
    errors.another_file: NEVER,
    errors.provoked_error: IF_UNUSUAL,
    errors.any_error: NEVER,
}
# These apply in any scenario, even one with a teacher's own rule.
SLIPS: Table = {
    errors.hidden_module: NEVER,
    errors.endless_recursion: NEVER,
    errors.warning: NEVER,
    flow.refused_options: NEVER,
    flow.never_called: NEVER,
    flow.nothing_printed: NEVER,
    flow.starter_untouched: NEVER,
    flow.another_game: NEVER,
    flow.runaway: NEVER,
    flow.goes_on_after_the_end: NEVER,
    flow.wrong_status: NEVER,
    flow.unnamed_file: NEVER,
    flow.error_on_stdout: NEVER,
    flow.game_on_stderr: NEVER,
    flow.echoes_keys: NEVER,
    text.escape_codes: NEVER,
    text.case: NEVER,
    text.look_alike: NEVER,
}
# These apply only where the scenario follows the contract.
RULES: Table = {
    flow.wrong_game: NEVER,
    flow.seed_prompt: NEVER,
    flow.waits_for_enter: NEVER,
    text.not_cleared: NEVER,
    screen.refused_list: IF_UNUSUAL,
    screen.ignores_the_option: NEVER,
    screen.empty_word: IF_UNUSUAL,
    screen.board_length: NEVER,
    screen.keeps_non_letters: IF_UNUSUAL,
    screen.reordered_list: NEVER,
    screen.another_word: IF_UNUSUAL,
    flow.wrong_outcome: "lines",
    flow.early_ending: NEVER,
    flow.screen_before_the_ending: NEVER,
    flow.late_loss: "lines",
    flow.late_win: "hits",
    flow.late_giving_up: IF_UNUSUAL,
    flow.no_ending: NEVER,
    flow.leaves_the_loop: NEVER,
    flow.reads_too_often: NEVER,
    flow.asks_first: NEVER,
    flow.no_prompt: NEVER,
    screen.backslash: NEVER,
    text.python_leak: NEVER,
    screen.small_letters: NEVER,
    screen.unsorted: "hits",
    screen.hits_in_banner: NEVER,
    screen.forgotten: NEVER,
    screen.listed_twice: "misses",
    screen.non_letter: NEVER,
    screen.line_misread: "lines",
    screen.separators: NEVER,
    screen.other_guesses: IF_UNUSUAL,
    screen.count_at_the_start: NEVER,
    screen.count_after_a_guess: "misses",
    screen.prompt_form: NEVER,
    screen.first_place_only: "hits",
    screen.wrong_places: NEVER,
    screen.wrong_figure: NEVER,
    text.blank_line: NEVER,
    text.missing_line_end: NEVER,
    text.broken_line: NEVER,
    text.blanks: NEVER,
    text.missing_line: NEVER,
    text.extra_line: NEVER,
    text.stops_short: NEVER,
    text.wording: NEVER,
}
# Each of these scenarios tests several rules, but its hint covers only one of them.
BROAD = {
    "first-screen",
    "one-hit",
    "win",
    "hits-and-misses",
    "loss",
    "banner-first-screen",
    "banner-loss",
}


def with_advice(report: AnyReport, is_graded: bool = False) -> AnyReport:
    """Add advice to every failure. `is_graded` means that the teacher set the time-out."""
    source = Source.of(report.program) if report.failures else Source()
    results = (advised(result, source, is_graded) for result in report.results)
    return replace(report, results=tuple(results))


def advised(result: Result, source: Source, is_graded: bool = False) -> Result:
    scenario, failure = result.scenario, result.failure
    if not (failure and result.transcript):
        return result
    seen = Seen(failure, scenario, result.transcript, source, is_graded)
    advice, hint = advise(seen)
    fits = seen.is_unusual if hint is IF_UNUSUAL else hint == scenario.stage
    fits = fits and bool(scenario.hint) and scenario.name not in BROAD
    return replace(result, failure=replace(failure, advice=advice, hint_fits=fits))


def advise(seen: Seen) -> tuple[str, Hint | str]:
    if seen.failure.cause is Cause.CRASH:
        return first(CRASHES, seen) or ("", NEVER)
    if slip := first(SLIPS, seen):
        return slip
    is_game = seen.follows_contract and seen.choices
    if is_game and seen.failure.cause is not Cause.NEVER_VARIES:
        return first(RULES, seen) or ("", IF_UNUSUAL)
    return "", IF_UNUSUAL


def first(table: Table, seen: Seen) -> tuple[str, Hint | str] | None:
    said = ((recognise(seen), hint) for recognise, hint in table.items())
    return next(((advice, hint) for advice, hint in said if advice), None)

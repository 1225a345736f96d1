"""Telling a game that is right in all but its wording from one that is wrong."""

from contextlib import suppress
from dataclasses import dataclass, replace

from ..core.diagnosis import Failure
from ..core.judge import Result, judge
from ..core.program import Program
from ..core.runner import Runner, State
from ..core.scenario import Rules, Scenario, Turn
from .wording import MAX_EXTRA_CHARACTERS, wrong_fact

NEAR_MISS_RULE = (
    "A near miss is a game that is right, but worded differently. Each screen must show "
    "the right guesses, count, rope, body parts, board and word, in that order, and the "
    "game must end at the right time, with the right outcome and exit status. You may "
    "change phrases, punctuation, spacing, case and the gallows' beam, add up to "
    f"{MAX_EXTRA_CHARACTERS} characters of your own to a screen, and wait for Enter at "
    "the end."
)


@dataclass(frozen=True)
class NearMiss(Result):
    """A failure in the wording alone."""

    remark = "This is a near miss: the game is right, but not to the letter."

    @property
    def earns(self) -> bool:
        return True


def is_near(result: Result) -> bool:
    return isinstance(result, NearMiss)


@dataclass(frozen=True)
class LenientTurn(Turn):
    """It accepts any wording, as long as the screen shows the right game."""

    rules: Rules

    def accepts(self, output: bytes, exact: bool) -> bool:
        if self.allows_any_text:
            return super().accepts(output, exact)
        return not self.wrong_fact(output)

    def wrong_fact(self, output: bytes) -> str:
        return wrong_fact(self.shown, output.decode(errors="replace"), self.rules)


def judge_twice(program: Program, runner: Runner, scenario: Scenario) -> Result:
    """A game that went wrong in its wording is played again, with any wording allowed."""
    result = judge(program, runner, scenario)
    if not ((failure := result.failure) and result.transcript):
        return result
    may_wait_for_enter = result.transcript.state in (State.READING, State.IDLE)
    if failure.difference is None and not may_wait_for_enter:
        return result
    turns = with_last_enter(scenario).turns
    lenient = [LenientTurn(t.typed, t.shown, scenario.rules) for t in turns]
    denial: Failure | None = failure
    if scenario.endings or lenient[failure.turn].accepts(failure.actual, exact=False):
        denial = judge(program, runner, scenario.replace(turns=tuple(lenient))).failure
    if not denial:
        return NearMiss(scenario, result.transcript, failure)
    return result


def with_last_enter(scenario: Scenario) -> Scenario:
    """For a program that ends a finished game with `Press Enter to exit`."""
    *opening, last = scenario.turns
    if scenario.status == 0 and last.typed:
        last = replace(last, typed=f"{last.typed}<Enter>")
        with suppress(ValueError):  # the scenario is already at the limit for input
            return scenario.replace(turns=(*opening, last))
    return scenario

"""Telling a game that is right in all but its wording from one that is wrong."""

from contextlib import suppress
from dataclasses import dataclass, replace

from ..core.diagnosis import Cause, Failure
from ..core.judge import Report, Result, judge
from ..core.program import Program
from ..core.runner import Runner, State
from ..core.scenario import Rules, Scenario, Turn
from .wording import MAX_EXTRA_CHARACTERS, wrong_fact

NEAR_MISS_RULE = (
    "A near miss is a game that is right, but worded differently. Each screen must show "
    "the right guesses, count, figure, board and word, in that order, and the game must "
    "end at the right time, with the right outcome and exit status. You may change "
    "phrases, punctuation, spacing, case, colours and the top line of the gallows, add "
    f"sentences of your own (up to {MAX_EXTRA_CHARACTERS} characters a screen), and wait "
    "for Enter at the end."
)
TEXT_CAUSES = Cause.WRONG_TEXT, Cause.EXTRA_OUTPUT


@dataclass(frozen=True)
class NearMiss(Result):
    """A failure in the wording alone."""

    remark = "This is a near miss: the game is right, but not to the letter."

    @property
    def earns(self) -> bool:
        return True


@dataclass(frozen=True)
class Denied(Result):
    """A failure that is not a near miss, because a fact of the game is wrong too."""

    reason: str = ""


def is_near(result: Result) -> bool:
    return isinstance(result, NearMiss)


def hidden_denial(report: Report) -> list[str]:
    """Only the first failure is explained. If it is a near miss, name a worse one too."""
    denied = [result for result in report.failures if isinstance(result, Denied)]
    if denied and is_near(report.failures[0]):
        name, reason = denied[0].scenario.name, denied[0].reason
        return [f"The game {name} is not a near miss: {reason}"]
    return []


@dataclass(frozen=True)
class LenientTurn(Turn):
    """It accepts any wording, as long as the screen shows the right game."""

    rules: Rules

    def accepts(self, output: bytes, exact: bool) -> bool:
        if self.allows_any_text:
            return super().accepts(output, exact)
        actual = output.decode(errors="replace")
        return not wrong_fact(self.shown, actual, self.rules, not self.typed)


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
    if failure.cause not in TEXT_CAUSES:
        return result
    reason = reason_for(denial, scenario.rules)
    explanation = f"{failure.explanation} It is not a near miss: {reason}"
    failure = replace(failure, explanation=explanation)
    return Denied(scenario, result.transcript, failure, reason=reason)


def reason_for(denial: Failure, rules: Rules) -> str:
    when = f"in turn {denial.turn}" if denial.turn else "at the start"
    if denial.cause in TEXT_CAUSES and denial.difference is not None:
        actual = denial.actual.decode(errors="replace")
        if fact := wrong_fact(denial.expected.decode(), actual, rules, not denial.turn):
            return f"{when}, {fact}."
    return f"{when}, {denial.explanation[0].lower()}{denial.explanation[1:]}"


def with_last_enter(scenario: Scenario) -> Scenario:
    """For a program that ends a finished game with `Press Enter to exit`."""
    *opening, last = scenario.turns
    if scenario.status == 0 and last.typed:
        last = replace(last, typed=f"{last.typed}<Enter>")
        with suppress(ValueError):  # the scenario is already at the limit for input
            return scenario.replace(turns=(*opening, last))
    return scenario

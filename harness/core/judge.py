"""`judge` gives the verdict on one scenario, and `check` on a list of them.

The command line, the browser and the grader all reach their verdicts through this file.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby, islice, takewhile
from typing import ClassVar, NamedTuple

from .diagnosis import Cause, Failure, diagnose
from .program import Program
from .runner import Mapper, Runner, Transcript
from .scenario import Scenario
from .twins import twins_of

# With this many tries, a program that picks fairly among three words fails by bad luck
# about once in 100 million checks.
TRIES_PER_ENDING = 16


@dataclass(frozen=True)
class Result:
    """The verdict on one scenario. It has no transcript if it was not played."""

    scenario: Scenario
    transcript: Transcript | None = None
    failure: Failure | None = None
    skipped: str = ""  # why the runner cannot play it
    remark: ClassVar[str] = ""  # a last line for the report, which grading sets

    @property
    def timed_out(self) -> bool:
        return self.transcript is not None and self.transcript.timed_out

    @property
    def earns(self) -> bool:
        """Whether it counts towards a mark."""
        return self.outcome == "passed"

    @property
    def outcome(self) -> str:
        if self.transcript is None:
            return "skipped" if self.skipped else "not-run"
        return "failed" if self.failure else "passed"


def judge(program: Program, runner: Runner, scenario: Scenario) -> Result:
    if reason := runner.reason_to_skip(scenario):
        return Result(scenario, skipped=reason)
    if scenario.endings:
        return judge_random_word(program, runner, scenario)
    for _ in range(scenario.repeat):
        transcript = runner.play(program, scenario)
        if failure := diagnose(scenario, transcript, runner.exact):
            break
    return Result(scenario, transcript, failure)


def judge_random_word(program: Program, runner: Runner, scenario: Scenario) -> Result:
    """Play again and again, until each of the possible endings has been seen."""
    *opening, last = scenario.turns
    possible = [
        scenario.replace(turns=(*opening, replace(last, shown=ending)))
        for ending in scenario.endings
    ]
    unseen = possible
    tries = TRIES_PER_ENDING * len(possible)
    for _ in range(tries):
        # The possible games all have the same input, so any of them can be played.
        transcript = runner.play(program, possible[0])
        failures = [diagnose(game, transcript, runner.exact) for game in possible]
        if None not in failures:
            return Result(scenario, transcript, failures[0])
        unseen = [game for game in unseen if game != possible[failures.index(None)]]
        if not unseen:
            return Result(scenario, transcript)
    missing = unseen[0].turns[-1].shown
    failure = Failure(
        Cause.NEVER_VARIES,
        f"In {tries} games this ending never came: {missing.splitlines()[-1]}.",
        turn=transcript.last_turn,
        typed=last.typed,
        expected=missing.encode(),
        actual=transcript.outputs[-1],
    )
    return Result(scenario, transcript, failure)


Judge = Callable[[Scenario], Result]


def with_twins(attempt: Judge, scenarios: Iterable[Scenario], seed: str) -> Judge:
    """Make one scenario of each stage depend on its twin as well."""
    stages = groupby(scenarios, lambda scenario: scenario.stage)
    twins = {t.name: t for _, same in stages for t in islice(twins_of(same, seed), 1)}
    return partial(worse_of_both, attempt, twins)


def worse_of_both(attempt: Judge, twins: dict[str, Scenario], game: Scenario) -> Result:
    result = attempt(game)
    if result.earns and game.name in twins:
        results = result, attempt(twins[game.name])
        return max(results, key=lambda r: (not r.earns, bool(r.failure)))
    return result


class OwnTests(NamedTuple):
    """How many of the bugs planted in a program were caught by its author's tests."""

    caught: int
    planted: int
    notes: list[str]  # what falls short

    def __str__(self) -> str:
        if not self.planted:
            return " ".join(self.notes)  # which say why
        return f"{self.caught} of {self.planted} planted bugs caught"


@dataclass(frozen=True)
class Report:
    """One program's result in every chosen scenario, whether or not it was run."""

    program: Program
    results: tuple[Result, ...]
    # After `--exhaustive`, the numbers of `states` and `moves` that were right.
    covered: dict[str, int] | None = field(default=None, kw_only=True)
    tests: OwnTests | None = field(default=None, kw_only=True)

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results if result.failure]

    @property
    def other_checks(self) -> dict[str, str]:
        """Further checks by name, each with why it failed, or else ""."""
        return {"tests": "\n".join(self.tests.notes)} if self.tests else {}

    @property
    def passed(self) -> bool:
        return not (self.failures or any(self.other_checks.values()))

    @property
    def stages(self) -> dict[str, str]:
        """The outcome of each stage."""
        by_stage = groupby(self.results, lambda result: result.scenario.stage)
        return {stage: stage_outcome(results) for stage, results in by_stage}

    @property
    def stages_passed(self) -> list[str]:
        """The stages before the first that did not pass."""
        outcomes = self.stages
        return list(takewhile(lambda stage: outcomes[stage] == "passed", outcomes))

    def extra_fields(self) -> dict[str, object]:
        """A subclass may add fields to the JSON report."""
        return {}


def stage_outcome(results: Iterable[Result]) -> str:
    outcomes = {result.outcome for result in results}
    by_priority = "failed", "not-run", "passed", "skipped"
    return next(outcome for outcome in by_priority if outcome in outcomes)


def check(
    program: Program,
    scenarios: Sequence[Scenario],
    runner: Runner,
    mapper: Mapper,
    keep_going: bool = False,
    on_result: Callable[[], None] = lambda: None,
) -> Report:
    """Judge the scenarios in order, and stop at the first failure.

    With `keep_going`, go on after a failure. A time-out still skips the rest of its stage.
    """
    results = {scenario.name: Result(scenario) for scenario in scenarios}
    attempt = with_twins(partial(judge, program, runner), scenarios, program.digest())
    batches = [scenarios]
    if keep_going:
        batches = [list(stage) for _, stage in groupby(scenarios, lambda s: s.stage)]
    for batch in batches:
        with closing(mapper(attempt, batch)) as answers:
            for result in answers:
                results[result.scenario.name] = result
                on_result()
                if result.failure and (result.timed_out or not keep_going):
                    break
    return Report(program, tuple(results.values()))

"""Every runner gives the same verdict on all that it can see."""

import pytest

from harness.core import scenario_files
from harness.core.judge import check
from harness.core.program import Program
from harness.core.runner import Ability, one_by_one
from harness.core.runners.in_process import InProcessRunner
from harness.core.runners.session import PipeRunner, TerminalRunner
from harness.core.scenario import stages_through
from harness.teaching.advice import with_advice
from harness.teaching.solutions import all_bugs, solved_before
from helpers import every_variant, failures_of
from seeded_bugs import CATCHES, depends_on_set_order

SCENARIOS = scenario_files.load()
BUGS = dict(enumerate(all_bugs(), 1))
QUICK = {12}


class BlindRunner(TerminalRunner):
    """As on macOS, where nothing shows that a program is blocked."""

    abilities = TerminalRunner.abilities - {Ability.SEES_WAITING}


@pytest.mark.thorough
def test_a_runner_that_cannot_see_waiting_passes_the_terminal_stage(workers):
    stage = [scenario for scenario in SCENARIOS if scenario.stage == "terminal"]
    report = check(Program.from_file("procedural"), stage, BlindRunner(), workers.map)
    assert report.stages == {"terminal": "passed"}


@every_variant
def test_a_variant_passes_in_process(variant):
    """`test_conformance.py` has the other runners pass them."""
    program, runner = Program.from_file(str(variant)), InProcessRunner(exact=True)
    small = [scenario for scenario in SCENARIOS if not scenario.size]
    report = check(program, small, runner, one_by_one)
    assert [result.scenario.name for result in report.failures] == []
    assert set(report.stages.values()) == {"passed"}


@pytest.mark.parametrize(
    "number",
    [pytest.param(n, marks=[] if n in QUICK else pytest.mark.thorough) for n in BUGS],
)
def test_a_seeded_bug_is_caught_where_it_should_be_by_every_runner(
    number, workers, write
):
    bug = BUGS[number]
    program = Program.from_file(write("bug.py", bug.program()))
    stage = [scenario for scenario in SCENARIOS if scenario.stage == bug.stage]

    def run(runner, mapper, keep_going=True):
        return with_advice(check(program, stage, runner, mapper, keep_going))

    in_process = run(InProcessRunner(), one_by_one)
    pipes = run(PipeRunner(), workers.map)
    terminal = run(TerminalRunner(), workers.map)
    blind = run(BlindRunner(), workers.map, keep_going=False)

    earlier = [s for s in SCENARIOS if s.stage in stages_through(bug.stage)[:-1]]
    assert list(failures_of("bug.py", earlier, workers)) == []
    for first in terminal.failures[0], blind.failures[0]:
        assert (first.scenario.name, first.failure.cause) == CATCHES[number]
    for ours, piped, typed in zip(
        in_process.results, pipes.results, terminal.results, strict=True
    ):
        if "not-run" in (ours.outcome, piped.outcome, typed.outcome) or piped.skipped:
            continue
        # A terminal shows stderr among the output, so pipes alone fail that.
        if "sys.stderr" not in bug.wrong:
            assert cause(typed)[:2] == cause(piped)[:2], typed.scenario.name
        if not ours.skipped and not depends_on_set_order(bug):
            assert cause(ours) == cause(typed), ours.scenario.name


@pytest.mark.parametrize(
    ("scenario", "code"),
    [
        ("win", "import sys; sys.exit('Goodbye')"),
        ("win", "import os; os.system('clear')"),
        ("win", "import os; os.system('cls')"),
        ("win", "x = len('a') is 0"),
        ("win", "print('Hello', end=''); 1 / 0"),
        ("input-ends", "EOFError = OSError"),
    ],
)
def test_what_a_terminal_mixes_gets_the_same_advice(scenario, code, workers, write):
    program = Program.from_file(write("game.py", f"{code}\n{solved_before(None)}"))
    game = [scenario_files.find(SCENARIOS, scenario)]
    [ours] = with_advice(check(program, game, InProcessRunner(), one_by_one)).failures
    [typed] = with_advice(check(program, game, TerminalRunner(), workers.map)).failures
    assert cause(ours) == cause(typed)


def cause(result):
    failure = result.failure
    if failure and result.scenario.repeat > 1:  # the word is left to chance
        return (failure.cause,)
    return (failure.cause, failure.turn, failure.advice) if failure else ()

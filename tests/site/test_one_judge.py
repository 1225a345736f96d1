"""The browser's verdict is that of `check`, on all that it can try."""

import re

import pytest

from harness.core import scenario_files
from harness.core.catalog import variants
from harness.core.judge import check
from harness.core.program import Program
from harness.core.runner import one_by_one
from harness.core.runners.in_process import InProcessRunner
from harness.core.runners.session import PipeRunner
from harness.core.scenario import USUAL_LAST_STAGE
from harness.teaching.advice import with_advice
from harness.teaching.solutions import all_bugs, numbered
from seeded_bugs import depends_on_set_order

pytestmark = pytest.mark.thorough

OPEN = """async () => {
  const { Python } = await import("hangman/python/python.js");
  const python = new Python(() => ({}));
  let ticket = 0;
  window.check = (argv, files) =>
    python.ask("check", { ticket: ++ticket, argv, stalled: [] }, { files });
}"""
BEYOND_A_BROWSER = {"ascii-locale"}


@pytest.fixture(scope="module")
def in_browser(profile, site):
    with profile() as context:
        page = context.new_page()
        page.goto(site)
        page.evaluate(OPEN)
        yield lambda *question: page.evaluate("asked => check(...asked)", question)


@pytest.mark.parametrize("number", range(1, len(all_bugs()) + 1))
def test_a_bug_has_the_same_first_failure_cause_and_advice(
    number, in_browser, workers, write
):
    """`test_agreement.py` shows that the in-process runner agrees with a terminal."""
    bug, scenarios = numbered(number), scenario_files.load(through=USUAL_LAST_STAGE)
    verdict = in_browser(["bug.py"], {"bug.py": bug.program()})
    program = Program.from_file(write("bug.py", bug.program()))
    if depends_on_set_order(bug):
        report = check(program, scenarios, PipeRunner(), workers.map)
    else:
        report = check(program, scenarios, InProcessRunner(), one_by_one)
    if not report.failures:  # only a terminal, or another locale, shows it
        assert verdict["failure"] is None
        assert set(verdict["skipped"]) == skipped_in(scenarios)
        return
    ours, [theirs] = verdict["failure"], with_advice(report).failures
    assert ours["scenario"] == theirs.scenario.name
    assert ours["cause"] == theirs.failure.cause
    if theirs.scenario.repeat == 1:  # otherwise the word is left to chance
        assert without_errno(ours["advice"]) == without_errno(theirs.failure.advice)


@pytest.mark.parametrize("name", variants())
def test_a_variant_passes_and_what_was_not_tried_is_listed(name, in_browser):
    """`test_conformance.py` has them pass on pipes."""
    verdict, scenarios = in_browser([name], {}), scenario_files.load()
    skipped = skipped_in(scenarios)
    assert (verdict["failure"], set(verdict["skipped"])) == (None, skipped)
    # A shipped variant also plays `no-options`.
    tally = f"{len(scenarios) + 1 - len(skipped)} passed, {len(skipped)} skipped."
    assert tally in "".join(text for text, _ in verdict["printed"])


def without_errno(advice):
    """Each system numbers its errors in its own way."""
    return re.sub(r"Errno \d+", "Errno", advice)


def skipped_in(scenarios):
    on_pipes = {s.name for s in scenarios if PipeRunner().reason_to_skip(s)}
    return on_pipes | BEYOND_A_BROWSER

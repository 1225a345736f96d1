"""The browser's verdict is that of `check --pipe`, on all that it can try."""

import re

import pytest

from harness.core import scenario_files
from harness.core.catalog import variants
from harness.core.runners.session import PipeRunner
from harness.core.scenario import USUAL_LAST_STAGE
from harness.teaching.solutions import all_bugs, numbered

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
    number, in_browser, first_failure, write
):
    source = numbered(number).program()
    verdict = in_browser(["bug.py"], {"bug.py": source})
    ours, theirs = verdict["failure"], first_failure(write("bug.py", source), "--pipe")
    if theirs is None:  # only a terminal shows it
        assert ours is None
        assert set(verdict["skipped"]) == skipped_in(
            scenario_files.load(through=USUAL_LAST_STAGE)
        )
    elif theirs["name"] in BEYOND_A_BROWSER:
        assert ours is None
        assert theirs["name"] in verdict["skipped"]
    else:
        assert (ours["scenario"], ours["cause"]) == (theirs["name"], theirs["cause"])
        is_left_to_chance = (
            scenario_files.find(scenario_files.load(), theirs["name"]).repeat > 1
        )
        assert is_left_to_chance or advice(ours) == advice(theirs)


@pytest.mark.parametrize("name", variants())
def test_a_variant_passes_and_what_was_not_tried_is_listed(name, in_browser):
    """`test_conformance.py` has them pass on pipes."""
    verdict, scenarios = in_browser([name], {}), scenario_files.load()
    skipped = skipped_in(scenarios)
    assert (verdict["failure"], set(verdict["skipped"])) == (None, skipped)
    tally = f"{len(scenarios) - len(skipped)} passed, {len(skipped)} skipped."
    assert tally in "".join(text for text, _ in verdict["printed"])


def advice(failure):
    """Each system numbers its errors in its own way."""
    return re.sub(r"Errno \d+", "Errno", failure["advice"])


def skipped_in(scenarios):
    on_pipes = {s.name for s in scenarios if PipeRunner().reason_to_skip(s)}
    return on_pipes | BEYOND_A_BROWSER

"""What people wrote or stored with the first release still works."""

import csv
import json
import shutil

import pytest

import support
from harness.cli import parse
from harness.cli.request import Request
from harness.core.catalog import VARIANTS
from helpers import BOUNDARY_CASES, DATA, failures_of

RELEASED = DATA / "released" / "05203a8"
COPIED = sorted(path.name for path in (RELEASED / "variants").glob("*.py"))
RUNNING = "--stage --exact --pipe --timeout --jobs"
FLAGS = {
    "check": f"{RUNNING} --command --all --only --scenarios --junit --json --watch",
    "fuzz": f"{RUNNING} --command --games --seed --save",
    "grade": f"{RUNNING} --csv --html --scenarios",
    "list": "--scenarios",
    "show": "--scenarios",
    "compare": "--concept --html",
    "style": "--as",
    "new": "--from --solved",
    "bug": "--reveal",
    "golf": "--help",
    "bench": "--words",
}


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_keeps_its_flags(command, hangman):
    assert set(FLAGS[command].split()) <= set(hangman(command, "--help").out.split())


@pytest.mark.thorough
@pytest.mark.parametrize("name", COPIED)
def test_a_copied_variant_passes_a_plain_check_with_todays_support(name, workers):
    shutil.copytree(VARIANTS / "support", "support")
    shutil.copy(RELEASED / "variants" / name, name)
    request = Request(parse(["check", name]))
    asked = request.playable_part(*request.programs())
    failures = failures_of(name, asked.scenarios, workers, exact=True)
    assert ([r.scenario.name for r in failures], len(asked.stages)) == ([], 8)


def test_a_word_list_gives_the_same_entries():
    then = (RELEASED / "entries.txt").read_text(encoding="utf-8").splitlines()
    assert support.read_entries(RELEASED / "words.txt") == then


def test_a_scenario_file_opens_whole(hangman):
    status, out, _ = hangman(
        "check", "procedural", "--scenarios", RELEASED / "saved.toml"
    )
    assert status == 0, out
    assert "Scenarios: 6 passed." in out


def assert_holds(now, then):
    """All that was there is there still, whatever has been added."""
    if isinstance(then, dict):
        for key in then:
            assert_holds(now[key], then[key])
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == then


def test_the_check_json_keeps_its_fields(hangman):
    shutil.copy(RELEASED / "class" / "bo.py", "bo.py")
    now = json.loads(hangman("check", "bo.py", "--stage", "hits", "--json").out)
    then = json.loads((RELEASED / "check.json").read_text(encoding="utf-8"))
    for scenario in then["programs"][0]["scenarios"]:
        del scenario["hint"]  # wording may improve
        (scenario["failure"] or {}).pop("explanation", None)
    scenarios = now["programs"][0]["scenarios"]
    scenarios[:] = [s for s in scenarios if s["name"] not in BOUNDARY_CASES]
    assert_holds(now, then)


@pytest.mark.thorough
def test_a_grade_csv_is_graded_again_with_its_columns_in_place(hangman):
    def rows(path):
        with open(path, encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))

    shutil.copy(RELEASED / "grades.csv", "grades.csv")
    shutil.copytree(RELEASED / "class", "class")
    assert (
        hangman("grade", "class", "--stage", "hits", "--csv", "grades.csv").status == 0
    )
    for now, then in zip(
        rows("grades.csv"), rows(RELEASED / "grades.csv"), strict=True
    ):
        assert now[: len(then)] == then

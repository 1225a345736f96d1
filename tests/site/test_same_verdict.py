"""The page gives the verdict of the Python that built it, or names the line that it doubts.

PYTHON_UNDER_TEST names the teacher's Python, as in `tests/test_platform.py`.
"""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from beginners import BEGINNERS
from learner import HUGE, command, rewrite, start, verdict
from playwright.sync_api import expect
from test_one_judge import OPEN

from harness.core.catalog import variants
from harness.core.scenario import STAGES
from harness.teaching.solutions import solved_before

pytestmark = pytest.mark.thorough

PYTHON = os.environ.get("PYTHON_UNDER_TEST", sys.executable)
ASSIGNMENT = "format = 1\n[stages]\nscreen = 4\nhits = 6\n"


def python(*arguments):
    run = subprocess.run([PYTHON, *arguments], capture_output=True, encoding="utf-8")
    assert run.stderr == ""
    return run.stdout


def hangman(*arguments):
    return python("-m", "harness", *arguments)


def differences(beginner, installed, page):
    """Yield what is wrong with the page's verdict, given the installed command's."""
    marked = {
        (str(number), file)
        for file, text in beginner.files.items()
        for number, line in enumerate(text.split("\n"), 1)
        if line.endswith("# ?")
    }
    doubted = set(re.findall(r"Line (\d+) of (\S+):", page["caveat"]))
    if wrong := doubted - marked:
        yield f"it doubts {wrong}"
    ours, theirs = (f and f["cause"] for f in (page["failure"], installed))
    if ours != theirs and not doubted:
        yield f"it is sure of {ours}, not {theirs}"


def test_the_teachers_python_and_the_page(host, profile, write):
    """One test, because building a site and loading Python take most of its time."""
    write("homework.toml", ASSIGNMENT)
    site = host("teacher", "--assignment", "homework.toml", hangman=hangman)
    with profile(viewport=HUGE) as context:
        page = context.new_page()
        page.goto(site + "#build")
        page.evaluate(OPEN)

        def in_page(name, files):
            asked = [name, "--only", "win"], files
            return page.evaluate("asked => check(...asked)", asked)

        beginners_get_the_same_verdict_or_a_doubt(in_page, write)
        shipped_programs_are_not_doubted(in_page)
        the_mark_is_the_graders_or_has_the_doubt_beside_it(start(page), write)


def beginners_get_the_same_verdict_or_a_doubt(in_page, write):
    for name, beginner in BEGINNERS.items():
        for file, text in beginner.files.items():
            write(f"{name}/{file}", text)
    games = [f"{name}/game.py" for name in BEGINNERS]
    reports = json.loads(hangman("check", *games, "--only", "win", "--json"))
    version = int(python("-c", "import sys; print(sys.version_info.minor)"))
    wrong = []
    for name, report in zip(BEGINNERS, reports["programs"], strict=True):
        beginner, failure = BEGINNERS[name], report["scenarios"][0]["failure"]
        found = [*differences(beginner, failure, in_page("game.py", beginner.files))]
        if report["passed"] != (version in beginner.passes_on):
            found.append(f"the installed command found {failure}")
        needed, advice = beginner.passes_on.start, failure["advice"] if failure else ""
        if needed > version and f"Python 3.{needed}" not in advice:
            found.append(f"the advice names no version: {advice}")
        wrong += [f"{name}: {fault}" for fault in found]
    assert wrong == []


def shipped_programs_are_not_doubted(in_page):
    for name in variants():
        verdict = in_page(name, {})
        assert (verdict["failure"], verdict["caveat"]) == (None, ""), name
    for stage in [*STAGES, None]:
        assert in_page("a.py", {"a.py": solved_before(stage)})["caveat"] == "", stage


def the_mark_is_the_graders_or_has_the_doubt_beside_it(page, write):
    names = "backslash", "nested-quotes", "clear"
    for name in names:
        write(f"class/{name}.py", BEGINNERS[name].files["game.py"])
    hangman("grade", "class", "--assignment", "homework.toml", "--csv", "marks.csv")
    rows = csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines())
    marks = {row["file"]: row["mark"] for row in rows}
    for name in names:
        rewrite(page, BEGINNERS[name].files["game.py"])
        verdict(page)
        expect(page.locator(".mark")).to_have_text(f"Mark: {marks[f'{name}.py']} of 10")
    doubt = "Line 9 of mine.py: A browser has no processes"
    expect(page.locator(".mark + .caveat")).to_contain_text(doubt)
    assert doubt in command(page, "hangman check mine.py")

    rewrite(page, BEGINNERS["right"].files["game.py"] + "import os\nos.system('date')")
    expect(verdict(page)).to_contain_text("In this browser:")
    expect(page.locator(".verdict.passed")).to_have_count(0)

"""A learner's tests earn the share of planted bugs that they catch."""

import ast
import json
import shutil
import sys
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest

import harness
from harness.core.interface import MARKING_TESTS
from harness.core.program import Program
from harness.core.runner import one_by_one
from harness.core.runners.in_process import InProcessRunner
from harness.teaching import own_tests
from harness.teaching.assignment import contract
from harness.teaching.marking import examine, zero_mark
from harness.teaching.own_tests import BUGS, find_tests
from harness.teaching.planting import Planter, part_around
from harness.teaching.pytest_runs import asserting_functions
from helpers import DATA, edited

SAMPLES = DATA / "own_tests"
UNITS, GAMES = ((SAMPLES / name).read_text() for name in ("units.py", "games.py"))
HOMEWORK = """\
format = 1
[stages]
screen = 10
hits = 10
misses = 10
lines = 10
[tests]
points = 24
"""
WEAK = """
import core
def test_board():
    assert core.board("CAT", {"A"}) == "_ A _"
"""
ASSERT_FREE = """
import harness, mine
def test_true():
    assert True
def test_plays(monkeypatch):
    lines = iter("cat")
    monkeypatch.setattr("builtins.input", lambda _: next(lines))
    mine.play_io("CAT", frozenset())
    assert 1 + 1 == 2
"""
ONLY_STARTS = """
import harness, mine
def test_imports():
    assert mine.main
def test_starts():
    assert "guesses left" in harness.play("mine.py", words=["cat"]).text
"""
READS_SOURCE = """
import ast, hashlib, inspect, pathlib, core
def test_hash():
    assert hashlib.sha256(pathlib.Path("core.py").read_bytes()).hexdigest() == "{hash}"
def test_tree():
    assert len(ast.dump(ast.parse(inspect.getsource(core)))) == {size}
def test_text():
    assert ">= LIVES" in inspect.getsource(core)
"""
EVERY_OTHER_RUN = """
import pathlib
def test_flips():
    log = pathlib.Path("runs")
    runs = log.read_text() if log.exists() else ""
    log.write_text(runs + "x")
    assert len(runs) % 2 == 0
"""
ASKS_THE_CHECKER = """
import subprocess, sys, harness
GAME = dict(words=["cat"], typed=["z", "cat"])
def test_expected():
    assert harness.play("mine.py", **GAME) == harness.expected(**GAME)
def test_variant():
    assert harness.play("mine.py", **GAME) == harness.play("monolith", **GAME)
def test_check():
    check = "-m harness check mine.py --only win".split()
    assert subprocess.run([sys.executable, *check]).returncode == 0
"""
THROUGH_SUBPROCESS = """
import pathlib, subprocess, sys, types
def play(_, words, seed, typed):
    pathlib.Path("w.txt").write_text(words[0])
    game = [sys.executable, "mine.py", "--words", "w.txt", "--seed", seed]
    bare = {"PYTHONHASHSEED": "0"}  # so Python writes .pyc files
    text = subprocess.run(
        game, input="\\n".join(typed), text=True, capture_output=True, env=bare
    ).stdout
    shown = text.replace(":", ":\\0").split("\\0")
    return types.SimpleNamespace(turns=[types.SimpleNamespace(shown=s) for s in shown])
harness = types.SimpleNamespace(play=play)
"""
WRONG = "\ndef test_wrong():\n    assert core.LIVES == 6\n"
ENDLESS = "def test_endless():\n    while True:\n        assert core.LIVES\n"


@pytest.fixture(autouse=True)
def learner(in_empty_folder, write, monkeypatch):
    # No stall of the machine may bring a test near a time limit.
    monkeypatch.setattr(own_tests, "PATIENCE", 20)
    for name in "mine.py", "core.py":
        shutil.copy(SAMPLES / name, name)
    write("homework.toml", HOMEWORK)


@pytest.fixture
def checked(hangman, write):
    """The JSON report of the homework, with this text in test_mine.py."""

    def check(tests, name="test_mine.py"):
        write(name, tests)
        run = hangman("check", "mine.py", "--assignment", "homework.toml", "--json")
        [report] = json.loads(run.out)["programs"]
        assert run.status == (not report["passed"])
        return report

    return check


def points(report):
    return next(p["earned"] for p in report["mark"]["parts"] if p["name"] == "tests")


def notes(report):
    return "\n".join(report["tests"]["notes"])


@pytest.mark.thorough
def test_better_tests_earn_more(checked):
    weak, units, games = (checked(tests) for tests in (WEAK, UNITS, GAMES))
    assert 0 < points(weak) < points(units) <= points(games) == 24
    assert games["passed"]
    assert not weak["passed"]
    assert checked(WEAK)["tests"] == weak["tests"]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("tests", "note", "times"),
    [
        (ASSERT_FREE, "It asserts nothing.", 2),
        (ONLY_STARTS, "let this bug through", 1),
        (READS_SOURCE, "It reads the source", 3),
        (EVERY_OTHER_RUN, "does not pass every time", 1),
        (ASKS_THE_CHECKER, "does not count", 3),
        ("import nothing", "No module named 'nothing'", 1),
        ("", "No test ran", 1),
    ],
    ids=["assert-free", "starts", "source", "flips", "checker", "broken", "empty"],
)
def test_empty_tests_earn_nothing(checked, tests, note, times):
    source = Path("core.py").read_bytes()
    tests = tests.replace("{hash}", sha256(source).hexdigest())
    report = checked(tests.replace("{size}", str(len(ast.dump(ast.parse(source))))))
    assert points(report) == 0
    assert notes(report).count(note) == times


@pytest.mark.thorough
def test_a_bad_test_or_file_costs_only_itself(checked, write, monkeypatch):
    monkeypatch.setattr(own_tests, "PATIENCE", 4)  # the endless test uses all its time
    write("test_exits.py", "raise SystemExit")
    report = checked(f"import core\n{ENDLESS}{WRONG}{GAMES}")
    assert points(report) == 24
    for name in "test_exits.py", "test_endless", "test_wrong":
        assert f"{name} does not count" in notes(report)
    assert not report["passed"]


@pytest.mark.thorough
def test_a_test_that_never_finishes_on_a_bug_has_caught_it(checked):
    leaves = edited(WEAK, '"_ A _"', '"_ A _" or __import__("os")._exit(0)')
    assert points(checked(leaves)) == points(checked(WEAK)) > 0


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the game is timed too")
def test_a_marked_game_is_timed_only_by_the_marker(write, monkeypatch):
    slow = write("slow.py", "import time; time.sleep(4)")
    monkeypatch.setenv(MARKING_TESTS, "1")
    assert harness.play(slow, words=["cat"], timeout=0.01).status == 0


def test_the_mark_says_that_there_is_no_test_file(hangman, write):
    write("homework.toml", "format = 1\n[stages]\nscreen = 1\n[tests]\npoints = 1")
    run = hangman("check", "mine.py", "--assignment", "homework.toml", "--json")
    mark = json.loads(run.out)["programs"][0]["mark"]
    assert mark["total"] == 1
    assert mark["parts"][-1]["working"].startswith("There is no test file")


@pytest.mark.thorough
def test_a_subprocess_sees_each_bug(checked):
    assert points(checked(edited(GAMES, "import harness", THROUGH_SUBPROCESS))) == 24


@pytest.mark.thorough
def test_the_surroundings_change_nothing_and_are_not_changed(
    checked, write, monkeypatch
):
    write("pytest.ini", "[pytest]\naddopts = -k nothing")
    write(
        "tests/conftest.py", "import pytest\n@pytest.fixture\ndef word(): return 'noon'"
    )
    monkeypatch.setenv("PYTEST_ADDOPTS", "--collect-only")
    tests = edited(
        GAMES, "def test_a_win():", "def test_a_win(word):\n    open('x', 'w')"
    )
    write("tests/test_games.py", tests)
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    assert points(checked(tests, "tests/test_games.py")) == 24
    assert before == {p: p.read_bytes() for p in Path().rglob("*") if p.is_file()}


@pytest.mark.thorough
def test_grade_agrees_with_check_and_scales_by_the_stages(checked, hangman, write):
    write("core.py", edited(Path("core.py").read_text(), " if letter.isalpha()", ""))
    report = checked(UNITS)
    share = report["tests"]["caught"] / report["tests"]["planted"]
    assert 0 < points(report) < 24 * share
    for name in "mine.py", "core.py", "test_mine.py":
        write(f"class/ada/{name}", Path(name).read_text())
    run = hangman(
        "grade", "class", "--assignment", "homework.toml", "--feedback", "pages"
    )
    assert f"{report['mark']['total']:g}" in run.out
    [page] = Path("pages").rglob("*.html")
    assert "let this bug through" in page.read_text(encoding="utf-8")


@pytest.mark.thorough
def test_without_an_assignment_the_status_tells(hangman, write):
    check = "check", "mine.py", "--stage", "lines", "--tests"
    good = hangman(*check, write("test_good.py", GAMES))
    assert good.status == 0
    assert f"Tests of mine.py: {BUGS} of {BUGS} planted bugs caught." in good.out
    weak = write("test_weak.py", WEAK)
    assert (
        hangman(*check, weak, "--style", "functional", "--junit", "r.xml").status == 1
    )
    assert '<failure type="tests">The tests let' in Path("r.xml").read_text()


@pytest.mark.thorough
def test_the_bugs_are_spread_and_ignore_comments(write):
    def bugs():
        planter = Planter(Path("mine.py").absolute(), False, own_tests.PATIENCE)
        return planter, planter.bugs(contract().through("misses").scenarios)

    planter, first = bugs()
    assert {bug.file.name for bug in first} == {"core.py", "mine.py"}
    assert len({(bug.file, bug.mutant.line) for bug in first}) > BUGS / 2
    assert len({bug.mutant.source for bug in first}) == len(first) > BUGS / 2
    for bug in first:
        assert f"line {bug.mutant.line} of {bug.file.name}" in planter.describe(bug)
    write("core.py", "# A comment\n" + Path("core.py").read_text())
    assert [b.mutant.source for b in bugs()[1]] == [b.mutant.source for b in first]


def test_the_modules_of_an_inner_package_are_the_programs_own(write):
    inner = Path(write("game/ui/text.py", "LIVES = 10")).absolute()
    script = Path(write("main.py", "import game.ui.text")).absolute()
    assert list(Planter(script, False, 1).sources) == [script, inner]


def test_only_the_part_of_a_line_around_the_edit_is_shown():
    assert part_around(40, " " * 36 + "a = 1") == "a = 1"
    assert part_around(50, "a" * 50 + "b" * 50) == f"...{'a' * 30}{'b' * 30}..."


def test_assertions_are_seen_in_helpers_and_in_unittest(write):
    source = (
        "def same(a, b): assert a == b\n"
        "def test_helper(): same(1, 2)\n"
        "def test_method(self): self.assertEqual(1, 2)\n"
        "def test_raises():\n with pytest.raises(ValueError): f()\n"
        "def test_true(): f(); assert True\n"
    )
    found = asserting_functions([Path(write("test_x.py", source))])
    assert found == {"same", "test_helper", "test_method", "test_raises"}


def test_only_the_programs_own_tests_are_found(write):
    own = ["a_test.py", "test_a.py", "tests/unit/test_b.py"]
    for name in [*own, "other_project/test_c.py", ".venv/test_d.py", "tests/e.py"]:
        write(name, "")
    script = Path("mine.py").absolute()
    assert find_tests(script) == [Path(name).absolute() for name in own]
    assert find_tests(script, [Path("tests")]) == [Path(own[2]).absolute()]


@pytest.mark.parametrize(
    ("name", "error"), [("test_no.py", "there is no file"), ("core.py", "test_*.py")]
)
def test_a_wrong_name_is_refused(hangman, name, error):
    run = hangman("check", "mine.py", "--tests", name)
    assert run.status == 2
    assert error in run.err


def test_without_processes_the_points_are_not_tried(write):
    write("test_mine.py", GAMES)
    homework = replace(contract().through("screen"), tests=5)
    program = Program.from_file("mine.py")
    report = examine(homework, program, InProcessRunner(), one_by_one)
    assert report.stated_mark == "10 of 15 (5 points were not tried)"
    assert str(zero_mark(homework)) == "0 of 15"

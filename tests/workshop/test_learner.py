"""Starters, solutions and --watch."""

import os
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

from harness.core.scenario import STAGES
from harness.teaching.solutions import solved_before, solved_through
from helpers import HANGMAN, ROOT, play


def hinted_check(run):
    return run.out.split("hangman check")[1].removesuffix("--watch\n").split()


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.thorough
def test_a_starter_passes_the_stages_before_its_own_and_fails_that(
    stage, hangman, first_failure
):
    hint = hinted_check(hangman("new", "mine.py", "--from", stage))
    assert first_failure(*hint, "--exact", "--jobs", 1)["stage"] == stage


@pytest.mark.thorough
def test_the_last_solution_passes_with_plain_input_and_print(hangman, first_failure):
    hint = hinted_check(hangman("new", "mine.py", "--solved"))
    assert hint == ["mine.py", "--stage", "lists"]
    assert "input(" in Path("mine.py").read_text()
    assert first_failure(*hint, "--exact", "--jobs", 1) is None


@pytest.mark.parametrize(("number", "is_quiet"), [("EINVAL", True), ("ENOSPC", False)])
def test_the_solution_knows_a_closed_pipe_as_windows_reports_it(
    number, is_quiet, write
):
    failing = f"def print(*_, **__): raise OSError(errno.{number}, 'x')\n"
    write("words.txt", "lantern")
    run = play(write("mine.py", failing + solved_before(None)))
    assert (run.stderr == b"") == is_quiet


def test_a_hunt_leaves_out_the_extra_stage(hangman):
    assert hangman("bug").out.splitlines()[-1].split()[0] == "files"
    hangman("bug", 1, "hunt.py")
    source = Path("hunt.py").read_text()
    assert "stage" not in source
    assert "letters:" not in source


def test_the_first_starter_says_what_to_do(hangman, first_failure):
    hangman("new", "mine.py")
    assert "TODO" in first_failure("mine.py")["actual"]


@pytest.mark.thorough
@pytest.mark.parametrize("tool", ["ruff check", "ruff format --diff", "mypy --strict"])
def test_the_solutions_meet_the_projects_own_standard(tool, write):
    write("pyproject.toml", (ROOT / "pyproject.toml").read_bytes())
    files = [write(f"before_{stage}.py", solved_before(stage)) for stage in STAGES]
    files.append(write("solved.py", solved_through("lists")))
    run = subprocess.run(
        [sys.executable, "-m", *tool.split(), *files], capture_output=True
    )
    assert run.returncode == 0, run.stdout.decode()


@pytest.mark.parametrize("command", [["new"], ["bug", 1]])
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("mine.py", "already exists"),
        ("link.py", "already exists"),
        ("no/mine.py", "no folder"),
        ("mine.txt", "must end in .py"),
        ("random.py", "hide Python's own"),
    ],
)
def test_nothing_is_overwritten(command, name, cause, hangman, write):
    write("mine.py", "precious")
    os.symlink("nowhere", "link.py")
    status, _, err = hangman(*command, name)
    assert status == 2
    assert cause in err
    assert sorted(os.listdir()) == ["link.py", "mine.py"]
    assert Path("mine.py").read_text() == "precious"


@pytest.mark.thorough
def test_watch_checks_each_save_also_through_a_rename(write):
    write("mine.py", solved_before("screen"))
    arguments = [*HANGMAN[1:], "check", "mine.py", "--watch", "--stage", "misses"]
    with pexpect.spawn(HANGMAN[0], arguments, dimensions=(24, 80)) as watcher:
        watcher.expect(r"(?s)first-screen.*Ctrl-C stops")
        write("mine.py", solved_before("hits"))
        watcher.expect(r"(?s)one-hit.*screen ✓.*hits ✗.*Ctrl-C stops".encode())
        for stage, sign in ("misses", "first-miss"), ("lines", "20 passed"):
            os.replace(write(".mine.py.swap", solved_before(stage)), "mine.py")
            watcher.expect(rf"(?s){sign}.*Ctrl-C stops")
        watcher.sendintr()
        watcher.expect(pexpect.EOF)
        assert b"Traceback" not in watcher.before
        assert watcher.wait() == 130

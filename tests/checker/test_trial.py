"""The faulty line is found by trial, after the verdict and within the program's limits."""

import ast
import os
import re
from pathlib import Path

import pexpect
import pytest

from harness.teaching import trial
from harness.teaching.mutants import SLIPS, mutants
from helpers import DATA, HANGMAN

SCRIPT = (DATA / "mistakes/script.txt").read_text(encoding="utf-8")
ENDLESS = (
    "    while wrong < 1:\n        for c in word:\n            pass\n    board = []"
)


@pytest.fixture(autouse=True)
def no_trial(monkeypatch):
    """Here trials run, and a slow machine must not cut them short."""
    monkeypatch.setattr(trial, "SECONDS", 120)


def spoiled(old, new):
    assert SCRIPT.count(old) == 1
    return SCRIPT.replace(old, new)


def line_of(text):
    return SCRIPT[: SCRIPT.index(text)].count("\n") + 1


def thorough(*values):
    return pytest.param(*values, marks=pytest.mark.thorough)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("lives <= 0", "lives < 0"),
        ("lives -= 1", "lives - 1"),
        thorough("lives = 10\n", "lives = 9\n"),
        thorough("for letter in word", "for letter in word[:-1]"),
        thorough("c.isalpha() and", "c.isalpha() or"),
        thorough("all(c in", "any(c in"),
        thorough("sorted(guessed)", "guessed"),
        thorough('"You win!"', '"You Win!"'),
        thorough("if c not in word", "if c not in board"),
        thorough("            if c not in word", "        if c not in word"),
    ],
)
def test_a_slip_gets_its_line_and_not_its_edit(old, new, first_failure, write):
    program = write("game.py", spoiled(old, new))
    advice = first_failure(program, "--stage", "lines")["advice"]
    assert f"Look at line {line_of(old)}:" in advice
    assert old.strip() not in advice
    assert (os.listdir(), Path(program).read_text()) == ([program], spoiled(old, new))


def test_a_busy_loop_gets_its_line(first_failure, write):
    program = write("game.py", spoiled("    board = []", ENDLESS))
    failure = first_failure(program, "--only", "win", "--timeout", 0.3)
    assert (
        f"The loop in line {line_of('board = []')} does not end." in failure["advice"]
    )


@pytest.mark.parametrize(
    "source",
    [
        "for _ in range(10**6): pass\nprint('Hello')",
        "open('art.txt').close()\n"
        + spoiled("guesses left", "tries are still to be had"),
    ],
    ids=["slow but finite", "needs its folder"],
)
def test_no_line_is_named_if_the_copy_fails_otherwise(source, first_failure, write):
    write("art.txt", "")
    advice = first_failure(write("game.py", source), "--only", "first-screen")["advice"]
    assert not re.search(r"(Look at|loop in) line", advice)


def test_an_edit_that_hangs_is_stopped_like_any_program(
    first_failure, write, monkeypatch
):
    monkeypatch.setattr(trial, "SECONDS", 0)  # the default --timeout still applies
    program = write("game.py", "import itertools\nif False: sum(itertools.count())")
    assert first_failure(program)["cause"] == "early-exit"


def test_a_longer_timeout_gives_the_trial_more_time(first_failure, write, monkeypatch):
    monkeypatch.setattr(trial, "SECONDS", 0)
    program = write("game.py", spoiled("<= 0", "< 0"))
    advice = first_failure(program, "--only", "loss", "--timeout", 120)["advice"]
    assert f"Look at line {line_of('<= 0')}:" in advice


def test_an_edited_copy_writes_nothing_in_the_learners_folder(first_failure, write):
    first_failure(write("game.py", "if False: open('notes.txt', 'w')"))
    assert os.listdir() == ["game.py"]


def test_the_verdict_comes_before_the_trial(write):
    """The program waits for a file, but only in the trial, where it runs as a copy."""
    go = os.path.abspath("go")
    is_held = f"{os.getcwd()!r} not in __file__ and not os.path.exists({go!r})"
    wait = f"import os, select\nwhile {is_held}:\n"
    source = f"{wait}    select.select([], [], [], 0.05)\n{spoiled('<= 0', '< 0')}"
    arguments = [*HANGMAN[1:], "check", write("game.py", source), "--only", "loss"]
    with pexpect.spawn(HANGMAN[0], [*arguments, "--timeout=120"], timeout=120) as check:
        check.expect("1 failed")
        write("go", "")
        check.expect(f"game.py: Look at line {line_of('<= 0') + 3}")


def test_no_advice_means_no_trial(hangman, write):
    program = write("game.py", spoiled("<= 0", "< 0"))
    out = hangman("check", program, "--only", "loss", "--no-advice").out
    assert not re.search("Advice|Look at", out)


@pytest.mark.thorough
def test_fuzz_and_grade_name_the_line_too(hangman, write):
    program = write("class/amy.py", spoiled("<= 0", "< 0"))
    found = f"Look at line {line_of('<= 0')}"
    assert found in hangman("fuzz", program, "--stage", "misses", "--seed", 1).out
    hangman("grade", "class", "--stage", "misses", "--csv", "class.csv")
    assert found in Path("class.csv").read_text(encoding="utf-8-sig")


def test_mutants_differ_from_the_program_and_leave_its_tree_alone():
    tree = ast.parse(SCRIPT)
    right = ast.unparse(tree)
    for edit in SLIPS:
        made = list(mutants(tree, edit, range(100)))
        assert made
        assert right not in {mutant.source for mutant in made}
    assert ast.unparse(tree) == right

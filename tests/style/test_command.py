"""`hangman style`: its reports, and what it says of files that are no program."""

import json
import subprocess
import sys

import pytest

from helpers import ROOT

NOTEBOOK = json.dumps({"cells": [{"source": ["print(1)"]}], "nbformat": 4}, indent=1)


def test_a_complaint_gives_line_rule_code_sight_and_mend(hangman, write):
    file = write("mine.py", b"\xef\xbb\xbfa = []\r\na.append('\x1b')\r\n")
    assert hangman("style", file, "--as", "functional")[:2] == (
        1,
        "mine.py:2: breaks the rule: Nothing is changed in place.\n"
        "    a.append('<Esc>')\n"
        "    This changes `a`.\n"
        "    Fix: Build a new value, as `guesses | {letter}` does, and pass that on.\n"
        "mine.py departs from functional in 1 place; 1 of 5 rules not checked.\n"
        "- not checked: The game's rules are pure functions, outside the shell. "
        "(pure-core, defining)\n"
        "    No function in use lies outside the shell.\n",
    )


def test_what_is_absent_has_no_line(hangman, write):
    out = hangman("style", write("mine.py", "print()"), "--as", "procedural").out
    assert out.startswith("mine.py: breaks the defining rule: The program is plain")
    assert "With a defining rule broken, it earns no points for style." in out
    assert (
        "\n    The file defines no function.\n    Fix: Give each step a function" in out
    )


def test_each_file_is_judged_by_its_own_name_and_the_worst_status_wins(hangman, write):
    write("objects.py.txt", "def play(): print()")
    assert hangman("style", "functional", "logic").status == 0
    assert hangman("style", "objects.py.txt", "logic").status == 1
    status, out, err = hangman("style", "absent.py", "objects.py.txt", "logic")
    assert status == 2
    assert "absent.py" in err
    assert "objects.py.txt departs from objects" in out
    assert "logic shows no breach of logic; 1 of 3 rules not checked." in out


def test_a_rule_that_is_not_checked_is_neither_kept_nor_broken(hangman):
    assert hangman("style", "logic")[:2] == (
        0,
        "logic shows no breach of logic; 1 of 3 rules not checked:\n"
        "- not checked: Unknowns are logic variables, and get their values only by "
        "unification. (unification, defining)\n"
        "    A unifier is in use, but some values may be found without it.\n"
        "- kept: Relations only combine goals: they neither compare values in Python "
        "nor print. (relations)\n"
        "- kept: Search changes nothing in place: each branch has bindings of its own. "
        "(own-bindings)\n",
    )
    [file] = json.loads(hangman("style", "logic", "--json").out)["files"]
    assert (file["passed"], file["breaches"]) == (True, [])
    assert file["not_checked"] == {
        "unification": "A unifier is in use, but some values may be found without it."
    }


def test_keeps_is_said_only_when_every_rule_was_checked(hangman):
    assert hangman("style", "functional", "pipeline").out == (
        "functional keeps the rules of functional.\n"
        "pipeline keeps the rules of pipeline.\n"
    )


def test_json(hangman, write):
    files = write("a.py", "while 1: pass"), write("b.py", "def"), "functional"
    status, out, _ = hangman("style", *files, "--as", "functional", "--json")
    report = json.loads(out)
    departs, broken, keeps = report.pop("files")
    assert (status, report) == (2, {"format": 1, "passed": False})
    assert departs["breaches"] == [
        {
            "rule": "no-loops",
            "sentence": "There are no loop statements.",
            "line": 1,
            "code": "while 1: pass",
            "seen": "This is a loop.",
            "mend": "Use a comprehension, `reduce`, `accumulate` or recursion.",
        }
    ]
    assert (broken["passed"], broken["error"]) == (
        False,
        "b.py: line 1: invalid syntax",
    )
    assert keeps == {
        "name": "functional",
        "style": "functional",
        "passed": True,
        "error": None,
        "breaches": [],
    }


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.py", b"a = 1\ndef", "a.py: line 2"),
        ("a.py", b"# nothing", "holds no code"),
        ("a.py", b"apple\nbanana\n", "holds no program"),
        ("a.py", b'{"words": ["apple"]}', "holds no program"),
        ("a.py", NOTEBOOK, "is a notebook; export its code"),
        ("a.ipynb", "{}", "is a notebook; export its code"),
        (
            "a.py",
            b"f()\na = 'caf\xe9'",
            "line 2 has a character in another encoding; save it",
        ),
        (
            "a.py",
            "print(1)".encode("utf-16"),
            "is UTF-16, save it as UTF-8",
        ),
        (
            "a.py",
            "print(1)".encode("utf-16-be"),
            "is UTF-16, save it as UTF-8",
        ),
        ("a.py", b"PK\3\4\0\0", "name the .py file"),
        ("a.py", b"# coding: klingon\nf()", "`coding:` comment"),
        ("a.py", b"f()\n" * 2**18 + b"\n", "over 1 MiB"),
        ("a.py", b"f()\n" * 5001, "over 5,000 statements"),
        ("a.py", b"f(a" + b".b" * 5000 + b")", "nested too deeply"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_program_gets_no_verdict(name, content, cause, hangman, write):
    status, out, err = hangman("style", write(name, content), "--as", "functional")
    assert (status, out) == (2, "")
    assert cause in err


def test_a_name_with_a_hidden_txt(hangman, write):
    write("mine.py.txt", "print()")
    status, _, err = hangman("style", "mine.py", "--as", "functional")
    assert status == 2
    assert "mine.py.txt is. Rename that to mine.py" in err


def test_an_unknown_style(hangman, write):
    status, _, err = hangman("style", "functional", "--as", "baroque")
    assert status == 2
    assert "baroque is not a style" in err
    assert "mine is not a style" in hangman("style", write("mine.py", "f()")).err


def test_a_verdict_needs_only_the_standard_library():
    code = "import harness.analysis.styles"
    subprocess.run([sys.executable, "-S", "-c", code], cwd=ROOT, check=True)

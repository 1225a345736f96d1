"""The autograder, run by its own scripts in Gradescope's layout."""

import json
import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from hand_ins import ASSIGNMENT, HALF, IN_C, rows

from harness.teaching.solutions import solved_through
from helpers import DATA


def unpack(hangman, *options):
    assert hangman("autograder", "upload.zip", *options).status == 0
    with ZipFile("upload.zip") as archive:
        for member in archive.infolist():
            os.chmod(archive.extract(member, "ag/source"), member.external_attr >> 16)
    os.rename("ag/source/run_autograder", "ag/run_autograder")


def call(script):
    environment = {"PATH": os.environ["PATH"], "AUTOGRADER": os.path.abspath("ag")}
    environment |= {n: v for n, v in os.environ.items() if n.startswith("PIP_")}
    subprocess.run([script], env=environment, check=True)


def results():
    call("ag/run_autograder")
    return json.loads(Path("ag/results/results.json").read_text(encoding="utf-8"))


@pytest.mark.thorough
def test_it_grades_as_the_teachers_command_does(hangman, write):
    write("week 1/a.toml", ASSIGNMENT.replace("animals", "lists/animals"))
    write("week 1/lists/animals.txt", "otter".encode("utf-16"))
    assignment = "--assignment=week 1/a.toml"
    unpack(hangman, assignment)
    os.symlink(sys.prefix, "ag/source/venv")  # in place of the slow set-up
    write("ag/submission/amy/a.py", HALF.replace("10 guesses", "6 guesses"))
    graded = results()
    hangman("grade", "ag/submission", assignment, "--csv=class.csv")
    assert "new --from hits" in graded["tests"].pop()["output"]
    parts = [
        "{name} {score:g} of {max_score:g} ({0})".format(
            t["output"].split("\n")[0], **t
        )
        for t in graded["tests"]
    ]
    assert "; ".join(parts) == rows()["amy"]["working"]
    assert 0 < graded["score"] == float(rows()["amy"]["mark"])
    assert [test["status"] for test in graded["tests"][:2]] == ["passed", "failed"]
    assert "Expected after" in graded["output"]


def test_its_set_up_installs_the_languages_packages(hangman, write):
    unpack(hangman, "--assignment", write("a.toml", IN_C))
    assert Path("ag/source/setup.sh").read_text().endswith("-y gcc libc6-dev\n")
    assert "already exists" in hangman("autograder", "upload.zip").err
    write("a.toml", IN_C.replace("packages", "# packages"))
    assert "no `packages`" in hangman("autograder", "b.zip", "--assignment=a.toml").out


@pytest.mark.thorough
def test_it_sets_itself_up_and_carries_the_teachers_scenarios(hangman, write):
    unpack(hangman, "--scenarios", DATA / "released/05203a8/saved.toml")
    call("ag/source/setup.sh")
    os.mkdir("ag/submission")
    assert results()["score"] == 0
    write("ag/submission/a.py", solved_through("lists"))
    graded = results()
    assert graded["score"] == sum(t.get("max_score", 0) for t in graded["tests"]) > 0
    assert graded["tests"][-1]["visibility"] == "hidden"

"""The autograder, run by its own scripts in Gradescope's layout."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import pytest
from hand_ins import ASSIGNMENT, HALF, IN_C, rows

from harness.teaching.assignment import contract
from harness.teaching.course.container import TOO_LARGE
from harness.teaching.course.grades import Grade
from harness.teaching.course.gradescope import results_json
from harness.teaching.course.grading import head_start_note
from harness.teaching.marking import Mark, Part
from harness.teaching.solutions import solved_through
from helpers import DATA, HANGMAN

SCREEN = "format = 1\nstages = { screen = 4 }\n"
REACH = """\
import os

def opens(path, flags):
    try:
        return bool(os.open(path, flags))
    except OSError:
        return False

grader, root = f"/proc/{os.getppid()}", %r
writes = [
    *(f"{root}/{name}" for name in ["run_autograder", "source/harness/__init__.py"]),
    *(f"{root}/{name}/new" for name in [".", "results", "source", "source/venv"]),
    *(f"{grader}/{name}" for name in ["mem", "fd/1"]),
]
reads = [f"{root}/{name}" for name in ["results", "submission_metadata.json"]]
reached = [path for path in writes if opens(path, os.O_WRONLY | os.O_CREAT)]
reached += [path for path in reads if opens(path, os.O_RDONLY)]
print("user", os.getuid(), os.getgid(), os.getgroups(), "reached", reached)
"""


@pytest.fixture
def root():
    """The folder /autograder. Other users cannot enter pytest's own folders."""
    with TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        os.symlink(folder, "ag")
        os.mkdir("ag/submission")
        yield folder


@pytest.fixture
def set_up(hangman, root):
    def upload(*options):
        assert hangman("autograder", "upload.zip", *options).status == 0
        with ZipFile("upload.zip") as archive:
            for member in archive.infolist():
                file = archive.extract(member, "ag/source")
                os.chmod(file, member.external_attr >> 16)
        os.rename("ag/source/run_autograder", "ag/run_autograder")
        call("ag/source/setup.sh")

    return upload


def call(script):
    environment = {"PATH": os.environ["PATH"], "AUTOGRADER": os.path.realpath("ag")}
    environment |= {n: v for n, v in os.environ.items() if n.startswith("PIP_")}
    return subprocess.check_output([script], env=environment, text=True)


def results():
    stdout = call("ag/run_autograder")
    return json.loads(Path("ag/results/results.json").read_bytes()), stdout


@pytest.mark.thorough
def test_it_grades_as_the_teachers_command_does(hangman, write, set_up):
    write("week 1/a.toml", ASSIGNMENT.replace("animals", "lists/animals"))
    write("week 1/lists/animals.txt", "otter".encode("utf-16"))
    assignment = "--assignment=week 1/a.toml"
    set_up(assignment)
    write("ag/submission/amy/a.py", HALF.replace("10 guesses", "6 guesses"))
    graded, stdout = results()
    hangman("grade", "ag/submission", assignment, "--csv=class.csv")
    assert "new --from hits" in stdout
    assert "new --from" not in str(graded)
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


@pytest.mark.thorough
def test_it_carries_the_teachers_scenarios(write, set_up, failing_bubblewrap):
    set_up("--scenarios", DATA / "released/05203a8/saved.toml")
    assert results()[0]["score"] == 0
    write("ag/submission/a.py", solved_through("lists"))
    graded, stdout = results()
    assert graded["score"] == sum(test["max_score"] for test in graded["tests"]) > 0
    assert stdout.startswith("Flagged")


@pytest.mark.thorough
def test_it_marks_undo_a_style_and_the_learners_tests(hangman, write, set_up):
    points = 'style = { name = "functional", points = 5 }\ntests = { points = 6 }'
    write("a.toml", "format = 1\nstages = { undo = 3 }\n" + points)
    set_up("--assignment=a.toml")
    hangman("new", "ag/submission/mine.py", "--solved", "--assignment=a.toml")
    write(
        "ag/submission/test_mine.py",
        "import harness\ndef test_a_win():\n"
        "    game = harness.play('mine.py', words=['ox'], typed=['o', 'x'])\n"
        "    assert game.status == 0\n",
    )
    scores = {test["name"]: test["score"] for test in results()[0]["tests"]}
    assert 0 < scores.pop("tests") < 6
    assert scores == {"undo": 3, "style": 5}


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform != "linux" or os.geteuid(), reason="it needs root")
def test_a_program_can_reach_neither_the_results_nor_its_grader(write, root, set_up):
    set_up("--stage=screen")
    write("ag/submission_metadata.json", "{}")
    write("ag/submission/main.py", REACH % root)
    assert "user 65534 65534 [] reached []" in results()[0]["output"]


@pytest.mark.thorough
def test_memory_is_limited_for_all_processes_together(write, set_up):
    set_up("--assignment", write("a.toml", SCREEN), "--timeout=60")
    write(
        "ag/submission/main.py",
        "import os, time\nchild = os.fork()\nmemory = b'x' * (120 if child else 420) * 2**20\n"
        "print('status', os.wait()[1]) if child else time.sleep(99)",
    )
    output = results()[0]["output"]
    assert "status 9" in output
    assert TOO_LARGE in output


def test_nothing_in_the_results_shows_a_flag():
    clean = Grade("passed", mark=Mark((Part("screen", 1, 1, ""),)))
    flagged = replace(clean, flags=("Holds a copy.",))
    started = replace(clean, head_start="hits", notes=(head_start_note("hits"),))
    texts = {results_json(grade, contract()) for grade in (clean, flagged, started)}
    assert len(texts) == 1


def test_the_scores_are_those_that_check_shows():
    thirds = [Part(name, 10 / 3, 10, "") for name in ["screen", "hits", "style"]]
    parts = *thirds, Part("undo", 0, 5, ""), Part("tests", 5, 5, "")
    grade = Grade("passed", mark=Mark(parts, ("A bug got through.",)))
    shown = json.loads(results_json(grade, contract()))
    assert [test["score"] for test in shown["tests"]] == [3.33, 3.33, 3.33, 0, 5]
    assert shown["score"] == 15
    assert "A bug got through." in shown["output"]


def test_its_set_up_installs_pytest_and_the_languages_packages(hangman, write):
    hangman("autograder", "upload.zip", "--assignment", write("a.toml", IN_C))
    with ZipFile("upload.zip") as archive:
        assert archive.read("setup.sh").endswith(b"-y gcc libc6-dev\n")
        assert b"\npytest" in archive.read("requirements.txt")
    assert "already exists" in hangman("autograder", "upload.zip").err
    write("a.toml", IN_C.replace("packages", "# packages"))
    assert "no `packages`" in hangman("autograder", "b.zip", "--assignment=a.toml").out


def test_a_zip_that_does_not_fit_leaves_no_file():
    command = ["sh", "-c", 'ulimit -f 200; exec "$@"', "sh", *HANGMAN]
    run = subprocess.run([*command, "autograder", "a.zip"], capture_output=True)
    assert (run.returncode, os.listdir()) == (2, [])
    assert b"cannot write a.zip" in run.stderr

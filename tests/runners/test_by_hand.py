"""A program that works by hand passes, and one that cannot start gets the next step."""

import json
import os
import shlex
import shutil
import sys
import venv
from pathlib import Path

import pytest

from harness.teaching.solutions import solved_before

SOLVED = solved_before(None)
PYTHON = shlex.quote(sys.executable)
WRAPPER = f'#!/bin/sh\n{PYTHON} game.py "$@"\n'
HASTY_LAUNCHER = """
import signal, subprocess, sys
signal.signal(signal.SIGINT, signal.SIG_DFL)
subprocess.run([sys.executable, "game.py", *sys.argv[1:]])
"""


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"{tool} is not installed")


@pytest.fixture
def passes(hangman):
    def check(*arguments, only="win"):
        status, out, err = hangman("check", *arguments, "--only", only)
        assert status == 0, out + err

    return check


@pytest.fixture
def script(write):
    def write_script(text, name="./run.sh"):
        os.chmod(write(name, text), 0o755)
        return name

    return write_script


def test_it_runs_in_the_users_folder_and_writes_nothing_there(passes, write, script):
    write("game.py", "import helper; open('art.txt').close()\n" + SOLVED)
    for name in "helper.py", "art.txt", "my-words.txt":
        write(name, "")
    for way in ["game.py"], ["--command", f"{PYTHON} -m game"], [script(WRAPPER)]:
        passes(*way)
    assert len(os.listdir()) == 5


@pytest.mark.parametrize("path", ["art.txt", "src/art.txt"])
def test_a_file_is_found_here_or_beside_the_program(path, passes, first_failure, write):
    write("src/art.txt", "")
    passes(write("src/game.py", f"open({path!r}).close()\n" + SOLVED))
    broken = write("src/game.py", f"open({path!r}).close(); 1 / 0")
    assert "ZeroDivisionError" in first_failure(broken)["traceback"]


def test_a_program_may_open_the_list_by_its_name(passes, write):
    source = SOLVED.replace("candidates(options.words", "candidates('my-words.txt'")
    assert source != SOLVED
    write("my-words.txt", "another\n")
    passes(write("game.py", source), only="empty-seed")


def test_games_that_write_the_same_file_take_turns(hangman, write):
    keeps_a_file = f"""
import os, pathlib, time
def draw(misses):
    pathlib.Path("state").write_text(str(os.getpid()))
    time.sleep(0.01)
    assert pathlib.Path("state").read_text() == str(os.getpid())
    return figure(misses)
{SOLVED.replace("print(figure(", "print(draw(")}
"""
    program = write("game.py", keeps_a_file)
    assert hangman("check", program, "--stage", "hits", "--jobs", 6).status == 0
    assert Path("state").exists()


@pytest.mark.parametrize("program", ["game.py", "src/game.py"])
@pytest.mark.parametrize(
    "fault",
    [
        "open('state', 'a').write('x'); assert open('state').read() == 'x'",
        "open('log', 'a'); 'settings' in __import__('os').listdir() and print('Hi')",
        "import os; os.path.exists(p := {once!r}) or (open(p, 'w'), 1 / 0)",
    ],
    ids=["on its second run", "in this folder", "once"],
)
def test_a_failure_is_not_tried_away_in_another_folder(program, fault, hangman, write):
    write("settings", "")
    write(program, f"{fault.format(once=os.path.abspath('once'))}\n{SOLVED}")
    assert hangman("check", program, "--only", "empty-seed").status == 1


def test_the_lists_path_is_not_seen_in_scenarios_or_reports(first_failure, write):
    program = write("game.py", "import sys; print(open(sys.argv[-1]).name)")
    table = 'name="x"\nstage="hits"\nsentence=""\nwords="a"\nplay=""'
    options = 'options=["--words", "my-words.txt"]'
    write("own.toml", f"format=1\n[[scenario]]\n{table}\n{options}\nstatus=0")
    assert (
        first_failure(program, "--scenarios", "own.toml")["actual"] == "my-words.txt\n"
    )


def test_only_variables_that_hide_bugs_are_dropped(first_failure, write, monkeypatch):
    kept = ["HOME", "CLASSPATH", "PYTHONUSERBASE"]
    dropped = ["PYTHONUNBUFFERED", "PYTHONIOENCODING", "LC_ALL", "JAVA_TOOL_OPTIONS"]
    for name in kept + dropped:
        monkeypatch.setenv(name, "utf-8")
    source = "import os; print(*(n for n in os.environ if os.environ[n] == 'utf-8'))"
    assert set(first_failure(write("game.py", source))["actual"].split()) == set(kept)


@pytest.mark.parametrize("variable", ["VIRTUAL_ENV", "PATH"])
def test_the_shells_python_brings_its_packages(variable, passes, write, monkeypatch):
    venv.create("env", symlinks=True)
    [packages] = Path("env").glob("lib/*/site-packages")
    write(packages / "colours.py", "")
    write("helper.py", "import colours")
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)
    folder = "env/bin" if variable == "PATH" else "env"
    monkeypatch.setenv(variable, os.path.abspath(folder))
    passes(write("game.py", "import helper\n" + SOLVED))


def test_start_up_has_its_own_allowance(passes, first_failure, write):
    slow = write("game.py", "import time; time.sleep(1.5)\n" + SOLVED)
    passes(slow, "--timeout", 0.3)
    failure = first_failure(slow, "--only", "win", "--timeout", 0.3, "--startup", 0.1)
    assert failure["cause"] == "asleep"


@pytest.mark.parametrize(
    "rounds", [2, pytest.param(40, marks=pytest.mark.thorough)], ids=["twice", "often"]
)
def test_behind_a_script_verdicts_need_no_luck(
    rounds, passes, first_failure, write, script
):
    # The game dawdles while its launcher, the first process, is asleep or dead.
    dawdle = "sum(range(10**6))"
    restore = "termios.tcsetattr(sys.stdin, termios.TCSANOW, saved)"
    read = "key = read_key()"
    for _ in range(rounds):
        write("game.py", SOLVED.replace(restore, f"{dawdle}; {restore}"))
        passes(write("launch.py", HASTY_LAUNCHER), only="ctrl-c-banner")
        passes(script(WRAPPER), only="ctrl-c-banner")
        passes(script(WRAPPER), only="ctrl-c-gallows")
        stray = f"{dawdle}; 'Z' in guesses and print(1, flush=True); {read}"
        write("game.py", SOLVED.replace(read, stray))
        failure = first_failure("./run.sh", "--only", "keys-without-enter")
        assert (failure["cause"], failure["turn"]) == ("extra-output", 2)


@needs("node")
def test_an_event_loop_that_waits_for_input_has_started(first_failure, write):
    write("game.js", "process.stdin.resume()")
    options = "--only", "win", "--timeout", 0.5, "--startup", 600
    assert first_failure("--command", "node game.js", *options)["cause"] == "no-prompt"


NOTEBOOK = json.dumps({"cells": [], "metadata": {}, "nbformat": 4})
STEPS = [
    ("sh game.sh", {"game.sh": ""}, "Run: hangman check --command 'sh game.sh'"),
    ("python3 x.py", {"x.py": ""}, "Run: hangman check x.py"),
    ("Hangman.java", {"Hangman.java": ""}, "--command 'java Hangman.java'"),
    ("out/A.class", {"out/A.class": b"\xca\xfe\xba\xbe"}, "--command 'java -cp out A'"),
    ("game.c", {"game.c": ""}, "Run: cc -o ./game game.c && hangman check ./game"),
    ("a.out", {}, "Compile your program first"),
    ("a.out", {"a.out": b"\x7fELF"}, "Run: chmod +x a.out"),
    ("x.py.txt", {"x.py.txt": ""}, "Rename it to x.py"),
    ("x.py", {"x.py.txt": ""}, "but x.py.txt is. Rename that to x.py"),
    ("x.ipynb", {"x.ipynb": NOTEBOOK}, "jupyter nbconvert --to python x.ipynb"),
    ("x.py", {"x.py": NOTEBOOK}, "notebook"),
    ("x.py", {"x.py": "print()".encode("utf-16")}, "UTF-8"),
    ("x.py", {"x.py": "print('é')".encode("cp1252")}, "UTF-8"),
    ("--command x.py", {"x.py": ""}, "Run: hangman check x.py"),
    ("--command 'python3 -m game'", {}, "Run this in the folder that holds it"),
    ("--command 'python3 game.py'", {}, "Check the name"),
    ("--command 'sh run'", {"run": "pithon game.py"}, "Install that program"),
    pytest.param("--command 'node game'", {}, "Check the name", marks=needs("node")),
    pytest.param("--command 'npm start'", {}, "package.json", marks=needs("npm")),
    pytest.param("--command 'java Hangman'", {}, "with javac", marks=needs("java")),
    pytest.param("--command 'cargo run'", {}, "project's folder", marks=needs("cargo")),
]


@pytest.mark.parametrize(("words", "files", "step"), STEPS)
def test_what_cannot_start_gets_the_next_step(words, files, step, hangman, write):
    for name, content in files.items():
        write(name, content)
    status, out, err = hangman("check", *shlex.split(words), "--only", "win")
    assert (status, out) == (2, "")
    assert step in err


def test_scripts_get_their_next_step_too(hangman, script):
    crlf = script("#!/usr/bin/env python3\r\n")
    assert "Save the script with LF" in hangman("check", crlf).err
    assert "--command ./run.sh" in hangman("check", "--command", "run.sh").err


def test_a_declared_encoding_is_no_obstacle(passes, write):
    passes(write("game.py", f"# coding: cp1252\n# é\n{SOLVED}".encode("cp1252")))


@pytest.mark.parametrize("scenario", ["win", "missing-list"])
def test_a_programs_own_complaint_is_a_lost_game(scenario, hangman, script):
    program = script('#!/bin/sh\necho "can\'t open file" >&2; exit 1')
    assert hangman("check", program, "--only", scenario).status == 1

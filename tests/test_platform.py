"""The commands, run by any Python that has the project installed.

PYTHON_UNDER_TEST holds the command that starts it, such as `wine win/python.exe`.
"""

import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pexpect
import pytest

from helpers import ROOT, complaints

pytestmark = pytest.mark.thorough

PYTHON = shlex.split(os.environ.get("PYTHON_UNDER_TEST", "")) or [sys.executable]
HEARTBEAT = "import time\nwhile True: open('beats', 'a').write('.'); time.sleep(0.05)"
# The process that starts the heart is gone before the game is judged.
LEAVES_AN_ORPHAN = """
import subprocess, sys, os, time
start = "import subprocess, sys; subprocess.Popen([sys.executable, 'heart.py'])"
subprocess.run([sys.executable, "-c", start])
while not os.path.exists("beats"): time.sleep(0.05)
print("(10 guesses left)", flush=True)
while True: pass
"""


def python(*arguments, typed=""):
    return subprocess.run(
        [*PYTHON, *arguments],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=900,
    )


def hangman(*arguments, status=0, typed=""):
    run = python("-m", "harness", *arguments, typed=typed)
    assert (run.returncode, complaints(run.stderr)) == (status, ""), run.stdout
    return run.stdout


def failure_of(*arguments):
    [program] = json.loads(hangman("check", *arguments, "--json", status=1))["programs"]
    return next(s["failure"] for s in program["scenarios"] if s["failure"])


@pytest.fixture
def solved():
    hangman("new", "my game.py", "--solved")
    return Path("my game.py")


def test_play(write):
    played = hangman("play", "--words", write("list", "café"), typed="cafè\n")
    assert played.endswith("You win!\nWord was CAFE\n")


def test_the_python_interface_needs_no_main_guard(write):
    page = (ROOT / "docs/pytest.md").read_text(encoding="utf-8")
    example = page.split("```python\n")[1].partition("assert all")[0]
    banner = "game |= dict(game='banner', typed='ez')\n"
    same = "print(harness.play('objects', **game) == harness.expected(**game))"
    run = python(write("example.py", example + banner + same))
    assert (run.stdout, run.stderr) == ("True\n", "")


def test_a_variant_passes_every_stage():
    assert "failed" not in hangman("check", "procedural", "--exact")


def test_the_solution_passes(solved):
    assert "failed" not in hangman("check", str(solved))


def test_a_command_may_quote_its_paths(solved):
    executable = python("-c", "import sys; print(sys.executable)").stdout.strip()
    hangman("check", "--command", f'"{executable}" "{solved}"', "--only", "win")


def test_wrong_text_is_called_so_and_shown_whole(solved):
    solved.write_bytes(solved.read_bytes().replace(b"guesses left", b"tries left"))
    report = hangman("check", str(solved), status=1)
    for part in "Wrong text.", "(10 tries left)⏎", "─────":
        assert part in report


def test_a_runaway_is_ended_with_its_children(write):
    write("heart.py", HEARTBEAT)
    game = write("game.py", LEAVES_AN_ORPHAN)
    assert failure_of(game, "--only", "win", "--startup", "60")["cause"] == "busy-loop"
    beats = Path("beats").read_text()
    time.sleep(1)
    assert Path("beats").read_text() == beats


def test_style():
    assert "keeps the rules" in hangman("style", "functional")


def test_grade():
    Path("class").mkdir()
    hangman("new", "class/élève.py", "--from", "misses")
    hangman("new", "class/behind.py")
    table = hangman("grade", "class", "--stage", "hits", "--csv", "class.csv")
    assert "1 of 2 submissions passed" in table
    assert "élève.py,passed" in Path("class.csv").read_text(encoding="utf-8")


@pytest.mark.skipif(os.name == "nt", reason="pexpect has no terminal on Windows")
@pytest.mark.parametrize(("last_key", "status"), [("n", 0), ("\x04", 1), ("\x03", 130)])
def test_banner_reads_single_keys(last_key, status, write):
    find = "from harness.core.catalog import locate; print(locate('procedural'))"
    variant = python("-c", find).stdout.strip()
    options = ["--game", "banner", "--seed", "1", "--words", write("list", "banana")]
    game = pexpect.spawn(PYTHON[0], [*PYTHON[1:], variant, *options], timeout=60)
    for key in "b", "a", last_key:
        game.expect("Guessed:")
        time.sleep(0.2)
        game.send(key)
    game.expect(pexpect.EOF)
    assert game.wait() == status

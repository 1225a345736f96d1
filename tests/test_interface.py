"""`harness.play`, `expected` and `variants`, as a fork's own tests use them."""

import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import harness
from harness.teaching.solutions import solved_before
from helpers import DATA, ROOT, edited, survivors

GAME = {"words": ["lantern"], "seed": "1", "typed": ["e", "z", "lantr"]}
SOLVED = solved_before(None)
ECHO = """
import sys
print(">", flush=True)
for line in sys.stdin: print(line.upper(), end="")
"""
SECOND_THREAD = "import _thread, time\n_thread.start_new_thread(time.sleep, (60,))\n"
DAEMON = "import os, time\nif not os.fork():\n    os.setsid()\n    time.sleep(600)\n"


def test_a_game_has_its_text_status_and_turns():
    played = harness.play("functional", **GAME)
    assert played.text.endswith("You win!\nWord was LANTERN\n")
    assert played.status == 0
    typed = [turn.typed for turn in played.turns]
    assert typed == ["", "e<Enter>", "z<Enter>", "lantr<Enter>"]
    assert played.turns[2].shown.startswith("E,Z(9 guesses left)\n")


def test_variants_are_named():
    files = {path.stem for path in (ROOT / "variants").glob("*.py")}
    assert harness.variants() == sorted(files)


@pytest.mark.parametrize(
    ("game", "status", "ending"),
    [
        ({"typed": ["e"]}, 1, "\nWord was LANTERN\n"),
        ({"typed": ["lantern", "left", "over"]}, 0, "Word was LANTERN\n"),
        ({"typed": ["", "<Enter>{a}", "\x1b[A", "é\r\x03"]}, 1, "LANTERN\n"),
        ({"typed": ["e" * 3000, "lantr"]}, 0, "LANTERN\n"),
        ({"typed": ["ano", "ñ"], "words": ["# letters: ñ", "año"]}, 0, "AÑO\n"),
        ({"typed": "ez", "game": "banner"}, 1, "The word was lantern\n"),
        ({"typed": ["\x1b[A", "\n", "\x04"], "game": "banner"}, 1, "was lantern\n"),
        ({"typed": ["a seed", *"lanter"], "game": "banner", "seed": None}, 0, "ts!\n"),
        ({"typed": [], "game": "banner", "seed": None}, 1, "seed word: \n"),
        ({"words": ["cat, dog"]}, 2, ""),
    ],
)
def test_a_correct_program_plays_as_expected(game, status, ending):
    played = harness.play("procedural", **GAME | game)
    assert played == harness.expected(**GAME | game)
    assert (played.status, played.text.endswith(ending)) == (status, True)


def test_a_program_is_a_file_or_a_command(write):
    file = write("my game.py", SOLVED)
    for program in file, Path(file), [sys.executable, Path(file)]:
        assert harness.play(program, **GAME) == harness.expected(**GAME)


@pytest.mark.skipif(not shutil.which("perl"), reason="Perl is not installed")
def test_a_program_in_another_language():
    played = harness.play(["perl", DATA / "gallows.pl"], **GAME)
    assert played == harness.expected(**GAME)


def test_the_program_is_on_a_terminal(write):
    program = write("game.py", "import os; print(os.isatty(0), os.isatty(1))")
    assert harness.play(program, **GAME).text == "True True\n"


@pytest.mark.parametrize(
    "source",
    [
        ECHO,
        ECHO.replace("print(line", "__import__('time').sleep(0.5); print(line"),
        SECOND_THREAD + ECHO,
    ],
    ids=["plain", "pauses", "two threads"],
)
def test_any_text_is_recorded_turn_by_turn_to_the_end_of_input(source, write):
    played = harness.play(write("game.py", source), words=["a"], typed=["a", "b", "c"])
    assert [turn.shown for turn in played.turns] == [">\n", "A\n", "B\n", "C\n", ""]
    assert (played.turns[-1].typed, played.status) == ("<EOF>", 0)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('+ ":")', '+ ": ")'),
        ("status = main()", "main(); status = 3"),
        ("status = main()", "status = main(); sys.stdin.read()"),
    ],
    ids=["a blank", "the status", "reads after the end"],
)
def test_the_smallest_difference_is_a_difference(old, new, write):
    played = harness.play(write("game.py", edited(SOLVED, old, new)), **GAME)
    assert played != harness.expected(**GAME)


def test_a_crash_is_a_result(write):
    played = harness.play(write("game.py", "1 / 0"), **GAME)
    assert (played.status, "ZeroDivisionError" in played.text) == (1, True)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (
            DAEMON + "input('?')\nwhile True: pass",
            "still computing.* turn 1, after e<Enter>",
        ),
        (
            "import time; print('Hi'); time.sleep(600)",
            r"asleep.* before any input.* 'Hi\\n'",
        ),
        (
            "input('?')\n__import__('threading').Event().wait()",
            "did not answer in time",
        ),
        (DAEMON + "while True: print('again')", "kept printing"),
        (
            DAEMON + "while True:\n  try: input()\n  except EOFError: pass",
            "did not exit",
        ),
    ],
)
def test_a_hang_is_an_error_and_leaves_no_process(source, said, write, tmp_path):
    program = write("game.py", source)
    with pytest.raises(harness.PlayError, match=f"game.py.*{said}"):
        harness.play(program, **GAME, timeout=0.5)
    assert survivors(tmp_path) == []
    assert psutil.Process().children() == []


@pytest.mark.parametrize(
    ("program", "said"),
    [
        ("functionel", "neither a file nor a variant"),
        (Path("functional"), "neither a file nor a variant"),
        (["no-such-runtime", "game"], "no program 'no-such-runtime'"),
        ([], "no program"),
        ([sys.executable, "nothing.py"], "can't open file"),
        ("./crlf.sh", "LF line ends"),
    ],
)
def test_a_program_that_cannot_start_is_an_error(program, said, write):
    os.chmod(write("crlf.sh", "#!/bin/sh\r\n"), 0o755)
    with pytest.raises(harness.PlayError, match=said):
        harness.play(program, **GAME)


@pytest.mark.parametrize(
    ("game", "error", "said"),
    [
        ({"words": "lantern"}, TypeError, "list of strings"),
        ({"seed": 1}, TypeError, "`seed` a string"),
        ({"game": "chess"}, ValueError, "'gallows' or 'banner'"),
        ({"typed": ["e\n"]}, ValueError, "without its line end"),
        ({"typed": [""], "game": "banner"}, ValueError, "must be a key"),
        ({"typed": ["e"] * 9000}, ValueError, "16,000 bytes at most"),
        ({"words": ["cat", "dog"], "seed": None}, ValueError, "give a seed"),
    ],
)
def test_a_game_that_cannot_be_played_says_why(game, error, said):
    with pytest.raises(error, match=said):
        harness.expected(**GAME | game)


@pytest.mark.parametrize("timeout", [-1, 0, "2", None, float("nan")])
def test_a_timeout_must_be_a_positive_number(timeout):
    with pytest.raises(ValueError, match="`timeout` must be a number above 0"):
        harness.play("procedural", **GAME, timeout=timeout)


def test_the_callers_own_processes_are_left_alone():
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as own:
        harness.play("procedural", **GAME)
        assert own.poll() is None


def test_games_can_be_played_from_threads():
    with ThreadPoolExecutor(4) as threads:
        games = list(threads.map(lambda _: harness.play("objects", **GAME), range(8)))
    assert games == [harness.expected(**GAME)] * 8


@pytest.mark.thorough
def test_the_recipe_for_a_fork_passes_and_explains_a_failure(write):
    page = (ROOT / "docs/pytest.md").read_text(encoding="utf-8")
    write(
        "test_mine.py", re.search(r"(?s)test_mine.py -->\n```python\n(.*?)```", page)[1]
    )

    def run_pytest():
        command = [sys.executable, "-m", "pytest", "-x", "test_mine.py"]
        return subprocess.run(command, capture_output=True, encoding="utf-8")

    write("mine.py", SOLVED)
    assert run_pytest().returncode == 0
    write("mine.py", SOLVED.replace("10 - misses", "10 - len(guesses)"))
    shown = re.search(r"(?s)```text\n(.*?)```", page)[1]
    assert shown in run_pytest().stdout
    write("mine.py", "def f(n): return f(n - 1) if n else wrod\nf(9)")
    assert "A program crashed: NameError: name 'wrod'" in run_pytest().stdout


def test_checking_one_scenario_loads_few_modules_and_no_analyser():
    script = (
        "import sys; from harness.cli import main\n"
        "assert main(['check', 'procedural', '--only', 'win', '--json']) == 0\n"
        "print(*sys.modules, file=sys.stderr)"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, check=True
    )
    ours = [name for name in run.stderr.decode().split() if name.startswith("harness")]
    assert len(ours) <= 70
    assert [name for name in ours if "analysis" in name or "advice" in name] == []

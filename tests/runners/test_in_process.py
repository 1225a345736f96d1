"""The in-process runner stops what will not stop, and leaves nothing changed."""

import builtins
import gc
import os
import sys
import time

import pytest

from harness.core import scenario_files, versions
from harness.core.judge import judge
from harness.core.program import Program
from harness.core.runners.in_process import InProcessRunner
from harness.core.runners.player import Player
from harness.teaching.solutions import solved_before

SWALLOWING = "while True:\n  try:\n    {}\n  except: pass"
IN_A_TASK = "import asyncio\nasync def main():\n  {}\nasyncio.run(main())"


def judged(file, scenario="win"):
    runner = InProcessRunner(steps=100_000)
    return judge(
        Program.from_file(file),
        runner,
        scenario_files.find(scenario_files.load(), scenario),
    )


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("while True: pass", "busy-loop"),
        ("[0 for _ in iter(int, 1) if False]", "busy-loop"),
        ("any(iter(lambda: 0, 1))", "busy-loop"),
        ("def f(n): return n and f(n - 1) + f(n - 1)\nf(99)", "busy-loop"),
        ("import spinner", "busy-loop"),
        ("import package.spinner", "busy-loop"),
        (SWALLOWING.format("while True: pass"), "busy-loop"),
        (SWALLOWING.format("input()"), "no-prompt"),
        (SWALLOWING.format("print('again')"), "endless-output"),
        ("import os\nwhile True: os.write(2, b'x' * 2**20)", "endless-output"),
        ("open(0).read()", "no-prompt"),
        ("import time; time.sleep(600)", "asleep"),
        (IN_A_TASK.format("await asyncio.Queue().get()"), "asleep"),
        (IN_A_TASK.format("await asyncio.to_thread(input)"), "no-prompt"),
        (IN_A_TASK.format("while True: await asyncio.sleep(0)"), "busy-loop"),
        ("import os; os._exit(3)", "early-exit"),
        ("import os; os.abort()", "crash"),
        ("def f(): f()\nf()", "crash"),
        ("def", "crash"),
        ("import sys; sys.stdout.close(); sys.stderr.close(); exit('x')", "early-exit"),
        ("import atexit; atexit.register(lambda: 1 / 0)", "crash"),
    ],
)
@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
def test_a_runaway_gets_its_cause(source, cause, write):
    write("spinner.py", "while True: pass")
    write("package/__init__.py", "")
    write("package/spinner.py", "while True: pass")
    assert judged(write("game.py", source)).failure.cause == cause


def test_a_traceback_shows_the_program_alone(write):
    shown = judged(write("game.py", "def f():\n  1 / 0\nf()")).failure.traceback
    assert shown.count(b"File") == shown.count(b"game.py") == 2
    assert b"line 2, in f\n    1 / 0" in shown


def test_each_game_starts_afresh_and_the_host_is_put_back(write):
    def host():
        return sys.stdout, sys.path[:], time.sleep, dict(vars(builtins)), os.getcwd()

    write("kept/tally.py", "games = []")
    counting = (
        "import sys\nfrom kept.tally import games\nassert not games\ngames += [1]\n"
    )
    game = write("game.py", counting + "sys.path += ['x']\n" + solved_before(None))
    before = host()
    assert [judged(game).outcome for _ in range(2)] == ["passed"] * 2
    assert host() == before
    assert "kept" not in sys.modules
    assert sorted(os.listdir()) == ["game.py", "kept"]
    assert os.listdir("kept") == ["tally.py"]


def test_games_leave_no_buffers_behind(write):
    def players():
        return sum(isinstance(thing, Player) for thing in gc.get_objects())

    game, before = write("game.py", solved_before(None)), players()
    assert [judged(game).outcome for _ in range(5)] == ["passed"] * 5
    assert players() <= before


def test_a_neighbour_hides_a_module_that_the_host_has_loaded(write):
    write("random.py", "")
    failure = judged(write("game.py", "import random; random.choice")).failure
    assert b"has no attribute 'choice'" in failure.traceback
    assert hasattr(sys.modules["random"], "choice")


@pytest.mark.parametrize("scenario", ["typed-ahead", "ctrl-c-gallows", "ascii-locale"])
def test_what_it_cannot_try_is_skipped(scenario):
    assert judged("procedural", scenario).outcome == "skipped"


@pytest.mark.parametrize(("termios", "outcome"), [(["ECHO"], "passed"), ([], "failed")])
def test_stderr_is_on_the_screen_if_the_teacher_has_a_terminal(
    termios, outcome, write, monkeypatch
):
    monkeypatch.setitem(versions.imitated_names, "termios", termios)
    game = "import sys; sys.stdout = sys.stderr\n" + solved_before("misses")
    assert judged(write("game.py", game)).outcome == outcome

"""Playing a golf entry under the referee, in a process of its own as `grade` does."""

import json
import pickle
import shutil
import sys
from pathlib import Path
from subprocess import TimeoutExpired
from tempfile import TemporaryDirectory

import msgspec

from ..core.runners import surroundings
from ..core.runners.processes import kill_leftovers
from ..core.runners.workers import become_worker
from .course.sandbox import Sandbox
from .golf import Card, Hole

MAX_SECONDS = 480  # for all the games of one entry


def play_refereed(sandbox: Sandbox, hole: Hole, file: Path) -> Card:
    with TemporaryDirectory(ignore_cleanup_errors=True) as box:
        shutil.copy(Path(__file__).with_name("referee.py"), f"{box}/sitecustomize.py")
        Path(box, "entry").mkdir()
        shutil.copyfile(file, Path(box, "entry", file.name))
        task = pickle.dumps((hole, Path("entry", file.name)))
        try:
            run = sandbox.run_python(["-m", __name__], Path(box), task, MAX_SECONDS)
            return msgspec.convert(json.loads(run.stdout), Card)
        except (TimeoutExpired, ValueError):
            return Card("failed", "it stalled or killed the process that judged it")
        finally:
            kill_leftovers()


if __name__ == "__main__":
    hole, file = pickle.load(sys.stdin.buffer)
    become_worker(str(Path.cwd()))
    surroundings.FIXED["PYTHONPATH"] = str(Path.cwd())  # every game loads the referee
    card = hole.play(file)
    if (foul := Path("foul")).exists():
        card = Card("foul", f"it {foul.read_text('utf-8', 'replace').strip()}")
    print(json.dumps(msgspec.to_builtins(card)))

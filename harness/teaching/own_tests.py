"""Marking a learner's own tests by the share of planted bugs that they catch.

planting.py chooses the bugs, and pytest_runs.py runs the tests. Both work in a child
process, on a copy of the program's folder.
"""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..core.errors import UsageError
from ..core.judge import OwnTests, Report
from ..core.program import Program
from ..core.runner import Ability, Mapper, Runner
from ..core.scenario import Scenario
from .assignment import Assignment

BUGS = 12
NAMES = "test_*.py or *_test.py"
TESTS_RULE = (
    f"Your tests ({NAMES}) are run on up to {BUGS} copies of your program that each have "
    "one small bug, and earn the share of those bugs that they catch. A bug can be "
    "anywhere in the program, and changed code gets other bugs. A test counts only if it "
    "passes on your own program, asserts something, takes under 2 seconds, and neither "
    "reads your source nor takes its answers from the checker."
)
NO_PYTEST = "tests are marked only by `hangman check` in a terminal, with pytest"
ONLY_PYTHON = "Tests are marked only for a program that is named as a Python file."
WHERE = "beside the program or in a folder tests/ there"
MAX_FILES = 500
MAX_FILE_BYTES = 2**23
# Outside Linux each run of pytest starts a new Python, so the time limits are longer.
PATIENCE = 1 if sys.platform == "linux" else 8


class Task(NamedTuple):
    """What the child process is given."""

    script: Path
    test_files: list[str]  # relative to the script's folder
    scenarios: list[Scenario]  # those that the program gets right
    allows_near_misses: bool
    patience: int  # every time limit is multiplied by this


def can_run_pytest(runner: Runner) -> bool:
    is_in_process = Ability.IMITATES_TERMINAL in runner.abilities  # as in a browser
    return not is_in_process and bool(find_spec("pytest"))


def files_near(script: Path) -> list[Path]:
    """The files in the program's folder and below. Python and the nearest come first."""
    folders, files = [script.parent], list[Path]()
    for folder in islice(folders, MAX_FILES):
        with suppress(OSError):
            for path in sorted(folder.glob("[!.]*")):
                if path.is_file() and path.stat().st_size <= MAX_FILE_BYTES:
                    files.append(path)
                elif path.is_dir() and not (path / "pyvenv.cfg").exists():
                    folders += [path] if path.name != "__pycache__" else []
    return sorted(files, key=lambda file: file.suffix != ".py")[:MAX_FILES]


def find_tests(script: Path, named: Sequence[Path] = ()) -> list[Path]:
    """All that `grade` would find, or those of them in the named files and folders."""
    # Other folders may hold other projects, whose tests must not be run.
    found = [
        file
        for file in files_near(script)
        if (file.match("test_*.py") or file.match("*_test.py"))
        and "test" in file.relative_to(script.parent).parts[0].lower()
    ]
    chosen = set()
    for name in named:
        inside = {f for f in found if f.resolve().is_relative_to(name.resolve())}
        if not os.path.exists(name):
            raise UsageError(f"--tests: there is no file {name}")
        if not inside:
            raise UsageError(f"--tests {name}: tests go in files {NAMES}, {WHERE}")
        chosen |= inside
    return sorted(chosen or found)


def try_tests(
    report: Report,
    assignment: Assignment,
    runner: Runner,
    mapper: Mapper,
    named: Sequence[Path] = (),
) -> OwnTests:
    from .trial import told_by_child  # which is slow to load

    if not (script := report.program.script):
        return OwnTests(0, 0, [ONLY_PYTHON])
    if not (tests := find_tests(script, named)):
        return OwnTests(0, 0, [f"There is no test file ({NAMES}) {WHERE}."])
    right = [result.scenario for result in report.results if result.earns]
    names = [test.relative_to(script.parent).as_posix() for test in tests]
    task = Task(script, names, right, bool(assignment.near_miss), PATIENCE)
    last_resort = 120 * PATIENCE  # seconds; the child keeps to far fewer by itself
    sealed = Program.sealed(script.name, script)
    match told_by_child("pytest_runs", task, sealed, runner, mapper, last_resort):
        case [int(caught), int(planted), list(notes)] if 0 <= caught <= planted:
            return OwnTests(caught, planted, list(map(str, notes)))
    why = "they or the program used too much memory or time, or too many processes"
    return OwnTests(0, 0, [f"The tests had to be stopped: {why}."])

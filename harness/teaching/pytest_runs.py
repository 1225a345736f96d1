"""Running a learner's tests on their program, and then on each planted bug.

own_tests.py starts this module as a process. Each run of pytest is a child of that one.
"""

import ast
import json
import multiprocessing
import os
import random
import re
import shutil
import sys
import time
from collections.abc import Collection, Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from traceback import format_exception_only
from typing import Any

import pytest

from ..core.interface import MARKING_TESTS
from ..core.judge import OwnTests
from ..core.python_files import own_files, parse_start
from ..core.reports.text import visible
from ..core.runners.processes import LinuxObserver, Observer, kill_leftovers
from ..core.runners.session import TICK
from ..core.runners.workers import become_worker
from .own_tests import Task, files_near
from .planting import Planter

# By the name of each test or test file that ran: what is wrong with it, or else "".
Faults = dict[str, str]
UNFINISHED = "takes too long, or makes pytest exit"
SECONDS_FOR_A_TEST, SECONDS_FOR_THE_FIRST_RUN, SECONDS_IN_ALL = 2, 5, 25
MAX_NOTES = 5
MAX_MEMORY = 2**28


def run_in_child(task: Task) -> Iterator[OwnTests]:
    become_worker(os.getcwd())
    if sys.platform == "linux":  # so a greedy mutant or test fails, and the rest go on
        import resource

        with suppress(ValueError):  # a lower limit is already in force
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    folder, copy = task.script.parent, Path("copy").absolute()
    for file in {task.script, *files_near(task.script)}:
        target = copy / file.relative_to(folder)
        target.parent.mkdir(parents=True, exist_ok=True)
        with suppress(PermissionError):
            shutil.copyfile(file, target)
    os.chdir(copy)
    yield count_caught(copy / task.script.name, task)


def count_caught(script: Path, task: Task) -> OwnTests:
    planter = Planter(script, task.allows_near_misses, task.patience)
    if not (bugs := planter.bugs(task.scenarios)):
        return OwnTests(0, 0, ["Too little of the game works to plant a bug in it."])
    helpers = {f for test in Path.cwd().rglob("*test*.py") for f in own_files(test)}
    asserting = asserting_functions(helpers - set(own_files(script)))
    suite = Suite(task.test_files, asserting, task.patience)
    counted, notes = tests_that_count(suite, planter.sources)
    caught, missed = 0, []
    for bug in bugs if counted else []:
        write_hidden(planter.sources | {bug.file: bug.mutant.source})
        faults = suite.run(Reporter(counted, {}), SECONDS_IN_ALL, "--exitfirst")
        if suite.seconds > SECONDS_IN_ALL:
            notes.append("The tests are too slow to be run on every bug.")
            break
        if any(faults.values()):  # a test that never finishes has noticed the bug too
            caught += 1
        else:
            missed.append(bug)
    notes += map(planter.describe, missed[:1])
    return OwnTests(caught, len(bugs), list(map(visible, notes)))


def tests_that_count(
    suite: "Suite", sources: dict[Path, str]
) -> tuple[set[str], list[str]]:
    """Run the tests twice on the program. Return the sound ones, and notes on the rest."""
    deadline, notes = suite.seconds + SECONDS_FOR_THE_FIRST_RUN, []
    faults = suite.run_all(None, deadline)
    if suite.seconds > deadline:
        notes.append("The tests are too slow, so only the first ones count.")
    elif not faults.keys() - suite.files:
        notes.append("No test ran. Run pytest to see why.")
    passed = {name for name, fault in faults.items() if not fault} - set(suite.files)
    suite.files = sorted({name.partition("::")[0] for name in passed})
    write_hidden(sources)
    again = suite.run_all(passed, SECONDS_IN_ALL)
    counted = {name for name in passed if again.get(name) == ""}
    for name in passed - counted:
        faults[name] = "reads the source, or does not pass every time"
    others = [f"{name} does not count. It {f}." for name, f in faults.items() if f]
    if more := len(others[MAX_NOTES:]):
        others[MAX_NOTES:] = [f"Other tests that do not count: {more}."]
    return counted, others + notes


def write_hidden(sources: dict[Path, str]) -> None:
    """Write the program so that it runs as usual, but its text tells a test nothing."""
    for file, source in sources.items():
        code = f"bytes.fromhex('{source.encode().hex()}').decode()"
        file.write_text(f"exec(compile({code}, __file__, 'exec'))", encoding="ascii")
        shutil.rmtree(file.with_name("__pycache__"), ignore_errors=True)


def asserting_functions(files: Collection[Path]) -> set[str]:
    """The functions that assert something, themselves or through another."""

    def asserts(node: ast.AST) -> bool:
        match node:
            case ast.Assert(test):
                return any(isinstance(part, ast.Name) for part in ast.walk(test))
            case ast.Name(name) | ast.Attribute(attr=name) | ast.arg(name):
                return name in found or bool(re.match("(?i)assert|raises$|fail$", name))
        return False

    nodes = (node for file in files for node in ast.walk(parse_start(file)))
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    found: set[str] = set()
    while more := {f.name for f in functions if any(map(asserts, ast.walk(f)))} - found:
        found |= more
    return found


class Suite:
    def __init__(self, files: list[str], asserting: set[str], patience: int) -> None:
        self.files, self.asserting, self.patience = files, asserting, patience
        # The time spent computing or asleep. Waiting for a core is left out, so that a
        # busy machine gives the same mark.
        self.seconds = time.process_time() / patience

    def run_all(self, wanted: set[str] | None, deadline: float) -> Faults:
        """If a test takes pytest down with it, start again with those that are left."""
        faults: Faults = {}
        while self.seconds <= deadline:
            faults |= (new := self.run(Reporter(wanted, faults), deadline))
            if UNFINISHED not in new.values():
                break
        return faults

    def run(self, reporter: "Reporter", deadline: float, *options: str) -> Faults:
        """Run pytest once, until it ends or is out of time."""
        is_linux = sys.platform == "linux"
        context: Any = multiprocessing.get_context("fork" if is_linux else "spawn")
        observer = LinuxObserver() if is_linux else Observer()
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=reporter.run, args=[self, options, theirs])
        process.start()
        theirs.close()
        faults, start, asleep, limit = Faults(), self.seconds, 0.0, deadline
        with suppress(EOFError, BrokenPipeError):
            while self.seconds <= limit:
                has_news = ours.poll(TICK)
                asleep += 0 if has_news or observer.is_running() else TICK
                self.seconds = start + (observer.cpu_seconds() + asleep) / self.patience
                if has_news:
                    faults |= json.loads(ours.recv_bytes())
                    limit = min(deadline, self.seconds + SECONDS_FOR_A_TEST)
        process.kill()
        process.join()
        kill_leftovers()
        return faults


@dataclass(eq=False)
class Reporter:
    """A pytest plugin. It reports a test as unfinished at first, and again at its end."""

    wanted: set[str] | None  # None stands for every test
    earlier: Faults  # these tests, and the faulty files, are not run again

    def run(self, suite: Suite, options: tuple[str, ...], pipe: Any) -> None:
        self.suite, self.pipe, here = suite, pipe, os.getcwd()
        for stream in 1, 2:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        sys.path.insert(0, here)
        sys.argv[1:] = []
        os.environ.update({MARKING_TESTS: "1", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"})
        no_settings = "-c", os.devnull, "--rootdir", here, "--confcutdir", here
        quick = "--assert=plain", "--tb=no", "-p", "no:cacheprovider"
        usual = *no_settings, *quick, "--continue-on-collection-errors"
        if files := [file for file in suite.files if not self.earlier.get(file)]:
            pytest.main([*usual, *options, *files], [self])

    def send(self, name: str, fault: str) -> None:
        self.pipe.send_bytes(json.dumps({name: fault}).encode())

    def begin(self, name: str) -> None:
        random.seed(0)
        self.fault = ""
        self.send(name, UNFINISHED)

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if collector.nodeid in self.suite.files:
            self.begin(collector.nodeid)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.nodeid in self.suite.files:
            self.send(report.nodeid, self.fault)

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        wanted = (self.wanted or {item.nodeid for item in items}) - self.earlier.keys()
        items[:] = [item for item in items if item.nodeid in wanted]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, Any]:
        self.begin(item.nodeid)
        result = yield
        if item.name.partition("[")[0] not in self.suite.asserting:
            self.fault = self.fault or "asserts nothing"
        self.send(item.nodeid, self.fault)
        return result

    def pytest_exception_interact(self, call: pytest.CallInfo[Any]) -> None:
        assert call.excinfo
        error = call.excinfo.value
        if isinstance(error, pytest.Collector.CollectError):
            error = error.__cause__ or error
        text = format_exception_only(error)[-1].partition("\n")[0]
        text = re.sub(r"^(\w+\.)+", "", text).replace(os.getcwd(), ".")
        self.fault = f"fails on your program ({text[:200]})"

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
from collections.abc import Collection, Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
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
from ..core.scenario import Scenario
from .own_tests import SLOWDOWN, files_near
from .planting import Planter

SECONDS_FOR_ONE, SECONDS_FOR_A_RUN, SECONDS_IN_ALL = 2, 5, 25
TOO_SLOW = f"takes over {SECONDS_FOR_ONE} seconds, or makes pytest exit"
MAX_NAMED = 5
MAX_MEMORY = 2**28


def run_in_child(
    task: tuple[Path, list[Path], Sequence[Scenario], bool],
) -> Iterator[OwnTests]:
    script, tests, scenarios, allows_near_misses = task
    become_worker(os.getcwd())
    if sys.platform == "linux":  # so a greedy mutant or test fails, and the rest go on
        import resource

        with suppress(ValueError):  # a lower limit is already in force
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    copy = Path("copy").absolute()
    for file in {script, *files_near(script)}:
        target = copy / file.relative_to(script.parent)
        target.parent.mkdir(parents=True, exist_ok=True)
        with suppress(PermissionError):
            shutil.copyfile(file, target)
    os.chdir(copy)
    names = [test.relative_to(script.parent).as_posix() for test in tests]
    yield marked(Planter(copy / script.name, allows_near_misses), names, scenarios)


def marked(
    planter: Planter, files: list[str], scenarios: Sequence[Scenario]
) -> OwnTests:
    if not (bugs := planter.bugs(scenarios)):
        return OwnTests(0, 0, ["Too little of the game works to plant a bug in it."])
    helpers = {f for test in Path.cwd().rglob("*test*.py") for f in own_files(test)}
    suite = Suite(files, asserting_functions(helpers - set(own_files(planter.script))))
    counted, notes = sift(suite, planter.sources)
    caught, missed = 0, []
    for bug in bugs if counted else []:
        write_hidden(planter.sources | {bug.file: bug.mutant.source})
        with closing(suite.run(counted, SECONDS_IN_ALL)) as results:
            if any(name in counted and is_failure(why) for name, why in results):
                caught += 1
            elif suite.seconds > SECONDS_IN_ALL:
                notes.append("The tests are too slow to be run on every bug.")
                break
            else:
                missed.append(bug)
    notes += map(planter.describe, missed[:1])
    return OwnTests(caught, len(bugs), list(map(visible, notes)))


def sift(suite: "Suite", sources: dict[Path, str]) -> tuple[set[str], list[str]]:
    """Return the tests that count, and notes on the others."""
    deadline, notes = suite.seconds + SECONDS_FOR_A_RUN, []
    outcomes = dict(suite.run(None, deadline))
    if suite.seconds > deadline:
        notes.append(
            f"Tests that had not run after {SECONDS_FOR_A_RUN} seconds do not count."
        )
    elif not outcomes:
        notes.append("No test ran. Run pytest to see why.")
    counted = {name for name, why in outcomes.items() if not why}
    suite.files = sorted({name.partition("::")[0] for name in counted})
    write_hidden(sources)
    again = dict(suite.run(counted, SECONDS_IN_ALL))
    for name in sorted(counted):
        if again.get(name) != "":
            counted.remove(name)
            outcomes[name] = "reads the source, or does not pass every time"
    faults = [
        f"{name} does not count. It {why}." for name, why in outcomes.items() if why
    ]
    if more := len(faults[MAX_NAMED:]):
        faults[MAX_NAMED:] = [f"Other tests that do not count: {more}."]
    return counted, faults + notes


def write_hidden(sources: dict[Path, str]) -> None:
    """Write the program so that it runs as usual, but its text tells a test nothing."""
    for file, source in sources.items():
        code = f"bytes.fromhex('{source.encode().hex()}').decode()"
        file.write_text(f"exec(compile({code}, __file__, 'exec'))", encoding="ascii")
        shutil.rmtree(file.with_name("__pycache__"), ignore_errors=True)


def is_failure(why: str) -> bool:
    """A game that had to be stopped may only have been slow."""
    return why.startswith("fails") and "PlayError" not in why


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


@dataclass
class Suite:
    files: list[str]
    asserting: set[str]
    # This leaves out any wait for a core, so that a busy machine gives the same mark.
    seconds: float = field(default_factory=lambda: time.process_time() / SLOWDOWN)

    def run(
        self, only: set[str] | None, deadline: float
    ) -> Generator[tuple[str, str], None, None]:
        """Yield each test, or file that will not load, with what is wrong, or else ""."""
        done: set[str] = set()
        while self.files and self.seconds <= deadline:
            running = ""
            with closing(self.events(Reporter(self, only, done), deadline)) as events:
                for name, why in events:
                    running = name if why is None else ""
                    if why or (why == "" and name not in self.files):
                        done.add(name)
                        yield name, why
            if not running or self.seconds > deadline:
                return
            done.add(running)  # it took pytest with it, so start again without it
            yield running, TOO_SLOW

    def events(
        self, reporter: "Reporter", deadline: float
    ) -> Generator[tuple[str, str | None], None, None]:
        """What one run of pytest reports, until it ends or is out of time."""
        is_linux = sys.platform == "linux"
        context: Any = multiprocessing.get_context("fork" if is_linux else "spawn")
        observer = LinuxObserver() if is_linux else Observer()
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=reporter.run_pytest, args=[theirs])
        process.start()
        theirs.close()
        start, last_event = self.seconds, deadline  # pytest may be slow to start
        began, own_cpu, idle = time.monotonic(), time.process_time(), 0.0
        try:
            while self.seconds <= min(deadline, last_event + SECONDS_FOR_ONE):
                has_news = ours.poll(TICK)
                idle += 0 if has_news or observer.is_running() else TICK
                cpu = observer.cpu_seconds() + time.process_time() - own_cpu
                used = min(cpu + idle, time.monotonic() - began)
                self.seconds = max(self.seconds, start + used / SLOWDOWN)
                if has_news:
                    last_event = self.seconds
                    yield json.loads(ours.recv_bytes())
        except (EOFError, BrokenPipeError):
            pass
        finally:
            process.kill()
            process.join()
            kill_leftovers()


@dataclass(eq=False)
class Reporter:
    """A pytest plugin. It sends a name with None as work on it begins, then its outcome."""

    suite: Suite
    only: set[str] | None
    done: set[str]

    def run_pytest(self, pipe: Any) -> None:
        self.pipe, here = pipe, os.getcwd()
        for stream in 1, 2:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        sys.path.insert(0, here)
        sys.argv[1:] = []
        os.environ.update({MARKING_TESTS: "1", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"})
        alone = "-c", os.devnull, "--rootdir", here, "--confcutdir", here
        quick = "--assert=plain", "--tb=no", "-p", "no:cacheprovider"
        if files := [file for file in self.suite.files if file not in self.done]:
            pytest.main(
                [*alone, *quick, "--continue-on-collection-errors", *files], [self]
            )

    def begin(self, name: str) -> None:
        random.seed(0)
        self.why = ""
        self.pipe.send_bytes(json.dumps([name, None]).encode())

    def end(self, name: str) -> None:
        self.pipe.send_bytes(json.dumps([name, self.why]).encode())

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if collector.nodeid in self.suite.files:
            self.begin(collector.nodeid)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.nodeid in self.suite.files:
            self.end(report.nodeid)

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        wanted = (self.only or {item.nodeid for item in items}) - self.done
        items[:] = [item for item in items if item.nodeid in wanted]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, Any]:
        self.begin(item.nodeid)
        result = yield
        if item.name.partition("[")[0] not in self.suite.asserting:
            self.why = self.why or "asserts nothing"
        self.end(item.nodeid)
        return result

    def pytest_exception_interact(self, call: pytest.CallInfo[Any]) -> None:
        assert call.excinfo
        error = call.excinfo.value
        if isinstance(error, pytest.Collector.CollectError):
            error = error.__cause__ or error
        text = format_exception_only(error)[-1].partition("\n")[0]
        text = re.sub(r"^(\w+\.)+", "", text).replace(os.getcwd(), ".")
        self.why = f"fails on your program ({text[:200]})"

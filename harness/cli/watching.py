"""hangman check --watch"""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import watchfiles
from rich.console import Group

from ..core.errors import UsageError
from ..core.judge import Report, Result, check
from ..core.program import Program
from ..core.python_files import own_files
from ..core.reports.console import PlainConsole
from ..core.reports.failure import explain_briefly
from ..core.reports.summary import stage_line
from ..core.runner import Mapper
from ..teaching.assignment import Assignment
from ..teaching.own_tests import find_tests
from .check import check_with_progress, full_report, last_line, save_junit
from .request import Request

FOOTER_LINES = 5


def watch(program: Program, assignment: Assignment, request: Request) -> None:
    """This ends only with Ctrl-C."""
    console, report = PlainConsole(), None
    for _ in saves(partial(edited_files, program, request)):
        with request.runner.pool(request.options.jobs, program) as mapper:
            try:
                again = still_failing(report, request, mapper)
                report = again or check_with_progress(
                    program, assignment, request, mapper
                )
            except UsageError as error:  # the next save may fix it
                console.clear()
                for line in error.args:
                    console.say(line, "red")
            else:
                save_junit([report], request)
                console.clear()
                console.show(fitted(report, request, console))
                if again and len(assignment.scenarios) > 1:
                    console.say(
                        "Only this scenario was run; the rest follow once it passes."
                    )
                request.print_finding(report, mapper)
        now = time.strftime("%X")
        console.say(f"Checked at {now}. Save to check again; Ctrl-C stops.", "dim")


def still_failing(
    last: Report | None, request: Request, mapper: Mapper
) -> Report | None:
    """Play the last failure alone. If it fails again, report all the others as not run."""
    if request.options.all or not (last and last.failures):
        return None
    scenario = last.failures[0].scenario
    with request.built(last.program) as built:
        [retried] = check(built, [scenario], request.runner, mapper).results
    if not retried.failure:
        return None
    results = (
        retried if r.scenario == scenario else Result(r.scenario) for r in last.results
    )
    return request.advised(Report(last.program, tuple(results)))


def fitted(report: Report, request: Request, console: PlainConsole) -> Group:
    """The full report, or a short one if a failure would scroll out of the window."""
    full = full_report([report], request)
    fits = len(console.render_lines(full)) + FOOTER_LINES <= console.height
    if fits or not (report.failures and console.is_terminal):
        return full
    failure = explain_briefly(report.program.name, report.failures[0])
    return Group(failure, stage_line(report), *last_line(report, request.options))


def edited_files(program: Program, request: Request) -> list[Path]:
    if not program.script:
        return program.files
    has_tests = request.options.tests or request.assignment.tests
    return own_files(program.script) + (find_tests(program.script) if has_tests else [])


def saves(files: Callable[[], Sequence[Path]]) -> Iterator[None]:
    """Yield at once, and then after each save."""
    checked = fingerprint(files)
    yield
    # Many editors save by renaming a new file over the old, so watch the folders. The
    # time-out catches a save during the first check, before the watcher had started.
    folders = {file.resolve().parent for file in files()}
    for _ in watchfiles.watch(
        *folders, recursive=False, rust_timeout=500, yield_on_timeout=True
    ):
        if (saved := fingerprint(files)) not in (None, checked):
            checked = saved
            yield


def fingerprint(
    files: Callable[[], Sequence[Path]],
) -> list[tuple[int, int, int]] | None:
    """Return None in the middle of a save, while a file is missing."""
    try:
        return [(s.st_ino, s.st_mtime_ns, s.st_size) for s in map(Path.stat, files())]
    except FileNotFoundError:
        return None

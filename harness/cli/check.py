"""hangman check"""

import time
from argparse import Namespace
from collections.abc import Sequence

from ..errors import UsageError
from ..files import require_replaceable, write_whole
from ..judge.check import Report, check
from ..report.console import PlainConsole, progress
from ..report.machine import JUNIT_SIGNATURE, as_json, as_junit
from ..report.summary import summary
from ..scenarios.scenario import Scenario
from ..session.program import Program
from ..session.workers import Workers
from .common import (
    chosen_programs,
    chosen_scenarios,
    chosen_settings,
    chosen_workers,
    print_failure,
)


def run(options: Namespace) -> int:
    programs = chosen_programs(options)
    scenarios = chosen_scenarios(options, options.only)
    if options.junit:
        require_replaceable(options.junit, JUNIT_SIGNATURE)
    with chosen_workers(options) as workers:
        if options.watch:
            watch(programs, scenarios, options, workers)
        reports = check_all(programs, scenarios, options, workers)
    publish(reports, options)
    return 1 if any(report.failures for report in reports) else 0


def check_all(
    programs: Sequence[Program],
    scenarios: Sequence[Scenario],
    options: Namespace,
    workers: Workers,
) -> list[Report]:
    settings = chosen_settings(options)
    reports = []
    for program in programs:
        with progress(program.name, len(scenarios)) as step:
            reports.append(
                check(program, scenarios, settings, workers.map, options.all, step)
            )
    return reports


def publish(reports: Sequence[Report], options: Namespace) -> None:
    settings = chosen_settings(options)
    if options.junit:
        write_whole(options.junit, as_junit(reports, settings.pipes))
    if options.json:
        print(as_json(reports))
        return
    console = PlainConsole()
    source = ["--scenarios", str(options.scenarios)] if options.scenarios else []
    for report in reports:
        for result in report.failures:
            again = [
                "check",
                *report.program.as_arguments,
                *source,
                "--only",
                result.scenario.name,
            ]
            print_failure(console, report.program, result, settings, again)
    console.show(summary(reports))


def watch(
    programs: Sequence[Program],
    scenarios: Sequence[Scenario],
    options: Namespace,
    workers: Workers,
) -> None:
    """Ends only by Ctrl-C."""
    from ..workshop.watching import saves

    if len(programs) != 1:
        raise UsageError(
            "--watch takes one program, as in `hangman check mine.py --watch`"
        )
    console = PlainConsole()
    for _ in saves(programs[0].files):
        reports = check_all(programs, scenarios, options, workers)
        console.clear()
        publish(reports, options)
        console.say(
            f"Checked at {time.strftime('%X')}. Save to check again; Ctrl-C stops.",
            "dim",
        )

"""hangman check"""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from rich.console import Group, RenderableType, RichCast, group
from rich.table import Table
from rich.text import Text

from ..core.errors import UsageError
from ..core.files import require_replaceable, write_whole
from ..core.interface import refuse_in_marked_tests
from ..core.judge import Report, check
from ..core.program import Program, join
from ..core.python_files import SourceError, read_source
from ..core.reports.console import PlainConsole, progress, table, unwrapped
from ..core.reports.machine import JUNIT_SIGNATURE, as_json, as_junit
from ..core.reports.summary import summary
from ..core.reports.text import visible
from ..core.runner import Mapper
from ..teaching.assignment import Assignment
from ..teaching.marking import Mark, MarkedReport, examine
from ..teaching.own_tests import (
    NO_PYTEST,
    ONLY_PYTHON,
    can_run_pytest,
    find_tests,
    try_tests,
)
from .options import (
    add_exercise,
    add_no_advice,
    add_playing,
    add_programs,
    add_scenarios,
)
from .request import Request, failure_with_command

# A starter's docstring has this line.
NAMED_ASSIGNMENT = re.compile(r"`hangman check FILE (--assignment .+) --watch`")
WALK = "exhaustive"


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_programs(parser)
    add_playing(parser)
    add("--all", action="store_true", help="go on after a failure")
    extent = parser.add_mutually_exclusive_group().add_argument
    extent("--only", metavar="SCENARIO", help="run this one scenario")
    extent(
        "--exhaustive",
        action="store_true",
        help="then try every kind of turn in every state of a few short games",
    )
    add_scenarios(parser)
    add_exercise(parser)
    add(
        "--style",
        metavar="STYLE",
        help="once the scenarios pass, check the rules of this style or rule file too",
    )
    add(
        "--tests",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="see which planted bugs your own pytest file, or folder of them, catches; "
        "may be repeated",
    )
    add_no_advice(parser)
    add(
        "--junit", type=Path, metavar="FILE", help="also write the results as JUnit XML"
    )
    output = parser.add_mutually_exclusive_group().add_argument
    output("--json", action="store_true", help="print the results as JSON")
    output(
        "--watch", action="store_true", help="check again on each save, until Ctrl-C"
    )


def run(options: Namespace) -> int:
    refuse_in_marked_tests("hangman check")
    request = Request(options)
    programs = request.programs()
    plan = [(program, request.playable_part(program)) for program in programs]
    if request.style_check and (others := [p.name for p in programs if not p.script]):
        raise UsageError(f"only a Python file has a style, and {others[0]} is not one")
    for program in programs if options.tests else []:
        if not (program.script and can_run_pytest(request.runner)):
            raise UsageError(NO_PYTEST if program.script else ONLY_PYTHON)
        find_tests(program.script, options.tests)  # refuse a wrong name before the wait
    if options.junit:
        require_replaceable(options.junit, JUNIT_SIGNATURE)
    if options.watch and len(plan) != 1:
        raise UsageError(
            "--watch takes one program, as in `hangman check mine.py --watch`"
        )
    if options.watch:
        from .watching import watch

        watch(*plan[0], request)
    with request.runner.pool(options.jobs, *programs) as mapper:
        reports = [check_with_progress(*pair, request, mapper) for pair in plan]
        save_junit(reports, request)
        if options.json:
            print(as_json([request.with_finding(report, mapper) for report in reports]))
        else:
            PlainConsole().show(full_report(reports, request))
            for report in reports:
                request.print_finding(report, mapper)
    return 0 if all(report.passed for report in reports) else 1


def check_with_progress(
    program: Program, assignment: Assignment, request: Request, mapper: Mapper
) -> Report:
    with progress(program.name, len(assignment.scenarios)) as step:
        report = check_program(program, assignment, request, mapper, step)
    if request.options.exhaustive and not report.failures:
        return walked(report, assignment, request, mapper)
    return report


def walked(
    report: Report, assignment: Assignment, request: Request, mapper: Mapper
) -> Report:
    """Add what the walk through every state covered, or its shrunk failure."""
    from ..core.fuzz import Fuzzer
    from ..core.states import Walk

    asked = {scenario.name for scenario in assignment.scenarios}
    walk = Walk(assignment.built_in_stages, asked, assignment.rules)
    states = list(walk.states())
    if not (recipes := [recipe for state in states for recipe in walk.recipes(state)]):
        raise UsageError(
            "--exhaustive needs the built-in stage hits, or a later one, "
            "and the built-in scenarios"
        )
    program = report.program
    with request.built(program) as built, progress(program.name, len(recipes)) as step:
        fuzzer = Fuzzer(built, request.runner, assignment.rules, WALK)
        found = fuzzer.run(recipes, mapper, step)
    if found:
        return request.advised(replace(report, results=(*report.results, found.result)))
    return replace(report, covered={"states": len(states), "moves": len(recipes)})


def check_program(
    program: Program,
    assignment: Assignment,
    request: Request,
    mapper: Mapper,
    step: Callable[[], None] = lambda: None,
) -> Report:
    """The program gets a mark if it plays an assignment's own scenarios."""
    options, runner = request.options, request.runner
    with request.built(program) as built:
        if options.assignment and not (options.only or options.scenarios):
            report: Report = examine(
                assignment, built, runner, mapper, step, options.tests
            )
        else:
            scenarios = assignment.scenarios
            report = check(built, scenarios, runner, mapper, options.all, step)
    if request.style_check and not report.failures:
        report = request.style_check(report)
    if options.tests and not report.tests:
        tests = try_tests(report, assignment, runner, mapper, options.tests)
        report = replace(report, tests=tests)
    return replace(request.advised(report), program=program)


def save_junit(reports: Sequence[Report], request: Request) -> None:
    if request.options.junit:
        write_whole(request.options.junit, as_junit(reports, request.runner.pipes))


@group()
def full_report(
    reports: Sequence[Report], request: Request
) -> Iterator[RenderableType]:
    for report in reports:
        again = ["check", *report.program.as_arguments, *request.scenario_arguments]
        again += ["--no-advice"] if request.options.no_advice else []
        for result in report.failures if request.options.all else report.failures[:1]:
            only = [*again, "--only", result.scenario.name]
            if request.options.exhaustive and result.scenario.name.startswith(WALK):
                only = [*again, "--exhaustive", "--stage", result.scenario.stage]
            yield failure_with_command(report.program, result, request.runner, only)
    yield summary(reports)
    for report in reports:
        if isinstance(report, MarkedReport):
            yield Group("", mark_table(report.mark), "")
            show = join(["hangman", "show", *request.scenario_arguments])
            yield unwrapped(f"To see how the mark is worked out: {show}", "dim")
            yield from (Text(note, "yellow") for note in report.mark.notes)
        if isinstance(report, RichCast):  # a StyledReport, whose module is slow to load
            yield report
        has_tests_mark = isinstance(report, MarkedReport) and request.assignment.tests
        if (tests := report.tests) and not has_tests_mark:
            yield from (Text(note, "yellow") for note in tests.notes)
            if tests.planted:
                yield unwrapped(f"Tests of {report.program.name}: {tests}.", "bold")
        yield from last_line(report, request.options)


def mark_table(mark: Mark) -> Table:
    rows = table("part", "earned", "of", "because")
    for column in rows.columns[1:3]:
        column.justify = "right"
    for part in mark.parts:
        numbers = f"{part.shown:g}", f"{part.points:g}"
        rows.add_row(part.name, *numbers, visible(part.working))
    return rows


def last_line(report: Report, options: Namespace) -> Iterator[Text]:
    """The mark, or a reminder if the program was started for an assignment."""
    name = report.program.name
    if isinstance(report, MarkedReport):
        part = f", up to the stage {options.stage}" if options.stage else ""
        yield unwrapped(f"Mark for {name}: {report.stated_mark}{part}.", "bold")
    elif report.program.script and not options.assignment:
        with suppress(OSError, SourceError):
            if named := NAMED_ASSIGNMENT.search(read_source(report.program.script)):
                reminder = f"{name} has an assignment's own rules: add {named[1]}"
                yield unwrapped(reminder, "bold yellow")

"""hangman new"""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..core.errors import UsageError
from ..core.files import write_new
from ..core.program import Program, join
from ..core.reports.console import PlainConsole
from ..teaching.assignment import Assignment, contract
from ..teaching.assignment_file import load_assignment
from ..teaching.skeletons import copy_support, needs_support, skeleton
from ..teaching.solutions import (
    check_options,
    model_answer,
    require_new_program,
    solution,
    starter,
)
from ..teaching.styled_answer import styled_answer
from ..words.playing import plain_list
from .options import STAGE_NAMES, add_assignment


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a new .py file")
    start = parser.add_mutually_exclusive_group().add_argument
    start(
        "--from",
        dest="stage",
        metavar="STAGE",
        help=f"start with the stages before this one solved: {STAGE_NAMES}, "
        "or one of an assignment's",
    )
    start("--solved", action="store_true", help="write the solution to every stage")
    parser.add_argument(
        "--style",
        metavar="NAME",
        help="write this style's skeleton, or with --solved the whole variant",
    )
    add_assignment(parser)


def run(options: Namespace) -> int:
    if options.style is not None:
        return write_skeleton(options)
    assignment = (
        load_assignment(options.assignment) if options.assignment else contract()
    )
    if (suffix := assignment.language.suffix) != ".py" and not options.solved:
        raise UsageError(
            f"the starter is Python, and this assignment takes a {suffix} file; "
            f"`hangman show --assignment {options.assignment}` prints its rules"
        )
    if options.solved:
        stage, source = assignment.stages[-1].name, model_answer(assignment)
        remark = "" if options.assignment else " It passes every stage."
    else:
        stage = options.stage or assignment.stages[0].name
        source = starter(assignment, stage)
        remark = f" Next is the stage {stage}: {assignment.goals[stage]}."
    file, is_variant = options.file, options.solved and source != solution(assignment)
    lines = write_files(file, source, is_variant, assignment.words)
    if options.solved and options.assignment:
        lines += what_it_earns(assignment, options)
    check = [str(file), *check_options(stage, options.assignment)]
    if assignment.language.start:  # that command could not start a Python file
        check[:1] = "--command", join([sys.executable, str(file)])
    return tell([f"Wrote {file}.{remark}", *lines], check)


def write_skeleton(options: Namespace) -> int:
    if options.stage or options.assignment:
        raise UsageError("--style goes with neither --from nor --assignment")
    file, style = options.file, options.style
    lines = write_files(file, skeleton(style, options.solved), is_variant=True)
    if options.solved:
        first = f"Wrote {file}, a copy of the {style} variant."
    else:
        first = f"Wrote {file}. Fill its gaps, each marked TODO, in their order."
    return tell([first, *lines], [str(file), "--style", style, "--watch"])


def tell(lines: list[str], check_arguments: list[str]) -> int:
    for line in *lines, f"Now run: {join(['hangman', 'check', *check_arguments])}":
        PlainConsole().say(line)
    return 0


def write_files(
    file: Path, source: str, is_variant: bool, words: str = ""
) -> list[str]:
    """Write a program and what it needs, and return a line about each such file."""
    require_new_program(file)
    lacks_support = is_variant and needs_support(file)
    lines = [write_words(file.with_name("words.txt"), words)] if words else []
    if lacks_support:
        copy_support(file.parent)
        lines.append("Beside it are support/, which the styles share, and a word list.")
    write_new(file, source)  # last, so that the command can be repeated after a failure
    return lines


def write_words(path: Path, words: str) -> str:
    if os.path.lexists(path):
        return f"{path} was there already, and is left as it is."
    write_new(path, plain_list(words))
    return f"Wrote {path}, the list that it plays."


def what_it_earns(assignment: Assignment, options: Namespace) -> Iterator[str]:
    """Mark the answer that was written, and explain each loss."""
    from ..teaching.marking import examine  # a starter need not wait for these
    from .request import chosen_runner

    program = Program.from_file(str(options.file))
    runner = chosen_runner(options.runner)
    with runner.pool(None, program) as mapper:
        report = examine(replace(assignment, tests=0), program, runner, mapper)
    yield f"It earns {report.mark.total:g} of {assignment.out_of:g}."
    for part in report.mark.parts:
        if part.shown < part.points:
            yield f"{part.name}: {part.shown:g} of {part.points:g} ({part.working})."
    if failed := ", ".join(result.scenario.name for result in report.failures):
        yield f"It knows only the built-in rules, and fails {failed}."
    if style := assignment.style:
        try:
            styled_answer(style.name, assignment)
        except UsageError as why:
            yield f"It was not written in the style {style.name}: {why}."
    if assignment.tests:
        yield f"tests: 0 of {assignment.tests:g}, because no tests are written with it."

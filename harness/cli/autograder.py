"""hangman autograder"""

import os
import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from ..core import scenario_files
from ..core.errors import UsageError
from ..core.files import require_new, write_new, write_whole
from ..core.reports.console import PlainConsole
from ..teaching.course.container import SECONDS, grade_within_memory
from ..teaching.course.grader import Grader
from ..teaching.course.gradescope import autograder_zip, results_json
from ..teaching.course.grading import head_start_note
from ..teaching.course.sandbox import Sandbox
from ..teaching.course.submissions import Submission, in_folder
from .grade import add_grading_options, chosen_exam

ASSIGNMENT = "assignment"
SCENARIOS = "scenarios.toml"


def add_options(parser: ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group(required=True).add_argument
    either("zip", nargs="?", type=Path, metavar="ZIP", help="the new file to upload")
    either(
        "--run",
        type=Path,
        metavar="FOLDER",
        help="what the autograder calls: grade FOLDER/submission into FOLDER/results",
    )
    add_grading_options(parser)


def run(options: Namespace) -> int:
    if options.run:
        grade_upload(options.run.absolute(), options)
    else:
        write_zip(options.zip, options)
    return 0


def write_zip(path: Path, options: Namespace) -> None:
    if path.suffix.lower() != ".zip":
        raise UsageError(f"{path} must end in .zip")
    require_new(path)
    assignment = chosen_exam(options).assignment
    arguments = []
    for name in "stage", "timeout", "startup", "exact", "pipe", "no-sandbox":
        if value := getattr(options, name.replace("-", "_")):
            arguments.append(f"--{name}" if value is True else f"--{name}={value}")
    files = {f"{ASSIGNMENT}/{name}": text for name, text in assignment.files.items()}
    if options.assignment:
        arguments.append(f"--assignment={ASSIGNMENT}/{assignment.file_name}")
    if options.scenarios:
        files[SCENARIOS] = scenario_files.dump(assignment.scenarios)
        arguments.append(f"--scenarios={SCENARIOS}")
    language = assignment.language
    write_new(path, autograder_zip(arguments, files, language.packages))
    console = PlainConsole()
    console.say(
        f"Wrote {path}. Upload it to a programming assignment of {assignment.out_of:g} points."
    )
    if language.start and not language.packages:
        console.say(
            "It installs nothing for the language: [program] names no `packages`."
        )


def grade_upload(root: Path, options: Namespace) -> None:
    upload, results = root / "submission", root / "results"
    submission = Submission("", "", tuple(in_folder(upload)))
    exam = chosen_exam(options)
    if sys.platform == "linux" and os.geteuid() == 0:
        sandbox = Sandbox.unprivileged()
    else:
        sandbox = Sandbox.best([upload, results], options.no_sandbox, may_fail=True)
    sandbox.require_tools(exam.assignment.language)
    grader = Grader(exam, sandbox, SECONDS)
    with exam.runner.pool(jobs=1) as in_worker:
        [grade] = in_worker(partial(grade_within_memory, grader), [submission])
    results.mkdir(exist_ok=True)
    write_whole(results / "results.json", results_json(grade, exam.assignment))
    # Only instructors see stdout.
    for flag in (
        [head_start_note(grade.head_start)] if grade.head_start else grade.flags
    ):
        PlainConsole().say(f"Flagged, to look at: {flag}")

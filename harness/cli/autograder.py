"""hangman autograder"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core import scenario_files
from ..core.errors import UsageError
from ..core.files import require_new, write_whole
from ..core.reports.console import PlainConsole
from ..teaching.course.gradescope import autograder_zip, results_json
from ..teaching.course.submissions import Submission, in_folder
from .grade import add_grading_options, chosen_exam, chosen_grader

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
    path.write_bytes(autograder_zip(arguments, files, language.packages))
    console = PlainConsole()
    console.say(
        f"Wrote {path}. Upload it to a programming assignment of {assignment.out_of:g} points."
    )
    if language.start and not language.packages:
        console.say(
            "It installs nothing for the language: [program] names no `packages`."
        )


def grade_upload(root: Path, options: Namespace) -> None:
    submission = Submission("", "", tuple(in_folder(root / "submission")))
    exam = chosen_exam(options)
    grader = chosen_grader(exam, options, [root / "submission", root / "results"])
    with exam.runner.pool(jobs=1) as in_worker:
        [(grade, _)] = in_worker(grader.grade, [submission])
    (root / "results").mkdir(exist_ok=True)
    results = results_json(grade, exam.assignment)
    write_whole(root / "results" / "results.json", results)

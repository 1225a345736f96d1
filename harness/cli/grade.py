"""hangman grade"""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from ..core.errors import UsageError
from ..core.files import require_folder_of, require_replaceable, write_whole
from ..core.reports.console import PlainConsole, progress
from ..core.reports.text import count
from ..teaching.course.class_sheet import ClassSheet, overrides_in
from ..teaching.course.classroom import (
    CLASS_SIGNATURE,
    FEEDBACK_SIGNATURE,
    Classroom,
    feedback_names,
    old_pages_folder,
)
from ..teaching.course.exports import Export, read_export
from ..teaching.course.gradebook import Gradebook, read_gradebook
from ..teaching.course.grader import Grader
from ..teaching.course.grades import Grade, labelled
from ..teaching.course.grading import Exam
from ..teaching.course.sandbox import Sandbox
from ..teaching.course.submissions import Submission
from .options import add_playing, add_scenarios
from .request import Request

TIMEOUTS_PER_SUBMISSION = 240
MIN_SECONDS = 480


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.epilog = "Status: 0 once all are graded, whatever they scored; 2 for misuse."
    add(
        "folder",
        type=Path,
        metavar="EXPORT",
        help="a folder or a zip: a course system's export, "
        "or one source file, zip or folder for each learner",
    )
    add(
        "--csv",
        type=Path,
        metavar="FILE",
        help="write one row for each learner; columns that you add are kept, "
        "and a number in `override` becomes the `final_mark`",
    )
    add("--html", type=Path, metavar="FILE", help="write a page about the class")
    add("--feedback", type=Path, metavar="FOLDER", help="write a page for each learner")
    add(
        "--gradebook",
        type=Path,
        metavar="FILE",
        help="fill the marks into a copy of this sheet from Canvas or Moodle",
    )
    add("--column", metavar="TITLE", help="the gradebook's column for the marks")
    add(
        "--results",
        type=Path,
        default=Path(".hangman-results"),
        metavar="FOLDER",
        help="where results are kept for the next run (default: .hangman-results)",
    )
    add_grading_options(parser)


def add_grading_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--no-sandbox",
        action="store_true",
        help="run programs without bubblewrap; this also allows grading where it fails",
    )
    add_playing(parser)
    add_scenarios(parser)


def run(options: Namespace) -> int:
    own = list(named_files(options).values())
    own += [old_pages_folder(options.feedback)] if options.feedback else []
    exam = chosen_exam(options)
    export = read_export(options.folder, own, exam.assignment.language.suffix)
    check_destinations(options, export)
    out_of = exam.assignment.out_of
    ClassSheet(options.csv, export.submissions).overrides(out_of)  # fail before grading
    forgotten = forgotten_overrides(options, export)
    gradebook = options.gradebook and read_gradebook(
        options.gradebook, options.column, export
    )
    grader = chosen_grader(exam, options, [options.folder, *own])
    graded, reused = grade_all(export.submissions, grader, options)
    sheet = ClassSheet(options.csv, export.submissions)  # it may have been edited since
    overrides = sheet.overrides(out_of)
    classroom = Classroom(
        [(s, replace(g, override=overrides.get(s.name))) for s, g in graded],
        exam,
        gradebook.real_names if gradebook else {},
    )
    notes = [
        *class_notes(classroom, export),
        *labelled(lists_of_names(classroom, export, sheet)),
        *forgotten,
        grader.sandbox.protection,
    ]
    said, errors = write_reports(options, classroom, notes, sheet, gradebook)
    if reused:
        notes.append(
            f"Graded before, and not run again: {count(reused, 'submission')}."
        )
    console = PlainConsole()
    console.show(classroom.table())
    for line in "", *notes, *said:
        console.say(line)
    if errors:
        raise UsageError("; ".join(errors))
    return 0


def forgotten_overrides(options: Namespace, export: Export) -> list[str]:
    """If `--csv` is left out or mistyped, say so before the marks are sent out."""
    if options.csv and options.csv.exists():
        return []
    folder = options.csv.parent if options.csv else Path()
    found = "; ".join(overrides_in(folder, export.submissions))
    sends_marks = not options.csv and (options.gradebook or options.feedback)
    if found and sends_marks:
        raise UsageError(
            f"there are overrides for these learners in {found}. Name that file "
            "with --csv to use them, or name a new file to grade without them"
        )
    if found:
        return [f"Overrides not used, as --csv does not name their file: {found}"]
    return ["No overrides were used, as --csv was not given."] if sends_marks else []


def named_files(options: Namespace) -> dict[str, Path]:
    names = "csv", "html", "feedback", "gradebook", "results"
    return {name: path for name in names if (path := getattr(options, name))}


def chosen_exam(options: Namespace) -> Exam:
    request = Request(options)
    return Exam(request.playable_part(), request.runner)


def chosen_grader(exam: Exam, options: Namespace, private: Sequence[Path]) -> Grader:
    sandbox = Sandbox.best(private, is_declined=options.no_sandbox)
    sandbox.require_tools(exam.assignment.language)
    if sandbox.warning:
        PlainConsole(stderr=True).say(sandbox.warning)
    seconds = max(MIN_SECONDS, TIMEOUTS_PER_SUBMISSION * options.timeout)
    return Grader(exam, sandbox, seconds, results_folder(options))


def results_folder(options: Namespace) -> Path | None:
    folder: Path = options.results
    with suppress(OSError):
        if not folder.is_dir():
            folder.mkdir(mode=0o700)
            (folder / ".gitignore").write_text("*\n")
        if os.access(folder, os.W_OK):
            return folder.resolve()
    PlainConsole(stderr=True).say(
        f"Results cannot be kept in {folder}; name another folder with --results."
    )
    return None


def grade_all(
    submissions: Sequence[Submission], grader: Grader, options: Namespace
) -> tuple[list[tuple[Submission, Grade]], int]:
    """Return each submission with its grade, and how many an earlier run had graded."""
    outcomes = []
    try:
        with (
            grader.exam.runner.pool(options.jobs) as mapper,
            progress("grading", len(submissions)) as step,
        ):
            for outcome in mapper(grader.grade, submissions):
                outcomes.append(outcome)
                step()
    except KeyboardInterrupt:
        if grader.results:
            print("Stopped. The same command goes on from here.", file=sys.stderr)
        raise
    # Of two identical submissions, the second finds the result that this run has stored.
    new = {s.digest for s, _, was_stored in outcomes if not was_stored}
    graded = [(s, grade) for s, grade, _ in outcomes]
    return graded, sum(s.digest not in new for s, _ in graded)


def class_notes(classroom: Classroom, export: Export) -> Iterator[str]:
    graded, exam = classroom.graded, classroom.exam
    passed = sum(grade.result == "passed" for _, grade in graded)
    yield (
        f"{passed} of {count(len(graded), 'submission')} passed "
        f"up to the stage {exam.stages[-1]}. Marks are out of {exam.assignment.out_of:g}."
    )
    if skipped := list(filter(exam.runner.reason_to_skip, exam.assignment.scenarios)):
        yield f"Skipped, as `check` explains: {count(len(skipped), 'scenario')}."
    if export.system:
        yield f"Read as an export from {export.system}."
    elif export.wrapper:
        yield f"The class was found in the folder {export.wrapper}."
    elif len(graded) == 1 and graded[0][1].passed_over:
        yield f"{graded[0][0].name} was taken for one learner. If it is a class, name it."


def lists_of_names(
    classroom: Classroom, export: Export, sheet: ClassSheet
) -> dict[str, list[str]]:
    graded, name = classroom.graded, classroom.name_of
    suffix = classroom.exam.assignment.language.suffix
    return {
        "Passed every scenario, but lost points": [
            name(s) for s, grade in graded if grade.verdict == "lost points"
        ],
        "Late": [name(s) for s, _ in graded if s.is_late],
        "Flagged, to look at": [name(s) for s, grade in graded if grade.flags],
        "With points for stages that a later starter had solved for them": [
            name(s) for s, grade in graded if grade.head_start
        ],
        "Overridden": [
            f"{name(s)} ({grade.mark.total:g} to {grade.total:g})"
            for s, grade in graded
            if grade.override is not None
        ],
        "Resubmitted or regraded since the override, which still counts (change the "
        "override, or confirm it by emptying the CSV's cell `recheck`)": [
            name(s) for s, grade in graded if sheet.recheck(s, grade)
        ],
        "Overrides not used, as they name nobody in the export": sheet.unused,
        "Not all files copied": [name(s) for s, grade in graded if not grade.is_whole],
        f"Not graded, as they are neither {suffix} files, zips nor folders": export.strays,
        "Ignored": export.junk,
    }


def check_destinations(options: Namespace, export: Export) -> None:
    """Do this before grading, so that a mistyped name costs no time."""
    given = {name: os.path.realpath(p) for name, p in named_files(options).items()}
    for first, second in combinations(given, 2):
        if given[first] == given[second]:
            raise UsageError(f"--{first} and --{second} name the same file")
    if options.column and not options.gradebook:
        raise UsageError("--column goes with --gradebook")
    if options.csv:
        require_replaceable(options.csv, "")
    if options.html:
        require_replaceable(options.html, CLASS_SIGNATURE)
    if options.feedback:
        require_folder_of(options.feedback)
        if os.path.lexists(options.feedback):
            for name in feedback_names(export.submissions):
                require_replaceable(options.feedback / name, FEEDBACK_SIGNATURE)


def write_reports(
    options: Namespace,
    classroom: Classroom,
    notes: Sequence[str],
    sheet: ClassSheet,
    gradebook: Gradebook | None,
) -> tuple[list[str], list[str]]:
    """Return the messages and the errors. A failed report does not stop the others."""
    said: list[str] = []
    errors = []

    @contextmanager
    def noting_errors() -> Iterator[None]:
        try:
            yield
        except (OSError, UsageError) as error:
            errors.append(str(error))

    if options.csv:
        with noting_errors():
            said += sheet.write(classroom.graded)
    if options.html:
        with noting_errors():
            title = options.folder.resolve().name
            write_whole(options.html, classroom.page(title, notes))
    if options.feedback:
        with noting_errors():
            said += classroom.write_feedback(options.feedback)
    if gradebook:
        with noting_errors():
            said += gradebook.fill(classroom.graded, classroom.exam.assignment.out_of)
    return said, errors

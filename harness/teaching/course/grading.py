"""Grading one submission. The grader runs this module as a process, in the sandbox."""

import os
import pickle
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from time import monotonic

import msgspec

from ...analysis.module import read_module
from ...core.catalog import VARIANTS
from ...core.diagnosis import Failure
from ...core.errors import UsageError
from ...core.judge import Report, Result
from ...core.program import Program
from ...core.python_files import SourceError, outside_imports, own_files, read_source
from ...core.reports.console import as_plain_text
from ...core.reports.failure import evidence, screens, setting, typed_text
from ...core.reports.text import visible, visible_lines
from ...core.runner import Runner, one_by_one
from ...core.runners.workers import become_worker
from ...words.playing import plain_list
from ..advice import with_advice
from ..assignment import Assignment
from ..language import BuildError
from ..marking import examine
from ..near_misses import is_near
from ..trial import finding_for
from .answers import Answers
from .grades import Exhibit, FailedStage, Grade
from .programs import likely_mains, modules_used, source_files
from .submissions import before_renaming, main_names

LONGEST_TRACEBACK = 6000
MAX_SCREENS = 12
COPY_NAME = "submission"
SECONDS_TO_CHOOSE = 120  # after which no further file is tried
NOTEBOOK = (
    "a notebook cannot be graded, so hand in a .py file (Jupyter: File, Save and "
    "Export Notebook As, Executable Script; Colab: File, Download, Download .py)"
)


def with_failures(grade: Grade, report: Report, runner: Runner) -> Grade:
    scenario, first = report.failures[0].scenario, report.failures[0].failure
    assert first
    seen = screens(scenario)[: first.turn]
    by_stage = groupby(report.failures, lambda result: result.scenario.stage)
    earliest, *later = (list(results) for _, results in by_stage)
    finding = str(finding_for(report, runner, one_by_one))
    return replace(
        grade,
        result=first.cause.value,
        misses=(failed_stage(earliest, finding), *map(failed_stage, later)),
        setting=as_plain_text(setting(scenario, runner.pipes)).strip(),
        screens=tuple(text.plain for text in seen[-MAX_SCREENS:]),
        evidence=tuple(exhibits(first)),
    )


def failed_stage(results: list[Result], finding: str = "") -> FailedStage:
    first, *rest = results
    scenario, failure = first.scenario, first.failure
    assert failure
    hint = scenario.hint if failure.hint_fits else ""
    others = ", ".join(
        f"{r.scenario.name} (near)" if is_near(r) else r.scenario.name for r in rest
    )
    texts = (
        scenario.sentence,
        failure.explanation,
        failure.advice,
        hint,
        others,
        finding,
    )
    return FailedStage(
        scenario.stage, scenario.name, is_near(first), *map(visible, texts)
    )


def exhibits(failure: Failure) -> Iterator[Exhibit]:
    when = f"after {typed_text(failure.typed)}" if failure.turn else "at the start"
    titles = {
        "expected": f"Expected {when}",
        "actual": f"Printed {when}",
        "stderr": "On stderr",
        "traceback": "The crash",
    }
    for name, lines in evidence(failure).items():
        text = "\n".join(line.plain for line in lines)
        if name == "traceback" and len(text) > LONGEST_TRACEBACK:
            text = f"...\n{text[-LONGEST_TRACEBACK:]}"
        yield Exhibit(titles[name], text)


def without_paths(grade_json: str, box: Path) -> str:
    """Remove the paths of the copy, and of the scratch folders beside it."""
    slash = r"(?:/|\\\\)+"  # JSON doubles a backslash
    start = slash.join(map(re.escape, str(box).split(os.sep)))
    pattern = rf"{start}{slash}({COPY_NAME}|game-\w+|build-\w+)({slash})?"
    return re.sub(pattern, lambda path: "" if path[2] else ".", grade_json)


@dataclass(frozen=True)
class Exam:
    """Everything besides the submission that decides a grade."""

    assignment: Assignment
    runner: Runner

    @property
    def stages(self) -> list[str]:
        """The stages that have a scenario which the runner can play."""
        skips = self.runner.reason_to_skip
        playable = (s for s in self.assignment.scenarios if not skips(s))
        return list(self.assignment.playing(playable).goals)


def grade(exam: Exam, answers: Answers, copy: Path) -> Grade:
    """Where several files could be the program, the best mark counts."""
    suffix = exam.assignment.language.suffix
    files = source_files(copy, suffix)
    if suffix == ".py":  # so that the feedback can say how to export a notebook
        files = files or source_files(copy, ".ipynb")
    if not (candidates := likely_mains(files, copy, main_names(suffix), answers)):
        besides = " besides tests and `support`" if files else ""
        return Grade("no-main-file", problem=f"there is no {suffix} file{besides}")
    # Read the files before running any of them, as a program can change them.
    used = {file: modules_used(file, files, copy) for file in candidates}
    lacking = [file for file in candidates if "support" in outside_imports(file)]
    best = best_of(exam, candidates, copy) if candidates[1:] else candidates[0]
    flags = tuple(answers.flags(used[best]))
    head_start = "" if flags else answers.head_start(used[best])
    if head_start and exam.assignment.files:  # allowed in a workshop, not in homework
        flags, head_start = (head_start_note(head_start),), ""
    return replace(
        grade_file(exam, best, copy),
        file=name_in(copy, best),
        passed_over=tuple(name_in(copy, file) for file in candidates if file != best),
        flags=flags,
        head_start=head_start,
        notes=("Supplied by the grader: support",) if best in lacking else (),
    )


def best_of(exam: Exam, candidates: list[Path], copy: Path) -> Path:
    """Compare the files without advice or the learner's tests, as those take long."""

    def mark(file: Path, part: Assignment) -> float:
        with (
            suppress(SourceError, BuildError, OSError, UsageError),
            runnable(part, name_in(copy, file), file) as program,
        ):
            return examine(part, program, exam.runner, one_by_one).mark.total
        return 0

    games = replace(exam.assignment, tests=0)
    first_game = games.playing(games.scenarios[:1])
    marks, deadline = dict.fromkeys(candidates, 0.0), monotonic() + SECONDS_TO_CHOOSE
    # Files that cannot even begin go last, or endless ones would use up the time.
    for file in sorted(candidates, key=lambda file: not mark(file, first_game)):
        marks[file] = mark(file, games)
        if marks[file] == games.out_of or monotonic() > deadline:
            break
    return max(marks, key=marks.__getitem__)


def head_start_note(stage: str) -> str:
    return (
        f"Holds code from `hangman new --from {stage}`, "
        "which comes with the earlier stages solved."
    )


def name_in(copy: Path, file: Path) -> str:
    return visible(file.relative_to(copy).as_posix())


def grade_file(exam: Exam, file: Path, copy: Path) -> Grade:
    name, assignment = name_in(copy, file), exam.assignment
    try:
        script = under_original_name(file) if assignment.tests else file
        with runnable(assignment, name, script) as program:
            marked = examine(assignment, program, exam.runner, one_by_one)
            marked = with_advice(marked, is_graded=True)
            played = Report(program, tuple(r for r in marked.results if not r.skipped))
            graded = Grade(
                "passed", stages_passed=len(played.stages_passed), mark=marked.mark
            )
            return (
                with_failures(graded, played, exam.runner)
                if played.failures
                else graded
            )
    except SourceError as error:
        reason = NOTEBOOK if error.kind == "notebook" else visible(str(error))
        problem = f"{name}: {reason}"
        return Grade(error.kind, problem=problem, evidence=faulty_line(file, error))
    except BuildError as error:
        problem, *log = error.args
        shown = (Exhibit("The build", visible_lines("\n".join(log))),) if log else ()
        return Grade("build-failed", problem=visible(problem), evidence=shown)
    except (OSError, UsageError) as error:
        return Grade("unreadable", problem=visible(str(error)))


def under_original_name(file: Path) -> Path:
    """Copy hangman-1.py to hangman.py, which is the name that its tests import."""
    original = file.with_name(before_renaming(file.name))
    return file if original in own_files(file) else shutil.copyfile(file, original)


def provide_files(file: Path, words: str) -> None:
    """`hangman new` put these beside the program, but few learners hand them in."""
    if "support" in outside_imports(file):
        shutil.copytree(
            VARIANTS / "support", file.with_name("support"), dirs_exist_ok=True
        )
    if not os.path.lexists(path := file.with_name("words.txt")):
        if words:
            path.write_bytes(plain_list(words).encode())
        elif file.with_name("support").exists():
            shutil.copyfile(VARIANTS / "words.txt", path)


def runnable(
    assignment: Assignment, name: str, file: Path
) -> AbstractContextManager[Program]:
    provide_files(file, assignment.words)
    if assignment.language.start:
        return assignment.language.built(name, file, sealed=True)
    try:
        read_module(file)
    except SourceError as error:
        if error.kind != "too-large":  # a file too large to analyse can still be run
            raise
    return nullcontext(replace(Program.sealed(name, file), folder=file.parent))


def faulty_line(file: Path, error: SourceError) -> tuple[Exhibit, ...]:
    if not (number := error.line):
        return ()
    lines = list(enumerate(read_source(file).split("\n"), 1))
    shown = (
        f"{'>' if n == number else ' '} {n:3}  {visible(line[:200])}"
        for n, line in lines[max(number - 3, 0) : number]
    )
    return (Exhibit(f"Line {number}", "\n".join(shown)),)


if __name__ == "__main__":
    exam, answers = pickle.load(sys.stdin.buffer)
    become_worker(os.getcwd())
    graded = grade(exam, answers, Path(COPY_NAME).absolute())
    text = without_paths(msgspec.json.encode(graded).decode(), Path.cwd())
    sys.stdout.buffer.write(text.encode())

"""Grading one submission. The grader runs this module as a process, in the sandbox."""

import os
import pickle
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

import msgspec

from ...analysis.module import Module, read_module
from ...core.diagnosis import Failure
from ...core.errors import UsageError
from ...core.judge import Report, Result
from ...core.program import Program
from ...core.python_files import SourceError, read_source
from ...core.reports.console import as_plain_text
from ...core.reports.failure import evidence, screens, setting, typed_text
from ...core.reports.text import decode, visible, visible_lines
from ...core.runner import Runner, one_by_one
from ...core.runners.workers import become_worker
from ...words.playing import plain_list
from ..advice import with_advice
from ..assignment import Assignment
from ..language import BuildError, Language
from ..marking import examine
from ..near_misses import is_near
from ..trial import with_finding
from .answers import Answers
from .grades import Exhibit, FailedStage, Grade
from .submissions import has_suffix, main_names

LONGEST_TRACEBACK = 6000
MAX_SCREENS = 12


def with_failures(grade: Grade, failed: list[Result], pipes: bool, copy: Path) -> Grade:
    failed = [
        replace(r, failure=without_paths(r.failure, copy)) for r in failed if r.failure
    ]
    scenario, first = failed[0].scenario, failed[0].failure
    assert first
    seen = screens(scenario)[: first.turn]
    by_stage = groupby(failed, lambda result: result.scenario.stage)
    return replace(
        grade,
        result=first.cause.value,
        misses=tuple(failed_stage(*results) for _, results in by_stage),
        setting=as_plain_text(setting(scenario, pipes)).strip(),
        screens=tuple(text.plain for text in seen[-MAX_SCREENS:]),
        evidence=tuple(exhibits(first)),
    )


def failed_stage(result: Result, *rest: Result) -> FailedStage:
    scenario, failure = result.scenario, result.failure
    assert failure
    hint = scenario.hint if failure.hint_fits else ""
    others = ", ".join(
        f"{r.scenario.name} (near)" if is_near(r) else r.scenario.name for r in rest
    )
    texts = scenario.sentence, failure.explanation, failure.advice, hint, others
    return FailedStage(
        scenario.stage, scenario.name, is_near(result), *map(visible, texts)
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


def without_paths(failure: Failure, copy: Path) -> Failure:
    """Remove the paths of the copy, and of the scratch folders beside it."""
    slash = r"[/\\]+"
    box = slash.join(map(re.escape, str(copy.parent).split(os.sep)))
    pattern = rf"{box}{slash}({copy.name}|game-\w+|build-\w+)({slash})?"

    def text(original: str) -> str:
        return re.sub(pattern, lambda path: "" if path[2] else ".", original)

    def data(original: bytes) -> bytes:
        return text(decode(original)).encode(errors="surrogateescape")

    return replace(
        failure,
        explanation=text(failure.explanation),
        advice=text(failure.advice),
        actual=data(failure.actual),
        stderr=data(failure.stderr),
        traceback=data(failure.traceback),
    )


COPY_NAME = "submission"
MAX_CANDIDATES = 8
NOTEBOOK = (
    "a notebook cannot be graded, so hand in a .py file (Jupyter: File, Save and "
    "Export Notebook As, Executable Script; Colab: File, Download, Download .py)"
)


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
    candidates = likely_mains(files, main_names(suffix), answers)
    if not candidates:
        return Grade("no-main-file", problem=f"there is no {suffix} file")
    # Read the files before running any of them, as a program can change them.
    used = {file: modules_used(file, files) for file in candidates}
    grades = {}
    for file in candidates:
        graded = grades[file] = grade_file(exam, file, copy)
        if graded.result == "passed" and graded.mark.total == graded.mark.out_of:
            break
    best = max(grades, key=lambda file: grades[file].mark.total)
    flags = tuple(answers.flags(used[best]))
    head_start = "" if flags else answers.head_start(used[best])
    if head_start and exam.assignment.files:  # allowed in a workshop, not in homework
        flags, head_start = (unearned(head_start),), ""
    return replace(
        grades[best],
        file=name_in(copy, best),
        passed_over=tuple(name_in(copy, file) for file in candidates if file != best),
        flags=flags,
        head_start=head_start,
    )


def unearned(stage: str) -> str:
    return (
        f"Holds code from `hangman new --from {stage}`, "
        "which comes with the earlier stages solved."
    )


def name_in(copy: Path, file: Path) -> str:
    return visible(file.relative_to(copy).as_posix())


def source_files(copy: Path, suffix: str) -> list[Path]:
    return sorted(
        path
        for path in copy.rglob("*")
        if has_suffix(path.name, suffix)
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(copy).parts)
    )


def likely_mains(files: list[Path], usual: list[str], answers: Answers) -> list[Path]:
    """The files with a usual name, plus the top-level files if none of those has one."""
    if len(files) < 2:
        return files
    starters = [f for f in files if (m := parsed(f)) and answers.is_starter(m)]
    top = min(len(f.parts) for f in set(files) - set(starters) or files)
    topmost = [file for file in files if len(file.parts) <= top]
    named = [file for file in files if file.name.lower() in usual]
    is_plain = (set(topmost) & set(named)) - set(starters)
    unnamed = [] if is_plain else [file for file in topmost if file not in named]

    def rank(file: Path) -> tuple[bool, int, int]:
        names = [*usual, file.name.lower()]
        return file in starters, len(file.parts), names.index(file.name.lower())

    return sorted([*named, *unnamed][:MAX_CANDIDATES], key=rank)


def parsed(file: Path) -> Module | None:
    with suppress(SourceError, OSError):
        return read_module(file)
    return None


def modules_used(main: Path, files: list[Path]) -> list[Module]:
    """The main file, and each file that one of these names."""
    reached, modules = [main], []
    for file in reached:
        if module := parsed(file):
            modules.append(module)
            words = set(re.findall(r"\w+", module.source))
            reached += [f for f in files if f.stem in words and f not in reached]
    return modules


def grade_file(exam: Exam, file: Path, copy: Path) -> Grade:
    name, assignment = name_in(copy, file), exam.assignment
    try:
        provide_words(file.with_name("words.txt"), assignment.words)
        with runnable(assignment.language, name, file) as program:
            marked = examine(assignment, program, exam.runner, one_by_one)
            marked = with_advice(marked, is_graded=True)
            marked = with_finding(marked, exam.runner, one_by_one)
    except SourceError as error:
        reason = NOTEBOOK if error.kind == "notebook" else visible(str(error))
        problem = f"{name}: {reason}"
        return Grade(error.kind, problem=problem, evidence=faulty_line(file, error))
    except BuildError as error:
        problem, *log = error.args
        shown = (Exhibit("The build", visible_lines("\n".join(log))),) if log else ()
        return Grade("build-failed", problem=visible(problem), evidence=shown)
    except (OSError, UsageError) as error:
        reason = str(error).replace(f"{copy}{os.sep}", "")
        return Grade("unreadable", problem=visible(reason))
    played = Report(program, tuple(r for r in marked.results if not r.skipped))
    graded = Grade("passed", stages_passed=len(played.stages_passed), mark=marked.mark)
    if played.failures:
        return with_failures(graded, played.failures, exam.runner.pipes, copy)
    return graded


def provide_words(path: Path, words: str) -> None:
    """`hangman new` put the list beside the program, but few learners hand it in."""
    if words and not os.path.lexists(path):
        path.write_bytes(plain_list(words).encode())


def runnable(
    language: Language, name: str, file: Path
) -> AbstractContextManager[Program]:
    if language.start:
        return language.built(name, file, sealed=True)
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
    sys.stdout.buffer.write(msgspec.json.encode(graded))

"""Copying a submission, having it graded in a process of its own, and storing the result."""

import hashlib
import os
import pickle
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import msgspec

from ...core.errors import UsageError
from ...core.files import write_whole
from ...core.reports.text import visible
from ...core.runners.processes import kill_leftovers
from ..marking import zero_mark
from .answers import answers_of
from .grades import Grade
from .grading import COPY_NAME, Exam, head_start_note
from .sandbox import OWN_FOLDERS, Sandbox, last_line
from .submissions import Copy, Submission

MAX_NAMED = 30


@dataclass(frozen=True)
class StoredGrade:
    format: Literal[1]
    grade: Grade


@dataclass(frozen=True)
class Grader:
    exam: Exam
    sandbox: Sandbox
    seconds: float  # for one submission
    results: Path | None = None

    def grade(self, submission: Submission) -> tuple[Submission, Grade, bool]:
        """Call this in a worker. The last value says if the grade was stored already."""
        with TemporaryDirectory(ignore_cleanup_errors=True) as box:
            copy = Copy(Path(box, COPY_NAME), self.exam.assignment.language.suffix)
            copy.folder.mkdir()
            copy.add(submission.files)
            files = digest(copy.folder, [copy.folder / name for name in copy.names])
            place = self.results and self.results / f"{self.key(files)}.json"
            earlier = place and stored_grade(place)
            graded = earlier or self.examine(Path(box), place)
        graded = with_account(graded, submission, copy)
        if graded.problem:
            graded = replace(graded, mark=zero_mark(self.exam.assignment))
        return replace(submission, digest=files), graded, bool(earlier)

    def key(self, files: str) -> str:
        """A digest of everything that could change the grade."""
        setting = (
            self.exam,
            self.exam.assignment.files,  # which its repr leaves out
            bool(self.sandbox.bubblewrap),
            sys.version,
            sys.prefix,
            own_digest(),
            files,
        )
        return hashlib.sha256(ascii(setting).encode()).hexdigest()

    def examine(self, box: Path, place: Path | None) -> Grade:
        """If the process dies, the machine may be at fault, so no result is stored."""
        task = pickle.dumps((self.exam, answers_of(self.exam.assignment)))
        module = ["-m", "harness.teaching.course.grading"]
        try:
            run = self.sandbox.run_python(module, box, task, self.seconds)
            graded = msgspec.json.decode(run.stdout, type=Grade)
        except subprocess.TimeoutExpired:
            return Grade("too-slow", problem=f"not graded in {self.seconds:g} seconds")
        except msgspec.DecodeError:
            reason = (
                last_line(run.stderr) or "killed by the program, or for lack of memory"
            )
            problem = f"the process that graded it ended early: {visible(reason)}"
            return Grade("stopped-grader", problem=problem)
        finally:
            kill_leftovers()
        if place:
            with suppress(UsageError):  # a full disk must not cost the grade itself
                write_whole(place, msgspec.json.encode(StoredGrade(1, graded)))
        return graded


def stored_grade(place: Path) -> Grade | None:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(place.read_bytes(), type=StoredGrade).grade
    return None


def digest(root: Path, files: Iterable[Path]) -> str:
    whole = hashlib.sha256()
    for path in sorted(files):
        with path.open("rb") as file:
            whole.update(os.fsencode(path.relative_to(root)) + b"\0")
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()


@cache
def own_digest() -> list[str]:
    kinds = ".py", ".toml", ".jinja", ".diff"
    return [
        digest(root, (path for path in root.rglob("*") if path.suffix in kinds))
        for root in OWN_FOLDERS
    ]


def with_account(graded: Grade, submission: Submission, copy: Copy) -> Grade:
    """Say what became of each file."""
    lists = {
        "Passed over as the program": graded.passed_over,
        "Files": copy.names,
        "Not copied": copy.losses,
        "Ignored": copy.junk,
    }
    account = [f"{label}: {some(names)}" for label, names in lists.items() if names]
    if graded.result == "no-main-file" and copy.losses:
        graded = Grade("unreadable", problem=f"could not read {some(copy.losses)}")
    elif graded.result == "no-main-file":
        handed_in = f"only {some(copy.names)}" if copy.names else "nor any other"
        graded = replace(graded, problem=f"{graded.problem}, {handed_in}")
    if graded.head_start:
        account.insert(0, head_start_note(graded.head_start))
    notes = *map(visible, submission.notes), *account, *graded.notes
    return replace(graded, notes=notes, is_whole=not copy.losses)


def some(names: Sequence[str]) -> str:
    more = len(names) - MAX_NAMED
    listed = ", ".join(sorted(names)[:MAX_NAMED])
    return visible(listed) + (f" and {more:,} more" if more > 0 else "")

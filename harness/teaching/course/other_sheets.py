"""Finding overrides in a class's CSV that the teacher has forgotten to name."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ...core.errors import UsageError
from ...core.files import write_whole
from .class_sheet import ClassSheet
from .submissions import Submission

LIST_NAME = "sheets-v1.txt"  # in the results folder, with one path a line
LARGE = 4 * 2**20  # bytes; such a file is data, and slow to read


def known_sheets(results: Path) -> set[Path]:
    with suppress(OSError):
        lines = (results / LIST_NAME).read_bytes().splitlines()
        return {Path(os.fsdecode(line)) for line in lines}
    return set()


def remember_sheet(path: Path, results: Path) -> None:
    paths = sorted(known_sheets(results) | {path.resolve()})
    with suppress(UsageError):  # the teacher was told that results cannot be kept
        write_whole(results / LIST_NAME, b"\n".join(map(bytes, paths)))


def other_overrides(submissions: Sequence[Submission], results: Path) -> Iterator[str]:
    """Look in the CSV files of earlier runs, and in those of the working folder."""
    known, here = known_sheets(results), filter(Path.is_file, Path.cwd().glob("*.csv"))
    for path in sorted(known | {p for p in here if p.stat().st_size < LARGE}):
        try:
            if names := ClassSheet(path, submissions).overridden:
                yield f"{path} ({', '.join(names)})"
        except (OSError, UsageError):
            if path in known:
                yield f"{path} (it cannot be read, so it may have some)"

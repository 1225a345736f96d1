"""Finding overrides in a class's CSV that the teacher has forgotten to name."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec

from ...core.errors import UsageError
from ...core.files import write_whole
from .class_sheet import ClassSheet
from .submissions import Submission

LIST_NAME = "sheets.json"  # in the results folder
LARGE = 4 * 2**20  # bytes; such a file is data, and slow to read


@dataclass(frozen=True)
class KnownSheets:
    format: Literal[1] = 1
    paths: frozenset[bytes] = frozenset()


def known_sheets(results: Path) -> frozenset[bytes]:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(
            (results / LIST_NAME).read_bytes(), type=KnownSheets
        ).paths
    return frozenset()


def remember_sheet(path: Path, results: Path) -> None:
    paths = known_sheets(results) | {bytes(path.resolve())}
    with suppress(UsageError):  # the teacher was told that results cannot be kept
        write_whole(results / LIST_NAME, msgspec.json.encode(KnownSheets(1, paths)))


def other_overrides(submissions: Sequence[Submission], results: Path) -> Iterator[str]:
    """Look in the CSV files of earlier runs, and in those of the working folder."""
    known = {Path(os.fsdecode(path)) for path in known_sheets(results)}
    here = {
        p for p in Path.cwd().glob("*.csv") if p.is_file() and p.stat().st_size < LARGE
    }
    for path in sorted(known | here):
        try:
            if names := ClassSheet(path, submissions).overridden(in_export=True):
                yield f"{path} ({', '.join(names)})"
        except (OSError, UsageError):
            if path in known:
                yield f"{path} (it cannot be read, so it may have some)"

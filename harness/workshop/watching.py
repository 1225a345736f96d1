"""Noticing that a file has been saved."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import watchfiles


def saves(files: Sequence[Path]) -> Iterator[None]:
    """Yield at once, and then after each save."""
    checked = fingerprint(files)
    yield
    # Many editors save by renaming a new file over the old, so watch the folders. The
    # time-out catches a save during the first check, before the watcher had started.
    folders = {file.resolve().parent for file in files}
    for _ in watchfiles.watch(
        *folders, recursive=False, rust_timeout=500, yield_on_timeout=True
    ):
        if (saved := fingerprint(files)) not in (None, checked):
            checked = saved
            yield


def fingerprint(files: Sequence[Path]) -> list[tuple[int, int, int]] | None:
    """None in the middle of a save, while a file is missing."""
    try:
        return [(s.st_ino, s.st_mtime_ns, s.st_size) for s in map(Path.stat, files)]
    except FileNotFoundError:
        return None

"""Writing a copy without replacing an earlier one, which the teacher may have edited."""

from itertools import count
from pathlib import Path

from ...core.files import write_whole


def write_copy(wanted: Path, content: bytes) -> Path:
    """If a different file has that name, add -2 or -3. Return the name that was used."""
    path, numbers = wanted, count(2)
    while path.exists() and path.read_bytes() != content:
        path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")
    write_whole(path, content)
    return path

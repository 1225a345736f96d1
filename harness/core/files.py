"""Reading and writing users' files so that none is lost or left half-written."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

from .errors import UsageError


def read_text(path: Path, max_mebibytes: int = 32) -> str:
    """Read Unicode text as editors save it, with or without a byte-order mark."""
    limit = max_mebibytes * 2**20
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise UsageError(f"{path} is too large; keep it to {max_mebibytes} MiB")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeError:
        raise UsageError(f"{path} is not UTF-8; save it as UTF-8 text") from None


def require_new(path: Path) -> None:
    require_folder_of(path)
    if os.path.lexists(path):
        raise UsageError(f"{path} already exists; choose another name")


def require_folder_of(path: Path) -> None:
    if not path.parent.is_dir():
        raise UsageError(f"cannot write {path}: there is no folder {path.parent}")


def write_new(path: Path, content: str | bytes) -> None:
    """Create a whole file or none, and refuse a name that is taken."""
    require_new(path)
    write_whole(path, content)


def require_replaceable(path: Path, signature: str) -> None:
    """Replace only an empty file, or one with `signature` in its first 512 bytes."""
    require_folder_of(path)
    if not os.access(os.path.dirname(os.path.realpath(path)), os.W_OK):
        raise UsageError(f"cannot write {path}: its folder is missing or read-only")
    try:
        path.stat()
    except FileNotFoundError:
        return
    if not path.is_file():
        raise UsageError(f"cannot write {path}: it is not a regular file")
    if not os.access(path, os.W_OK):
        raise UsageError(f"cannot write {path}: it is read-only")
    with path.open("rb") as file:
        start = file.read(512)
    if start and signature.encode() not in start:
        raise UsageError(
            f"{path} exists and is not an earlier report; remove it or choose another name"
        )


def write_whole(path: Path, content: str | bytes) -> None:
    """Write all of the content, or leave the file as it was."""
    target = path.resolve()
    draft = target.with_name(f".hangman-{os.getpid()}.draft")
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)

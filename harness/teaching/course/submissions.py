"""What a learner handed in, as a folder or a zip, and the private copy that is run."""

import os
import re
import shutil
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path, PurePath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

JUNK = {
    ".DS_Store", ".git", "__MACOSX", "__pycache__", "desktop.ini", "node_modules", "Thumbs.db",
}  # fmt: skip
ENVIRONMENT_MARK = "pyvenv.cfg"
ENVIRONMENT_PARTS = {
    ENVIRONMENT_MARK, "bin", "include", "lib", "lib64", "scripts", "share",
}  # fmt: skip
ZIP_ERRORS = BadZipFile, EOFError, NotImplementedError, UnicodeError, zlib.error
IS_ENCRYPTED, IS_UTF8 = 0x1, 0x800

Parts = tuple[str, ...]


@dataclass(frozen=True)
class File:
    """A file, or a folder whose files are not listed: it is empty, or junk."""

    parts: Parts
    source: Path  # the file itself, or the zip that holds it
    member: str = ""
    size: int = 0
    is_folder: bool = False
    obstacle: str = ""  # why it cannot be copied

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    def open(self) -> IO[bytes]:
        if self.member:
            return opened(self.source, os.getpid()).open(self.member)
        return self.source.open("rb")

    def copy_to(self, target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        with self.open() as original, target.open("wb") as copy:
            shutil.copyfileobj(original, copy)
        target.chmod(0o700)


@cache
def opened(archive: Path, _process: int) -> ZipFile:
    """Open it once in each process, as forked ones would share a file position."""
    return ZipFile(archive)


def in_folder(path: Path, parts: Parts = ()) -> Iterator[File]:
    """Follow a link at the top, which the teacher made, or one within its own folder."""
    try:
        children = sorted(path.iterdir())
    except OSError as error:
        if not parts:
            raise
        yield File(parts, path, is_folder=True, obstacle=str(error.strerror))
        return
    if parts and not children:
        yield File(parts, path, is_folder=True)
    is_environment = path / ENVIRONMENT_MARK in children
    for child in children:
        place = (*parts, child.name)
        if is_junk(child.name, is_environment):
            yield File(place, child, is_folder=os.path.isdir(child))
        elif parts and child.is_symlink() and not is_near(child):
            yield File(place, child, obstacle="a link out of its folder")
        elif os.path.isdir(child):
            yield from in_folder(child, place)
        elif os.path.isfile(child):
            yield File(place, child, size=child.stat().st_size)
        else:
            yield File(place, child, obstacle="a broken link, or not a regular file")


def is_near(link: Path) -> bool:
    target = Path(os.path.realpath(link))
    return target.is_file() and target.is_relative_to(link.parent.resolve())


def in_zip(archive: Path) -> list[File]:
    with ZipFile(archive) as contents:
        return [
            File(parts, archive, m.filename, m.file_size, is_folder(m), obstacle(m))
            for m in contents.infolist()
            if (parts := name_parts(m))
        ]


def name_parts(member: ZipInfo) -> Parts:
    """macOS writes UTF-8 without saying so, and PowerShell has written backslashes."""
    name = member.filename
    if not member.flag_bits & IS_UTF8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name))
    return tuple(part for part in parts if part not in ("", "."))


def is_folder(member: ZipInfo) -> bool:
    return member.filename.endswith(("/", "\\"))


def obstacle(member: ZipInfo) -> str:
    if member.flag_bits & IS_ENCRYPTED:
        return "locked with a password"
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return "packed by an unusual method; zip it in the ordinary way"
    return ""


def is_junk(name: str, in_environment: bool = False) -> bool:
    """In a virtual environment, only its own parts are junk, not the learner's files."""
    is_part = in_environment and name.lower() in ENVIRONMENT_PARTS
    return is_part or name in JUNK or name.startswith("._")


def without_junk(files: Sequence[File]) -> tuple[list[File], list[str]]:
    """The files worth copying, and the names of the junk."""
    environments = {f.parts[:-1] for f in files if f.parts[-1] == ENVIRONMENT_MARK}
    kept, junk = [], []
    for file in files:
        for depth, name in enumerate(file.parts):
            if is_junk(name, file.parts[:depth] in environments):
                junk.append("/".join(file.parts[: depth + 1]))
                break
        else:
            kept.append(file)
    return kept, sorted(set(junk))


MAX_FILES = 5000
MAX_MEBIBYTES = 256
DEEPEST_ZIP = 2
MAIN_STEMS = ["main", "__main__", "hangman", "game", "mine"]


@dataclass(frozen=True)
class Submission:
    name: str  # unique in its class
    learner: str
    files: tuple[File, ...]
    id: str = ""
    is_late: bool = False
    entries: tuple[str, ...] = ()  # its files' or folders' names in the export
    notes: tuple[str, ...] = ()
    digest: str = ""  # of its files; grading fills it in


@dataclass
class Copy:
    """A submission's files with their zips unpacked, and an account of all the rest."""

    folder: Path
    suffix: str  # of source files
    names: list[str] = field(default_factory=list)
    junk: list[str] = field(default_factory=list)
    losses: list[str] = field(default_factory=list)
    size: int = 0

    def add(self, files: Sequence[File], depth: int = 0) -> None:
        kept, junk = without_junk(files)
        self.junk += junk
        kept = [file for file in kept if file.obstacle or not file.is_folder]
        # Copy source files first, so that videos or data cannot use up the limits.
        kept.sort(
            key=lambda f: (not has_suffix(f.name, self.suffix), len(f.parts), f.size)
        )
        copied = [file for file in kept if self.add_one(file)]
        for file in copied:
            if is_zip(file.name) and depth < DEEPEST_ZIP:
                self.unpack(file, depth + 1)
            elif is_zip(file.name):
                self.lose(file.name, f"zips nested over {DEEPEST_ZIP} deep")

    def add_one(self, file: File) -> bool:
        target = self.folder.joinpath(*file.parts)
        if file.obstacle:
            self.lose(file.name, file.obstacle)
        elif any(part == ".." or PurePath(part).drive for part in file.parts):
            self.lose(file.name, "its name leads out of the folder")
        elif len(self.names) >= MAX_FILES:
            self.lose(file.name, f"over {MAX_FILES:,} files in all")
        elif self.size + file.size > MAX_MEBIBYTES * 2**20:
            self.lose(file.name, f"over {MAX_MEBIBYTES} MiB in all")
        elif os.path.lexists(target):
            self.lose(file.name, "a second file of that name")
        else:
            self.size += file.size
            try:
                file.copy_to(target)
            except (OSError, *ZIP_ERRORS) as error:
                self.lose(file.name, getattr(error, "strerror", None) or "damaged")
                if os.path.isfile(target):
                    target.unlink()
            else:
                self.names.append(file.name)
                return True
        return False

    def unpack(self, archive: File, depth: int) -> None:
        """Unpack the zip into a folder of the same name beside it."""
        *above, name = archive.parts
        name = name[: -len(".zip")].strip(". ") or "zip"
        while os.path.lexists(self.folder.joinpath(*above, name)):
            name += "_"
        try:
            members = in_zip(self.folder.joinpath(*archive.parts))
        except (OSError, *ZIP_ERRORS):
            self.lose(archive.name, "damaged, or not a zip")
            return
        self.add([replace(m, parts=(*above, name, *m.parts)) for m in members], depth)
        opened.cache_clear()  # this closes the zip

    def lose(self, name: str, reason: str) -> None:
        self.losses.append(f"{name} ({reason})")


def is_zip(name: str) -> bool:
    return has_suffix(name, ".zip")


def has_suffix(name: str, suffix: str) -> bool:
    return name.lower().endswith(suffix)


def before_renaming(name: str) -> str:
    """Canvas adds -1 to -7, and then a UUID, to a name that was handed in before."""
    return re.sub(r"(?<=.)-(\d+|\w{8}(-\w{4}){3}-\w{12})(?=\.\w+$)", "", name)


def main_names(suffix: str) -> list[str]:
    return [stem + suffix for stem in MAIN_STEMS]

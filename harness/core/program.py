"""A program under test, and the command that starts it."""

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from .catalog import locate, variants
from .errors import UsageError
from .python_files import own_files, python_for

# These commands treat the game's options as their own, unless `--` comes first.
LAUNCHERS = {"cargo", "npm"}


@dataclass(frozen=True)
class Program:
    name: str
    argv: tuple[str, ...]
    folder: Path | None = None  # where it runs; None means the word list's folder
    is_command: bool = False
    is_sealed: bool = False  # it does not get the user's environment variables
    source: Path | None = None  # the file that it was built from

    @classmethod
    def from_file(cls, name: str) -> Self:
        """A shipped variant, a Python file or an executable."""
        path = locate(name).absolute()
        if path.suffix.lower() != ".py":
            return cls(name, (str(path),), Path.cwd())
        python = sys.executable if name in variants() else python_for(path)
        return cls(name, (python, str(path)), Path.cwd())

    @classmethod
    def from_command(cls, command: str, words: Sequence[str] | None = None) -> Self:
        """Give the command's `words` if it has been split already."""
        first, *rest = words or split(command) or [""]
        if not (executable := shutil.which(first)):
            raise UsageError(f"cannot start {command}: there is no program {first!r}")
        if Path(first).stem in LAUNCHERS and "--" not in rest:
            rest.append("--")
        argv = os.path.abspath(executable), *rest
        return cls(command, argv, Path.cwd(), is_command=True)

    @classmethod
    def sealed(cls, name: str, script: Path) -> Self:
        """A Python file that runs with the harness's Python and a bare environment."""
        return cls(name, (sys.executable, str(script)), is_sealed=True)

    @classmethod
    def alone(cls, name: str, file: Path, folder: str) -> Self:
        """A copy of the file in an empty folder, so that it can use no other file."""
        return cls.sealed(name, shutil.copyfile(file, Path(folder, file.name)))

    @property
    def script(self) -> Path | None:
        """The file, if the program was named as a Python file."""
        return None if self.is_command or len(self.argv) == 1 else Path(self.argv[1])

    @property
    def as_arguments(self) -> list[str]:
        """The words that name this program to `hangman check`."""
        return ["--command", self.name] if self.is_command else [self.name]

    @property
    def files(self) -> list[Path]:
        """The files that a learner edits."""
        named = [Path(word).absolute() for word in self.argv if os.path.isfile(word)]
        return named[1:] or named  # the first of several is the interpreter

    def digest(self) -> str:
        """A digest of the program's text, whatever its name, folder and line ends."""
        files, whole = [self.source] if self.source else self.files, hashlib.sha256()
        with suppress(OSError):  # an editor is saving it, or it can only be executed
            for file in own_files(self.script) if self.script else files:
                # An installed command, such as java, differs between machines.
                if shutil.which(file.name) != str(file):
                    whole.update(file.read_bytes().replace(b"\r", b""))
        return whole.hexdigest()


def split(command: str) -> list[str]:
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":  # where \ and ' belong to paths
        lexer.escape, lexer.quotes = "", '"'
    try:
        return list(lexer)
    except ValueError as error:
        raise UsageError(f"--command {command}: {error}") from None


def join(words: Sequence[str]) -> str:
    """A command that can be pasted into this system's shell."""
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)(words)

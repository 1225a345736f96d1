"""From a source file to a program, by the assignment's commands."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from ..core.errors import UsageError
from ..core.program import Program, join, split

PLACEHOLDER = re.compile(r"\{(\w+)\}")
PLACEHOLDERS = ["file", "files", "name", "out"]
BUILD_SECONDS = 120
MAX_LOG_BYTES = 4000


class BuildError(UsageError):
    """The learner's program does not build. A missing compiler is a plain UsageError."""


@dataclass(frozen=True)
class Language:
    suffix: str = ".py"
    build: str = ""
    start: str = ""  # empty for Python, as the harness starts it
    packages: tuple[str, ...] = ()  # Debian packages for an autograder to install

    @property
    def tools(self) -> list[str]:
        """The programs that must be installed, such as a compiler."""
        commands = filter(None, map(split, (self.build, self.start)))
        return [tool for tool, *_ in commands if not is_learners(tool)]

    def require_tools(self) -> None:
        for tool in self.tools:
            if not shutil.which(tool):
                raise UsageError(f"the assignment runs {tool}, which is not installed")

    @contextmanager
    def built(self, name: str, file: Path, sealed: bool = False) -> Iterator[Program]:
        """Build the program, and keep its files while it is in use. Needs a `start`."""
        self.require_tools()
        file = file.absolute()
        with TemporaryDirectory(prefix="build-", ignore_cleanup_errors=True) as out:
            if self.build:
                self.compile(file, out)
            argv = tuple(self.command(self.start, file, out))
            yield Program(
                name, argv, file.parent, is_command=True, is_sealed=sealed, source=file
            )

    def compile(self, file: Path, out: str) -> None:
        try:
            run_build(self.command(self.build, file, out), file.parent, out)
        except BuildError as error:
            if "{files}" in self.build and len(self.sources(file)) > 1:
                why = f"Every {self.suffix} file in the folder is built"
                error.args += (f"{why}, so keep only this program's there.",)
            raise

    def sources(self, file: Path) -> list[str]:
        beside = sorted(file.parent.glob("[!.]*"))
        return [str(path) for path in beside if path.suffix.lower() == self.suffix]

    def example(self, template: str) -> str:
        """A command as a learner would type it."""
        file, files = f"mine{self.suffix}", f"*{self.suffix}"
        values = {"file": file, "files": files, "name": "mine", "out": "."}
        return PLACEHOLDER.sub(lambda found: values[found[1]], template)

    def command(self, template: str, file: Path, out: str) -> list[str]:
        """Fill in the template. No shell is used, so a file's name stays one argument."""
        values = {"file": str(file), "name": file.stem, "out": out}
        words = []
        for word in split(template):
            if word == "{files}":
                words += self.sources(file)
            else:
                words.append(PLACEHOLDER.sub(lambda found: values[found[1]], word))
        first, *rest = words
        is_path = bool(os.path.dirname(first))
        if found := shutil.which(file.parent / first if is_path else first):
            return [os.path.abspath(found), *rest]
        raise BuildError(f"There is no program to start as `{template}`.")


def is_learners(tool: str) -> bool:
    """Whether the tool is the learner's own file, such as ./run or {out}/game."""
    return "{" in tool or (bool(os.path.dirname(tool)) and not os.path.isabs(tool))


def run_build(command: list[str], folder: Path, out: str) -> None:
    # The log is a file, because a compiler's background server would hold a pipe open.
    with TemporaryFile() as log:
        try:
            status = subprocess.call(
                command,
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                timeout=BUILD_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise BuildError(f"The build took over {BUILD_SECONDS} seconds.") from None
        except OSError as error:
            raise BuildError(f"The build did not start: {error.strerror}.") from None
        log.seek(0)
        said = log.read(MAX_LOG_BYTES).decode(errors="replace").rstrip()
    if status:
        shown = join([Path(command[0]).name, *command[1:]])
        report = f"The build failed: {shown}\n{said}".replace(out, "OUT")
        raise BuildError(*report.replace(f"{folder}{os.sep}", "").splitlines())

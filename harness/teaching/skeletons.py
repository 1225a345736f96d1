"""A style's skeleton: its variant, with the gaps that docs/skeletons/STYLE.toml lists."""

import os
import shutil
import textwrap
import tomllib
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..core.catalog import ROOT, VARIANTS, shipped
from ..core.errors import UsageError
from ..core.files import write_new

SKELETONS = ROOT / "docs" / "skeletons"
WIDTH = 88


class Gap(NamedTuple):
    """A block of code to leave out. `under` or `line` gives the start of its first line."""

    todo: str  # what the learner is to write
    under: str = ""  # keep the first line, and leave out what is indented under it
    line: str = ""  # leave out the first line too
    stub: str = "raise NotImplementedError"  # the code that stands in the gap
    comment: str = "#"  # what starts a comment there

    def cut(self, source: str, number: int) -> str:
        lines = source.split("\n")
        start = self.under or self.line
        [head] = (n for n, text in enumerate(lines) if text.lstrip().startswith(start))
        depth = indent(lines[head])
        first, end = head + 1 if self.under else head, head + 1
        for place in range(end, len(lines)):
            if lines[place].strip():
                if indent(lines[place]) <= depth:
                    break
                end = place + 1
        blanks = " " * indent(lines[first])
        margin = f"{blanks}{self.comment} "
        todo = textwrap.wrap(f"TODO {number}: {self.todo}", WIDTH - len(margin))
        stub = [blanks + self.stub] if self.stub else []
        lines[first:end] = [margin + text for text in todo] + stub
        return "\n".join(lines)


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def gaps_of(style: str) -> list[Gap]:
    """The gaps are listed in the order in which the scenarios reach them."""
    if not (file := SKELETONS / f"{style}.toml").exists():
        raise UsageError(f"{style} has no skeleton; --solved writes the whole program")
    return [Gap(**table) for table in tomllib.loads(file.read_text("utf-8"))["gap"]]


def variant_with(style: str, gaps: Iterable[tuple[int, Gap]]) -> str:
    source = (VARIANTS / f"{style}.py").read_text(encoding="utf-8")
    for number, gap in gaps:
        source = gap.cut(source, number)
    return source


def skeleton(style: str, is_solved: bool) -> str:
    if style not in shipped():
        raise UsageError(f"{style} is not a style; use one of {', '.join(shipped())}")
    return variant_with(style, [] if is_solved else enumerate(gaps_of(style), 1))


def needs_support(path: Path) -> bool:
    """Whether a variant at this path would lack the package that it imports."""
    package, module = path.parent / "support", path.parent / "support.py"
    is_another = package.exists() and not (package / "launch.py").exists()
    if is_another or module.exists() or module == path:
        raise UsageError(
            "the styles import their shared code as `support`, so no other file or "
            "folder beside the program may have that name"
        )
    return not package.exists()


def copy_support(folder: Path) -> None:
    """Copy the package, and the list that it plays unless the folder has its own."""
    for name in "words.txt", "words.LICENSE":
        if not os.path.lexists(folder / name):
            write_new(folder / name, (VARIANTS / name).read_bytes())
    package = folder / "support"
    try:
        with TemporaryDirectory(prefix=".hangman-", dir=folder) as temporary:
            (draft := Path(temporary, "support")).mkdir()
            for file in (VARIANTS / "support").glob("*.py"):
                shutil.copyfile(file, draft / file.name)
            draft.rename(package)
    except OSError as error:
        raise UsageError(f"cannot write {package}: {error.strerror}") from error

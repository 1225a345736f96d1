"""The `hangman` command itself, printing to the page."""

import os
import re
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO

from rich.cells import cell_len

from ..cli import main, parse
from ..core.errors import UsageError
from ..core.reports.console import PlainConsole
from ..teaching.solutions import numbered
from . import page
from .doubts import DoubtingRunner

CODES = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")


class LiveTerminal(StringIO):
    def __init__(self, columns: int) -> None:
        super().__init__()
        self.columns = columns

    def isatty(self) -> bool:
        return True

    def write(self, text: str) -> int:
        page.tell("output", text=re.sub(r"[^\r\n]+", self.folded, text))
        return len(text)

    def folded(self, line: re.Match[str]) -> str:
        """Wrap between words. The page's terminal would break a line inside one."""
        indent = re.match(" *", CODES.sub("", line[0]))
        assert indent
        first, *words = re.findall(r" *[^ ]+| +", line[0])
        rows = [first]
        for word in words:
            if cell_len(CODES.sub("", rows[-1] + word)) <= self.columns:
                rows[-1] += word
            else:
                rows.append(indent[0] + word.lstrip(" "))
        return "\n".join(rows)


def command(argv: Sequence[str], columns: int) -> int:
    if "--watch" in argv:
        raise UsageError(
            "--watch takes one of your files, as in `check mine.py --watch`"
        )
    os.environ["COLUMNS"] = str(columns)
    terminal, runner = LiveTerminal(columns), DoubtingRunner()
    with redirect_stdout(terminal), redirect_stderr(terminal):
        try:
            return main(argv, runner)
        except SystemExit as leaving:
            return int(leaving.code or 0)
        finally:
            for line in runner.caveat.splitlines():
                PlainConsole().say(line, "yellow")


def check_options(argv: Sequence[str]) -> list[str]:
    """The options for checking the file that this command wrote."""
    options = parse(argv)
    if argv[0] == "bug" and options.short:
        return ["--stage", numbered(options.number).first_stage, "--no-advice"]
    if argv[0] == "bug":
        return ["--no-advice"]
    if argv[0] == "new" and options.style and not options.solved:
        return ["--style", options.style]
    return []

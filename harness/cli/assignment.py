"""hangman assignment"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.errors import UsageError
from ..core.files import write_new
from ..core.program import join
from ..core.reports.console import PlainConsole
from ..teaching.assignment_file import TEMPLATE


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a new .toml file")


def run(options: Namespace) -> int:
    if options.file.suffix.lower() != ".toml":
        raise UsageError(f"{options.file} must end in .toml")
    write_new(options.file, TEMPLATE.read_text(encoding="utf-8"))
    show = join(["hangman", "show", "--assignment", str(options.file)])
    console = PlainConsole()
    console.say(f"Wrote {options.file}. Edit it; its comments explain each part.")
    console.say(f"To check it, and print the rules to hand out, run: {show}")
    return 0

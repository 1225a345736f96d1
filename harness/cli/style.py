"""hangman style"""

import json
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..analysis import rule_file
from ..analysis.module import Module, read_module
from ..analysis.rule import Breach, Style, breaches
from ..analysis.styles import STYLES
from ..core.catalog import locate
from ..core.errors import UsageError
from ..core.files import read_text
from ..core.python_files import SourceError
from ..core.reports.console import PlainConsole
from ..core.reports.text import count
from ..teaching.assignment_file import load_assignment
from . import complain
from .options import VERDICT_STATUS, add_assignment

JSON_FORMAT = 1


class StyleResult(NamedTuple):
    file: str
    style: Style | None
    breaches: list[Breach]
    error: str | None = None  # why the file could not be judged

    @property
    def status(self) -> int:
        return 2 if self.error else 1 if self.breaches else 0


def add_options(parser: ArgumentParser) -> None:
    parser.epilog = VERDICT_STATUS
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a Python file, or a variant's name")
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--as",
        dest="style",
        metavar="STYLE",
        help="a style, named as its variant is, or a rule file such as rules.toml "
        "(default: each file's own name)",
    )
    add_assignment(either)
    add("--json", action="store_true", help="print the results as JSON")


def run(options: Namespace) -> int:
    style = chosen_style(options.style) if options.style else None
    if options.assignment:
        style = assigned_style(options.assignment)
    results = [judge(file, style) for file in options.files]
    if options.json:
        print(as_json(results))
    else:
        print_results(results)
    return max(result.status for result in results)


def chosen_style(name: str) -> Style:
    path = Path(name)
    if name in STYLES or not (path.is_file() or path.suffix.lower() == ".toml"):
        return shipped_style(name)
    if path.stat().st_size > rule_file.MAX_BYTES:
        raise UsageError(f"{name} is over 64 KiB, the limit for a rule file")
    return rule_file.parse(read_text(path), name)


def assigned_style(path: Path) -> Style:
    if wanted := load_assignment(path).style:
        return wanted.load()
    raise UsageError(f"{path} asks for no style; give --as with one")


def shipped_style(name: str) -> Style:
    if name not in STYLES:
        raise UsageError(
            f"{name} is not a style; give --as with a rule file, "
            f"or one of {', '.join(STYLES)}"
        )
    return STYLES[name]


def judge(file: str, style: Style | None) -> StyleResult:
    try:
        path = source_path(file)
        module = read_module(path)
        style = style or shipped_style(path.name.partition(".")[0])
        return StyleResult(file, style, breaches(module, style))
    except SourceError as error:
        return StyleResult(file, style, [], f"{file}: {error}")
    except OSError as error:
        return StyleResult(file, style, [], f"{file}: {error.strerror}")
    except UsageError as error:
        return StyleResult(file, style, [], str(error))


def print_results(results: list[StyleResult]) -> None:
    console = PlainConsole()
    for file, style, found, error in results:
        if error or not style:
            complain(str(error))
        elif found:
            print_breaches(console, file, found)
            places = count(len(found), "place")
            console.say(f"{file} departs from {style.name} in {places}.", "red")
        elif len(results) > 1:
            console.say(f"{file} keeps the rules of {style.name}.", "green")
        else:
            console.say(f"{file} keeps the rules of {style.name}:", "green")
            for rule in style.rules:
                console.say(f"- {rule.sentence} ({rule.name})")


def as_json(results: list[StyleResult]) -> str:
    files = [
        {
            "name": result.file,
            "style": result.style.name if result.style else None,
            "passed": result.status == 0,
            "error": result.error,
            "breaches": list(map(breach_fields, result.breaches)),
        }
        for result in results
    ]
    passed = all(file["passed"] for file in files)
    return json.dumps(
        {"format": JSON_FORMAT, "passed": passed, "files": files}, indent=2
    )


def breach_fields(breach: Breach) -> dict[str, object]:
    fields = breach._asdict()
    fields["mend"] = fields.pop("fix")  # the field was released under this name
    return fields


def source_path(name: str) -> Path:
    """Windows hides the `.txt` that Notepad may add to a name."""
    saved = f"{name}.txt"
    if name.endswith(".py") and not os.path.exists(name) and os.path.isfile(saved):
        raise UsageError(f"{name} is not there, but {saved} is. Rename that to {name}")
    return locate(name)


def load_module(name: str) -> Module:
    try:
        return read_module(source_path(name))
    except SourceError as error:
        raise UsageError(f"{name}: {error}") from None


def print_breaches(console: PlainConsole, name: str, found: Iterable[Breach]) -> None:
    for breach in found:
        place = f"{name}:{breach.line}" if breach.line else name
        console.say(f"{place}: breaks the rule: {breach.sentence}", "bold")
        if breach.code:
            console.say(f"    {breach.code}", "dim")
        console.say(f"    {breach.seen}")
        console.say(f"    Fix: {breach.fix}")

"""hangman style"""

import json
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rich.console import Group
from rich.text import Text

from ..analysis import rule_file
from ..analysis.linking import verdict_on_program
from ..analysis.module import Module, read_module
from ..analysis.rule import Breach, Style, Verdict
from ..analysis.styles import STYLES
from ..core.catalog import locate
from ..core.errors import UsageError
from ..core.files import read_text
from ..core.judge import Report
from ..core.python_files import SourceError
from ..core.reports.console import PlainConsole, as_plain_text, unwrapped
from ..core.reports.text import count
from ..teaching.assignment_file import load_assignment
from . import complain
from .options import VERDICT_STATUS, add_assignment

JSON_FORMAT = 1
OPTIONAL_FIELDS = "file", "is_defining"  # of a breach


class StyleResult(NamedTuple):
    file: str
    style: Style | None
    verdict: Verdict = Verdict([], {})
    error: str | None = None  # why the file could not be judged

    @property
    def status(self) -> int:
        return 2 if self.error else 1 if self.verdict.breaches else 0


@dataclass(frozen=True)
class StyledReport(Report):
    """What `check --style` reports for a program that has passed its scenarios."""

    style: StyleResult

    @property
    def other_checks(self) -> dict[str, str]:
        complaint = as_plain_text(self) if self.style.status else ""
        return {"style": complaint} | super().other_checks

    def extra_fields(self) -> dict[str, object]:
        return {"style": result_fields(self.style)}

    def __rich__(self) -> Group:
        return Group(*verdict_lines(self.style))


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


def chosen_style(name: str, flag: str = "--as") -> Style:
    path = Path(name)
    if name in STYLES or not (path.is_file() or path.suffix.lower() == ".toml"):
        return shipped_style(name, flag)
    if path.stat().st_size > rule_file.MAX_BYTES:
        raise UsageError(f"{name} is over 64 KiB, the limit for a rule file")
    return rule_file.parse(read_text(path), name, STYLES)


def assigned_style(path: Path) -> Style:
    if wanted := load_assignment(path).style:
        return wanted.load()
    raise UsageError(f"{path} asks for no style; give --as with one")


def shipped_style(name: str, flag: str = "--as") -> Style:
    if name not in STYLES:
        raise UsageError(
            f"{name} is not a style; give {flag} with a rule file, "
            f"or one of {', '.join(STYLES)}"
        )
    return STYLES[name]


def judge(file: str, style: Style | None) -> StyleResult:
    try:
        path = source_path(file)
        style = style or shipped_style(path.name.partition(".")[0])
        return StyleResult(file, style, verdict_on_program(path, style))
    except SourceError as error:
        return StyleResult(file, style, error=f"{file}: {error}")
    except OSError as error:
        return StyleResult(file, style, error=f"{error.filename}: {error.strerror}")
    except UsageError as error:
        return StyleResult(file, style, error=str(error))


def with_style(style: Style, report: Report) -> StyledReport:
    result = judge(report.program.name, style)
    if result.error:
        raise UsageError(result.error)
    return StyledReport(report.program, report.results, result)


def print_results(results: list[StyleResult]) -> None:
    for result in results:
        if result.error:
            complain(result.error)
        else:
            lists_kept = len(results) == 1 and not result.verdict.breaches
            for line in verdict_lines(result, lists_kept):
                PlainConsole().print(line, soft_wrap=True)


def verdict_lines(result: StyleResult, lists_kept: bool = False) -> Iterator[Text]:
    file, style, verdict, _ = result
    assert style
    yield from breach_lines(file, verdict.breaches)
    line, colour = summary(style, verdict)
    yield unwrapped(f"{file} {line}{':' if lists_kept else '.'}", colour)
    if any(breach.is_defining for breach in verdict.breaches):
        yield unwrapped("With a defining rule broken, it earns no points for style.")
    for rule in style.rules:
        label = f"{rule.name}, defining" if rule.is_defining else rule.name
        text = f"{rule.sentence} ({label})"
        if reason := verdict.not_checked.get(rule.name):
            yield unwrapped(f"- not checked: {text}", "yellow")
            yield unwrapped(f"    {reason}")
        elif lists_kept:
            yield unwrapped(f"- kept: {text}" if verdict.not_checked else f"- {text}")


def summary(style: Style, verdict: Verdict) -> tuple[str, str]:
    """Return the words that follow the file's name, and their colour."""
    rules = count(len(style.rules), "rule")
    rest = f"{len(verdict.not_checked)} of {rules} not checked"
    if verdict.breaches:
        line = f"departs from {style.name} in {count(len(verdict.breaches), 'place')}"
        return f"{line}; {rest}" if verdict.not_checked else line, "red"
    if verdict.not_checked:
        return f"shows no breach of {style.name}; {rest}", "yellow"
    return f"keeps the rules of {style.name}", "green"


def result_fields(result: StyleResult) -> dict[str, object]:
    return {
        "name": result.file,
        "style": result.style.name if result.style else None,
        "passed": result.status == 0,
        "error": result.error,
        "breaches": list(map(breach_fields, result.verdict.breaches)),
        **({"not_checked": why} if (why := result.verdict.not_checked) else {}),
    }


def as_json(results: list[StyleResult]) -> str:
    files = list(map(result_fields, results))
    passed = all(file["passed"] for file in files)
    return json.dumps(
        {"format": JSON_FORMAT, "passed": passed, "files": files}, indent=2
    )


def breach_fields(breach: Breach) -> dict[str, object]:
    fields = breach._asdict()
    fields["mend"] = fields.pop("fix")  # the field was released under this name
    return {key: v for key, v in fields.items() if v or key not in OPTIONAL_FIELDS}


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


def breach_lines(name: str, found: Iterable[Breach]) -> Iterator[Text]:
    for breach in found:
        file = str(Path(name).parent / breach.file) if breach.file else name
        place = f"{file}:{breach.line}" if breach.line else file
        rule = "defining rule" if breach.is_defining else "rule"
        yield unwrapped(f"{place}: breaks the {rule}: {breach.sentence}", "bold")
        if breach.code:
            yield unwrapped(f"    {breach.code}", "dim")
        yield unwrapped(f"    {breach.seen}")
        yield unwrapped(f"    Fix: {breach.fix}")

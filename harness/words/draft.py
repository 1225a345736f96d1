"""The clean list as it is being built, with a record of every change."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..core.reports.text import count

MAX_SHOWN = 5

Rows = list[list[str]]


class Choices(NamedTuple):
    """What the user has said, so that it need not be guessed."""

    language: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    column: str | None = None
    split: bool = False


@dataclass
class Draft:
    choices: Choices
    lines: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    split_lines: list[str] = field(default_factory=list)
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def add_word(self, word: str) -> None:
        self.words.append(word)
        self.lines.append(word)

    def add_comment(self, text: str) -> None:
        self.lines.append(as_comment(text))

    def text(self) -> str:
        return "".join(f"{line}\n" for line in self.lines)

    def account(self) -> list[str]:
        return self.warnings + self.changes()

    def changes(self) -> list[str]:
        splitting = [
            f"Split {count(len(self.split_lines), 'line')} at commas, semicolons or tabs, "
            f"such as `{short(line)}`."
            for line in self.split_lines[:1]
        ]
        omissions = [
            f"Left out {what} ({len(pieces):,}): {some(pieces)}"
            for what, pieces in self.left_out.items()
        ]
        return self.steps + splitting + omissions


def as_comment(text: str) -> str:
    line = one_line(text)
    return line if line.startswith("#") else f"# {line}".rstrip()


def one_line(text: str) -> str:
    return " ".join(text.split())


def at(row: list[str], place: int) -> str:
    return row[place] if place < len(row) else ""


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def some(texts: Sequence[str]) -> str:
    """The first few items, without repeats."""
    different = list(dict.fromkeys(texts))
    shown = ", ".join(map(short, different[:MAX_SHOWN]))
    return f"{shown} and more" if len(different) > MAX_SHOWN else shown


def short(text: str, longest: int = 40) -> str:
    return text if len(text) <= longest else f"{text[:longest]}..."

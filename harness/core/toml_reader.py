"""Reading a user's TOML file, so that each mistake is named with its line."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from .errors import UsageError

Table = dict[str, Any]
Place = tuple[str | int, ...]  # such as ("rule", 0, "forbid")
# tomllib's time and memory grow with the square of a key's dots.
MAX_DOTS = 100
KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
LONG_DOTTED_KEY = re.compile(rf"(?m)(?:^|[\[{{,])(?:{KEY_PART}\.){{{MAX_DOTS + 1}}}")
# Control characters, line ends, and the marks that reverse the text after them.
NOT_IN_A_LINE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class TomlReader:
    """Collects all of a TOML file's mistakes, so that one run reports them all."""

    def __init__(self, text: str, name: str) -> None:
        self.text = text
        self.name = name
        self.mistakes: list[tuple[int, str]] = []

    def document(self, kind: str, known_format: int) -> Table:
        """Parse the text. Raises at once if it is not TOML, or is of a newer format."""
        if key := LONG_DOTTED_KEY.search(self.text):
            line = self.text.count("\n", 0, key.end()) + 1
            self.mistakes.append((line, f"a key has over {MAX_DOTS} dots"))
            self.finish()
        try:
            document = tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            self.mistakes.append(syntax_mistake(self.text, str(error)))
        except (RecursionError, ValueError):
            self.mistakes.append((1, "a value is too long or too deeply nested"))
        self.finish()
        number = document.get("format")
        if type(number) is int and number > known_format:
            ours = f"this hangman, which reads {known_format}; upgrade it"
            self.note(("format",), f"format {number} is newer than {ours}")
            self.finish()
        if type(number) is not int or number != known_format:
            self.note(("format",), f"{kind} starts with `format = {known_format}`")
        return document

    def finish(self) -> None:
        """Raises a UsageError with one argument for each mistake, if there are any."""
        if found := sorted(self.mistakes):
            raise UsageError(*(f"{self.name}:{line}: {text}" for line, text in found))

    @cached_property
    def ranges(self) -> dict[Place, range]:
        return line_ranges(self.text)

    def note(self, place: Place, mistake: str, item: str = "") -> None:
        """Record a mistake. `item` picks the line, if the value spans several."""
        while place and place not in self.ranges:
            place = place[:-1]
        numbers, lines = self.ranges.get(place, range(1, 2)), self.text.split("\n")
        quoted = re.compile(f"[\"']{re.escape(item)}[\"']")
        exact = (n for n in numbers if quoted.search(lines[n - 1]))
        self.mistakes.append((next(exact, numbers[0]), mistake))

    def check_choice(
        self, place: Place, word: str, known: Collection[str], kind: str
    ) -> bool:
        if word not in known:
            close = get_close_matches(word.lower(), known, n=1, cutoff=0.7)
            choices = ", ".join(known)
            fix = f"did you mean `{close[0]}`?" if close else f"use one of {choices}"
            self.note(place, f"`{word}` is not {kind}; {fix}", word)
        return word in known

    def words(self, place: Place, value: Any) -> list[str]:
        """Read a list of strings. A single string needs no brackets."""
        items = value if isinstance(value, list) else [value]
        if all(isinstance(item, str) for item in items):
            return items
        self.note(place, f'`{place[-1]}` takes a list of texts, such as ["a", "b"]')
        return []

    def line(self, place: Place, table: Table, default: str = "") -> str:
        value = table.get(str(place[-1]), default)
        if isinstance(value, str) and not NOT_IN_A_LINE.search(value):
            return value
        self.note(place, f"`{place[-1]}` takes one line of text, in quotes")
        return default

    def number(self, place: Place, table: Table, default: float, limit: int) -> float:
        value = table.get(str(place[-1]), default)
        if type(value) in (int, float) and 0 <= value <= limit:
            return round(float(value), 2)
        self.note(place, f"`{place[-1]}` takes a number from 0 to {limit:,}, unquoted")
        return default

    def tables(self, document: Table, name: str) -> list[Table]:
        tables = document.get(name, [])
        if isinstance(tables, list) and all(isinstance(t, dict) for t in tables):
            return tables
        self.note((name,), f"head each {name} with `[[{name}]]`, in double brackets")
        return []


def syntax_mistake(text: str, message: str) -> tuple[int, str]:
    lines = text.rstrip().split("\n")
    reason, _, where = message.rpartition(" (at ")
    number = re.search(r"\d+", where)
    line = min(int(number[0]) if number else len(lines), len(lines))
    if re.search("[“”‘’„]", lines[line - 1]):
        return line, 'this has curly quotes; type straight ones, "like these"'
    if "\xa0" in lines[line - 1]:
        return line, "this has a no-break space; type its blanks again"
    if reason == "Invalid value":
        reason += '; text goes in quotes, "like this"'
    return line, f"this is not TOML: {reason}"


def line_ranges(text: str) -> dict[Place, range]:
    """Find the lines of each key, which `tomllib` does not report.

    A statement is taken to be the shortest run of lines that parses by itself.
    """
    lines = text.split("\n")
    ranges: dict[Place, range] = {}
    table: Place = ()
    counts = Counter[Place]()
    start = 0
    for end, line in enumerate(lines, 1):
        may_close = any(mark in line for mark in ("]", "}", '"""', "'''"))
        if end > start + 1 and not may_close:
            continue
        try:
            statement = tomllib.loads("\n".join([*lines[start:end], ""]))
        except tomllib.TOMLDecodeError:
            continue
        place = () if (is_heading := lines[start].lstrip().startswith("[")) else table
        while isinstance(statement, dict) and len(statement) == 1:  # as in `a.b = 1`
            [(key, statement)] = statement.items()
            place = (*place, key)
            ranges.setdefault(place, range(start + 1, end + 1))
        if is_heading and isinstance(statement, list):
            counts[place] += 1
            place = (*place, counts[place] - 1)
            ranges[place] = range(start + 1, end + 1)
        table = place if is_heading else table
        start = end
    return ranges

"""Filling marks into a copy of a sheet that was downloaded from Canvas or Moodle."""

import re
import statistics
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

from ...core.errors import UsageError
from ...core.files import write_whole
from .csv_files import CsvFile, number, number_cell, read_csv, row_with
from .exports import Export
from .grades import Grade
from .submissions import Submission

CANVAS_ASSIGNMENT = r".+ \(\d+\)"
CANVAS_NAMES = ["student", "sis user id", "sis login id"]
# `Participant 7`, in any language. The other headings differ by language too.
MOODLE_IDENTIFIER = r"[^\d,;\t]*[^\d,;\s]\s*(\d+)"
MIN_MOODLE_COLUMNS = 5


@dataclass(frozen=True)
class Line:
    """A person's row of the sheet."""

    cells: list[str]
    name: str
    id: str
    aliases: list[str]  # by which another system's export may know them
    maximum: str


@dataclass(frozen=True)
class Gradebook:
    path: Path
    sheet: CsvFile
    column: int
    matched: dict[str, Line]  # by the submission's name
    unmatched: list[str]  # the names of the others

    def fill(
        self, graded: Sequence[tuple[Submission, Grade]], out_of: float
    ) -> Iterator[str]:
        """Write the copy, and say all that the teacher should know before uploading it."""
        missing, kept, replaced, zeros = [], [], [], []
        maximum = number(next(iter(self.matched.values())).maximum) or out_of
        for submission, grade in graded:
            if not (line := self.matched.get(submission.name)):
                missing.append(submission.name)
                continue
            before = line.cells[self.column].strip()
            if before not in ("", "-") and number(before) is None:
                kept.append(f"{line.name} ({before})")
                continue
            mark = round(grade.total * maximum / (out_of or 1), 2)
            line.cells[self.column] = number_cell(mark, "," in line.maximum)
            if number(before) not in (None, mark):
                replaced.append(f"{line.name} ({before} to {line.cells[self.column]})")
            if not mark:
                reason = grade.verdict if grade.override is None else "override"
                zeros.append(f"{line.name} ({reason})")
        copy = write_copy(self.path, self.sheet.as_text())
        heading = self.sheet.header[self.column].strip()
        scale = f" (scaled from {out_of:g})" if maximum != out_of else ""
        yield f"Wrote {copy}, with marks out of {maximum:g}{scale} in the column {heading}."
        for label, names in [
            ("Handed in, but not in the gradebook", missing),
            ("In the gradebook, but handed nothing in", self.unmatched),
            ("Given 0", zeros),
            ("Earlier marks that the copy replaces", replaced),
            ("Left as they were", kept),
        ]:
            if names:
                yield f"{label}: {'; '.join(names)}"


def read_gradebook(path: Path, title: str | None, export: Export) -> Gradebook:
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise UsageError(
            f"{path} is a workbook; give the CSV file as it was downloaded"
        )
    if sheet := read_csv(path, partial(row_with, ["student", "id"])):
        system, column = "Canvas", canvas_column(sheet, title)
        lines = canvas_lines(sheet, column)
    elif sheet := read_csv(path, moodle_header):
        system, column = "Moodle", moodle_column(sheet, title)
        lines = moodle_lines(sheet, column)
    else:
        raise UsageError(
            f"{path} is neither a Canvas gradebook (with the columns Student and ID) "
            "nor a Moodle grading worksheet (whose rows start like Participant 7)"
        )
    matched = match(export.submissions, lines, by_id=system == export.system)
    if not matched:
        raise UsageError(
            f"nobody in the export is in {path}; is it this assignment's {system} sheet?"
        )
    unmatched = [line.name for line in lines if line not in matched.values()]
    return Gradebook(path, sheet, column, matched, unmatched)


def match(
    submissions: Sequence[Submission], lines: list[Line], by_id: bool
) -> dict[str, Line]:
    """Pair submissions with rows, unless ambiguous. `by_id` if both are from one system."""
    places: dict[str, set[int]] = defaultdict(set)
    for place, line in enumerate(lines):
        for name in filter(None, [line.id] if by_id else line.aliases):
            places[folded(name)].add(place)
    found = {}
    for s in submissions:
        known = places[folded(s.id)] or (set() if by_id else places[folded(s.learner)])
        if len(known) == 1:
            found[s.name] = min(known)
    claims = Counter(found.values())
    return {name: lines[place] for name, place in found.items() if claims[place] == 1}


def folded(name: str) -> str:
    """A spreadsheet drops an id's leading zeros, and a script may add `.0`."""
    text = unicodedata.normalize("NFKC", name).strip().casefold()
    return text.lstrip("0").removesuffix(".0")


def canvas_column(sheet: CsvFile, title: str | None) -> int:
    places = [
        n for n, h in enumerate(sheet.headings) if re.fullmatch(CANVAS_ASSIGNMENT, h)
    ]
    if len(places) == 1 and not title:
        return places[0]
    return column_called(title or "hangman", sheet, places)


def canvas_lines(sheet: CsvFile, column: int) -> list[Line]:
    name, id = sheet.headings.index("student"), sheet.headings.index("id")
    aliases = [n for n, heading in enumerate(sheet.headings) if heading in CANVAS_NAMES]
    points = (row[column] for row in sheet.rows if not row[id].strip())
    maximum = next((cell for cell in points if number(cell)), "")
    return [
        Line(row, row[name].strip(), row[id], [row[n] for n in aliases], maximum)
        for row in sheet.rows
        if row[id].strip()
    ]


def moodle_header(rows: list[list[str]]) -> int | None:
    widths = enumerate(sum(map(bool, row)) for row in rows)
    first = next((n for n, width in widths if width >= MIN_MOODLE_COLUMNS), len(rows))
    return first if any(row and participant(row) for row in rows[first + 1 :]) else None


def participant(row: list[str]) -> str:
    found = re.fullmatch(MOODLE_IDENTIFIER, row[0].strip())
    return found[1] if found else ""


def moodle_column(sheet: CsvFile, title: str | None) -> int:
    """The grade's column stands before that of the maximum grade."""
    places = [
        n for n in range(1, len(sheet.header) - 1) if number(maximum_in(sheet, n + 1))
    ]
    if not places:
        raise UsageError(
            "the worksheet has no maximum grade; grade by points, not a scale"
        )
    if len(places) == 1 and not title and "grade" not in sheet.headings:
        return places[0]
    return column_called(title or "Grade", sheet, places)


def maximum_in(sheet: CsvFile, column: int) -> str:
    """The value that more than half of the rows have in this column, or nothing."""
    cells = [row[column] for row in sheet.rows if participant(row)]
    usual = statistics.mode(cells)
    return usual if cells.count(usual) > len(cells) / 2 else ""


def moodle_lines(sheet: CsvFile, column: int) -> list[Line]:
    name = int(sheet.headings[1] != "status")  # blind marking shows no full name
    maximum = maximum_in(sheet, column + 1)
    return [
        Line(row, row[name].strip(), participant(row), row[1:column], maximum)
        for row in sheet.rows
        if participant(row)
    ]


def column_called(title: str, sheet: CsvFile, places: list[int]) -> int:
    wanted = title.strip().casefold()
    whole = re.escape(wanted) + r"( \(\d+\))?"
    exact = [n for n in places if re.fullmatch(whole, sheet.headings[n])]
    found = exact or [n for n in places if wanted in sheet.headings[n]]
    if len(found) == 1:
        return found[0]
    if not places:
        raise UsageError(
            "the gradebook has no assignment's column, such as Hangman (12)"
        )
    titles = "; ".join(sheet.header[n].strip() for n in found or places)
    raise UsageError(f"say with --column which column takes the marks: {titles}")


def write_copy(original: Path, text: str) -> Path:
    """Write beside the original under a new name, as an earlier copy may be edited."""
    numbers = (f"-{n}" if n > 1 else "" for n in count(1))
    names = (original.with_name(f"{original.stem}-marked{n}.csv") for n in numbers)
    copy = next(c for c in names if not c.exists() or c.read_bytes() == text.encode())
    write_whole(copy, text)
    return copy

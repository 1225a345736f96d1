"""Filling marks into a copy of a sheet that was downloaded from Canvas or Moodle."""

import re
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from ...core.errors import UsageError
from ...core.files import write_whole
from ..marking import rounded
from .csv_files import CsvFile, number, number_cell, read_csv, row_with
from .exports import Export
from .grades import Grade
from .matching import (
    Line,
    Matches,
    folded,
    match_across_systems,
    match_canvas,
    match_moodle,
    undisputed,
)
from .submissions import Submission

CANVAS_ASSIGNMENT = r".+ \(\d+\)"
CANVAS_NAMES = [["student"], ["lastname", "firstname"]]
CANVAS_ALIASES = ["sis user id", "sis login id"]
CANVAS_TEAMMATES = (
    "Canvas does not export who is in a group, but should pass each mark on to the "
    "teammates: check that after the upload. To mark them here, write each person's "
    "group in the gradebook's Notes column, and download it again."
)
# `Participant 7`, in any language. The other headings differ by language too.
MOODLE_IDENTIFIER = r"[^\d,;\t]*[^\d,;\s]\s*(\d+)"
MIN_MOODLE_COLUMNS = 5


@dataclass(frozen=True)
class Gradebook:
    path: Path
    sheet: CsvFile
    column: int
    maximum: str
    lines: list[Line]
    rows_of: Matches
    lone_members: list[str]  # of the groups whose other members are not known

    @property
    def real_names(self) -> dict[str, str]:
        """Of those who handed in alone, by the submission's name."""
        return {
            name: line.name
            for name, (line, *teammates) in self.rows_of.items()
            if not (teammates or name in self.lone_members)
        }

    def fill(
        self, graded: Sequence[tuple[Submission, Grade]], out_of: float
    ) -> Iterator[str]:
        """Write the copy, and say all that the teacher should know before uploading it."""
        missing, lone, kept, replaced, zeros = [], [], [], [], []
        maximum = number(self.maximum) or out_of
        for submission, grade in graded:
            mark = rounded(grade.exact * maximum / (out_of or 1))
            cell = number_cell(mark, "," in self.maximum)
            if submission.name not in self.rows_of:
                missing.append(f"{submission.name} ({cell})")
            for line in self.rows_of.get(submission.name, []):
                before = line.cells[self.column].strip()
                if before not in ("", "-") and number(before) is None:
                    kept.append(f"{line.name} ({before})")
                    continue
                line.cells[self.column] = cell
                if submission.name in self.lone_members:
                    lone.append(f"{line.name} ({cell} for {submission.learner})")
                if number(before) not in (None, mark):
                    replaced.append(f"{line.name} ({before} to {cell})")
                if not mark:
                    reason = grade.verdict if grade.override is None else "override"
                    zeros.append(f"{line.name} ({reason})")
        copy = write_copy(self.path, self.sheet.as_text())
        heading = self.sheet.header[self.column].strip()
        scale = f" (scaled from {out_of:g})" if maximum != out_of else ""
        yield f"Wrote {copy}, with marks out of {maximum:g}{scale} in the column {heading}."
        marked = {line.id for lines in self.rows_of.values() for line in lines}
        others = [line.name for line in self.lines if line.id not in marked]
        for label, names in [
            (
                "To enter by hand, as the gradebook does not show whose they are",
                missing,
            ),
            ("Marked for a group whose other members are not known", lone),
            ("Given no mark, as no submission is known to be theirs", others),
            ("Given 0", zeros),
            ("Earlier marks that the copy replaces", replaced),
            ("Left as they were", kept),
        ]:
            if names:
                yield f"{label}: {'; '.join(names)}"
        if lone and others:
            yield CANVAS_TEAMMATES


def read_gradebook(path: Path, title: str | None, export: Export) -> Gradebook:
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise UsageError(
            f"{path} is a workbook; give the CSV file as it was downloaded"
        )
    if sheet := read_csv(path, canvas_header):
        system, column = "Canvas", canvas_column(sheet, title)
        lines, maximum = canvas_lines(sheet), points_possible(sheet, column)
    elif sheet := read_csv(path, moodle_header):
        system, column = "Moodle", moodle_column(sheet, title)
        lines, maximum = moodle_lines(sheet, column), maximum_in(sheet, column + 1)
    else:
        raise UsageError(
            f"{path} is neither a Canvas gradebook (with the columns Student and ID) "
            "nor a Moodle grading worksheet (whose rows start like Participant 7)"
        )
    submissions, lone = export.submissions, list[str]()
    if system != export.system:
        matched = match_across_systems(export, lines)
    elif system == "Canvas":
        matched, lone = match_canvas(submissions, lines, sheet.headings)
    else:
        matched = match_moodle(submissions, lines, sheet.headings[:column])
    if not (matched := undisputed(matched)):
        advice = f"is it this assignment's {system} sheet?"
        if submissions[0].name.startswith("anon_"):
            advice = (
                "the export is anonymous, so end anonymous grading and export again"
            )
        raise UsageError(f"nobody in the export is in {path}; {advice}")
    return Gradebook(path, sheet, column, maximum, lines, matched, lone)


def canvas_header(rows: list[list[str]]) -> int | None:
    places = (row_with([*names, "id"], rows) for names in CANVAS_NAMES)
    return next((place for place in places if place is not None), None)


def canvas_column(sheet: CsvFile, title: str | None) -> int:
    places = [
        n for n, h in enumerate(sheet.headings) if re.fullmatch(CANVAS_ASSIGNMENT, h)
    ]
    if len(places) == 1 and not title:
        return places[0]
    return column_called(title or "hangman", sheet, places)


def canvas_lines(sheet: CsvFile) -> list[Line]:
    lines = []
    for row in sheet.rows:
        cells = dict(zip(sheet.headings, map(str.strip, row), strict=True))
        name = ", ".join(filter(None, map(cells.get, chain(*CANVAS_NAMES))))
        aliases = [name, *(cells.get(heading, "") for heading in CANVAS_ALIASES)]
        lines.append(Line(row, name, folded(cells["id"]), aliases))
    return [line for line in lines if line.id]


def points_possible(sheet: CsvFile, column: int) -> str:
    id = sheet.headings.index("id")
    points = (row[column] for row in sheet.rows if not row[id].strip())
    return next(filter(number, points), "")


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
    is_blind = column == 2 or sheet.headings[1] == "status"  # it then shows no name
    return [
        Line(row, row[0 if is_blind else 1].strip(), participant(row), row[1:column])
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

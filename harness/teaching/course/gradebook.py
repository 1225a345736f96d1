"""Filling marks into a copy of a sheet that was downloaded from Canvas or Moodle."""

import re
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from ...core.errors import UsageError
from ..marking import rounded
from .copies import write_copy
from .csv_files import CsvFile, number, number_cell, read_csv, row_with
from .exports import Export
from .grades import Grade, labelled
from .matching import Line, Matches, folded, match
from .submissions import Submission

CANVAS_ASSIGNMENT = r".+ \(\d+\)"
CANVAS_NAMES = [["student"], ["lastname", "firstname"]]
CANVAS_ALIASES = ["sis user id", "sis login id"]
UNMATCHED = "To enter by hand, as the gradebook does not show whose they are"
UNMARKED = "Given no mark, as no submission is known to be theirs"
REPLACED = "Earlier marks that the copy replaces"
FOR_A_GROUP = "Marked for a group whose other members are not known"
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

    @property
    def real_names(self) -> dict[str, str]:
        """Of those who handed in alone, by the submission's name."""
        return {
            name: line.name
            for name, (line, *teammates) in self.rows_of.items()
            if not (teammates or line.stands_for_group)
        }

    def fill(
        self, graded: Sequence[tuple[Submission, Grade]], out_of: float
    ) -> Iterator[str]:
        """Write the copy, and say all that the teacher should know before uploading it."""
        names = defaultdict[str, list[str]](list)  # by the heading of their list
        maximum = number(self.maximum) or out_of
        for submission, grade in graded:
            mark = rounded(grade.exact * maximum / (out_of or 1))
            cell = number_cell(mark, "," in self.maximum)
            if not (lines := self.rows_of.get(submission.name, [])):
                names[UNMATCHED].append(f"{submission.name} ({cell})")
            for line in lines:
                before = line.cells[self.column].strip()
                if before not in ("", "-") and number(before) is None:
                    names["Left as they were"].append(f"{line.name} ({before})")
                    continue
                line.cells[self.column] = cell
                if line.stands_for_group:
                    names[FOR_A_GROUP].append(
                        f"{line.name} ({cell} for {submission.learner})"
                    )
                if number(before) not in (None, mark):
                    names[REPLACED].append(f"{line.name} ({before} to {cell})")
                if not mark:
                    reason = grade.verdict if grade.override is None else "override"
                    names["Given 0"].append(f"{line.name} ({reason})")
        marked = {line.id for lines in self.rows_of.values() for line in lines}
        names[UNMARKED] = [line.name for line in self.lines if line.id not in marked]
        wanted = self.path.with_name(f"{self.path.stem}-marked.csv")
        copy = write_copy(wanted, self.sheet.as_text().encode())
        heading = self.sheet.header[self.column].strip()
        scale = f" (scaled from {out_of:g})" if maximum != out_of else ""
        yield f"Wrote {copy}, with marks out of {maximum:g}{scale} in the column {heading}."
        yield from labelled(names)
        if names[FOR_A_GROUP] and names[UNMARKED]:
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
    if not (matched := match(export, system, lines)):
        advice = f"is it this assignment's {system} sheet?"
        if export.submissions[0].name.startswith("anon_"):
            advice = (
                "the export is anonymous, so end anonymous grading and export again"
            )
        raise UsageError(f"nobody in the export is in {path}; {advice}")
    return Gradebook(path, sheet, column, maximum, lines, matched)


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
        groups = [cells.get("group", ""), cells.get("notes", "")]
        lines.append(Line(row, name, folded(cells["id"]), aliases, groups))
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
    # With blind marking there is no column of names.
    name = 0 if column == 2 or sheet.headings[1] == "status" else 1
    return [
        Line(row, row[name].strip(), participant(row), row[1:column], row[2:column])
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

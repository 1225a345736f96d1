"""The class's CSV. Grading again updates our cells, and keeps the teacher's edits."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ...core.errors import UsageError
from ...core.files import require_replaceable
from .csv_files import CsvFile, number, number_cell, read_csv, row_with, text_cell
from .grades import Grade, in_words
from .submissions import Submission

FIRST_COLUMNS = [
    "submission", "result", "stages_passed", "failed_stage", "scenario", "explanation",
]  # fmt: skip
LATER_COLUMNS = [
    "learner", "id", "late", "file", "mark", "out_of", "working", "flags", "advice",
]  # fmt: skip
COLUMNS = FIRST_COLUMNS + LATER_COLUMNS
OVERRIDE = "override"  # the teacher fills in this column
ABSENT = "not-in-export"


def earlier_sheet(path: Path) -> CsvFile:
    """The report at this path, or a blank one, with all of today's columns."""
    require_replaceable(path, "")
    if not (path.exists() and path.stat().st_size):
        return CsvFile([*COLUMNS, OVERRIDE])
    if not (sheet := read_csv(path, partial(row_with, FIRST_COLUMNS[:3]))):
        raise UsageError(
            f"{path} exists and is not an earlier report; remove it or choose another name"
        )
    # The first release wrote fewer columns, so in its file a `mark` is the teacher's own.
    if not {"learner", "file", "flags"} <= set(sheet.headings):
        for place, heading in enumerate(sheet.headings):
            if heading in (*LATER_COLUMNS, OVERRIDE):
                sheet.header[place] += " (yours)"
    missing = [c for c in (*COLUMNS, OVERRIDE) if c not in sheet.headings]
    sheet.header += missing
    sheet.rows = [row + [""] * len(missing) for row in sheet.rows]
    return sheet


def renewed(sheet: CsvFile, graded: Sequence[tuple[Submission, Grade]]) -> CsvFile:
    """Rows stay where they are, so that the teacher's formulas and order hold."""
    places = {column: sheet.headings.index(column) for column in COLUMNS}
    owners = owners_of([submission for submission, _ in graded])
    comma = sheet.delimiter == ";"
    fresh = {s.name: cells(s, grade, comma) for s, grade in graded}

    def filled(row: list[str], ours: dict[str, str]) -> list[str]:
        changes = {place: ours.get(column, "") for column, place in places.items()}
        return [changes.get(place, cell) for place, cell in enumerate(row)]

    rows = []
    for row in sheet.rows:
        ours = {column: row[place] for column, place in places.items()}
        if (owner := owners.get(key(ours["submission"]))) in fresh:
            rows.append(filled(row, fresh.pop(owner)))
        elif not ours["result"]:  # a row of the teacher's own
            rows.append(row)
        elif any(filled(row, {})):
            who = {column: ours[column] for column in ("submission", "learner", "id")}
            rows.append(filled(row, {**who, "result": ABSENT}))
    rows += [filled([""] * len(sheet.header), ours) for ours in fresh.values()]
    return CsvFile(sheet.header, rows, sheet.delimiter, sheet.above)


def owners_of(submissions: Sequence[Submission]) -> dict[str, str]:
    """Each submission's name, by the keys that its row may have."""
    owners = {key(entry): s.name for s in submissions for entry in s.entries}
    return owners | {key(s.name): s.name for s in submissions}


def key(name: str) -> str:
    """Ignore the apostrophe that `text_cell` adds, which a spreadsheet may drop."""
    return unicodedata.normalize("NFC", text_cell(name.strip()).lstrip("'"))


def cells(submission: Submission, grade: Grade, decimal_comma: bool) -> dict[str, str]:
    first = grade.misses[0] if grade.misses else None
    return {
        "submission": text_cell(submission.name),
        "result": grade.result,
        "stages_passed": str(grade.stages_passed),
        "failed_stage": text_cell(first.stage if first else ""),
        "scenario": text_cell(first.scenario if first else ""),
        "explanation": text_cell(first.explanation if first else grade.problem),
        "learner": text_cell(submission.learner),
        "id": text_cell(submission.id),
        "late": "yes" if submission.is_late else "",
        "file": text_cell(grade.file),
        "mark": number_cell(grade.mark.total, decimal_comma),
        "out_of": number_cell(grade.mark.out_of, decimal_comma),
        "working": text_cell(in_words(*grade.mark.parts)),
        "flags": " ".join(grade.flags),
        "advice": text_cell(first.advice if first else ""),
    }


EARNED = re.compile(r"(?:^|\); )[\w-]+ (\d+(?:\.\d+)?) of [\d.]+ \(")


@dataclass
class Overrides:
    marks: dict[str, float] = field(default_factory=dict)  # by the submission's name
    workings: dict[str, str] = field(default_factory=dict)  # from the same rows
    unused: list[str] = field(default_factory=list)

    def outdated(
        self, graded: Sequence[tuple[Submission, Grade]], reused: Collection[str]
    ) -> Iterator[Submission]:
        """The submissions whose override was set for other files, or under other rules."""
        for submission, grade in graded:
            if (working := self.workings.get(submission.name)) is not None and (
                submission.name not in reused
                or key(working) != key(in_words(*grade.mark.parts))
            ):
                yield submission


def read_overrides(
    path: Path | None, submissions: Sequence[Submission], out_of: float
) -> Overrides:
    found = Overrides()
    if not path:
        return found
    sheet, owners = earlier_sheet(path), owners_of(submissions)
    faults, edits = [], []
    for cells in sheet.rows:
        row = {h: cells[sheet.headings.index(h)].strip() for h in sheet.headings}
        name, mark = row["submission"], number(row[OVERRIDE])
        if is_edited(row):
            edits.append(f"{name} ({row['mark']})")
        if not row[OVERRIDE]:
            continue
        if not (owner := owners.get(key(name))):
            found.unused.append(name or row["learner"] or "a row with no name")
        elif mark is None or not 0 <= mark <= out_of:
            faults.append(f"{name} has {row[OVERRIDE]}")
        elif found.marks.setdefault(owner, mark) != mark:
            faults.append(f"{name} has two")
        else:
            found.workings[owner] = row["working"]
    if faults:
        raise UsageError(
            f"{path}: an override is one number from 0 to {out_of:g}, "
            f"but {'; '.join(faults)}"
        )
    if edits:
        raise UsageError(
            f"{path}: grading would undo your edit of `mark` for {'; '.join(edits)}. "
            f"Move it to the column `{OVERRIDE}`, or empty the cell"
        )
    return found


def is_edited(row: dict[str, str]) -> bool:
    """A mark that we wrote is the sum of the working beside it."""
    earned = EARNED.findall(row["working"])
    if not (earned and row["mark"]):
        return False
    mark, total = number(row["mark"]), round(sum(map(float, earned)), 2)
    return mark is None or mark not in (total, number(row[OVERRIDE]))

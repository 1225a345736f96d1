"""The class's CSV. Grading again updates our cells, and keeps the teacher's edits."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ...core.errors import UsageError
from ...core.files import write_whole
from ...core.reports.text import visible
from .copies import write_copy
from .csv_files import CsvFile, number, number_cell, read_csv, row_with, text_cell
from .grader import some
from .grades import Grade, in_words
from .submissions import Submission

# The columns that we fill in, by the release that added them.
FIRST_COLUMNS = [
    "submission", "result", "stages_passed", "failed_stage", "scenario", "explanation",
]  # fmt: skip
SECOND_COLUMNS = [
    "learner", "id", "late", "file", "mark", "out_of", "working", "flags", "advice",
]  # fmt: skip
THIRD_COLUMNS = ["final_mark", "recheck"]
COLUMNS = FIRST_COLUMNS + SECOND_COLUMNS + THIRD_COLUMNS
WHO = "submission", "learner", "id"
MARKS = "mark", "final_mark"
OVERRIDE = "override"  # the teacher fills in this column
# This column holds a version, a digest of what was graded, and one of each of our cells.
CHECKSUM = "hangman_checksum"
CHECKSUM_FORM = re.compile(rf"v1-(\w{{8}})-(\w{{{4 * len(COLUMNS)}}})")
HEADER = [*FIRST_COLUMNS, *SECOND_COLUMNS, OVERRIDE, *THIRD_COLUMNS, CHECKSUM]
LARGE = 4 * 2**20  # bytes; such a file is data, and slow to read
ABSENT = "not-in-export"
EARNED = re.compile(r"(?:^|\); )[\w-]+ (\d+(?:\.\d+)?) of [\d.]+ \(")


@dataclass
class Row:
    line: int  # as a spreadsheet counts them
    cells: list[str]
    headings: list[str]
    owner: str = ""  # the name of its submission

    def __getitem__(self, column: str) -> str:
        return self.cells[self.headings.index(column)].strip()

    def with_cells(self, new: Mapping[str, str]) -> list[str]:
        changes = {self.headings.index(column): new[column] for column in new}
        return [changes.get(place, cell) for place, cell in enumerate(self.cells)]

    @property
    def label(self) -> str:
        return self["submission"] or self["learner"] or f"row {self.line}"

    @property
    def is_ours(self) -> bool:
        """Whether we wrote this row. Earlier releases gave theirs no checksum."""
        was_graded = self["result"] and self["stages_passed"].isdigit()
        return bool(self[CHECKSUM] or was_graded or self["result"] == ABSENT)

    @property
    def basis(self) -> str:
        """The digest of the files and the mark that the teacher last saw here."""
        found = CHECKSUM_FORM.fullmatch(self[CHECKSUM])
        return found[1] if found else "0" * 8

    def edited_columns(self) -> list[str]:
        """Our columns in which the teacher has typed something."""
        if found := CHECKSUM_FORM.fullmatch(self[CHECKSUM]):
            written = zip(COLUMNS, re.findall("....", found[2]), strict=True)
            changed = [c for c, then in written if digest(self[c]) != then]
        elif self.is_ours:  # a mark that we wrote is the sum of the working beside it
            earned = [*map(float, EARNED.findall(self["working"]))]
            is_edited = earned and number(self["mark"]) != round(sum(earned), 2)
            changed = [CHECKSUM, "mark"] if is_edited else [CHECKSUM]
        else:
            changed = [column for column in COLUMNS if column not in WHO]
        # The override may have been copied into the marks, and that loses nothing.
        copies = [c for c in MARKS if digest(self[c]) == digest(self[OVERRIDE])]
        return [column for column in changed if self[column] and column not in copies]

    def as_absent(self) -> list[str] | None:
        """The row of a learner who has left the export, if the teacher wrote in it."""
        typed = {column: self[column] for column in self.edited_columns()}
        if not any(self.with_cells(dict.fromkeys([*COLUMNS, CHECKSUM], "") | typed)):
            return None
        ours = {c: self[c] for c in (*WHO, "recheck") if c not in typed}
        ours["result"] = ABSENT
        return self.with_cells(with_checksum(ours, self.basis) | typed)


class ClassSheet:
    """The CSV at `path`, or a blank one, with each submission's row found."""

    def __init__(self, path: Path | None, submissions: Sequence[Submission]) -> None:
        self.path = path
        is_there = path and path.exists() and path.stat().st_size
        self.file = file = read_sheet(path) if path and is_there else CsvFile(HEADER)
        numbered = enumerate(file.rows, len(file.above) + 2)
        self.rows = [Row(line, cells, file.headings) for line, cells in numbered]
        find_owners(self.rows, submissions)
        # If a learner has several rows, the first is the one that is kept up to date.
        self.row_of = {row.owner: row for row in reversed(self.rows) if row.owner}
        self.unused = [r.label for r in self.rows if r[OVERRIDE] and not r.owner]

    def overrides(self, out_of: float) -> dict[str, float]:
        """Return them by submission. Raise UsageError if grading would undo an edit."""
        marks, faults = dict[str, float](), []
        for row in self.rows:
            if not (row.owner and row[OVERRIDE]):
                continue
            if (mark := number(row[OVERRIDE])) is None or not 0 <= mark <= out_of:
                faults.append(f"{row.label} has {row[OVERRIDE]}")
            elif marks.setdefault(row.owner, mark) != mark:
                faults.append(f"{row.label} has two")
        if faults:
            raise UsageError(
                f"{self.path}: an override is one number from 0 to {out_of:g}, "
                f"but {'; '.join(faults)}"
            )
        if edits := [
            f"`{column}` for {row.label} ({row[column]}) in row {row.line}"
            for row in self.row_of.values()
            for column in row.edited_columns()
        ]:
            raise UsageError(
                f"{self.path}: grading would undo your edit of {some(edits)}. Move a "
                f"mark to `{OVERRIDE}` and a note to a column of your own, and empty the cell"
            )
        return marks

    def recheck(self, submission: Submission, grade: Grade) -> str:
        """Warn of an outdated override, until the teacher changes it or empties the cell."""
        if grade.override is None:
            return ""
        row = self.row_of[submission.name]
        warning = f"The override {grade.override:g} is older than the work or its mark."
        has_changed = row.basis != basis(submission, grade)
        return warning if has_changed or row["recheck"] == warning else ""

    def write(self, graded: Sequence[tuple[Submission, Grade]]) -> Iterator[str]:
        """Rows stay where they are, so that the teacher's formulas and order hold."""
        assert self.path
        # Without checksums, an edit of our cells may have gone unnoticed.
        if any(row.is_ours and not row[CHECKSUM] for row in self.rows):
            copy = write_copy(Path(f"{self.path}.bak"), self.path.read_bytes())
            yield f"The CSV of an earlier release is kept as {copy}."
        file, fresh = self.file, {}
        for submission, grade in graded:
            ours = cells(submission, grade, decimal_comma=file.delimiter == ";")
            ours["recheck"] = self.recheck(submission, grade)
            fresh[submission.name] = with_checksum(ours, basis(submission, grade))
        rows = []
        for row in self.rows:
            if row.owner in fresh:
                rows.append(row.with_cells(fresh.pop(row.owner)))
            elif kept := row.as_absent() if row.is_ours else row.cells:
                rows.append(kept)
        blank = Row(0, [""] * len(file.header), file.headings)
        rows += map(blank.with_cells, fresh.values())
        write_whole(self.path, replace(file, rows=rows).as_text())


def overrides_in(folder: Path, submissions: Sequence[Submission]) -> Iterator[str]:
    """Each CSV in the folder that has overrides for these learners, with their names."""
    for path in sorted(folder.glob("*.csv")):
        with suppress(OSError, UsageError):
            if path.is_file() and path.stat().st_size < LARGE:
                rows = ClassSheet(path, submissions).rows
                if names := [row.label for row in rows if row.owner and row[OVERRIDE]]:
                    yield f"{path} ({', '.join(names)})"


def read_sheet(path: Path) -> CsvFile:
    """An earlier report, with all of today's columns."""
    if not (sheet := read_csv(path, partial(row_with, FIRST_COLUMNS[:3]))):
        raise UsageError(
            f"{path} exists and is not an earlier report, which has the headings "
            f"{', '.join(FIRST_COLUMNS[:3])}; restore them, or choose another name"
        )
    # In a file of an earlier release, a column with a later name is the teacher's own.
    later, has = [], set(sheet.headings).issuperset
    if not has([CHECKSUM]):
        later += THIRD_COLUMNS
        if not (has(["learner", "file", "flags"]) or has(["working", OVERRIDE])):
            later += [*SECOND_COLUMNS, OVERRIDE]
    if OVERRIDE not in later and sheet.headings.count(OVERRIDE) != 1:
        raise UsageError(f"{path} must have exactly one column headed `{OVERRIDE}`")
    for place, heading in enumerate(sheet.headings):
        if heading in later:
            sheet.header[place] += " (yours)"
    missing = [column for column in HEADER if column not in sheet.headings]
    sheet.header += missing
    sheet.rows = [row + [""] * len(missing) for row in sheet.rows]
    return sheet


def find_owners(rows: Sequence[Row], submissions: Sequence[Submission]) -> None:
    """Go by the submission's name. If that has changed, go by the id, or else the learner."""
    owners = {key(entry): s.name for s in submissions for entry in s.entries}
    owners |= {key(s.name): s.name for s in submissions}
    for row in rows:
        row.owner = owners.get(key(row["submission"]), "")
    known = {row.owner for row in rows}
    newcomers = defaultdict(list)
    for submission in submissions:
        if submission.name not in known:
            newcomers[key(submission.id or submission.learner)].append(submission.name)
    for row in rows:
        names = newcomers[key(row["id"] or row["learner"])]
        if not row.owner and len(names) == 1:
            [row.owner] = names


def key(cell: str) -> str:
    """Ignore the apostrophe that `text_cell` adds, which a spreadsheet may drop."""
    return unicodedata.normalize("NFC", visible(cell.strip()).lstrip("'").strip())


def digest(cell: str, length: int = 4) -> str:
    """The digest stays the same if a spreadsheet turns 62.5 into 62,50."""
    value = number(text := key(cell))
    plain = text if value is None else str(value)
    return hashlib.sha256(plain.encode()).hexdigest()[:length]


def basis(submission: Submission, grade: Grade) -> str:
    return digest(f"{submission.digest} {grade.mark}", 8)


def with_checksum(ours: Mapping[str, str], basis: str) -> dict[str, str]:
    cells = {column: ours.get(column, "") for column in COLUMNS}
    return cells | {CHECKSUM: f"v1-{basis}-{''.join(map(digest, cells.values()))}"}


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
        "advice": text_cell(first.full_advice if first else ""),
        "final_mark": number_cell(grade.total, decimal_comma),
    }

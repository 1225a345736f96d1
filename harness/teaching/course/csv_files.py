"""CSV files that have been through a teacher's spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ...core.errors import UsageError
from ...core.files import read_text
from ...core.reports.text import visible

FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
NUMBER_OR_DATE = re.compile(r"\d[\d\s.,:/%Ee+-]*")
MISREAD_MARK = "\ufeff".encode().decode("cp1252")
SAFE_NUMBER = re.compile(r"[1-9]\d{0,10}")


@dataclass
class CsvFile:
    header: list[str]
    rows: list[list[str]] = field(default_factory=list)  # each as long as the header
    delimiter: str = ","
    above: list[list[str]] = field(default_factory=list)  # a title, say

    @property
    def headings(self) -> list[str]:
        return tidied(self.header)

    def as_text(self) -> str:
        """With a byte-order mark, without which Excel garbles accents."""
        buffer = io.StringIO()
        writer = csv.writer(buffer, delimiter=self.delimiter)
        writer.writerows([*self.above, self.header, *self.rows])
        return "\ufeff" + buffer.getvalue()


def tidied(cells: list[str]) -> list[str]:
    return [cell.strip().casefold() for cell in cells]


def row_with(headings: Iterable[str], rows: list[list[str]]) -> int | None:
    """The place of the first row that has all of these headings."""
    wanted = set(headings)
    return next((n for n, row in enumerate(rows) if wanted <= set(tidied(row))), None)


def read_csv(
    path: Path, find_header: Callable[[list[list[str]]], int | None]
) -> CsvFile | None:
    """None if no delimiter gives rows in which a header is found."""
    text = re.sub(r'\A"?sep=."?[,;]*\r?\n', "", read_text(path))
    if text.lstrip('"').startswith(MISREAD_MARK):
        raise UsageError(
            f"{path} was opened as Western text and saved, which garbles accents; "
            f"delete the {MISREAD_MARK} at its start, and next time open it as UTF-8"
        )
    for delimiter in ",;\t":
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
        except csv.Error as error:
            raise UsageError(f"{path} cannot be read as CSV: {error}") from None
        if (start := find_header(rows)) is not None:
            width = max(map(len, rows))
            header, *body = (row + [""] * (width - len(row)) for row in rows[start:])
            while body and not any(body[-1]):
                body.pop()
            return CsvFile(header, body, delimiter, rows[:start])
    return None


def text_cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running `=1+1`, or turning `007` into 7."""
    cell = visible(text)
    would_change = NUMBER_OR_DATE.fullmatch(cell) and not SAFE_NUMBER.fullmatch(cell)
    return f"'{cell}" if FORMULA.match(cell) or would_change else cell


def number(cell: str) -> float | None:
    found = re.fullmatch(r"-?\d+([.,]\d+)?([eE][+-]?\d\d?)?", cell.strip())
    return float(found[0].replace(",", ".")) if found else None


def number_cell(number: float, decimal_comma: bool = False) -> str:
    text = f"{number:.2f}".rstrip("0").rstrip(".")
    return text.replace(".", ",") if decimal_comma else text

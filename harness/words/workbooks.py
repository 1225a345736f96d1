"""Reading one sheet of a workbook.

calamine keeps every cell between a sheet's corners, so one stray cell can cost gigabytes
before we can ask for the size. It therefore runs in a process that watches its memory.
"""

import io
import os
import time
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from pathlib import Path
from threading import Thread

import psutil
from python_calamine import SheetVisibleEnum, load_workbook

from ..core.errors import UsageError
from .draft import Draft, Rows, one_line, some
from .tables import letter

SPARE_MEMORY = 64 * 2**20
MEMORY_PER_BYTE = 200  # of the file, which is compressed
MEMORY_PER_CELL = 100
TOO_LARGE = (
    "its cells reach too far{}; press Ctrl+End to find a stray cell and delete it, "
    "or copy the words to a new workbook"
)


def sheet_rows(path: Path, draft: Draft) -> Rows:
    with ProcessPoolExecutor(1) as pool:
        try:
            name, others, rows = pool.submit(read, path, draft.choices.sheet).result()
        except BrokenExecutor:
            raise UsageError(TOO_LARGE.format(" to fit in memory")) from None
    if others:
        draft.steps.append(
            f"Took the sheet {name}, and left out {some(others)}. --sheet takes another."
        )
    return rows


def read(path: Path, wanted: str | None) -> tuple[str, list[str], Rows]:
    memory = SPARE_MEMORY + MEMORY_PER_BYTE * path.stat().st_size
    limit = psutil.Process().memory_info().rss + memory
    Thread(target=exit_above, args=[limit], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # Rust prints its panics there
    try:
        return chosen_sheet(path, wanted, memory // MEMORY_PER_CELL)
    except UsageError:
        raise
    except BaseException as error:  # a panic is not an Exception
        if "Cell limit" in str(error):
            raise UsageError(TOO_LARGE.format(" to fit in memory")) from None
        raise UsageError(
            f"it cannot be read as a workbook ({error}); "
            "open it, and choose File > Save As > CSV UTF-8"
        ) from None


def exit_above(limit: int) -> None:
    while psutil.Process().memory_info().rss < limit:
        time.sleep(0.005)
    os._exit(1)


def chosen_sheet(
    path: Path, wanted: str | None, most_cells: int
) -> tuple[str, list[str], Rows]:
    """The name of the sheet, the names of the others, and its rows."""
    # Given bytes, calamine reads a renamed file, but hides why an .ods file is refused.
    is_ods = path.suffix == ".ods"
    book = load_workbook(path if is_ods else io.BytesIO(path.read_bytes()))
    names = book.sheet_names
    shown = [
        s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible
    ]
    if wanted and wanted not in names:
        raise UsageError(f"it has no sheet {wanted}; choose from {', '.join(names)}")
    for name in [wanted] if wanted else shown:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if not sheet.end:
            continue
        row, column = sheet.end
        if (row + 1) * (column + 1) > most_cells:
            raise UsageError(TOO_LARGE.format(f", to {letter(column)}{row + 1}"))
        rows = [list(map(text, row)) for row in sheet.to_python(skip_empty_area=False)]
        return name, [other for other in names if other != name], rows
    raise UsageError(f"found no words on the sheet; its sheets are {', '.join(names)}")


def text(cell: object) -> str:
    # Excel turns the words true and false into values.
    return str(cell).lower() if isinstance(cell, bool) else one_line(str(cell))

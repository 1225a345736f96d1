"""Reading one sheet of a workbook.

calamine keeps every cell between a sheet's corners, so one stray cell can cost gigabytes
before we can ask for the size. It therefore runs in a process that watches its memory.
"""

import io
import multiprocessing
import os
import time
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from pathlib import Path
from threading import Thread

import psutil
from python_calamine import SheetVisibleEnum, load_workbook

from ..core.errors import UsageError
from .draft import Draft, Rows, one_line, some

SPARE_MEMORY = 64 * 2**20
MEMORY_PER_BYTE = 200  # of the file, which is compressed
MEMORY_PER_CELL = 100
TOO_LARGE = (
    "its cells reach too far; press Ctrl+End to find a stray cell and delete it, "
    "or copy the words to a new workbook"
)

Sheet = tuple[str, list[str], Rows]  # its name, the other sheets' names, and its rows


def sheet_rows(path: Path, draft: Draft) -> Rows:
    memory = SPARE_MEMORY + MEMORY_PER_BYTE * path.stat().st_size
    spawn = multiprocessing.get_context("spawn")  # every system has this method
    with ProcessPoolExecutor(1, spawn, start_watching, (memory,)) as pool:
        reading = pool.submit(read_sheet, path, draft.choices.sheet, memory)
        try:
            name, others, rows = reading.result()
        except BrokenExecutor:
            raise UsageError(TOO_LARGE) from None
    if others:
        draft.steps.append(
            f"Took the sheet {name}, and left out {some(others)}. --sheet takes another."
        )
    return rows


def start_watching(memory: int) -> None:
    """End this process if it grows by more than `memory` bytes."""
    limit = psutil.Process().memory_info().rss + memory

    def watch() -> None:
        while psutil.Process().memory_info().rss < limit:
            time.sleep(0.005)
        os._exit(1)

    Thread(target=watch, daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # Rust prints its panics there


def read_sheet(path: Path, wanted: str | None, memory: int) -> Sheet:
    try:
        return chosen_sheet(path, wanted, memory // MEMORY_PER_CELL)
    except UsageError:
        raise
    except BaseException as error:  # a panic is not an Exception
        if "Cell limit" in str(error):
            raise UsageError(TOO_LARGE) from None
        raise UsageError(
            f"it cannot be read as a workbook ({error}); "
            "open it, and choose File > Save As > CSV UTF-8"
        ) from None


def chosen_sheet(path: Path, wanted: str | None, most_cells: int) -> Sheet:
    # Given bytes, calamine reads a renamed file, but hides why an .ods file is refused.
    is_ods = path.suffix == ".ods"
    book = load_workbook(path if is_ods else io.BytesIO(path.read_bytes()))
    names, visible = book.sheet_names, SheetVisibleEnum.Visible
    shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == visible]
    if wanted and wanted not in names:
        raise UsageError(f"it has no sheet {wanted}; choose from {', '.join(names)}")
    for name in [wanted] if wanted else shown:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if not sheet.end:
            continue
        last_row, last_column = sheet.end
        if (last_row + 1) * (last_column + 1) > most_cells:
            raise UsageError(TOO_LARGE)
        rows = [list(map(text, row)) for row in sheet.to_python(skip_empty_area=False)]
        return name, [other for other in names if other != name], rows
    raise UsageError(f"found no words on the sheet; its sheets are {', '.join(names)}")


def text(cell: object) -> str:
    # Excel turns the words true and false into values.
    return str(cell).lower() if isinstance(cell, bool) else one_line(str(cell))

"""Choosing the column of a table that holds the words."""

import re
from string import ascii_uppercase

from ..core.errors import UsageError
from .draft import Draft, Rows, as_comment, at, short, some
from .headings import heads_words, is_comment, take_headings


def chosen_cells(rows: Rows, draft: Draft, names: list[str] | None = None) -> list[str]:
    """One column from top to bottom, with the comments among it."""
    rows = [row for row in rows if re.search(r"[^\W_]|#", "".join(row))]
    rows = [[cell.strip() for cell in row] for row in rows]
    if names is None:
        names = take_headings(rows, draft)
    body = [row for row in rows if not is_comment(row[0])]
    filled = sorted({i for row in body for i, cell in enumerate(row) if cell})
    if not filled:
        return []
    chosen = choose(body, filled, names, draft.choices.column)
    if others := [label(i, names, body) for i in filled if i not in chosen]:
        draft.steps.append(
            f"Took column {label(chosen[0], names, body)}, and left out {some(others)}. "
            "--column takes another, or all."
        )
    cells = []
    for row in rows:
        if is_comment(row[0]):
            cells.append(as_comment(" ".join(row)))
        elif found := [row[i] for i in chosen if at(row, i)]:
            cells += found
        else:
            draft.left_out["rows with that column empty"].append(" ".join(row).strip())
    return cells


def choose(
    body: Rows, filled: list[int], names: list[str], column: str | None
) -> list[int]:
    def is_wordy(place: int) -> bool:
        cells = [cell for row in body if (cell := at(row, place))]
        words = {  # a set, since a column of topics or articles repeats itself
            c for c in cells if sum(map(str.isalpha, c)) > sum(map(str.isdigit, c))
        }
        is_numbering = all(re.fullmatch(r"\(?\w[.)]", cell) for cell in cells)
        return len(words) > len(body) / 2 and not is_numbering

    if column == "all":
        return filled
    if column is None:
        named = [i for i, name in enumerate(names) if heads_words(name)]
        if named and named[0] not in filled:
            raise UsageError(f"its column {names[named[0]]} is empty; give --column")
        return (named or list(filter(is_wordy, filled)) or filled)[:1]
    by_name = [i for i in filled if at(names, i).casefold() == column.casefold()]
    by_place = [i for i in filled if column.upper() in (letter(i), str(i + 1))]
    if not by_name + by_place:
        choices = ", ".join(label(i, names, body) for i in filled)
        raise UsageError(f"it has no column {column}; choose from {choices}")
    return (by_name + by_place)[:1]


def label(place: int, names: list[str], body: Rows) -> str:
    """A column's letter, with its name or else its first cell."""
    first = next(cell for row in body if (cell := at(row, place)))
    return f"{letter(place)} ({short(at(names, place) or first, 20)})"


def letter(place: int) -> str:
    rounds, rest = divmod(place, len(ascii_uppercase))
    return (letter(rounds - 1) if rounds else "") + ascii_uppercase[rest]

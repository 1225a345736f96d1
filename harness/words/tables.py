"""Finding a table's header, and the column that holds the words."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from ..core.errors import UsageError
from .draft import Draft, Rows, as_comment, short, some

MAX_TITLE_ROWS = 10


def is_comment(text: str) -> bool:
    """A `#` is not always a comment: a column may be called `#`, and hold `#1`."""
    return bool(re.match(r'\s*"?#(?![0-9]*"?([,;\t|]|$))', text))


def chosen_cells(rows: Rows, draft: Draft, names: list[str] | None = None) -> list[str]:
    """One column from top to bottom, with the comments among it."""
    rows = [[cell.strip() for cell in row] for row in rows if "".join(row).strip()]
    if names is None:
        names = take_header(rows, draft)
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


def take_header(rows: Rows, draft: Draft) -> list[str]:
    """Turn the header and the titles above it into comments, and return the header."""
    body = [row for row in rows if not is_comment(row[0])]
    place = header_place(body, draft.choices.column)
    if place is None:
        return []
    header = body[place].copy()
    for row in body[: place + 1]:
        text = ", ".join(filter(None, row))
        draft.steps.append(
            f"Took `{short(text)}` for a heading, and made it a comment."
        )
        row[:] = [f"# {text}"]
    return header


def header_place(body: Rows, column: str | None) -> int | None:
    top = body[:MAX_TITLE_ROWS]
    if column and len(column) > 1 and not column.isdecimal() and column != "all":
        for place, row in enumerate(top):
            if column.casefold() in map(str.casefold, row):
                return place
    widths = [sum(map(bool, row)) for row in top]
    for place, row in enumerate(top):
        if widths[place] == max(widths) or sum(map(is_heading, row)) > 1:
            return place if is_header(row, body[place + 1 :]) else None
    return None


def is_header(row: list[str], below: Rows) -> bool:
    def stands_out(place: int) -> bool:
        starts = [cell[0] for other in below if (cell := at(other, place))]
        return len(starts) > 1 and not any(map(str.isupper, starts))

    filled = [place for place, cell in enumerate(row) if cell]
    are_titles = len(filled) > 1 and all(row[place][0].isupper() for place in filled)
    return any(map(is_heading, row)) or (are_titles and stands_out(filled[0]))


def choose(
    body: Rows, filled: list[int], names: list[str], column: str | None
) -> list[int]:
    def is_wordy(place: int) -> bool:
        cells = [cell for row in body if (cell := at(row, place))]
        words = [
            c for c in cells if sum(map(str.isalpha, c)) > sum(map(str.isdigit, c))
        ]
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


def at(row: list[str], place: int) -> str:
    return row[place] if place < len(row) else ""


OF_WORDS = (
    "words?|terms?|vocab(ulary)?|word ?list|spellings?|lemma|palabras?|vocabulario|wort|"
    "wörter|vokabeln?|mots?|parol[ae]|palavras?|ord|sanat?|слов[оа]|kelime(ler)?|sözcük|"
    "słow[oa]|単語"
)
OF_OTHERS = (
    r"#|id|n[or]\.?|definition|meaning|translation|hint|clue|category|frequency|"
    "part of speech|english|spanish|german|french"
)
OF_SECTIONS = r".*:|(.* )?(week|unit|lesson|chapter|list|grade|year) *[0-9]+\b.*"


def heads_words(text: str) -> bool:
    return bool(re.fullmatch(OF_WORDS, text.strip(), re.IGNORECASE))


def is_heading(text: str) -> bool:
    """Whether tables often have a column of this name."""
    return bool(re.fullmatch(f"{OF_WORDS}|{OF_OTHERS}", text.strip(), re.IGNORECASE))


def likely_headings(words: Sequence[str]) -> list[str]:
    first, *rest = words
    stands_out = len(rest) > 1 and (
        is_heading(first)
        or (first[0].isupper() and all(word.islower() for word in rest))
        or (" " in first and not any(" " in word for word in rest))
    )
    sections = list(filter(re.compile(OF_SECTIONS, re.IGNORECASE).fullmatch, words))
    return [first, *sections] if stands_out else sections

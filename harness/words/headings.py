"""Telling headings and totals from words. No guess is sure, so we show what is left."""

import re
from statistics import median_high

from .draft import Draft, Rows, at, short, some

MAX_TITLE_ROWS = 10
SAMPLE_ROWS = 200  # enough to show what a column holds
OF_WORDS = (
    "words?|terms?|vocab(ulary)?|word ?list|spellings?|lemma|palabras?|vocabulario|wort|"
    "wörter|vokabeln?|mots?|parol[ae]|palavras?|ord|sanat?|слов[оа]|kelime(ler)?|sözcük|"
    "słow[oa]|単語"
)
OF_OTHERS = (
    r"#|id|n[or]\.?|definition|meaning|translation|hint|clue|category|frequency|"
    "part of speech|english|spanish|german|french"
)
TITLE = r":$|\d\b"  # as in `Nouns:`, `3. Woche` and `Tema 2`


def is_comment(text: str) -> bool:
    """A `#` is not always a comment: a column may be called `#`, and hold `#1`."""
    return "#" in text and bool(re.match(r'\s*"?#(?![0-9]*"?([,;\t|]|$))', text))


def heads_words(text: str) -> bool:
    return bool(re.fullmatch(OF_WORDS, text.strip(), re.IGNORECASE))


def is_heading(text: str) -> bool:
    """Whether tables often have a column of this name."""
    return bool(re.fullmatch(f"{OF_WORDS}|{OF_OTHERS}", text.strip(), re.IGNORECASE))


def take_headings(rows: Rows, draft: Draft) -> list[str]:
    """Turn the header, the titles above it and a total into comments. Return the header."""
    body = [row for row in rows if not is_comment(row[0])]
    if not body:
        return []
    header: list[str] = []
    if (place := header_place(body, draft.choices.column)) is not None:
        header = body[place].copy()
        repeats = [row for row in body[place + 1 :] if row == header]
        for row in body[: place + 1] + repeats:
            make_comment(row, "a heading", draft)
    body = [row for row in body if not is_comment(row[0])]
    if len(body) > 2 and is_total(body[-1], body[:-1]):
        make_comment(body.pop(), "a total", draft)
    warn_of_ends(body, draft)
    return header


def warn_of_ends(body: Rows, draft: Draft) -> None:
    ends = body[: first_full_row(body) + 1] + body[-1:] if body else []
    if shown := dict.fromkeys(f"`{short(joined(row))}`" for row in ends):
        draft.warnings.append(
            f"Check the first and last rows that play: {', '.join(shown)}. "
            "If one is a heading or a total, put # before it."
        )


def make_comment(row: list[str], kind: str, draft: Draft) -> None:
    text = joined(row)
    draft.steps.append(f"Took `{short(text)}` for {kind}, and made it a comment.")
    row[:] = [f"# {text}"]


def joined(row: list[str]) -> str:
    return ", ".join(filter(None, row))


def header_place(body: Rows, column: str | None) -> int | None:
    top = body[:MAX_TITLE_ROWS]
    if column and not re.fullmatch("[A-Za-z]|[0-9]+|all", column):
        for place, row in enumerate(top):
            if column.casefold() in map(str.casefold, row):
                return place
    named = [place for place, row in enumerate(top) if sum(map(is_heading, row)) > 1]
    places = [*named, first_full_row(top), 0]
    return next((p for p in places if is_header(body[p], body[p + 1 :])), None)


def first_full_row(body: Rows) -> int:
    """The place of the first row that is as wide as most. A title is narrower."""
    widths = [
        sum(bool(cell) and not cell.endswith(":") for cell in row)  # not `Name:`
        for row in body[:MAX_TITLE_ROWS]
    ]
    return next(p for p, width in enumerate(widths) if width >= median_high(widths))


def is_header(row: list[str], below: Rows) -> bool:
    """Whether it has a usual name, or text over numbers, or capitals over small letters."""
    filled = [place for place, cell in enumerate(row) if cell]
    are_titles = len(filled) > 1 and all(row[place][0].isupper() for place in filled)

    def stands_out(place: int) -> bool:
        cells = [cell for other in below[:SAMPLE_ROWS] if (cell := at(other, place))]
        over_numbers = not has_digits(row[place]) and all(map(has_digits, cells))
        over_small = are_titles and not any(cell[0].isupper() for cell in cells)
        return len(cells) > 1 and (over_numbers or over_small)

    return any(map(is_heading, row)) or any(map(stands_out, filled))


def has_digits(text: str) -> bool:
    return any(map(str.isdecimal, text))


def is_total(row: list[str], above: Rows) -> bool:
    """Whether it holds the sum of a column of numbers, or the count of a column of text."""
    for place, value in enumerate(map(number, row)):
        column = [number(at(other, place)) for other in above] if value else []
        total = round(sum(column), 6) or len(column)
        # In 1, 2, 3, the last is the sum of the others, but only numbers its row.
        if value and value == total and value - max(column) not in (0, 1):
            return True
    return False


def number(cell: str) -> float:
    is_number = re.fullmatch(r"\d+([.,]\d+)?([Ee][-+]?\d+)?", cell)
    return float(cell.replace(",", ".")) if is_number else 0


def warn_of_titles(draft: Draft) -> None:
    """Look among the words themselves, as a plain list has no columns to go by."""
    titles = list(filter(re.compile(TITLE).search, draft.words))
    if len(draft.words) > 2 and not draft.warnings:  # a table's first row is shown
        first, *rest = draft.words
        if (
            is_heading(first)
            or (first[0].isupper() and all(word.islower() for word in rest))
            or (" " in first and not any(" " in word for word in rest))
        ):
            titles.insert(0, first)
    if titles:
        draft.warnings.append(
            f"This may be a heading, and plays as a word: {some(titles)}. "
            "Put # before a heading."
        )

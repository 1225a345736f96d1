"""Telling headings and totals from words. Where we cannot tell, we show the row."""

import re
from collections import Counter
from collections.abc import Iterator
from statistics import median_high

from .draft import Draft, Rows, at, short, some

MAX_TITLE_ROWS = 10
SAMPLE = 200  # rows, which show what a column holds
OF_WORDS = (
    "words?|terms?|vocab(ulary)?|word ?list|spellings?|lemma|palabras?|vocabulario|wort|"
    "wörter|vokabeln?|mots?|parol[ae]|palavras?|ord|sanat?|слов[оа]|kelime(ler)?|sözcük|"
    "słow[oa]|単語"
)
OF_OTHERS = (
    r"#|id|n[or]\.?|definition|meaning|translation|hint|clue|category|frequency|"
    "part of speech|english|spanish|german|french"
)
TITLE = r":$|\d\W* | \d"  # as in `Nouns:`, `3. Woche` and `Tema 2`


def is_comment(text: str) -> bool:
    """A `#` is not always a comment: a column may be called `#`, and hold `#1`."""
    return bool(re.match(r'\s*"?#(?![0-9]*"?([,;\t|]|$))', text))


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
    place = header_place(body, draft.choices.column)
    header = [] if place is None else body[place].copy()
    for index, row in enumerate(body):
        if place is not None and (index <= place or row == header):
            make_comment(row, "a heading", draft)
    body = [row for row in body if not is_comment(row[0])]
    if any(value == total for value, total in possible_totals(body)):
        make_comment(body.pop(), "a total", draft)
    if body:
        warn_of_rows(header, body, draft)
    return header


def warn_of_rows(header: list[str], body: Rows, draft: Draft) -> None:
    first = body[0 if header else first_full(body)]
    # A header that does not name every column may go on in a second row.
    names = set(filter(None, header))
    is_whole = names and len(names) >= width(body[len(body) // 2])
    if not is_whole or is_header(first, body[1:]):
        draft.warnings.append(
            f"The first row plays: `{short(joined(first))}`. If it is a heading, "
            "put # before it, or name the column of words with --column."
        )
    odd = odd_rows(body) + (body[-1:] if any(possible_totals(body)) else [])
    if shown := [joined(row, " ") for row in odd]:
        draft.warnings.append(
            f"These rows are unlike the rest, and may be headings or totals: {some(shown)}. "
            "Put # before any that should not play."
        )


def make_comment(row: list[str], kind: str, draft: Draft) -> None:
    draft.steps.append(
        f"Took `{short(joined(row))}` for {kind}, and made it a comment."
    )
    row[:] = [f"# {joined(row)}"]


def joined(row: list[str], between: str = ", ") -> str:
    return between.join(filter(None, row))


def header_place(body: Rows, column: str | None) -> int | None:
    top = body[:MAX_TITLE_ROWS]
    if column and not re.fullmatch("[A-Za-z]|[0-9]+|all", column):
        for place, row in enumerate(top):
            if column.casefold() in map(str.casefold, row):
                return place
    named = [place for place, row in enumerate(top) if sum(map(is_heading, row)) > 1]
    places = [*named, first_full(top), 0]
    return next((p for p in places if is_header(body[p], body[p + 1 :])), None)


def first_full(body: Rows) -> int:
    """The place of the first row that is as wide as most, and so is not a title."""
    widths = list(map(width, body[:MAX_TITLE_ROWS]))
    return next(p for p, each in enumerate(widths) if each >= median_high(widths))


def width(row: list[str]) -> int:
    """The number of filled cells, without labels such as `Name:`."""
    return sum(bool(cell) and not cell.endswith(":") for cell in row)


def is_header(row: list[str], below: Rows) -> bool:
    """Whether it has a usual name, or text over numbers, or capitals over small letters."""
    filled = {place: cell for place, cell in enumerate(row) if cell}
    are_titles = len(filled) > 1 and all(cell[0].isupper() for cell in filled.values())

    def stands_out(place: int) -> bool:
        cells = [cell for other in below[:SAMPLE] if (cell := at(other, place))]
        numbers = sum(kind(cell) == "digits" for cell in cells)
        return len(cells) > 1 and (
            (kind(row[place]) == "text" and numbers >= 0.75 * len(cells))
            or (are_titles and not any(cell[0].isupper() for cell in cells))
        )

    return any(map(is_heading, row)) or any(map(stands_out, filled))


def kind(cell: str) -> str:
    return "digits" if any(map(str.isdecimal, cell)) else cell and "text"


def possible_totals(body: Rows) -> Iterator[tuple[float, float]]:
    """Each number of the last row that tops its column, with that column's sum or count."""
    for place, cell in enumerate(body[-1] if len(body) > 2 else []):
        if value := number(cell):
            above = [n for row in body[:-1] if (n := number(at(row, place)))]
            step = value - max(above, default=0)
            if step > 0 and step != 1:  # a step of 1 only numbers the rows
                yield value, round(sum(above), 6) or len(body) - 1


def number(cell: str) -> float:
    is_number = re.fullmatch(r"\d+([.,]\d+)?([Ee][-+]?\d+)?", cell)
    return float(cell.replace(",", ".")) if is_number else 0


def odd_rows(body: Rows) -> Rows:
    """The rows that differ in half of the usual columns or more."""
    sample = body[:SAMPLE]
    kinds = Counter(each for row in sample for each in enumerate(map(kind, row)))
    usual = {p: k for (p, k), times in kinds.items() if k and times > len(sample) / 2}
    enough = max(len(usual) / 2, 1)
    return [
        row
        for row in body
        if sum(kind(at(row, p)) != usual[p] for p in usual) >= enough
    ]


def warn_of_titles(draft: Draft) -> None:
    """Look among the words themselves, as a plain list has no columns to go by."""
    titles = list(filter(re.compile(TITLE).search, draft.words))
    if len(draft.words) > 2 and not draft.warnings:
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

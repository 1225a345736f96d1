"""Recognising a file's format, and taking out the cells that hold its words."""

import csv
import html
import json
import re
from collections import Counter
from itertools import takewhile
from pathlib import Path
from typing import Any

import chardet

from ..core.errors import UsageError
from .draft import Draft, Rows, has_letters, one_line, some
from .headings import heads_words, is_comment, is_heading, warn_of_ends
from .hunspell import hunspell_cells, hunspell_encoding
from .languages import LANGUAGES, OLD_ENCODINGS
from .playing import wordlist
from .tables import chosen_cells

AS_TEXT = "paste the words into a text editor, one a line, and save that as .txt"
NEXT_STEPS = {
    ".docx": "in Word, choose File > Save As > Plain Text (.txt)",
    ".doc": "in Word, choose File > Save As > Plain Text (.txt)",
    ".odt": "in LibreOffice, choose File > Save As > Text (.txt)",
    ".pages": "in Pages, choose File > Export To > Plain Text",
    ".numbers": "in Numbers, choose File > Export To > CSV",
    ".rtfd": "in TextEdit, choose Format > Make Plain Text, and save",
    ".pdf": f"open it, copy all, {AS_TEXT}",
    ".html": f"open it in a browser, copy all, {AS_TEXT}",
    ".xml": AS_TEXT,
    ".gz": "unpack it",
    ".zip": "unpack it",
}
# We go by the contents, since people often rename a file in the hope of converting it.
SIGNATURES = {
    ".docx": rb"PK\x03\x04.*word/document",
    ".xlsx": rb"PK\x03\x04.*(xl/workbook|opendocument\.spreadsheet)",
    ".odt": rb"PK\x03\x04.*opendocument\.text",
    ".xls": rb"\xd0\xcf\x11\xe0",
    ".zip": rb"PK\x03\x04",
    ".gz": rb"\x1f\x8b",
    ".pdf": rb"%PDF-",
    ".rtf": rb"(\xef\xbb\xbf)?\s*\{\\rtf",
    ".html": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html)",
    ".xml": rb"(\xef\xbb\xbf)?\s*<\?xml",
}

UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
BINARY = r"[\x00-\x08\x0e-\x19]"


def read_cells(path: Path, draft: Draft) -> list[str]:
    """Each cell holds a comment, or any number of words as the file spells them."""
    suffix = path.suffix.lower()
    if path.is_dir() and suffix in NEXT_STEPS:
        raise unreadable(suffix)
    data = read_bytes(path)
    kind = next((k for k, s in SIGNATURES.items() if re.match(s, data, re.DOTALL)), "")
    if kind in (".zip", ".xls") and suffix in NEXT_STEPS:
        kind = suffix
    if kind in NEXT_STEPS:
        raise unreadable(kind)
    if kind in (".xlsx", ".xls"):
        from .workbooks import sheet_rows

        return chosen_cells(sheet_rows(path, draft), draft)
    if draft.choices.sheet:
        raise UsageError("it is not a workbook; leave out --sheet")
    if kind == ".rtf":
        text = decode(data.rstrip(b"\0\r\n"), path, draft)  # WordPad ends it with a NUL
        return text_cells(without_rtf(text, draft), path, draft)
    text = decode(data, path, draft)
    cells = json_cells(text, suffix, draft)
    return text_cells(text, path, draft) if cells is None else cells


def read_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(wordlist.MOST_BYTES + 1)
    if len(data) > wordlist.MOST_BYTES:
        raise UsageError("it is over 32 MiB; split it, or keep only the words")
    return data


def decode(data: bytes, path: Path, draft: Draft) -> str:
    language, encoding = draft.choices.language, draft.choices.encoding
    likely = LANGUAGES[language].encodings if language else OLD_ENCODINGS
    likely = hunspell_encoding(path) or likely
    try:
        if not encoding:
            encoding = chardet.detect(
                data,
                max_bytes=wordlist.MOST_BYTES,
                include_encodings=[*UNICODE, *likely],
                no_match_encoding=likely[0],
                compat_names=False,
            )["encoding"]
        # chardet names no encoding for what starts like a binary file, as `BMW` does.
        text = data.decode(encoding or "utf-8").removeprefix("\ufeff")
    except UnicodeError:
        cause = f"it is not in {encoding}" if encoding else "it is not text"
        raise UsageError(f"{cause}; name its encoding with --encoding") from None
    except (LookupError, ValueError):
        raise UsageError(
            f"{encoding or likely[0]} is not a known encoding; "
            "give one such as --encoding cp1252"
        ) from None
    if re.search(BINARY, text):
        raise UsageError("it is not text; save the words as plain text in UTF-8")
    affected = [word for word in text.split() if not word.isascii()]
    if affected and encoding and not (encoding in UNICODE or draft.choices.encoding):
        draft.steps.append(
            f"Guessed the encoding {encoding}, which gives {some(affected)}. "
            "If that is wrong, give --language or --encoding."
        )
    return text


def unreadable(kind: str) -> UsageError:
    return UsageError(
        f"a {kind} file cannot be read; {NEXT_STEPS[kind]}, "
        "then run `hangman words` on the result"
    )


def without_rtf(text: str, draft: Draft) -> str:
    from striprtf.striprtf import rtf_to_text

    try:
        plain: str = rtf_to_text(text)  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, TypeError, OverflowError):
        raise UsageError(f"its RTF is damaged; open it, copy all, {AS_TEXT}") from None
    draft.steps.append("Took the text out of the RTF.")
    return plain


NUMBERING = r"\s*(\(?([0-9]+|[A-Za-z]|[ivx]+)\)|[0-9]+\.|[a-z]\.(?!\S)|[-–—*•·]+)\s*"
DELIMITERS = [",", ";", "\t", "|"]
GLOSS = r"(?:[-=<]{0,9}[:=<>/→]+|\s[-–—]+\s)(?![^()]*\))"
SEPARATOR = rf"[,;\t|]|{GLOSS}"
ENDING = (
    r'(?<=\w)(?: *[,/] *(?:¨|"?[-–])-?| [-¨]+(?=\w))[^\W\d]{0,5}(?! *\w)'  # `Lampe, -n`
    r"|(?<=\w{3})/[a-z]{1,2}(?! *\w)"  # `redondo/a`
)
TAG, ENTITY = r"</?[A-Za-z][^<>]*>", r"&#?\w+;"
HTML = f"{TAG}|{ENTITY}"
QUOTED = r'(?<![^\s,;|])"[^"]*"'
EVERY_WORD = "Took every word of each line. If it is a table, give --column."
ANKI_HEADER = re.compile(r"#(separator|html|tags|columns|notetype|deck|\w+ column):")


def text_cells(text: str, path: Path, draft: Draft) -> list[str]:
    lines, suffix = text.splitlines(), path.suffix.lower()
    count = "[0-9]+" if suffix == ".dic" else wordlist.HUNSPELL_COUNT
    if re.match(count, "\n".join(lines[:2])):
        return hunspell_cells(lines[1:], path, draft)
    if text.startswith("#separator:tab"):
        return anki_cells(lines, draft)
    separator = usual_separator(lines, suffix)
    if lines and re.fullmatch("sep=[,;\t|]", lines[0]):  # a hint to Excel
        separator = lines.pop(0)[-1]
    is_csv = suffix in (".csv", ".tsv")
    if separator == GLOSS:
        rows = [glossary_row(line) for line in lines]
    elif separator or is_csv or draft.choices.column:
        rows = delimited_rows(lines, separator or "\t", draft)
    else:
        return lines
    if separator in DELIMITERS and not draft.choices.column:
        body = [r for r in rows if has_letters("".join(r)) and not is_comment(r[0])]
        if is_enumeration(body, separator, is_csv):
            draft.steps.append(EVERY_WORD)
            warn_of_ends(body, draft)
            return [cell for row in rows for cell in row]
    return chosen_cells(rows, draft)


def anki_cells(lines: list[str], draft: Draft) -> list[str]:
    """The headers of Anki's export name the columns that hold decks, tags and ids."""
    headers = list(takewhile(ANKI_HEADER.match, lines))
    skipped = re.findall(r" column:([0-9]+)", "\n".join(headers))
    rows = [
        ["" if str(place) in skipped else cell for place, cell in enumerate(row, 1)]
        for row in delimited_rows(lines[len(headers) :], "\t", draft)
    ]
    draft.steps.append("Read it as Anki's notes, without their decks, tags and ids.")
    return chosen_cells(rows, draft, names=[])


def usual_separator(lines: list[str], suffix: str) -> str | None:
    """A delimiter, GLOSS for any other sign, or None if most lines have neither."""
    text = "\n".join(line for line in lines if not is_comment(line))
    text = re.sub(HTML, "", re.sub(QUOTED, "quoted", text))
    bare = list(filter(has_letters, map(bare_line, text.split("\n"))))
    # Tabs, and the delimiters of a .csv file, count wherever they are in the line.
    certain = "\t;,|" if suffix == ".csv" else "\t"
    lines_with = {sign: sum(sign in line for line in bare) for sign in certain}
    best = max(certain, key=lines_with.__getitem__)
    if lines_with[best] > (0 if suffix == ".tsv" else len(bare) / 2):
        return best
    signs = [found[0] for line in bare if (found := re.search(SEPARATOR, line))]
    firsts = Counter(sign if sign in DELIMITERS else GLOSS for sign in signs)
    return firsts.most_common(1)[0][0] if len(signs) > len(bare) / 2 else None


def bare_line(line: str) -> str:
    """Remove the parts of the line in which a separator means nothing."""
    asides = rf"^{NUMBERING}|\s#\s.*|{wordlist.NOTE}|{ENDING}"
    return re.sub(asides, "", line).strip(" ")


def glossary_row(line: str) -> list[str]:
    if is_comment(line):
        return [line]
    return re.split(f"(?!{ENDING}){GLOSS}", without_html(line), maxsplit=1)


def without_html(text: str) -> str:
    # A line break or a block separates words, and any other tag does not.
    text = re.sub(r"(?i)<(br|/?(div|p|li))\b[^<>]*>", " ", text)
    return re.sub(ENTITY, lambda found: html.unescape(found[0]), re.sub(TAG, "", text))


def delimited_rows(lines: list[str], delimiter: str, draft: Draft) -> Rows:
    # Quote each comment, so that it stays one cell whatever it holds.
    quoted = [
        '"{}"\n'.format(line.replace('"', '""'))
        if is_comment(line) and not line.startswith('"')
        else f"{line}\n"
        for line in lines
    ]
    reader = csv.reader(quoted, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return [list(map(one_line, row)) for row in reader]
    except csv.Error:
        draft.steps.append(
            "Its quotes do not pair up, so they were read as plain text."
        )
        return [[line] if is_comment(line) else line.split(delimiter) for line in lines]


def is_enumeration(rows: Rows, delimiter: str, is_csv: bool) -> bool:
    """Whether these are words in a row, as a person types them, and not a table."""
    if len(rows) == 1:
        return not all(map(is_heading, rows[0]))
    cells = [cell.strip() for row in rows for cell in row if cell.strip()]
    return (
        delimiter in ",;"
        and not is_csv
        and len(cells) > 2 * len(rows)
        and all(map(has_letters, cells))
        and sum(" " in cell for cell in cells) < len(cells) / 4
        and not any(map(is_heading, rows[0]))
    )


Record = dict[str, Any]

ASIDE = r"(?m)^[ \t]*(?:#|//|```).*"  # a comment, or the fence of a chat's answer
NOTICE = "(?i)licen[cs]e|copyright"


def json_cells(text: str, suffix: str, draft: Draft) -> list[str] | None:
    """Return None if the text is not JSON."""
    bare = re.sub(ASIDE, "", text)
    has_keys = re.search(r'\{\s*"[^"]*"\s*:', bare)
    if not (has_keys or bare.lstrip().startswith(("[", "{"))):
        return None
    try:
        value = parse(bare, draft)
    except ValueError as error:
        if has_keys or suffix == ".json" or "\\u" in bare:
            raise UsageError(f"its JSON is broken ({error}); fix that") from None
        return None
    for aside in re.findall(ASIDE, text):
        draft.add_comment(aside)
    draft.steps.append("Read it as JSON.")
    if isinstance(value, list) and all(isinstance(item, list) for item in value):
        return chosen_cells([list(map(cell, item)) for item in value], draft)
    table = records(value, draft)
    names = list(dict.fromkeys(name for record in table for name in record))
    rows = [[cell(record.get(name)) for name in names] for record in table]
    return chosen_cells(rows, draft, names)


def parse(text: str, draft: Draft) -> Any:
    def merged(pairs: list[tuple[str, Any]]) -> Record:
        record: Record = {}
        for key, value in pairs:
            if key in record:
                draft.left_out["repeated keys"].append(f"{key}: {cell(value)}")
            record.setdefault(key, value)
        return record

    lines = [line.strip() for line in text.strip().split("\n") if line.strip()]
    if len(lines) > 1 and all(line[0] + line[-1] == "{}" for line in lines):
        text = f"[{','.join(lines)}]"  # JSON Lines
    return json.loads(text, object_pairs_hook=merged)


def records(value: Any, draft: Draft) -> list[Record]:
    if isinstance(value, list):
        return [item if isinstance(item, dict) else {"value": item} for item in value]
    lists = [key for key, item in value.items() if isinstance(item, list)]
    holders = [key for key, item in value.items() if holds_words(key, item)] or lists
    if not holders:
        return [
            {"key": key} | (item if isinstance(item, dict) else {"value": item})
            for key, item in value.items()
        ]
    for key, item in value.items():
        if re.search(NOTICE, key) and key not in holders:
            draft.add_comment(f"{key}: {cell(item)}")
        elif key not in holders:
            draft.left_out["other keys"].append(key)
    if len(holders) == 1:
        return records(value[holders[0]], draft)
    return [
        record | {"group": key}
        for key in holders
        for record in records(value[key], draft)
    ]


def holds_words(key: str, item: Any) -> bool:
    """Whether this is a collection called `words`, or wraps one."""
    if isinstance(item, dict):
        return key == "words" or any(holds_words(*inner) for inner in item.items())
    return isinstance(item, list) and heads_words(key)


def cell(value: Any) -> str:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return "\n".join(map(cell, value))
    return "" if value is None or isinstance(value, bool) else str(value)

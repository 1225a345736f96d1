"""Reading a word list into entries."""

import codecs
import os
import re

from .folding import fold

BUNDLED = os.path.join(os.path.dirname(os.path.dirname(__file__)), "words.txt")
SYSTEM = "/usr/share/dict/words"
MOST_BYTES = 32 * 1024 * 1024
ASCII = bytes(range(128))


class WordListError(Exception):
    """Why a list cannot be played, and how to mend it."""


class NoBannerWordError(WordListError):
    def __init__(self) -> None:
        super().__init__("banner needs a word of six letters or more; add one")


def default_list() -> str:
    return BUNDLED if os.path.exists(BUNDLED) else SYSTEM


def read_entries(path: str) -> list[str]:
    """Each folded line from its first letter to its last. Never empty."""
    text = fold(re.sub(r"#[^\r\n]*", "", read_text(path)))
    trimmings = non_letters_in(text)
    lines = text.replace("\r", "\n").split("\n")
    entries = [entry for line in lines if (entry := line.strip(trimmings))]
    if not entries:
        raise WordListError("has no words; write one word a line")
    if any(separator in trimmings for separator in ",;\t"):
        reject_columns(entries)
    return entries


def read_text(path: str) -> str:
    try:
        with open(path, "rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise WordListError(f"{error.strerror}; give a list with --words") from error
    if len(data) > MOST_BYTES:
        raise WordListError("is too large; keep it to 32 MiB")
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_utf16 else "utf-8")
    except UnicodeError as error:
        raise WordListError("is in another encoding; save as UTF-8 text") from error
    if "\0" in text:
        raise WordListError("is not plain text; save as UTF-8 text")
    return text


def non_letters_in(text: str) -> str:
    # Looking for each ASCII character is several times faster than set(text).
    found = {character for character in ASCII.decode() if character in text}
    found.update(text.encode().translate(None, ASCII).decode())
    return "".join(character for character in found if not character.isalpha())


def reject_columns(entries: list[str]) -> None:
    for entry in entries:
        if "," in entry or ";" in entry or "\t" in entry:
            raise WordListError(f"{entry!r:.60} is a row; write one word a line")

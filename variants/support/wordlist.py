"""Reading a word list into entries."""

import codecs
import os
import re
from itertools import repeat

from .folding import fold, keep

BUNDLED = os.path.join(os.path.dirname(os.path.dirname(__file__)), "words.txt")
SYSTEM = "/usr/share/dict/words"
MOST_BYTES = 32 * 1024 * 1024
ASCII = bytes(range(128))
LONGEST_PHRASE = 60

# Patterns, not compiled ones: most lists need few of them, and start-up is counted.
COMMENT = r"#[^\n]*"
A_FEW_LINES = r"(?s).{1,999}[^\n]*"
LETTERS_COMMENT = r"(?i)# *letters:([^\n]*)"
HUNSPELL_COUNT = r"[0-9]+ *\n"
HUNSPELL_FLAGS = r"[/\t].*"
MARKUP = r'\\[A-Z]|" *:'
NOTE = r"[(\[][^()\[\]]*[)\]]"
GLOSS = r"[:=|<>/)]| [-–—] "


class WordListError(Exception):
    """Why a list cannot be played, and how to fix it."""


class NoBannerWordError(WordListError):
    def __init__(self) -> None:
        super().__init__("banner needs a word of six letters or more; add one")


def default_list() -> str:
    return BUNDLED if os.path.exists(BUNDLED) else SYSTEM


def read_entries(path: str) -> list[str]:
    """Each folded line from its first letter to its last. Never empty."""
    return entries_in(read_text(path))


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
    return text.removeprefix("\ufeff")


def entries_in(text: str) -> list[str]:
    """Also puts the list's `# letters:` in force, for the guesses that follow."""
    text = text.replace("\r", "\n")
    keep("".join(re.findall(LETTERS_COMMENT, text)))
    if re.match(HUNSPELL_COUNT, text):
        text = re.sub(HUNSPELL_FLAGS, "", text)
    # Folding is slow only where it meets an accent, so give it a few lines at a time.
    text = "".join(map(fold, re.findall(A_FEW_LINES, re.sub(COMMENT, "", text))))
    others = non_letters_in(text)
    if holds_any(others, '\\"') and re.search(MARKUP, text):
        raise WordListError("looks like JSON or RTF; save as plain text")
    entries = trimmed_lines(text, others)
    if not entries:
        raise WordListError("has no words; write one word a line")
    reject_columns(entries, others)
    if is_run_on(entries, len(text)):
        return trimmed_lines("\n".join(" ".join(entries).split()), others)
    return entries


def non_letters_in(text: str) -> str:
    # Looking for each ASCII character is several times faster than set(text).
    found = {character for character in ASCII.decode() if character in text}
    if not text.isascii():
        found.update(text.encode().translate(None, ASCII).decode())
    return "".join(character for character in found if not character.isalpha())


def holds_any(text: str, characters: str) -> bool:
    return not set(characters).isdisjoint(text)


def trimmed_lines(text: str, others: str) -> list[str]:
    if others == "\n":
        return text.split()
    lines = text.split("\n")
    if holds_any(others, "(["):
        lines = [re.sub(NOTE, "", line).strip(others) or line for line in lines]
    return list(filter(None, map(str.strip, lines, repeat(others))))


def reject_columns(entries: list[str], others: str) -> None:
    """A comma gives a row away alone. A colon may be a title's, so it takes most lines."""
    rows = []
    if holds_any(others, ",;\t"):
        rows = [entry for entry in entries if holds_any(entry, ",;\t")]
    if not rows and holds_any(others, ":=|<>/) "):
        glossed = list(filter(re.compile(GLOSS).search, entries))
        rows = glossed if len(glossed) > len(entries) / 2 else []
    if rows:
        raise WordListError(f"{rows[0]!r:.60} is a row; write one word a line")


def is_run_on(entries: list[str], most_characters: int) -> bool:
    """Whether the lines are too long to be phrases, and so hold many words each."""
    limit = LONGEST_PHRASE * len(entries)
    return most_characters > limit and sum(map(len, entries)) > limit

"""How the model reads a word list, following docs/contract.md sentence by sentence."""

import codecs
import re
from typing import NamedTuple
from unicodedata import normalize


class Alphabet(NamedTuple):
    """Folds text: makes it upper case, and drops the accents.

    Letters that the list names in a `# letters:` comment keep their accents.
    """

    named: frozenset[str] = frozenset()

    @property
    def is_turkish(self) -> bool:
        return bool(self.named & {"ı", "İ"})

    def keeps(self, character: str) -> bool:
        cases = (case for c in self.named for case in (c, c.lower(), c.upper()))
        return character in cases or (self.is_turkish and character == "İ")

    def fold(self, text: str) -> str:
        composed = normalize("NFC", text)
        apart = "".join(c if self.keeps(c) else normalize("NFD", c) for c in composed)
        return "".join(self.upper(c) for c in apart if not "\u0300" <= c <= "\u036f")

    def upper(self, character: str) -> str:
        if character == "ß" and self.keeps("ß"):
            return "ẞ"
        return "İ" if character == "i" and self.is_turkish else character.upper()

    def lower(self, text: str) -> str:
        turkish = {"I": "ı", "İ": "i"} if self.is_turkish else {}
        return "".join(turkish.get(c, c) for c in text).lower()


class WordList(NamedTuple):
    """`entries` is empty if the list is invalid."""

    entries: list[str]
    alphabet: Alphabet = Alphabet()


def read_list(data: bytes, lists_stage: bool) -> WordList:
    has_utf16_mark = data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    try:
        text = data.decode("utf-16" if has_utf16_mark else "utf-8-sig")
    except UnicodeError:
        return WordList([])
    if len(data) > 32 * 2**20 or "\0" in text:
        return WordList([])
    lines = re.split("\r\n|\r|\n", text)
    if lists_stage:
        return read_untidy_list(lines)
    entries = trimmed([Alphabet().fold(line.partition("#")[0]) for line in lines])
    return WordList([] if has_columns(entries) else entries)


def read_untidy_list(lines: list[str]) -> WordList:
    comments = (re.search("(?i)# *letters:(.*)", line) for line in lines)
    named = normalize("NFC", "".join(comment[1] for comment in comments if comment))
    alphabet = Alphabet(frozenset(filter(str.isalpha, named)))
    # A Hunspell dictionary starts with a count, and has flags after a slash or tab.
    comment_start = "[#/\t]" if re.fullmatch("[0-9]+ *", lines[0]) else "#"
    lines = [alphabet.fold(re.split(comment_start, line)[0]) for line in lines]
    entries = trimmed([without_notes(line) for line in lines])
    is_rtf_or_json = any(re.search(r'\\[A-Z]|" *:', line) for line in lines)
    definitions = [e for e in entries if re.search("[:=|<>/)]| [-–—] ", e)]
    if is_rtf_or_json or has_columns(entries) or 2 * len(definitions) > len(entries):
        return WordList([])
    if len("".join(entries)) > 60 * len(entries):  # many words on each line
        entries = trimmed([word for entry in entries for word in entry.split()])
    return WordList(entries, alphabet)


def without_notes(line: str) -> str:
    rest = re.sub(r"[(\[][^()\[\]]*[)\]]", "", line)
    return rest if any(map(str.isalpha, rest)) else line


def trimmed(lines: list[str]) -> list[str]:
    """Cut each line from its first letter to its last, and drop lines without one."""
    return [
        line[places[0] : places[-1] + 1]
        for line in lines
        if (places := [i for i, character in enumerate(line) if character.isalpha()])
    ]


def has_columns(entries: list[str]) -> bool:
    return any(re.search("[,;\t]", entry) for entry in entries)

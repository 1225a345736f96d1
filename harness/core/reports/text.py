"""Making other people's text safe to show, with invisible characters spelled out."""

import re

NAMES = {"\x1b": "<Esc>", "\r": "<CR>", "\t": "<Tab>", "\n": "<LF>"}
# These spaces and joiners are harmless, and some people's names contain them.
KEPT_AS_IS = "\xa0\u202f\u3000\u200c\u200d"


def decode(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def visible(text: str, keep: str = KEPT_AS_IS) -> str:
    """One line of text, with a name in place of each character that does not print."""
    return "".join(c if c.isprintable() or c in keep else name_of(c) for c in text)


def name_of(character: str) -> str:
    if "\udc80" <= character <= "\udcff":
        return f"<x{ord(character) - 0xDC00:02X}>"
    return NAMES.get(character, f"<U+{ord(character):04X}>")


def visible_lines(text: str) -> str:
    return "\n".join(map(visible, text.split("\n")))


def dot_trailing_blanks(line: str) -> str:
    kept = line.rstrip(" ")
    return kept + "·" * (len(line) - len(kept))


def lines_with_ends(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

"""Making other people's text safe to show, with nothing in it hidden."""

import re

NAMES = {"\x1b": "<Esc>", "\r": "<CR>", "\t": "<Tab>", "\n": "<LF>"}


def decode(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def visible(text: str) -> str:
    """One line of text, with a name in place of each character that does not print."""
    return text if text.isprintable() else "".join(map(visible_character, text))


def visible_character(character: str) -> str:
    if character.isprintable():
        return character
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

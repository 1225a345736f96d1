"""Reading what the player types."""

import re
import sys

from .folding import fold
from .terminal import read_character

ESC = "\x1b"
CTRL_D = "\x04"
ESCAPE_SEQUENCE = re.compile(r"\x1b(?:O|\[[0-9;]*)?.?")
LONGEST_LINE = 4096


def read_line() -> str:
    """The next line with its line end, or "" when input has ended."""
    return sys.stdin.readline(LONGEST_LINE + len("\n"))


def read_key() -> str:
    """The next key, or "" when input has ended. Any escape sequence reads as ESC."""
    key = read_character()
    if key == ESC:
        return ESC if skip_escape_sequence() else ""
    return "" if key == CTRL_D else key


def skip_escape_sequence() -> bool:
    """Read past what follows an ESC, and tell whether all of it was there."""
    character = read_character()
    if character == "O":
        character = read_character()
    elif character == "[":
        character = read_character()
        while character and character in "0123456789;":
            character = read_character()
    return bool(character)


def letters_in(typed: str) -> str:
    """The letters that a line or a key guesses, in the alphabet of the word list.

    It is not pure, because the answer depends on the list that was read last.
    """
    return "".join(filter(str.isalpha, fold(ESCAPE_SEQUENCE.sub("", typed))))

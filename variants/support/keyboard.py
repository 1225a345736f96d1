"""Reading what the player types."""

import re
import sys

from .folding import fold

ESC = "\x1b"
CTRL_D = "\x04"
ESCAPE_SEQUENCE = re.compile(r"\x1b(?:O|\[[0-9;]*)?.?")
LONGEST_LINE = 4096


def read_line() -> str:
    """The next line with its line end, or "" when input has ended."""
    return sys.stdin.readline(LONGEST_LINE + len("\n"))


def read_key() -> str:
    """The next key, or "" when input has ended. Any escape sequence reads as ESC."""
    key = sys.stdin.read(1)
    if key == ESC:
        return ESC if skip_escape_sequence() else ""
    return "" if key == CTRL_D else key


def skip_escape_sequence() -> bool:
    """Read past what follows an ESC, and tell whether all of it was there."""
    character = sys.stdin.read(1)
    if character == "O":
        character = sys.stdin.read(1)
    elif character == "[":
        character = sys.stdin.read(1)
        while character and character in "0123456789;":
            character = sys.stdin.read(1)
    return bool(character)


def letters_in(typed: str) -> str:
    """The letters that a line or a key guesses."""
    return "".join(filter(str.isalpha, fold(ESCAPE_SEQUENCE.sub("", typed))))

"""The notation for input, such as `e<Enter>` or `<Esc>[A`."""

import re
from enum import Enum
from functools import lru_cache


class Action(Enum):
    """Input events that send no bytes."""

    END_INPUT = "<EOF>"
    STOP_READING = "<Close-stdout>"


NAMED_KEYS = {
    "<Enter>": "\n",
    "<CR>": "\r",
    "<Tab>": "\t",
    "<Esc>": "\x1b",
    "<Backspace>": "\x7f",
    "<Ctrl-C>": "\x03",
    "<Ctrl-D>": "\x04",
}
KEY_NAMES = {key: name for name, key in NAMED_KEYS.items()}
ACTIONS = {action.value: action for action in Action}
# macOS cuts a terminal's line at 1,024 bytes.
MAX_TERMINAL_INPUT = 1000


@lru_cache
def keystrokes(typed: str) -> list[bytes | Action]:
    """Turn the notation into the bytes and actions that it stands for."""
    pieces = re.split(f"({'|'.join(ACTIONS)})", typed)
    return [ACTIONS.get(piece) or to_bytes(piece) for piece in pieces if piece]


@lru_cache
def to_bytes(typed: str) -> bytes:
    return re.sub(rb"<[^<>]*>", lambda name: named(name[0].decode()), typed.encode())


def named(name: str) -> bytes:
    if name in NAMED_KEYS:
        return NAMED_KEYS[name].encode()
    if name in ACTIONS:
        return b""
    if re.fullmatch("<x[0-9A-Fa-f]{2}>", name):
        return bytes.fromhex(name[2:4])
    known = ", ".join([*NAMED_KEYS, *ACTIONS])
    raise ValueError(f"unknown key {name}; use {known}, or a byte such as <xFF>")


def spell(text: str) -> str:
    """Write text in the notation. A surrogate escape stands for an invalid byte."""
    return "".join(map(spell_character, text))


def spell_or_end(text: str) -> str:
    """As `spell`, but an empty text stands for the end of input."""
    return spell(text) or Action.END_INPUT.value


def spell_character(character: str) -> str:
    if character in KEY_NAMES:
        return KEY_NAMES[character]
    if character.isprintable() and character not in "<{}":
        return character
    data = character.encode(errors="surrogateescape")
    return "".join(f"<x{byte:02X}>" for byte in data)


def is_changed_by_terminal(typed: str) -> bool:
    data = to_bytes(typed)
    has_control_key = re.search(rb"[\0-\x08\x0b-\x1a\x1c-\x1f\x7f]", data)
    return bool(has_control_key) or len(data) > MAX_TERMINAL_INPUT

"""The notation for input, such as `e<Enter>` or `<Esc>[A`."""

import re
from enum import Enum


class Act(Enum):
    """What a player can do that is not a byte."""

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
ACTS = {act.value: act for act in Act}
# macOS cuts a terminal's line at 1,024 bytes.
LONGEST_TERMINAL_INPUT = 1000


def keystrokes(typed: str) -> list[bytes | Act]:
    """The bytes and acts that the notation stands for. Neighbouring bytes are joined."""
    pieces = re.split(f"({'|'.join(ACTS)})", typed)
    return [ACTS.get(piece) or to_bytes(piece) for piece in pieces if piece]


def to_bytes(typed: str) -> bytes:
    return re.sub(rb"<[^<>]*>", lambda name: named(name[0].decode()), typed.encode())


def named(name: str) -> bytes:
    if name in NAMED_KEYS:
        return NAMED_KEYS[name].encode()
    if name in ACTS:
        return b""
    if re.fullmatch("<x[0-9A-Fa-f]{2}>", name):
        return bytes.fromhex(name[2:4])
    known = ", ".join([*NAMED_KEYS, *ACTS])
    raise ValueError(f"unknown key {name}; use {known}, or a byte such as <xFF>")


def spell(text: str) -> str:
    """Text in the notation. A surrogate escape stands for a byte that is not UTF-8."""
    return "".join(map(spell_character, text))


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
    return bool(has_control_key) or len(data) > LONGEST_TERMINAL_INPUT

"""Choosing the word."""

import os
import zlib

from .keyboard import read_line
from .wordlist import NoBannerWordError


def gallows_word(entries: list[str], seed: bytes | None) -> str:
    number = int.from_bytes(os.urandom(8), "big") if seed is None else zlib.crc32(seed)
    return "".join(filter(str.isalpha, pick(entries, number)))


def banner_word(entries: list[str], seed: bytes | None) -> str | None:
    """The word, or None if input ends at the seed prompt."""
    candidates = banner_candidates(entries)
    if not candidates:
        raise NoBannerWordError
    if seed is not None:
        return pick(candidates, zlib.crc32(seed))
    print("Enter a seed word: ", end="", flush=True)
    if line := read_line():
        return pick(candidates, sum(map(ord, line.rstrip("\r\n"))) ** 2)
    print(flush=True)
    return None


def banner_candidates(entries: list[str]) -> list[str]:
    return [entry for entry in entries if len(entry) >= 6 and entry.isalpha()]


def pick(candidates: list[str], number: int) -> str:
    return candidates[number % len(candidates)]

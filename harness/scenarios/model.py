"""The contract as a program: slow, literal, and sharing no code with any variant."""

import codecs
import re
import unicodedata
import zlib
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from .keys import Act, to_bytes
from .scenario import ERROR_STATUS, Scenario
from .turns import CLEAR, Turn, write_script

FIGURE = "|======\n|   |\n| \\ O /\n|  -T-\n|  / \\\n|  | |\n|\n"
DRAWN_BY = "0000000\n00000\n0040106\n000325\n000708\n00090X\n0\n"
ESCAPE_START = r"\x1b(?:O|\[[0-9;]*+)?+"
LINE = re.compile(r"[^\n]*\n")
KEY = re.compile(rf"{ESCAPE_START}.|[^\x1b]", re.DOTALL)


class Outcome(NamedTuple):
    """All output so far, and the status once the program has exited."""

    output: str
    status: int | None = None


def predict(scenario: Scenario, inputs: Iterable[str]) -> Scenario:
    """The scenario, played with these inputs for as long as the game lasts."""
    choices = candidates(scenario)
    turns: list[Turn] = []
    sent, before = "", Outcome("")
    for typed in ["", *inputs]:
        sent += typed
        text = to_bytes(sent).decode(errors="ignore")
        now = outcome(scenario, choices, text, ended=Act.END_INPUT.value in sent)
        turns.append(Turn(typed, now.output.removeprefix(before.output)))
        before = now
        if now.status is not None:
            break
    return replace(scenario, typed=None, play=write_script(turns), status=before.status)


def outcome(scenario: Scenario, choices: list[str], text: str, ended: bool) -> Outcome:
    if not choices:
        return Outcome("", ERROR_STATUS)
    if scenario.seed is not None:
        prompt, number = "", zlib.crc32(scenario.seed.encode())
    elif scenario.game == "gallows":
        if len(set(choices)) > 1:
            raise ValueError(
                "the word would be random; give a seed or a list of one word"
            )
        prompt, number = "", 0
    else:
        prompt = "Enter a seed word: "
        if "\n" not in text and not (ended and text):
            return Outcome(prompt + "\n", 1) if ended else Outcome(prompt)
        line, _, text = text.partition("\n")
        number = sum(map(ord, line.rstrip("\r"))) ** 2
    word = choices[number % len(choices)]
    if scenario.game == "gallows":
        return gallows(word, text, ended)
    clear = CLEAR if scenario.on in ("terminal", "terminal-out") else ""
    output, status = banner(word, text, ended, clear)
    return Outcome(prompt + output, status)


def fold(text: str) -> str:
    decomposed = unicodedata.normalize("NFD", text)
    return "".join(c for c in decomposed if not "\u0300" <= c <= "\u036f").upper()


def guessed_by(typed: str) -> set[str]:
    return set(filter(str.isalpha, fold(re.sub(f"{ESCAPE_START}.?", "", typed))))


def entries(data: bytes) -> list[str]:
    """The entries of a word list; none if the list is in error."""
    has_utf16_mark = data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    try:
        text = data.decode("utf-16" if has_utf16_mark else "utf-8-sig")
    except UnicodeError:
        return []
    found = []
    for line in re.split("\r\n|\r|\n", text):
        folded = fold(line.partition("#")[0])
        if places := [i for i, character in enumerate(folded) if character.isalpha()]:
            found.append(folded[places[0] : places[-1] + 1])
    has_columns = any(re.search("[,;\t]", entry) for entry in found)
    return [] if len(data) > 32 * 2**20 or "\0" in text or has_columns else found


def candidates(scenario: Scenario) -> list[str]:
    listed = entries(scenario.list_bytes) if scenario.file == "present" else []
    if scenario.game == "banner":
        return [entry for entry in listed if len(entry) >= 6 and entry.isalpha()]
    return ["".join(filter(str.isalpha, entry)) for entry in listed]


def board(word: str, guesses: set[str]) -> str:
    return " ".join(letter if letter in guesses else "_" for letter in word)


def gallows_screen(word: str, guesses: set[str]) -> str:
    misses = len(guesses - set(word))
    waiting = "123456789X"[misses:]
    parts = zip(FIGURE, DRAWN_BY, strict=True)
    figure = "".join(" " if miss in waiting else part for part, miss in parts)
    heading = f"{','.join(sorted(guesses))}({10 - misses} guesses left)"
    return f"{heading}\n{figure}{board(word, guesses)}:"


def gallows(word: str, text: str, ended: bool) -> Outcome:
    lines = LINE.findall(text)
    if ended and (unfinished := text.rpartition("\n")[2]):
        lines.append(unfinished)
    guesses: set[str] = set()
    output = gallows_screen(word, guesses)
    for line in lines:
        guesses |= guessed_by(line)
        if len(guesses - set(word)) >= 10:
            return Outcome(f"{output}You lose!\n{FIGURE}Word was {word}\n", 0)
        if guesses >= set(word):
            return Outcome(f"{output}You win!\nWord was {word}\n", 0)
        output += gallows_screen(word, guesses)
    return Outcome(f"{output}\nWord was {word}\n", 1) if ended else Outcome(output)


def banner_screen(word: str, guesses: set[str]) -> str:
    misses = sorted(guesses - set(word))
    return (
        f"\n         {' '.join('Hangman'[: len(misses)])}\n\n"
        f"Board:   {board(word, guesses).lower()}\n\n"
        f"Guessed: {' '.join(misses).lower()}\n\n"
    )


def banner(word: str, text: str, ended: bool, clear: str) -> Outcome:
    guesses: set[str] = set()
    output = clear + banner_screen(word, guesses)
    while (key := KEY.match(text)) and key[0] != "\x04":
        text = text[key.end() :]
        guesses |= guessed_by(key[0])
        output += clear + banner_screen(word, guesses)
        if guesses >= set(word):
            return Outcome(f"{output}Congrats!\n", 0)
        if len(guesses - set(word)) >= 7:
            return Outcome(f"{output}You lose! The word was {word.lower()}\n", 0)
    if ended or text.startswith("\x04"):
        return Outcome(f"{output}The word was {word.lower()}\n", 1)
    return Outcome(output)

"""Pipeline Hangman: lazy stages turn a stream of keys into a stream of screens.

The last stage pulls, so nothing is read until the screen before it has been shown.

Constraints:
- Every function but the last is a stage, and yields.
- Only the last function prints.
- Stages share nothing but their streams: no function changes a module-level name.
"""

import random
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

import support

FIGURE = "|======\n|   |\n| {3} {0} {5}\n|  {2}{1}{4}\n|  {6} {7}\n|  {8} {9}\n|\n"
PARTS = "OT-\\-//\\||"  # in the order that misses draw them
TITLE = "Hangman"


# Choosing the word


def long_words(entries: Iterable[str]) -> Iterator[str]:
    for entry in entries:
        if len(entry) >= 6 and entry.isalpha():
            yield entry


def squared_sums(lines: Iterable[str]) -> Iterator[int]:
    for line in lines:
        yield sum(map(ord, line.rstrip("\r\n"))) ** 2


def words(candidates: Sequence[str], numbers: Iterable[int]) -> Iterator[str]:
    for number in numbers:
        yield "".join(filter(str.isalpha, candidates[number % len(candidates)]))


# Applying a guess


def typed(read: Callable[[], str]) -> Iterator[str]:
    while text := read():
        yield text


def letters(texts: Iterable[str]) -> Iterator[set[str]]:
    for text in texts:
        yield set(support.letters_in(text))


# The state


def running_total(turns: Iterable[set[str]]) -> Iterator[set[str]]:
    guesses: set[str] = set()
    yield guesses
    for turn in turns:
        guesses = guesses | turn
        yield guesses


class Position(NamedTuple):
    guesses: list[str]
    misses: list[str]
    board: str


def positions(word: str, totals: Iterable[set[str]]) -> Iterator[Position]:
    for guesses in totals:
        board = " ".join(letter if letter in guesses else "_" for letter in word)
        yield Position(sorted(guesses), sorted(guesses - set(word)), board)


# Drawing


class Frame(NamedTuple):
    text: str
    status: int = 0  # that of the last frame is the program's


Frames = Generator[Frame, None, None]


def gallows_frames(word: str, stream: Iterable[Position]) -> Frames:
    for guesses, misses, board in stream:
        left = len(PARTS) - len(misses)
        figure = FIGURE.format(*PARTS[: len(misses)].ljust(len(PARTS)))
        if left <= 0:
            yield Frame(f"You lose!\n{figure}Word was {word}\n")
            return
        if "_" not in board:
            yield Frame(f"You win!\nWord was {word}\n")
            return
        yield Frame(f"{','.join(guesses)}({left} guesses left)\n{figure}{board}:")
    yield Frame(f"\nWord was {word}\n", status=1)


def banner_frames(word: str, stream: Iterable[Position]) -> Frames:
    for _, misses, board in stream:
        yield Frame(
            f"{support.CLEAR}\n         {' '.join(TITLE[: len(misses)])}\n\n"
            f"Board:   {board.lower()}\n\n"
            f"Guessed: {' '.join(misses).lower()}\n\n"
        )
        if "_" not in board:
            yield Frame("Congrats!\n")
            return
        if len(misses) >= len(TITLE):
            yield Frame(f"You lose! The word was {word.lower()}\n")
            return
    yield Frame(f"The word was {word.lower()}\n", status=1)


# The two games


def gallows(entries: Sequence[str], seed: bytes | None) -> Frames:
    number = random.randrange(len(entries)) if seed is None else zlib.crc32(seed)
    word = next(words(entries, [number]))
    guesses = running_total(letters(typed(support.read_line)))
    yield from gallows_frames(word, positions(word, guesses))


def banner(entries: Sequence[str], seed: bytes | None) -> Frames:
    candidates = list(long_words(entries))
    if not candidates:
        raise support.NoBannerWordError
    if seed is None:
        yield Frame("Enter a seed word: ")
        numbers = squared_sums(typed(support.read_line))
    else:
        numbers = iter([zlib.crc32(seed)])
    if word := next(words(candidates, numbers), None):
        guesses = running_total(letters(typed(support.read_key)))
        with support.single_keys():
            yield from banner_frames(word, positions(word, guesses))
    else:
        yield Frame("\n", status=1)


# The loop


def main(options: support.Options) -> int:
    game = banner if options.game == "banner" else gallows
    # Closing unwinds the suspended stages, which puts the terminal back.
    with closing(game(support.read_entries(options.words), options.seed)) as frames:
        for frame in frames:
            print(frame.text, end="", flush=True)
    return frame.status


if __name__ == "__main__":
    support.run(main)

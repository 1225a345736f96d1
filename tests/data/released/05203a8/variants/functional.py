"""Functional Hangman, after Anardil's Haskell design: a game is a fold over its input.

Constraints:
- Nothing is changed in place.
- No name is bound twice.
- There are no loop statements.
- Only the shell, `main` and the functions named `*_io`, has effects.
"""

import random
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import accumulate, chain
from typing import NamedTuple

import support

FIGURE = "|======\n|   |\n| {3} {0} {5}\n|  {2}{1}{4}\n|  {6} {7}\n|  {8} {9}\n|\n"
PARTS = "OT-\\-//\\||"  # in the order that misses draw them
TITLE = "Hangman"


# The state


class Puzzle(NamedTuple):
    secret: str
    board: tuple[str | None, ...]
    misses: frozenset[str]


def new_puzzle(secret: str) -> Puzzle:
    return Puzzle(secret, (None,) * len(secret), frozenset())


def winner(puzzle: Puzzle) -> bool:
    return None not in puzzle.board


def loser(puzzle: Puzzle, lives: int) -> bool:
    return len(puzzle.misses) >= lives


# Applying a guess


def play(puzzle: Puzzle, letter: str) -> Puzzle:
    if letter in puzzle.board or letter in puzzle.misses:
        return puzzle
    if letter in puzzle.secret:
        return puzzle._replace(board=reveal(puzzle, letter))
    return puzzle._replace(misses=puzzle.misses | {letter})


def reveal(puzzle: Puzzle, letter: str) -> tuple[str | None, ...]:
    pairs = zip(puzzle.secret, puzzle.board, strict=True)
    return tuple(letter if hidden == letter else cell for hidden, cell in pairs)


def take_turn(puzzle: Puzzle, typed: str) -> Puzzle:
    return reduce(play, support.letters_in(typed), puzzle)


# Drawing


class Frame(NamedTuple):
    """Text to show and, if it ends the game, the exit status."""

    text: str
    status: int | None = None


def board(puzzle: Puzzle) -> str:
    return " ".join(cell or "_" for cell in puzzle.board)


def figure(misses: int) -> str:
    return FIGURE.format(*PARTS[:misses].ljust(len(PARTS)))


def gallows_frame(puzzle: Puzzle) -> Frame:
    misses = len(puzzle.misses)
    if loser(puzzle, len(PARTS)):
        return Frame(f"You lose!\n{figure(misses)}Word was {puzzle.secret}\n", 0)
    if winner(puzzle):
        return Frame(f"You win!\nWord was {puzzle.secret}\n", 0)
    guesses = ",".join(sorted(puzzle.misses.union(filter(None, puzzle.board))))
    heading = f"{guesses}({len(PARTS) - misses} guesses left)\n"
    return Frame(f"{heading}{figure(misses)}{board(puzzle)}:")


def banner_frame(puzzle: Puzzle) -> Frame:
    screen = (
        f"{support.CLEAR}\n         {' '.join(TITLE[: len(puzzle.misses)])}\n\n"
        f"Board:   {board(puzzle).lower()}\n\n"
        f"Guessed: {' '.join(sorted(puzzle.misses)).lower()}\n\n"
    )
    if winner(puzzle):
        return Frame(f"{screen}Congrats!\n", 0)
    if loser(puzzle, len(TITLE)):
        return Frame(f"{screen}You lose! The word was {puzzle.secret.lower()}\n", 0)
    return Frame(screen)


# Choosing the word


def pick(candidates: Sequence[str], number: int) -> str:
    return "".join(filter(str.isalpha, candidates[number % len(candidates)]))


def banner_candidates(entries: Iterable[str]) -> tuple[str, ...]:
    return tuple(entry for entry in entries if len(entry) >= 6 and entry.isalpha())


def seed_word_number(line: str) -> int:
    return sum(map(ord, line.rstrip("\r\n"))) ** 2


# The loop


def game(
    draw: Callable[[Puzzle], Frame], secret: str, turns: Iterable[str], farewell: str
) -> Iterator[Frame]:
    """Every frame, lazily: a turn is read only when the frame after it is wanted."""
    puzzles = accumulate(turns, take_turn, initial=new_puzzle(secret))
    return chain(map(draw, puzzles), [Frame(farewell, 1)])


def show_io(frame: Frame) -> int | None:
    print(frame.text, end="", flush=True)
    return frame.status


def perform_io(frames: Iterable[Frame]) -> int:
    return next(status for status in map(show_io, frames) if status is not None)


# The two games


def gallows_io(entries: Sequence[str], seed: bytes | None) -> int:
    number = random.randrange(len(entries)) if seed is None else zlib.crc32(seed)
    secret = pick(entries, number)
    lines = iter(support.read_line, "")
    return perform_io(game(gallows_frame, secret, lines, f"\nWord was {secret}\n"))


def ask_number_io() -> int | None:
    show_io(Frame("Enter a seed word: "))
    line = support.read_line()
    return seed_word_number(line) if line else None


def banner_io(entries: Sequence[str], seed: bytes | None) -> int:
    candidates = banner_candidates(entries)
    if not candidates:
        raise support.NoBannerWordError
    number = ask_number_io() if seed is None else zlib.crc32(seed)
    if number is None:
        return perform_io([Frame("\n", 1)])
    secret = pick(candidates, number)
    farewell = f"The word was {secret.lower()}\n"
    keys = iter(support.read_key, "")
    with support.single_keys():
        return perform_io(game(banner_frame, secret, keys, farewell))


def main(options: support.Options) -> int:
    game_io = banner_io if options.game == "banner" else gallows_io
    return game_io(support.read_entries(options.words), options.seed)


if __name__ == "__main__":
    support.run(main)

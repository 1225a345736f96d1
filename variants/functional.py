"""Functional Hangman, after Anardil's Hangman in Haskell: a guess gives a new puzzle.

Constraints:
- Nothing is changed in place.
- No name is bound twice.
- There are no loop statements.
- Only the shell, `main` and the functions named `*_io`, has effects.
- The game's rules are pure functions, outside the shell.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from itertools import accumulate, chain, dropwhile, islice, takewhile, tee
from typing import NamedTuple

import support

GALLOWS_LIVES = 10
BANNER_LIVES = 7


# The state


class Puzzle(NamedTuple):
    secret: str
    board: tuple[str | None, ...]  # None is a letter that is still hidden
    misses: frozenset[str]


def new_puzzle(secret: str) -> Puzzle:
    return Puzzle(secret, (None,) * len(secret), frozenset())


# Drawing


def spell(puzzle: Puzzle) -> str:
    return " ".join(cell or "_" for cell in puzzle.board)


def show(puzzle: Puzzle) -> str:
    title, cells = support.title(len(puzzle.misses)), support.lower(spell(puzzle))
    missed = support.lower(" ".join(sorted(puzzle.misses)))
    return f"{title}Board:   {cells}\n\nGuessed: {missed}\n\n"


def show_gallows(puzzle: Puzzle) -> str:
    guesses = ",".join(sorted(puzzle.misses.union(filter(None, puzzle.board))))
    heading = f"{guesses}({GALLOWS_LIVES - len(puzzle.misses)} guesses left)"
    return f"{heading}\n{support.figure(len(puzzle.misses))}\n{spell(puzzle)}:"


# Applying a guess


def play(puzzle: Puzzle, letter: str) -> Puzzle:
    if letter in puzzle.board or letter in puzzle.misses:
        return puzzle
    if letter in puzzle.secret:
        return puzzle._replace(board=update_board(puzzle, letter))
    return puzzle._replace(misses=puzzle.misses | {letter})


def update_board(puzzle: Puzzle, letter: str) -> tuple[str | None, ...]:
    pairs = zip(puzzle.board, puzzle.secret, strict=True)
    return tuple(letter if hidden == letter else cell for cell, hidden in pairs)


def take_turn(puzzle: Puzzle, letters: str) -> Puzzle:
    return reduce(play, letters, puzzle)


# The loop


def winner(puzzle: Puzzle) -> bool:
    return None not in puzzle.board


def loser(puzzle: Puzzle, lives: int) -> bool:
    return len(puzzle.misses) >= lives


def in_play(puzzle: Puzzle, lives: int) -> bool:
    return not (winner(puzzle) or loser(puzzle, lives))


def game(start: Puzzle, lives: int, turns: Iterable[str]) -> Iterator[Puzzle]:
    """Each puzzle in play, and then the one that ends the game. No later turn is read."""
    goes_on = partial(in_play, lives=lives)
    # An iterator can be read only once, so `tee` makes two of it.
    puzzles, again = tee(accumulate(turns, take_turn, initial=start))
    return chain(takewhile(goes_on, puzzles), islice(dropwhile(goes_on, again), 1))


Draw = Callable[[Puzzle], str]
Read = Callable[[], str]


def game_io(secret: str, lives: int, draw: Draw, end: Draw, read: Read) -> int:
    def draw_io(puzzle: Puzzle) -> Puzzle:
        print(draw(puzzle) if in_play(puzzle, lives) else "", end="", flush=True)
        return puzzle

    turns = map(support.letters_in, iter(read, ""))
    # `map` is lazy: unpacking it is what plays the game.
    *_, last = map(draw_io, game(new_puzzle(secret), lives, turns))
    print(end(last))
    return 1 if in_play(last, lives) else 0


# The two games


def gallows_end(puzzle: Puzzle) -> str:
    if loser(puzzle, GALLOWS_LIVES):  # even if the word is solved
        return f"You lose!\n{support.figure(GALLOWS_LIVES)}\nWord was {puzzle.secret}"
    return f"{'You win!' if winner(puzzle) else ''}\nWord was {puzzle.secret}"


def banner_end(puzzle: Puzzle) -> str:
    answer = f"The word was {support.lower(puzzle.secret)}"
    if winner(puzzle):  # even if the last life is gone
        return f"{show(puzzle)}Congrats!"
    lost = loser(puzzle, BANNER_LIVES)
    return f"{show(puzzle)}You lose! {answer}" if lost else answer


def gallows_io(secret: str) -> int:
    return game_io(secret, GALLOWS_LIVES, show_gallows, gallows_end, support.read_line)


def banner_io(secret: str) -> int:
    return game_io(secret, BANNER_LIVES, show, banner_end, support.read_key)


if __name__ == "__main__":
    support.host(gallows=gallows_io, banner=banner_io)

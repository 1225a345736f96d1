"""Object-oriented Hangman: objects own their state, and the games differ by overriding.

Constraints:
- All logic is in classes: the module holds only imports, constants and classes.
- Attributes are stored only on `self`.
- Private attributes are reached only through `self`.
- No object is asked for its type.
"""

import random
import zlib
from abc import ABC, abstractmethod

import support

# The state


class Puzzle:
    def __init__(self, word: str) -> None:
        self.word = word
        self._guesses: set[str] = set()

    def guesses(self) -> list[str]:
        return sorted(self._guesses)

    def misses(self) -> list[str]:
        return sorted(self._guesses.difference(self.word))

    def is_solved(self) -> bool:
        return self._guesses.issuperset(self.word)

    # Applying a guess

    def guess(self, typed: str) -> None:
        self._guesses.update(support.letters_in(typed))

    # Drawing

    def __str__(self) -> str:
        return " ".join(c if c in self._guesses else "_" for c in self.word)


# Choosing the word


class Game(ABC):
    """What both games do. A subclass supplies each step in which they differ."""

    lives: int

    def __init__(self, candidates: list[str]) -> None:
        self._candidates = candidates

    def start(self, seed: bytes | None) -> int:
        number = self.number_without_seed() if seed is None else zlib.crc32(seed)
        if number is None:
            print()
            return 1
        entry = self._candidates[number % len(self._candidates)]
        return self.play(Puzzle("".join(filter(str.isalpha, entry))))

    # The loop

    def play(self, puzzle: Puzzle) -> int:
        while not (puzzle.is_solved() or self.is_lost(puzzle)):
            print(self.screen(puzzle), end="", flush=True)
            if not (typed := self.read()):
                print(self.farewell(puzzle))
                return 1
            puzzle.guess(typed)
        print(self.verdict(puzzle))
        return 0

    def is_lost(self, puzzle: Puzzle) -> bool:
        return len(puzzle.misses()) >= self.lives

    # The two games

    @abstractmethod
    def number_without_seed(self) -> int | None: ...
    @abstractmethod
    def read(self) -> str: ...
    @abstractmethod
    def screen(self, puzzle: Puzzle) -> str: ...
    @abstractmethod
    def verdict(self, puzzle: Puzzle) -> str: ...
    @abstractmethod
    def farewell(self, puzzle: Puzzle) -> str: ...


class Gallows(Game):
    FIGURE = "|======\n|   |\n| {3} {0} {5}\n|  {2}{1}{4}\n|  {6} {7}\n|  {8} {9}\n|\n"
    PARTS = "OT-\\-//\\||"  # in the order that misses draw them
    lives = len(PARTS)

    def number_without_seed(self) -> int:
        return random.randrange(len(self._candidates))

    def read(self) -> str:
        return support.read_line()

    # Drawing

    def screen(self, puzzle: Puzzle) -> str:
        guesses, left = ",".join(puzzle.guesses()), self.lives - len(puzzle.misses())
        return f"{guesses}({left} guesses left)\n{self.figure(puzzle)}{puzzle}:"

    def figure(self, puzzle: Puzzle) -> str:
        return self.FIGURE.format(*self.PARTS[: len(puzzle.misses())].ljust(self.lives))

    def verdict(self, puzzle: Puzzle) -> str:
        if self.is_lost(puzzle):
            return f"You lose!\n{self.figure(puzzle)}Word was {puzzle.word}"
        return f"You win!\nWord was {puzzle.word}"

    def farewell(self, puzzle: Puzzle) -> str:
        return f"\nWord was {puzzle.word}"


# The two games


class Banner(Game):
    TITLE = "Hangman"
    lives = len(TITLE)

    def __init__(self, entries: list[str]) -> None:
        super().__init__([e for e in entries if len(e) >= 6 and e.isalpha()])
        if not self._candidates:
            raise support.NoBannerWordError

    def number_without_seed(self) -> int | None:
        print("Enter a seed word: ", end="", flush=True)
        line = support.read_line()
        return sum(map(ord, line.rstrip("\r\n"))) ** 2 if line else None

    def play(self, puzzle: Puzzle) -> int:
        with support.single_keys():
            return super().play(puzzle)

    def read(self) -> str:
        return support.read_key()

    # Drawing

    def screen(self, puzzle: Puzzle) -> str:
        title = " ".join(self.TITLE[: len(puzzle.misses())])
        return (
            f"{support.CLEAR}\n         {title}\n\n"
            f"Board:   {str(puzzle).lower()}\n\n"
            f"Guessed: {' '.join(puzzle.misses()).lower()}\n\n"
        )

    def verdict(self, puzzle: Puzzle) -> str:
        if puzzle.is_solved():
            return f"{self.screen(puzzle)}Congrats!"
        return f"{self.screen(puzzle)}You lose! {self.farewell(puzzle)}"

    def farewell(self, puzzle: Puzzle) -> str:
        return f"The word was {puzzle.word.lower()}"


# The two games


class Hangman:
    @staticmethod
    def main(options: support.Options) -> int:
        kind = Banner if options.game == "banner" else Gallows
        return kind(support.read_entries(options.words)).start(options.seed)


if __name__ == "__main__":
    support.run(Hangman.main)

"""Procedural Hangman: steps in order, changing local variables.

Constraints:
- The program is plain functions: no classes, lambdas or nested functions.
- Repetition is a loop statement: no comprehensions, generators or recursion.
- State is local: no function changes a module-level name.
- No function is longer than 25 lines.
"""

import random
import zlib

import support

FIGURE = r"""|======
|   |
| \ O /
|  -T-
|  / \
|  | |
|
"""
# The row and column of each part, in the order that misses draw them.
PARTS = [(2, 4), (3, 4), (3, 3), (2, 2), (3, 5), (2, 6), (4, 3), (4, 5), (5, 3), (5, 5)]
TITLE = "Hangman"


# Choosing the word


def choose_gallows_word(entries: list[str], seed: bytes | None) -> str:
    if seed is None:
        entry = random.choice(entries)
    else:
        entry = entries[zlib.crc32(seed) % len(entries)]
    word = ""
    for character in entry:
        if character.isalpha():
            word += character
    return word


def choose_banner_word(entries: list[str], seed: bytes | None) -> str | None:
    """The word, or None if input ends at the seed prompt."""
    candidates = []
    for entry in entries:
        if len(entry) >= 6 and entry.isalpha():
            candidates.append(entry)
    if not candidates:
        raise support.NoBannerWordError
    if seed is not None:
        return candidates[zlib.crc32(seed) % len(candidates)]
    print("Enter a seed word: ", end="", flush=True)
    line = support.read_line()
    if not line:
        return None
    total = 0
    for character in line.rstrip("\r\n"):
        total += ord(character)
    return candidates[total**2 % len(candidates)]


# Applying a guess


def record_guess(typed: str, word: str, hits: set[str], misses: set[str]) -> None:
    for letter in support.letters_in(typed):
        if letter in word:
            hits.add(letter)
        else:
            misses.add(letter)


# Drawing


def draw_board(word: str, hits: set[str]) -> str:
    cells = []
    for letter in word:
        cells.append(letter if letter in hits else "_")
    return " ".join(cells)


def show_gallows(word: str, hits: set[str], misses: set[str]) -> None:
    rows = FIGURE.splitlines()
    for row, column in PARTS[len(misses) :]:
        rows[row] = rows[row][:column] + " " + rows[row][column + 1 :]
    guesses = ",".join(sorted(hits | misses))
    print(f"{guesses}({len(PARTS) - len(misses)} guesses left)")
    print("\n".join(rows))
    print(draw_board(word, hits), end=":", flush=True)


def show_banner(word: str, hits: set[str], misses: set[str]) -> None:
    print(support.CLEAR)
    print(" " * 9 + " ".join(TITLE[: len(misses)]), end="\n\n")
    print("Board:   " + draw_board(word, hits).lower(), end="\n\n")
    print("Guessed: " + " ".join(sorted(misses)).lower(), end="\n\n", flush=True)


# The state, the loop


def play_gallows(word: str) -> int:
    hits: set[str] = set()
    misses: set[str] = set()
    while True:
        show_gallows(word, hits, misses)
        line = support.read_line()
        if not line:
            print(f"\nWord was {word}")
            return 1
        record_guess(line, word, hits, misses)
        if len(misses) >= len(PARTS):
            print(f"You lose!\n{FIGURE}Word was {word}")
            return 0
        if hits == set(word):
            print(f"You win!\nWord was {word}")
            return 0


# The loop


def play_banner(word: str) -> int:
    hits: set[str] = set()
    misses: set[str] = set()
    while True:
        show_banner(word, hits, misses)
        if hits == set(word):
            print("Congrats!")
            return 0
        if len(misses) >= len(TITLE):
            print(f"You lose! The word was {word.lower()}")
            return 0
        key = support.read_key()
        if not key:
            print(f"The word was {word.lower()}")
            return 1
        record_guess(key, word, hits, misses)


# The two games


def main(options: support.Options) -> int:
    entries = support.read_entries(options.words)
    if options.game == "gallows":
        return play_gallows(choose_gallows_word(entries, options.seed))
    word = choose_banner_word(entries, options.seed)
    if word is None:
        print()
        return 1
    with support.single_keys():
        return play_banner(word)


if __name__ == "__main__":
    support.run(main)

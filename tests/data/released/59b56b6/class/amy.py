"""Hangman.

To check this file on each save, run `hangman check FILE --assignment homework.toml --watch`.
"""

import argparse
import os
import random
import sys
import zlib

FIGURE = "|======\n|   |\n| {3} {0} {5}\n|  {2}{1}{4}\n|  {6} {7}\n|  {8} {9}\n|\n"
PARTS = "OT-\\-//\\||"  # in the order that misses draw them


def parse_options() -> argparse.Namespace:
    words = os.path.join(os.path.dirname(__file__), "words.txt")
    if not os.path.exists(words):
        words = "/usr/share/dict/words"
    parser = argparse.ArgumentParser(description="Guess the word.")
    parser.add_argument("--game", choices=["gallows", "banner"], default="gallows")
    parser.add_argument("--words", default=words)
    parser.add_argument("--seed")
    options = parser.parse_args()
    if not os.path.exists(options.words):
        sys.exit(f"There is no {options.words}. Write a word in it, or use --words.")
    return options


def letters(text: str) -> str:
    return "".join(character for character in text if character.isalpha())


def guessed_by(typed: str) -> set[str]:
    return set(letters(typed.upper()))


def read_entries(path: str) -> list[str]:
    with open(path) as file:
        lines = file.readlines()
    entries = []
    for line in lines:
        text = line.partition("#")[0].upper()
        if found := letters(text):
            entries.append(text[text.index(found[0]) : text.rindex(found[-1]) + 1])
    return entries


def read_candidates(path: str, game: str) -> list[str]:
    entries = read_entries(path)
    if game == "banner":
        entries = [entry for entry in entries if len(entry) >= 6 and entry.isalpha()]
    return entries


def choose_word(candidates: list[str], seed: str | None, game: str) -> str:
    if seed is not None:
        number = zlib.crc32(seed.encode())
    elif game == "banner":
        seed_word = input("Say something: ").rstrip("\r")
        number = sum(map(ord, seed_word)) ** 2
    else:
        number = random.randrange(len(candidates))
    return letters(candidates[number % len(candidates)])


def board(word: str, guesses: set[str]) -> str:
    return " ".join(letter if letter in guesses else "_" for letter in word)


def figure(misses: int) -> str:
    return FIGURE.format(*PARTS[:misses].ljust(len(PARTS)))


def play_gallows(word: str) -> int:
    guesses: set[str] = set()
    while True:
        misses = len(guesses - set(word))
        if misses >= 6:
            print(f"Hanged.\n{figure(len(PARTS))}It was {word}")
            return 0
        if guesses >= set(word):
            print(f"Yay\nIt was {word}")
            return 0
        print(f"{','.join(sorted(guesses))}({6 - misses} tries to go)")
        print(figure(misses), end="")
        line = input(board(word, guesses) + ":")
        guesses |= guessed_by(line)


def play_banner(word: str) -> int:
    guesses: set[str] = set()
    while True:
        missed = sorted(guesses - set(word))
        print("\n         " + " ".join("Noose"[: len(missed)]))
        print("\nWord:         " + board(word, guesses).lower())
        print("\nWrong so far: " + " ".join(missed).lower() + "\n", flush=True)
        if guesses >= set(word):
            print("Bravo.")
            return 0
        if len(missed) >= 5:
            print(f"Too bad. We wanted {word.lower()}")
            return 0
        key = sys.stdin.read(1)
        if not key:
            return 1
        guesses |= guessed_by(key)


def main() -> int:
    options = parse_options()
    candidates = read_candidates(options.words, options.game)
    word = choose_word(candidates, options.seed, options.game)
    if options.game == "banner":
        return play_banner(word)
    return play_gallows(word)


if __name__ == "__main__":
    sys.exit(main())

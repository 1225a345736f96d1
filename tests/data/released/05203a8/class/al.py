"""Hangman.

Next is the stage `misses`: draw the figure, ignore repeats, and lose.
To check this file on each save, run `hangman check FILE --watch`.
"""

import argparse
import os
import sys

EMPTY_GALLOWS = "|======\n|   |\n|      \n|     \n|     \n|     \n|\n"


def parse_options() -> argparse.Namespace:
    words = os.path.join(os.path.dirname(__file__), "words.txt")
    parser = argparse.ArgumentParser(description="Guess the word.")
    parser.add_argument("--game", choices=["gallows", "banner"], default="gallows")
    parser.add_argument("--words", default=words)
    parser.add_argument("--seed")
    options = parser.parse_args()
    if not os.path.exists(options.words):
        sys.exit(f"There is no {options.words}. Write a word in it, or use --words.")
    return options


def first_word(path: str) -> str:
    with open(path) as file:
        return file.readline().strip().upper()


def board(word: str, guesses: set[str]) -> str:
    return " ".join(letter if letter in guesses else "_" for letter in word)


def play_gallows(word: str) -> int:
    guesses: set[str] = set()
    while True:
        if guesses >= set(word):
            print(f"You win!\nWord was {word}")
            return 0
        print(f"{','.join(sorted(guesses))}(10 guesses left)")
        print(EMPTY_GALLOWS, end="")
        line = input(board(word, guesses) + ":")
        guesses.add(line.upper())


def main() -> int:
    options = parse_options()
    return play_gallows(first_word(options.words))


if __name__ == "__main__":
    sys.exit(main())

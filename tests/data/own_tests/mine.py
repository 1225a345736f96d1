"""The shell: it reads and prints, and leaves the rules to core.py."""

import argparse
from pathlib import Path

import core


def play_io(word, guesses):
    if text := core.ending(word, guesses):
        print(text)
    else:
        play_io(word, core.guess(guesses, input(core.screen(word, guesses))))


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--words")
    parser.add_argument("--seed")
    word = Path(parser.parse_args().words).read_text().strip().upper()
    play_io(word, frozenset())


if __name__ == "__main__":
    main()

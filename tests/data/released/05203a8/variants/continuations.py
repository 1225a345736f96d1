"""Continuation-passing Hangman: each step is told what to do next, and never goes back.

Python does not drop the frame of a tail call. So a step returns its tail call as a
thunk, and a trampoline makes the call.

Constraints:
- The trampoline is the only loop statement.
- Steps return thunks, and nothing else.
- A step is called only from inside a thunk or a continuation.
"""

import random
import zlib
from collections.abc import Callable, Sequence

import support

FIGURE = "|======\n|   |\n| {3} {0} {5}\n|  {2}{1}{4}\n|  {6} {7}\n|  {8} {9}\n|\n"
PARTS = "OT-\\-//\\||"  # in the order that misses draw them
TITLE = "Hangman"


# The state

# No variable holds the game. It lives in the arguments that the next thunk closes over.
Guesses = frozenset[str]
Thunk = Callable[[], "Thunk | int"]
WithText = Callable[[str], Thunk]


# The loop


def trampoline(bounce: Thunk | int) -> int:
    while not isinstance(bounce, int):
        bounce = bounce()
    return bounce


def finish(text: str, status: int) -> Thunk:
    print(text, end="")
    return lambda: status


def ask(prompt: str, read: Callable[[], str], then: WithText, at_end: Thunk) -> Thunk:
    print(prompt, end="", flush=True)
    typed = read()
    return (lambda: then(typed)) if typed else at_end


def with_single_keys(then: Thunk) -> Thunk:
    """A `with` block needs a frame that stays, so the rest bounces inside this one."""
    with support.single_keys():
        status = trampoline(then)
    return lambda: status


# Choosing the word


def pick(candidates: Sequence[str], number: int, then: WithText) -> Thunk:
    entry = candidates[number % len(candidates)]
    return lambda: then("".join(filter(str.isalpha, entry)))


def choose_for_gallows(entries: list[str], seed: bytes | None, then: WithText) -> Thunk:
    number = random.randrange(len(entries)) if seed is None else zlib.crc32(seed)
    return lambda: pick(entries, number, then)


def choose_for_banner(entries: list[str], seed: bytes | None, then: WithText) -> Thunk:
    words = [entry for entry in entries if len(entry) >= 6 and entry.isalpha()]
    if not words:
        raise support.NoBannerWordError
    if seed is not None:
        return lambda: pick(words, zlib.crc32(seed), then)
    return lambda: ask(
        "Enter a seed word: ",
        support.read_line,
        then=lambda line: pick(words, sum(map(ord, line.rstrip("\r\n"))) ** 2, then),
        at_end=lambda: finish("\n", 1),
    )


# Applying a guess


def guess(typed: str, guesses: Guesses, then: Callable[[Guesses], Thunk]) -> Thunk:
    return lambda: then(guesses.union(support.letters_in(typed)))


# Drawing


def board(word: str, guesses: Guesses) -> str:
    return " ".join(letter if letter in guesses else "_" for letter in word)


def figure(misses: int) -> str:
    return FIGURE.format(*PARTS[:misses].ljust(len(PARTS)))


def gallows_screen(word: str, guesses: Guesses) -> str:
    misses = len(guesses.difference(word))
    heading = f"{','.join(sorted(guesses))}({len(PARTS) - misses} guesses left)"
    return f"{heading}\n{figure(misses)}{board(word, guesses)}:"


def banner_screen(word: str, guesses: Guesses) -> str:
    misses = sorted(guesses.difference(word))
    return (
        f"{support.CLEAR}\n         {' '.join(TITLE[: len(misses)])}\n\n"
        f"Board:   {board(word, guesses).lower()}\n\n"
        f"Guessed: {' '.join(misses).lower()}\n\n"
    )


# The two games


def gallows_turn(word: str, guesses: Guesses) -> Thunk:
    return lambda: ask(
        gallows_screen(word, guesses),
        support.read_line,
        then=lambda line: guess(line, guesses, lambda now: gallows_verdict(word, now)),
        at_end=lambda: finish(f"\nWord was {word}\n", 1),
    )


def gallows_verdict(word: str, guesses: Guesses) -> Thunk:
    misses = guesses.difference(word)
    if len(misses) >= len(PARTS):
        return lambda: finish(f"You lose!\n{figure(len(misses))}Word was {word}\n", 0)
    if guesses.issuperset(word):
        return lambda: finish(f"You win!\nWord was {word}\n", 0)
    return lambda: gallows_turn(word, guesses)


def banner_turn(word: str, guesses: Guesses) -> Thunk:
    screen = banner_screen(word, guesses)
    if guesses.issuperset(word):
        return lambda: finish(f"{screen}Congrats!\n", 0)
    if len(guesses.difference(word)) >= len(TITLE):
        return lambda: finish(f"{screen}You lose! The word was {word.lower()}\n", 0)
    return lambda: ask(
        screen,
        support.read_key,
        then=lambda key: guess(key, guesses, lambda now: banner_turn(word, now)),
        at_end=lambda: finish(f"The word was {word.lower()}\n", 1),
    )


def start(options: support.Options) -> Thunk:
    entries = support.read_entries(options.words)
    if options.game == "gallows":
        return lambda: choose_for_gallows(
            entries, options.seed, then=lambda word: gallows_turn(word, frozenset())
        )
    return lambda: choose_for_banner(
        entries,
        options.seed,
        then=lambda word: with_single_keys(lambda: banner_turn(word, frozenset())),
    )


def main(options: support.Options) -> int:
    return trampoline(lambda: start(options))


if __name__ == "__main__":
    support.run(main)

"""Event-sourced Hangman: a log of what happened is all the state there is.

Commands read the log and decide on new events. Projections read it and derive the rest.

Constraints:
- There is one mutation, and it is an append to the log.
- Nothing derived is kept up to date: no name is bound twice.
- Events are immutable: every class is a named tuple or a frozen dataclass.
"""

import random
import zlib
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

import support

FIGURE = "|======\n|   |\n| {3} {0} {5}\n|  {2}{1}{4}\n|  {6} {7}\n|  {8} {9}\n|\n"
PARTS = "OT-\\-//\\||"  # in the order that misses draw them
TITLE = "Hangman"


# The state

Outcome = Literal["won", "lost", "abandoned"]


class WordChosen(NamedTuple):
    word: str


class LetterGuessed(NamedTuple):
    letter: str


class GameEnded(NamedTuple):
    outcome: Outcome


Event = WordChosen | LetterGuessed | GameEnded
Log = Sequence[Event]


def word(log: Log) -> str:
    return next((event.word for event in log if isinstance(event, WordChosen)), "")


def guesses(log: Log) -> list[str]:
    return sorted(event.letter for event in log if isinstance(event, LetterGuessed))


def misses(log: Log) -> list[str]:
    return sorted(set(guesses(log)) - set(word(log)))


def is_solved(log: Log) -> bool:
    return set(word(log)) <= set(guesses(log))


def outcome(log: Log) -> Outcome | None:
    return next((event.outcome for event in log if isinstance(event, GameEnded)), None)


# Choosing the word


def choose(candidates: Sequence[str], number: int | None) -> Event:
    if number is None:
        return GameEnded("abandoned")
    entry = candidates[number % len(candidates)]
    return WordChosen("".join(filter(str.isalpha, entry)))


def ask_for_number() -> int | None:
    print("Enter a seed word: ", end="", flush=True)
    line = support.read_line()
    return sum(map(ord, line.rstrip("\r\n"))) ** 2 if line else None


# Applying a guess


def guess(log: Log, typed: str) -> list[Event]:
    """A repeat is no event, so the log stays short however long the game runs."""
    if not typed:
        return [GameEnded("abandoned")]
    letters = dict.fromkeys(support.letters_in(typed))
    return [LetterGuessed(letter) for letter in letters if letter not in guesses(log)]


def judge_gallows(log: Log) -> list[Event]:
    if len(misses(log)) >= len(PARTS):
        return [GameEnded("lost")]
    return [GameEnded("won")] if is_solved(log) else []


def judge_banner(log: Log) -> list[Event]:
    if is_solved(log):
        return [GameEnded("won")]
    return [GameEnded("lost")] if len(misses(log)) >= len(TITLE) else []


# Drawing


def board(log: Log) -> str:
    guessed = guesses(log)
    return " ".join(letter if letter in guessed else "_" for letter in word(log))


def gallows_view(log: Log) -> str:
    missed = len(misses(log))
    figure = FIGURE.format(*PARTS[:missed].ljust(len(PARTS)))
    heading = f"{','.join(guesses(log))}({len(PARTS) - missed} guesses left)"
    return {
        None: f"{heading}\n{figure}{board(log)}:",
        "won": f"You win!\nWord was {word(log)}\n",
        "lost": f"You lose!\n{figure}Word was {word(log)}\n",
        "abandoned": f"\nWord was {word(log)}\n",
    }[outcome(log)]


def banner_view(log: Log) -> str:
    screen = (
        f"{support.CLEAR}\n         {' '.join(TITLE[: len(misses(log))])}\n\n"
        f"Board:   {board(log).lower()}\n\n"
        f"Guessed: {' '.join(misses(log)).lower()}\n\n"
    )
    return {
        None: screen,
        "won": f"{screen}Congrats!\n",
        "lost": f"{screen}You lose! The word was {word(log).lower()}\n",
        "abandoned": f"The word was {word(log).lower()}\n" if word(log) else "\n",
    }[outcome(log)]


# The loop


def record(log: list[Event], events: Iterable[Event]) -> None:
    for event in events:
        log.append(event)


def play(
    opening: Event,
    read: Callable[[], str],
    judge: Callable[[Log], list[Event]],
    view: Callable[[Log], str],
) -> int:
    log: list[Event] = [opening]
    while not outcome(log):
        print(view(log), end="", flush=True)
        record(log, guess(log, read()))
        record(log, judge(log))
    print(view(log), end="")
    return 1 if outcome(log) == "abandoned" else 0


# The two games


def gallows(entries: Sequence[str], seed: bytes | None) -> int:
    number = random.randrange(len(entries)) if seed is None else zlib.crc32(seed)
    return play(choose(entries, number), support.read_line, judge_gallows, gallows_view)


def banner(entries: Sequence[str], seed: bytes | None) -> int:
    candidates = [entry for entry in entries if len(entry) >= 6 and entry.isalpha()]
    if not candidates:
        raise support.NoBannerWordError
    number = ask_for_number() if seed is None else zlib.crc32(seed)
    with support.single_keys():
        return play(
            choose(candidates, number), support.read_key, judge_banner, banner_view
        )


def main(options: support.Options) -> int:
    game = banner if options.game == "banner" else gallows
    return game(support.read_entries(options.words), options.seed)


if __name__ == "__main__":
    support.run(main)

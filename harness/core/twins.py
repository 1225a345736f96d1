"""A twin is a scenario played again with other letters, so that it cannot be memorised.

It is the same game, turn for turn, so it asks nothing new of an honest program. The
letters follow from the program's text, so one file always gets the same twins.
"""

import re
import zlib
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import count

from .model import candidates, follows_contract, predict, word_list
from .scenario import ERROR_STATUS, Scenario

KEY_NAME = "<[^<>]*>"
MAX_TRIES = 5
REMARK = "This game has other letters than `hangman show` prints."


def twins_of(scenarios: Iterable[Scenario], seed: str) -> Iterator[Scenario]:
    """The twins of those that can have one. Games with a guess in them come first."""
    by_name = {scenario.name: scenario for scenario in scenarios}
    names = shuffled(by_name, seed)
    for name in sorted(names, key=lambda name: not by_name[name].inputs):
        if can_have_twin(scenario := by_name[name]):
            tries = (
                relettered(scenario, f"{seed}/{name}/{n}") for n in range(MAX_TRIES)
            )
            if twin := next((t for t in tries if is_same_game(t, scenario)), None):
                yield twin


def shuffled(items: Iterable[str], seed: str) -> list[str]:
    """Unlike `random.shuffle`, this is sure to give the same order on every Python."""
    return sorted(items, key=lambda item: sha256(f"{seed}/{item}".encode()).digest())


def can_have_twin(scenario: Scenario) -> bool:
    letters = letters_in(scenario.words, *scenario.inputs)
    return (
        0 < len(letters) <= len(scenario.twin_letters)
        and scenario.status != ERROR_STATUS
        and not scenario.has_large_list
        and not scenario.needs_terminal  # so that every runner can play it
        and "<Esc>" not in "".join(scenario.inputs)
        and follows_contract(scenario)
    )


def letters_in(*texts: str) -> set[str]:
    return set(re.findall("[a-z]", re.sub(KEY_NAME, "", "".join(texts)).lower()))


def relettered(scenario: Scenario, seed: str) -> Scenario:
    """The guesses keep their alphabetical order, in case sorting is not asked for."""
    typed = sorted(letters_in(*scenario.inputs))
    others = sorted(letters_in(scenario.words) - set(typed))
    letters = shuffled(scenario.twin_letters, seed)
    letters[: len(typed)] = sorted(letters[: len(typed)])
    swaps = dict(zip(typed + others, letters, strict=False))
    swaps |= {old.upper(): new.upper() for old, new in swaps.items()}

    def swapped(text: str) -> str:
        return re.sub(f"{KEY_NAME}|.", lambda key: swaps.get(key[0], key[0]), text)

    setting = scenario.replace(
        sentence=f"{scenario.sentence} {REMARK}",
        words=swapped(scenario.words),
        seed=scenario.seed and another_seed(scenario, seed),
        twin_letters="",
    )
    return predict(setting, map(swapped, scenario.inputs))


def another_seed(scenario: Scenario, seed: str) -> str | None:
    """A value for --seed that chooses the same place in the list."""
    choices = len(candidates(scenario.game, word_list(scenario).entries))
    if choices == 1:
        return scenario.seed

    def place(text: str) -> int:
        return zlib.crc32(text.encode()) % choices

    longer = (f"{scenario.seed}{n}" for n in count(zlib.crc32(seed.encode()) % 10_000))
    return next(text for text in longer if place(text) == place(scenario.seed or ""))


def is_same_game(twin: Scenario, scenario: Scenario) -> bool:
    """Swapping can change a game, as when `e` is swapped and `é` is not."""

    def outline(game: Scenario) -> list[str]:
        return [re.sub(r"[^\W\d_]", "x", turn.shown) for turn in game.turns]

    return twin.words != scenario.words and outline(twin) == outline(scenario)

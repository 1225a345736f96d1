"""Adapting the built-in scenarios to a teacher's lives, wording and own rules."""

import re
import tomllib
from collections.abc import Collection, Iterator
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from string import ascii_lowercase

from ..core.keys import to_bytes
from ..core.model import follows_contract, guessed_by, predict, secret_word, word_list
from ..core.scenario import CHANGE_STAGES, CONTRACT, Rules, Scenario, Turn
from ..core.scenario_files import of_change

NUMBERS = [
    *["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"],
    *["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen"],
]
ODD_ORDINALS = {3: "third", 5: "fifth", 8: "eighth", 9: "ninth", 12: "twelfth"}
TEMPLATES = tomllib.loads(Path(__file__).with_name("adapting.toml").read_text("utf-8"))
KEY = re.compile("<[^<>]*>|.")


def fitting(
    built_in: dict[str, Scenario], stages: Collection[str], own: list[Scenario]
) -> Iterator[Scenario]:
    """Leave out the boundary cases, those with `needs`, that ask more than the teacher.

    A rule of the teacher's own, such as "q quits", could contradict any of them. Twins
    avoid the letters that such a rule may give a meaning to.
    """
    new_rules = [scenario for scenario in own if not follows_contract(scenario)]
    special = {t.removesuffix("<Enter>").lower() for s in new_rules for t in s.inputs}
    letters = "".join(letter for letter in ascii_lowercase if letter not in special)
    taken, kept = {scenario.name for scenario in own}, set[str]()
    for name, scenario in built_in.items():
        fits = kept.issuperset(scenario.needs) and not new_rules and name not in taken
        if fits or not scenario.needs:
            yield scenario.replace(twin_letters=letters)
            if scenario.stage in stages:
                kept.add(name)


def original(own: Scenario) -> Scenario | None:
    """If a teacher copied this scenario from a change's file, return the file's version."""
    change = own.name.partition("-")[0]
    rules = replace(own.rules, changes=(change,))
    label = attrgetter("name", "sentence", "words")
    for ours in of_change(change) if change in CHANGE_STAGES else []:
        readings = own.replace(rules=rules), own.replace(rules=ours.rules)
        if label(ours) == label(own) and any(map(follows_contract, readings)):
            return adapted(ours, rules).replace(stage=own.stage, hint=own.hint)
    return None


def adapted(scenario: Scenario, rules: Rules) -> Scenario:
    if rules == scenario.rules:
        return scenario
    before = scenario.inputs
    inputs = rescaled(scenario, before, rules)
    # The model needs a word that is not random, and is slow on a large list.
    words = scenario.words.split() if scenario.endings else [scenario.words]
    settings = [scenario.replace(words=listed, size=0, filler=0) for listed in words]
    games = [(texts(s, before, s.rules), texts(s, inputs, rules)) for s in settings]
    if inputs == before:
        turns = [
            Turn(turn.typed, turn.shown.replace(old, new))
            for turn, old, new in zip(scenario.turns, *games[0], strict=True)
        ]
    else:
        turns = list(map(Turn, ["", *inputs], games[0][1]))
    endings = {old[-1]: new[-1] for old, new in games}
    return scenario.replace(
        rules=rules,
        turns=tuple(turns),
        endings=tuple(endings[ending] for ending in scenario.endings),
        **reworded(scenario, rules),
    )


def texts(scenario: Scenario, inputs: list[str], rules: Rules) -> list[str]:
    """What the model shows in each turn."""
    played = predict(scenario.replace(rules=rules), list(map(edited, inputs)))
    return [turn.shown for turn in played.turns]


def edited(typed: str) -> str:
    """The line as the program gets it, after the terminal has applied Backspace."""
    return re.sub(".<Backspace>", "", typed)


def rescaled(scenario: Scenario, inputs: list[str], rules: Rules) -> list[str]:
    """Add or remove misses, so that the game ends as it does under the contract."""
    last = CONTRACT.misses_to_lose(scenario.game)
    more = rules.misses_to_lose(scenario.game) - last
    if not (more and inputs) or scenario.endings or scenario.plays_coins:
        return inputs
    start = 1 if scenario.asks_for_seed else 0
    alphabet = word_list(scenario).alphabet
    hits = guessed_by(secret_word(scenario, list(map(edited, inputs))), alphabet)
    typed = to_bytes("".join(inputs[start:])).decode(errors="ignore")
    guesses = guessed_by(typed, alphabet)
    hints = sum(to_bytes(turn).strip() == b"?" for turn in inputs)
    misses = len(guesses - hits) + hints
    if misses < last - 1:  # the game is not meant to come close to a loss
        more = min(0, rules.misses_to_lose(scenario.game) - 1 - misses)
    if misses > last + 1 or not more:
        return inputs
    wrong = [key for key in ascii_lowercase if not guessed_by(key, alphabet) & hits]
    pressed = dict.fromkeys(KEY.findall("".join(inputs[start:])))
    keys = [key for key in pressed if key in wrong]
    swaps: dict[str, list[str]]
    if more < 0:
        # In a change's scenario, the last misses are the ones that the rule is about.
        dropped = keys[:-more] if scenario.rules.changes else keys[more:]
        swaps = {key: [] for key in dropped}
    else:
        spare = [key for key in wrong if not guessed_by(key, alphabet) & guesses]
        swaps = {keys[0]: [keys[0], *spare[:more]]}
    return inputs[:start] + [t for turn in inputs[start:] for t in swapped(turn, swaps)]


def swapped(turn: str, swaps: dict[str, list[str]]) -> list[str]:
    """Replace keys. If a key was a whole turn, each replacement gets its own turn."""
    keys = KEY.findall(turn)
    if keys[0] in swaps and keys[1:] in ([], ["<Enter>"]):
        return [key + turn[1:] for key in swaps[keys[0]]]
    return ["".join("".join(swaps.get(key, key)) for key in keys)]


def reworded(scenario: Scenario, rules: Rules) -> dict[str, str]:
    """The scenario's name, sentence and hint, where these rules change them."""
    last = rules.misses_to_lose(scenario.game)
    values = {
        "rules": rules,
        "last": NUMBERS[last],
        "nth": ODD_ORDINALS.get(last, f"{NUMBERS[last]}th"),
        "one_less": NUMBERS[last - 1],
        "one_more": NUMBERS[last + 1],
        "while_any": " while there is one" if rules.lives > CONTRACT.lives else "",
    }
    templates = TEMPLATES.get(scenario.name, {})
    return {field: text.format(**values) for field, text in templates.items()}

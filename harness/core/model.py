"""The model: a plain implementation of the contract, which works out the expected text.

It follows docs/contract.md sentence by sentence, and shares no code with any variant.
It also knows the three changes of docs/changes, where the rules ask for them.
"""

import codecs
import re
import zlib
from collections import deque
from collections.abc import Iterable
from contextlib import suppress

from .keys import Action, to_bytes
from .list_model import Alphabet, WordList, read_list
from .scenario import CLEAR, CONTRACT, ERROR_STATUS, EXTRA_STAGE, Rules, Scenario, Turn

FIGURE = "|======\n|   |\n| \\ O /\n|  -T-\n|  / \\\n|  | |\n|\n"
# For each character of FIGURE, the miss that draws it. 0 is always drawn, and X is 10.
DRAWN_BY = "0000000\n00000\n0040106\n000325\n000708\n00090X\n0\n"
# This matches an escape sequence that still lacks its final character.
ESCAPE_START = r"\x1b(?:O|\[[0-9;]*+)?+"
CTRL_D = "\x04"
COINS = 12


class OutOfInputError(Exception):
    """The game wants another turn, but the scenario has no more."""


class Console:
    """The model's stdin and stdout. A new turn starts whenever it needs more input."""

    def __init__(self, inputs: Iterable[str]) -> None:
        self.inputs = iter(inputs)
        self.turns: list[tuple[str, list[str]]] = [("", [])]
        self.unread: deque[str] = deque()
        self.has_ended = False
        self.decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")

    def write(self, text: str) -> None:
        self.turns[-1][1].append(text)

    def read_character(self) -> str:
        """Each of the reading methods returns "" at the end of input."""
        while not (self.unread or self.has_ended):
            if (typed := next(self.inputs, None)) is None:
                raise OutOfInputError
            self.turns.append((typed, []))
            keys, end, _ = typed.partition(Action.END_INPUT.value)
            self.unread.extend(self.decoder.decode(to_bytes(keys)))
            self.has_ended = bool(end)
        return self.unread.popleft() if self.unread else ""

    def read_line(self) -> str:
        line = ""
        while not line.endswith("\n") and (character := self.read_character()):
            line += character
        return line

    def read_key(self) -> str:
        key = self.read_character()
        while re.fullmatch(ESCAPE_START, key):
            if not (character := self.read_character()):
                return ""
            key += character
        return key


def predict(scenario: Scenario, inputs: Iterable[str]) -> Scenario:
    """Play the inputs until the game ends, and fill in the scenario's turns and status."""
    console, status = Console(inputs), None
    with suppress(OutOfInputError):
        status = play(scenario, console)
    turns = tuple(Turn(typed, "".join(texts)) for typed, texts in console.turns)
    return scenario.replace(turns=turns, status=status)


def follows_contract(scenario: Scenario) -> bool:
    """False if the scenario has a rule that the model lacks, such as a teacher's own."""
    try:
        played = predict(scenario, scenario.inputs)
    except ValueError:  # the word is random
        return False
    return (played.inputs, played.status) == (scenario.inputs, scenario.status) and all(
        ours.accepts(theirs.shown.encode(), exact=False)
        for ours, theirs in zip(played.turns, scenario.turns, strict=True)
    )


def play(scenario: Scenario, console: Console) -> int:
    """Play a whole game, and return the exit status."""
    entries, alphabet = word_list(scenario)
    if not (choices := candidates(scenario.game, entries)):
        return ERROR_STATUS
    if not (word := choose_word(scenario, choices, console)):
        console.write("\n")
        return 1
    if scenario.plays_coins:
        return coins(word, alphabet, console)
    if scenario.game == "gallows":
        return gallows(word, alphabet, scenario.rules, console)
    clear = CLEAR if scenario.on in ("terminal", "terminal-out") else ""
    return banner(word, alphabet, scenario.rules, console, clear)


def word_list(scenario: Scenario) -> WordList:
    data = scenario.list_bytes if scenario.file == "present" else b""
    return read_list(data, lists_stage=scenario.stage == EXTRA_STAGE)


def candidates(game: str, entries: list[str]) -> list[str]:
    if game == "banner":
        return [entry for entry in entries if len(entry) >= 6 and entry.isalpha()]
    return ["".join(filter(str.isalpha, entry)) for entry in entries]


def choose_word(scenario: Scenario, choices: list[str], console: Console) -> str:
    """Return "" if input ends at the prompt for a seed word."""
    if scenario.seed is not None:
        number = zlib.crc32(scenario.seed.encode())
    elif scenario.game == "banner":
        console.write(f"{scenario.rules.banner_seed} ")
        if not (line := console.read_line()):
            return ""
        number = sum(map(ord, line.rstrip("\r\n"))) ** 2
    elif len(set(choices)) == 1:
        number = 0
    else:
        raise ValueError("the word would be random; give a seed or a list of one word")
    return choices[number % len(choices)]


def secret_word(scenario: Scenario, inputs: Iterable[str]) -> str:
    """The word that these inputs play, as the game shows it, or "" if no game begins."""
    entries, alphabet = word_list(scenario)
    with suppress(OutOfInputError):
        if choices := candidates(scenario.game, entries):
            word = choose_word(scenario, choices, Console(inputs))
            return alphabet.lower(word) if scenario.game == "banner" else word
    return ""


def letters_of(typed: str, alphabet: Alphabet) -> list[str]:
    keys = re.sub(f"{ESCAPE_START}.?", "", typed)
    return list(filter(str.isalpha, alphabet.fold(keys)))


def guessed_by(typed: str, alphabet: Alphabet) -> set[str]:
    return set(letters_of(typed, alphabet))


def take_turn(
    typed: str, word: str, guesses: list[str], alphabet: Alphabet, rules: Rules
) -> tuple[list[str], int]:
    """Return the guesses after this turn, in their order, and the hints that it took."""
    if typed.strip() == "!" and "undo" in rules.changes:
        return guesses[:-1], 0
    if typed.strip() == "?" and "hint" in rules.changes:
        return [*guesses, next(letter for letter in word if letter not in guesses)], 1
    return list(dict.fromkeys(guesses + letters_of(typed, alphabet))), 0


def board(word: str, guesses: set[str]) -> str:
    return " ".join(letter if letter in guesses else "_" for letter in word)


def gallows(word: str, alphabet: Alphabet, rules: Rules, console: Console) -> int:
    guesses, hints = list[str](), 0
    while True:
        console.write(gallows_screen(word, set(guesses), rules, hints))
        if not (line := console.read_line()):
            console.write(f"\n{rules.word} {word}\n")
            return 1
        guesses, bought = take_turn(line, word, guesses, alphabet, rules)
        hints += bought
        if len(set(guesses) - set(word)) + hints >= rules.lives:
            console.write(f"{rules.lose}\n{FIGURE}{rules.word} {word}\n")
            return 0
        if set(guesses) >= set(word):
            console.write(f"{rules.win}\n{rules.word} {word}\n")
            return 0


def gallows_screen(
    word: str, guesses: set[str], rules: Rules = CONTRACT, hints: int = 0
) -> str:
    misses = len(guesses - set(word)) + hints
    not_yet_drawn = "123456789X"[misses:]
    parts = zip(FIGURE, DRAWN_BY, strict=True)
    figure = "".join(" " if miss in not_yet_drawn else part for part, miss in parts)
    heading = f"{','.join(sorted(guesses))}({rules.lives - misses} {rules.left})"
    return f"{heading}\n{figure}{board(word, guesses)}:"


def banner(
    word: str, alphabet: Alphabet, rules: Rules, console: Console, clear: str
) -> int:
    guesses, hints = list[str](), 0
    answer = f"{rules.banner_word} {alphabet.lower(word)}\n"
    while True:
        console.write(clear + banner_screen(word, set(guesses), alphabet, rules, hints))
        if set(guesses) >= set(word):
            console.write(f"{rules.banner_win}\n")
            return 0
        if len(set(guesses) - set(word)) + hints >= len(rules.banner_title):
            console.write(f"{rules.banner_lose} {answer}")
            return 0
        if (key := console.read_key()) in ("", CTRL_D):
            console.write(answer)
            return 1
        guesses, bought = take_turn(key, word, guesses, alphabet, rules)
        hints += bought


def banner_screen(
    word: str, guesses: set[str], alphabet: Alphabet, rules: Rules, hints: int
) -> str:
    misses = sorted(guesses - set(word))
    return (
        f"\n         {' '.join(rules.banner_title[: len(misses) + hints])}\n\n"
        f"{rules.board_label}{alphabet.lower(board(word, guesses))}\n\n"
        f"{rules.banner_guessed} {alphabet.lower(' '.join(misses))}\n\n"
    )


def coins(word: str, alphabet: Alphabet, console: Console) -> int:
    guesses: set[str] = set()
    while (left := COINS - len(guesses)) > 0 and not guesses >= set(word):
        console.write(f"{board(word, guesses)} [coins: {left}]>")
        if not (line := console.read_line()):
            console.write(f"\nIt was {word}\n")
            return 1
        guesses |= guessed_by(line, alphabet)
    if guesses >= set(word) and left >= 0:
        console.write(f"Solved! Coins to spare: {left}\n")
    else:
        console.write(f"Out of coins. It was {word}\n")
    return 0

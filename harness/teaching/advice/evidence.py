"""What the recognisers look at: the turn that failed, and the game that it belongs to."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from pathlib import Path
from string import Formatter

from ...core.diagnosis import Failure
from ...core.keys import Action, to_bytes
from ...core.model import candidates, guessed_by, predict, secret_word, word_list
from ...core.runner import State, Transcript
from ...core.scenario import CONTRACT, Rules, Scenario
from ...core.tracebacks import PythonError, python_error
from ..wording import in_contract_wording
from .source import Source

LONGEST_QUOTE = 60
MESSAGES = tomllib.loads(Path(__file__).with_name("messages.toml").read_text("utf-8"))

Recogniser = Callable[["Seen"], str | None]


def quoted(text: str) -> str:
    return f"`{text[:LONGEST_QUOTE]}...`" if len(text) > LONGEST_QUOTE else f"`{text}`"


class Quoting(Formatter):
    def convert_field(self, value: object, conversion: str | None) -> object:
        return quoted(str(value)) if conversion == "q" else value


def squeezed(*lines: str) -> str:
    return "".join("".join(lines).split())


def decoded(output: bytes) -> str:
    return output.decode(errors="replace")


@dataclass(frozen=True)
class Seen:
    failure: Failure
    scenario: Scenario
    transcript: Transcript
    source: Source
    is_graded: bool = False

    def say(self, *names: str, **values: object) -> str:
        """Fill in these messages from messages.toml, and join them."""
        template = " ".join(MESSAGES[name] for name in names)
        return Quoting().format(template, seen=self, **values).strip()

    # The turn

    @cached_property
    def expected(self) -> str:
        return decoded(self.failure.expected)

    @cached_property
    def actual(self) -> str:
        return decoded(self.failure.actual)

    @cached_property
    def usual_expected(self) -> str:
        """`expected`, with an assignment's own phrases turned into the contract's."""
        return in_contract_wording(self.expected, self.rules)

    @cached_property
    def usual_actual(self) -> str:
        """`actual`, turned in the same way. Search it, but never quote it to the learner."""
        return in_contract_wording(self.actual, self.rules)

    def heading(self, line: str) -> re.Match[str] | None:
        """The guesses and the count, if this is the first line of a gallows screen."""
        return re.fullmatch(rf"(.*)\((-?\d+) {re.escape(self.rules.left)}\)", line)

    @cached_property
    def printed(self) -> str:
        """The output and stderr together, since a terminal does not keep them apart."""
        return self.actual + decoded(self.failure.stderr)

    @cached_property
    def error(self) -> PythonError | None:
        return python_error(decoded(self.failure.traceback).replace("\r", ""))

    @property
    def at_start(self) -> bool:
        return self.failure.turn == 0

    @property
    def at_first_gallows(self) -> bool:
        return self.at_start and "guesses left" in self.usual_expected

    @property
    def at_end(self) -> bool:
        return self.scenario.ends_at(self.failure.turn)

    @property
    def input_ended(self) -> bool:
        return Action.END_INPUT.value in self.failure.typed

    @property
    def runs_on(self) -> bool:
        """Whether the game's ending was printed, and the program did not stop there."""
        is_whole = self.expected != "" and self.actual.startswith(self.expected)
        return self.at_end and is_whole and not self.exited

    @property
    def waits(self) -> bool:
        return self.transcript.state in (State.READING, State.IDLE)

    @property
    def exited(self) -> bool:
        return self.transcript.state is State.EXITED

    # The first line that differs

    @cached_property
    def rest(self) -> tuple[list[str], list[str]]:
        """The expected lines and the actual ones, from the first that differs."""
        wanted, got = self.expected.split("\n"), self.actual.split("\n")
        pairs = enumerate(zip_longest(wanted, got))
        start = next((n for n, (a, b) in pairs if a != b), len(wanted))
        return wanted[start:], got[start:]

    @property
    def wanted(self) -> str:
        return "".join(self.rest[0][:1])

    @property
    def got(self) -> str:
        return "".join(self.rest[1][:1])

    @cached_property
    def cells(self) -> list[str]:
        """The places of the board that was printed, if there is one."""
        if self.scenario.game == "banner":
            boards = re.findall("Board:(.*)", self.usual_actual)
        else:
            boards = re.findall(r"(?m)^([^|\n]*):\n?\Z", self.actual)
        cells = "".join(boards[-1:]).upper().split()
        return cells if all(len(cell) == 1 for cell in cells) else []

    # The game, as the model plays it

    @property
    def rules(self) -> Rules:
        return self.scenario.rules

    @property
    def option(self) -> str:
        """What a suggested command needs in order to show the learner this same game."""
        return "" if self.rules == CONTRACT else " --assignment FILE"

    @property
    def inputs(self) -> list[str]:
        return self.scenario.inputs[: self.failure.turn]

    @property
    def misses_to_lose(self) -> int:
        return self.rules.misses_to_lose(self.scenario.game)

    @cached_property
    def follows_contract(self) -> bool:
        """False once a rule outside the contract has applied, such as undo."""
        if self.scenario.size:  # too slow to model
            return False
        plain = self.scenario.replace(rules=replace(self.rules, changes=()))
        try:
            played = predict(plain, self.inputs)
        except ValueError:  # the word is random
            return bool(self.scenario.endings)
        status = self.scenario.status if self.at_end else None
        turns = self.scenario.turns[: self.failure.turn + 1]
        return (played.turns, played.status) == (turns, status)

    @cached_property
    def choices(self) -> list[str]:
        return candidates(self.scenario.game, word_list(self.scenario).entries)

    @cached_property
    def word(self) -> str:
        """The word in capitals, or "" if the list is bad or the seed word is still to come."""
        if self.scenario.endings:
            return "".join(self.choices[:1])
        return secret_word(self.scenario, self.inputs).upper()

    def guessed_by(self, inputs: list[str]) -> set[str]:
        typed = to_bytes("".join(inputs)).decode(errors="ignore")
        keys = typed.partition("\n")[2] if self.scenario.asks_for_seed else typed
        return guessed_by(keys, word_list(self.scenario).alphabet)

    @cached_property
    def guesses(self) -> set[str]:
        return self.guessed_by(self.inputs)

    @cached_property
    def earlier(self) -> set[str]:
        return self.guessed_by(self.inputs[:-1])

    @property
    def miss_count(self) -> int:
        return len(self.guesses - set(self.word))

    @property
    def still_hidden(self) -> str:
        hidden = sorted(set(self.word) - self.guesses)
        return f"{hidden[0]} is still hidden" if hidden else "the word is complete"

    @property
    def line(self) -> str:
        """What was typed in this turn, without its Enter."""
        return decoded(to_bytes(self.failure.typed)).removesuffix("\n")

    @property
    def is_plain_list(self) -> bool:
        is_one_word = re.fullmatch(b"[a-z]+\n?", self.scenario.list_bytes)
        return bool(is_one_word and self.choices)

    @property
    def is_unusual(self) -> bool:
        """Whether this turn holds anything that the simplest game does not."""
        is_letter = re.fullmatch("[a-z](<Enter>)?", self.failure.typed)
        is_plain_turn = self.at_start or (is_letter and self.guesses != self.earlier)
        is_plain = is_plain_turn and not self.scenario.on
        return not (self.follows_contract and is_plain and self.is_plain_list)

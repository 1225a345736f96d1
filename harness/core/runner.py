"""A runner plays a scenario with a program, and returns a transcript of what it did."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, ClassVar

from .program import Program
from .scenario import Scenario

MAX_OUTPUT = 2**16  # bytes in one turn
MAX_LINE = 4096  # characters of input, by the contract

# Like `map`, but it may work in parallel. Closing the generator cancels the rest.
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Generator[Any, None, None]]


class State(Enum):
    """What the program was doing when a turn ended."""

    ANSWERED = auto()  # it printed the expected text, so the game can go on
    EXITED = auto()
    READING = auto()
    ASLEEP = auto()
    IDLE = auto()  # reading or asleep, but the runner cannot see which
    BUSY = auto()
    FLOODING = auto()  # printing without end
    FORKING = auto()  # starting processes without end


@dataclass(frozen=True)
class TerminalMode:
    waits_for_enter: bool = False
    echoes: bool = False
    changes: tuple[str, ...] = ()  # how it differs from the mode at the start


@dataclass(frozen=True)
class Transcript:
    """The output of each turn that was played, and how the last one ended."""

    outputs: tuple[bytes, ...]
    state: State
    status: int | None  # negative if a signal killed it, and None if it still ran
    stderr: bytes
    terminal: TerminalMode
    timed_out: bool
    out_of_memory: bool = False

    @property
    def last_turn(self) -> int:
        return len(self.outputs) - 1


class Ability(Enum):
    TERMINAL = auto()
    IMITATES_TERMINAL = auto()  # its output, though not its modes or keys
    LOCALES = auto()
    SEES_WAITING = auto()  # it can tell at once that a program is waiting for input


def one_by_one(
    function: Callable[[Any], Any], items: Iterable[Any]
) -> Generator[Any, None, None]:
    yield from map(function, items)


@dataclass(frozen=True, kw_only=True)
class Runner(ABC):
    abilities: ClassVar[frozenset[Ability]]
    exact: bool = False  # whether blanks and CR at line ends must match too
    timeout: float = 2.0  # seconds for one turn
    startup: float | None = None  # extra seconds until the first output

    @abstractmethod
    def play(self, program: Program, scenario: Scenario) -> Transcript:
        """Play up to the first turn whose output the scenario does not accept."""

    def pool(
        self, jobs: int | None = None, *programs: Program
    ) -> AbstractContextManager[Mapper]:
        """Give the `map` function to play these programs with. It may use processes."""
        return nullcontext(one_by_one)

    @property
    def pipes(self) -> bool:
        return Ability.TERMINAL not in self.abilities

    def reason_to_skip(self, scenario: Scenario) -> str:
        if longest_line(scenario) > MAX_LINE:
            return f"types a line over {MAX_LINE:,} characters, the contract's limit"
        if scenario.needs_terminal and self.pipes:
            return "needs a terminal, and this run uses pipes"
        if scenario.ascii_locale and Ability.LOCALES not in self.abilities:
            return "needs another locale, and this run cannot set one"
        return ""


def longest_line(scenario: Scenario) -> int:
    """The characters in the longest line. Banner reads only its seed word as a line."""
    lines = scenario.input_bytes.decode(errors="ignore").split("\n")
    if scenario.game == "banner":
        lines = lines[:1] if scenario.asks_for_seed else []
    return max(map(len, lines), default=0)

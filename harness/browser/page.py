"""Telling the page what is going on while a task runs, and timing a program's turns."""

import json
import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic

from ..core.runner import State
from ..core.runners.in_process import InProcessRunner
from ..core.runners.player import Hooks, Player
from ..core.scenario import Scenario

SECONDS_PER_TURN = 2.5
# After this much more, the page ends the worker. A verdict then comes within 5 seconds.
SECONDS_OF_GRACE = 1.0
SLOWDOWN = 4  # a browser is slower, so large word lists and trials get more time

send: Callable[[str], object] = lambda _: None  # `connect` replaces it  # noqa: E731


class Pause(BaseException):
    """Lets other tasks run. The page then asks the same question again."""


def tell(kind: str, **news: object) -> None:
    send(json.dumps({"kind": kind, **news}))


class Clock(Hooks):
    """Times a turn here and on the page, because only the page can stop a loop in C."""

    def __init__(self) -> None:
        self.turn: tuple[str, int, float] | None = None
        self.deadline = math.inf
        self.imported: set[str] = set()
        self.scenario: Scenario | None = None
        self.stalled: tuple[tuple[str, int], ...] = ()

    def start(self, scenario: str = "", turn: int = 0, more: float = 0) -> None:
        self.turn, seconds = (scenario, turn, more), SECONDS_PER_TURN + more
        self.deadline = monotonic() + seconds
        tell("turn", scenario=scenario, turn=turn, seconds=seconds + SECONDS_OF_GRACE)

    def stop(self) -> None:
        self.scenario, self.turn, self.deadline = None, None, math.inf
        tell("rest")

    def is_out_of_time(self) -> bool:
        return monotonic() > self.deadline

    def begin_turn(self, player: Player) -> None:
        if self.scenario:
            moment = self.scenario.name, len(player.outputs) - 1
            if moment in self.stalled:  # playing it again would stall again
                player.stop(State.BUSY)
            self.start(*moment, self.scenario.extra_seconds * SLOWDOWN)

    def find_spec(self, name: str, *_: object) -> None:
        """An import hook that restarts the turn, as loading a standard module is slow."""
        if self.turn and name in sys.stdlib_module_names - self.imported:
            self.imported.add(name)
            self.start(*self.turn)


clock = Clock()


@dataclass(frozen=True, kw_only=True)
class BrowserRunner(InProcessRunner):
    # Each scenario and turn in which the page has had to end a worker.
    stalled: tuple[tuple[str, int], ...] = ()

    @contextmanager
    def hooks(self, scenario: Scenario) -> Iterator[Hooks]:
        clock.scenario, clock.stalled = scenario, self.stalled
        try:
            yield clock
        finally:
            clock.stop()

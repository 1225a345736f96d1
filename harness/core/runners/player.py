"""The other end of an in-process program's streams. It types whenever the program reads."""

import errno
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NoReturn

from ..keys import Action, keystrokes
from ..runner import MAX_OUTPUT, State

STDIN, STDOUT, STDERR = range(3)
MAX_STEPS = 2_000_000  # loop iterations and function calls, in one turn


class Stopped(BaseException):
    """Unwinds the program. It is raised again at each step if the program catches it."""


class Hooks:
    """A subclass can follow or time the turns of a game."""

    def begin_turn(self, player: "Player") -> None:
        pass

    def end_turn(self, player: "Player", is_last: bool) -> None:
        pass

    def is_out_of_time(self) -> bool:
        return False


@dataclass
class Player:
    inputs: Sequence[str]  # one for each turn, in the notation of `keys`
    # Given a turn's number and output, this says whether to type the next input.
    accepts: Callable[[int, bytes], bool] = lambda number, output: True
    hooks: Hooks = field(default_factory=Hooks)
    steps: int = MAX_STEPS
    seconds: float = 2.0  # of `sleep`, in one turn
    as_on_terminal: bool = False  # show stderr among the output, and flush each line
    ttys: tuple[int, ...] = ()  # the streams that claim to be a terminal

    def __post_init__(self) -> None:
        self.outputs: list[bytearray] = []
        self.stderr = bytearray()
        self.unread = b""
        self.actions: set[Action] = set()
        self.state: State | None = None  # None while the program runs
        self.status: int | None = None
        self.is_in_turn = False

    def begin_turn(self) -> None:
        self.outputs.append(bytearray())
        self.steps_left, self.seconds_left = self.steps, self.seconds
        if self.state is None:
            self.is_in_turn = True
            self.hooks.begin_turn(self)

    def end_turn(self, is_last: bool) -> None:
        if self.is_in_turn:
            self.is_in_turn = False
            self.hooks.end_turn(self, is_last)

    def take_turn(self) -> bool:
        """Type the next input, if there is one and the last output was accepted."""
        number = len(self.outputs) - 1
        if number == len(self.inputs):
            return False
        if not self.accepts(number, bytes(self.outputs[-1])):
            return False
        self.end_turn(is_last=False)
        for stroke in keystrokes(self.inputs[number]):
            if isinstance(stroke, Action):
                self.actions.add(stroke)
            elif Action.END_INPUT not in self.actions:
                self.unread += stroke
        self.begin_turn()
        return True

    def stop(self, state: State, status: int | None = None) -> NoReturn:
        self.end_turn(is_last=True)
        if self.state is None:
            self.state, self.status = state, status
        self.steps_left = 0
        raise Stopped

    def step(self) -> bool:
        self.steps_left -= 1
        is_due = self.steps_left % 64 == 0  # reading a clock at every step is slow
        if self.steps_left < 0 or (is_due and self.hooks.is_out_of_time()):
            self.stop(State.BUSY)
        return True

    def sleep(self, seconds: float) -> None:
        """Count the time without letting it pass."""
        self.seconds_left -= seconds
        if self.seconds_left < 0:
            self.stop(State.ASLEEP)

    def read(self, size: int) -> bytes:
        if self.state:
            raise Stopped
        while not self.unread and Action.END_INPUT not in self.actions:
            if not self.take_turn():
                self.stop(State.READING)
        data, self.unread = self.unread[:size], self.unread[size:]
        return data

    def write(self, stream: int, data: bytes) -> int:
        if stream == STDERR and self.as_on_terminal:
            stream = STDOUT
        if stream == STDOUT and Action.STOP_READING in self.actions:
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))
        written = self.outputs[-1] if stream == STDOUT else self.stderr
        written += data[: MAX_OUTPUT + 1 - len(written)]
        if len(written) > MAX_OUTPUT:
            self.stop(State.FLOODING)
        return len(data)

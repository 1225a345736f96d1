"""The public Python interface, which `harness/__init__.py` exports."""

import math
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import get_args

from . import catalog
from .errors import UsageError
from .keys import MAX_TERMINAL_INPUT, Action, spell, to_bytes
from .model import predict
from .obstacles import named_programs
from .program import Program, join
from .reports.text import count
from .runner import Runner, State, Transcript
from .scenario import ERROR_STATUS, EXTRA_STAGE, MAX_INPUT_BYTES, Game, Scenario, Turn

Name = str | os.PathLike[str]

MARKING_TESTS = "HANGMAN_MARKING_TESTS"  # this variable is set while tests are marked
WHY_STOPPED = {
    State.BUSY: "was still computing when its time ran out",
    State.ASLEEP: "was asleep when its time ran out",
    State.FLOODING: "kept printing",
    State.FORKING: "kept starting processes",
}


class PlayError(Exception):
    """The program could not be started, or had to be stopped."""


@dataclass(frozen=True, repr=False)
class Played:
    """A finished game. Two are equal if every turn and the exit status are equal."""

    turns: tuple[Turn, ...]
    status: int

    @property
    def text(self) -> str:
        """Everything that the program printed."""
        return "".join(turn.shown for turn in self.turns)

    def __repr__(self) -> str:
        return f"<Played: {count(len(self.turns), 'turn')}, status {self.status}>"


def variants() -> list[str]:
    """The names of the programs in `variants/`."""
    return list(catalog.variants())


def play(
    program: Name | Sequence[Name],
    *,
    words: Sequence[str],
    seed: str | None = None,
    typed: Sequence[str] = (),
    game: Game = "gallows",
    timeout: float = Runner.timeout,
) -> Played:
    """Play one game with a variant's name, a file, or a command given as a list.

    `typed` has one item for each turn: a line without its Enter for gallows, or a key
    for banner. Input ends when the items do. `timeout` is the seconds for one turn.
    """
    from .runners.session import best_runner  # a browser has no pexpect

    if not (isinstance(timeout, int | float) and timeout > 0):
        raise ValueError(f"`timeout` must be a number above 0, not {timeout!r}")
    if MARKING_TESTS in os.environ and sys.platform == "linux":
        timeout = math.inf  # the marker's own clock allows for a busy machine
    runner = replace(best_runner(), exact=True, timeout=timeout)
    scenario, inputs = scenario_for(words, seed, typed, game, runner)
    try:
        found = find_program(program)
        record = partial(runner.record, found, scenario)
        with runner.pool(jobs=1) as in_worker:
            [transcript] = in_worker(record, [inputs[len(scenario.inputs) :]])
    except (UsageError, OSError) as error:
        raise PlayError(str(error)) from None
    texts = (output.decode(errors="backslashreplace") for output in transcript.outputs)
    turns = tuple(map(Turn, ["", *inputs], texts))
    if transcript.status is None or transcript.out_of_memory:
        raise PlayError(f"{found.name} {why_stopped(transcript, turns[-1])}")
    return Played(turns, transcript.status)


def expected(
    *,
    words: Sequence[str],
    seed: str | None = None,
    typed: Sequence[str] = (),
    game: Game = "gallows",
) -> Played:
    """What `play` returns for a correct program. No program is run."""
    from .runners.session import best_runner

    refuse_in_marked_tests("harness.expected")
    scenario, _ = scenario_for(words, seed, typed, game, best_runner())
    assert isinstance(scenario.status, int)  # the input ends, so the game does
    return Played(scenario.turns, scenario.status)


def refuse_in_marked_tests(helper: str) -> None:
    if MARKING_TESTS in os.environ:
        raise UsageError(f"a marked test must give its own answers, not use {helper}")


def scenario_for(
    words: Sequence[str],
    seed: str | None,
    typed: Sequence[str],
    game: Game,
    runner: Runner,
) -> tuple[Scenario, list[str]]:
    """Return the game as the model plays it, and every input, used or not."""
    if isinstance(words, str) or not isinstance(seed, str | None):
        raise TypeError("`words` must be a list of strings, and `seed` a string")
    if game not in get_args(Game):
        raise ValueError(f"`game` must be 'gallows' or 'banner', not {game!r}")
    text = "".join(f"{word}\n" for word in words)
    setup = Scenario(stage=EXTRA_STAGE, game=game, seed=seed, words=text, on="pipes")
    inputs = []
    for number, item in enumerate(typed):
        is_line = game == "gallows" or (setup.asks_for_seed and number == 0)
        if (is_line and "\n" in item) or (not is_line and not item):
            wanted = "a line without its line end" if is_line else "a key"
            raise ValueError(f"typed[{number}] is {item!r}, but must be {wanted}")
        inputs.append(spell(f"{item}\n" if is_line else item))
    if (size := len(to_bytes("".join(inputs)))) > MAX_INPUT_BYTES:
        raise ValueError(f"`typed` may hold {MAX_INPUT_BYTES:,} bytes at most")
    inputs.append(Action.END_INPUT.value)
    scenario = predict(setup, inputs)
    fits_terminal = size <= MAX_TERMINAL_INPUT and setup.terminal_passes_on(inputs)
    # A terminal would mix in the error message, which differs between programs.
    if fits_terminal and not runner.pipes and scenario.status != ERROR_STATUS:
        scenario = predict(setup.replace(on="terminal"), inputs)
    return scenario, inputs


def find_program(program: Name | Sequence[Name]) -> Program:
    if isinstance(program, os.PathLike):
        program = os.path.abspath(program)  # so that it is not taken for a variant
    if isinstance(program, str):
        if program in variants():
            refuse_in_marked_tests("a shipped variant")
        return named_programs([program], [])[0]
    argv = [os.fspath(argument) for argument in program]
    return Program.from_command(join(argv), argv)


def why_stopped(transcript: Transcript, turn: Turn) -> str:
    if transcript.out_of_memory:
        reason = "used over 1 GiB of memory"
    elif turn.typed == Action.END_INPUT.value:
        reason = WHY_STOPPED.get(transcript.state, "did not exit when its input ended")
    else:
        reason = WHY_STOPPED.get(transcript.state, "did not answer in time")
    printed = repr(turn.shown[-300:]) if turn.shown else "nothing"
    when = describe_turn(transcript.last_turn, turn)
    return f"{reason}, so it was stopped {when}. In that turn it printed {printed}."


def describe_turn(number: int, turn: Turn) -> str:
    return f"in turn {number}, after {turn.typed}" if number else "before any input"

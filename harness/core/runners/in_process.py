"""A runner that needs no processes or threads, for use in a browser.

It is not a sandbox. It cannot interrupt a long call into C, so its caller must be able
to stop Python from outside.
"""

import linecache
import os
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import ModuleType

from .. import versions
from ..errors import UsageError
from ..program import Program
from ..runner import Ability, Runner, State, TerminalMode, Transcript
from ..scenario import Scenario
from .player import MAX_STEPS, STDERR, STDOUT, Hooks, Player, Stopped
from .stand_ins import StepCountingLoader, System
from .surroundings import Surroundings, play_with_folder_retries

CORE = str(Path(__file__).parent.parent)
FLUSH_FAILED = 120  # Python's exit status when it cannot flush stdout


@dataclass(frozen=True, kw_only=True)
class InProcessRunner(Runner):
    abilities = frozenset([Ability.SEES_WAITING, Ability.IMITATES_TERMINAL])
    steps: int = MAX_STEPS

    def play(self, program: Program, scenario: Scenario) -> Transcript:
        return play_with_folder_retries(self.play_in, program, scenario, self.exact)

    def hooks(self, scenario: Scenario) -> AbstractContextManager[Hooks]:
        """A subclass can provide its own hooks for the length of one game."""
        return nullcontext(Hooks())

    def play_in(self, surroundings: Surroundings) -> Transcript:
        scenario, without_scratch = surroundings.scenario, surroundings.without_scratch
        if surroundings.program.script is None:
            raise UsageError(f"{surroundings.program.name} is not a Python file")

        def accepts(number: int, output: bytes) -> bool:
            is_right = scenario.turns[number].accepts(
                without_scratch(output), self.exact
            )
            return is_right and not scenario.ends_at(number)

        with self.hooks(scenario) as hooks:
            steps = self.steps + 2 * scenario.size + 200 * scenario.filler
            player = Player(scenario.inputs, accepts, hooks, steps, self.timeout)
            is_windows = versions.imitated_names.get("termios") == []
            if scenario.wiring(prefer_pipes=is_windows) == "terminal":
                # If stdin claimed it too, the program might try to set its mode.
                player.as_on_terminal, player.ttys = True, (STDOUT, STDERR)
            state = run(player, surroundings.argv[1:], surroundings.folder)
        if state is not State.FLOODING:
            # As the other runners do, type after right output even if the program exited.
            while player.take_turn():
                pass
            if accepts(len(player.outputs) - 1, bytes(player.outputs[-1])):
                state = State.ANSWERED
        return Transcript(
            outputs=tuple(without_scratch(bytes(output)) for output in player.outputs),
            state=state,
            status=player.status,
            stderr=without_scratch(bytes(player.stderr)),
            terminal=TerminalMode(),
            timed_out=state in (State.BUSY, State.ASLEEP),
        )


def run(player: Player, argv: list[str], folder: Path) -> State:
    """Run the script `argv[0]` in the folder, until it exits or the player stops it."""
    script, system = Path(argv[0]), System(player, argv)
    linecache.checkcache()  # tracebacks and warnings quote files, which may have changed
    with system.installed(folder), suppress(Stopped):
        player.begin_turn()
        status = status_of(partial(run_as_main, script))
        while system.at_exit:
            status_of(system.at_exit.pop())
        player.stop(State.EXITED, status if try_flush(system) else FLUSH_FAILED)
    assert player.state
    return player.state


def run_as_main(script: Path) -> None:
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = str(script)
    exec(StepCountingLoader("__main__", str(script)).get_code("__main__"), vars(main))


def status_of(function: Callable[[], object]) -> int:
    """Call the function as Python calls a script, and return the exit status."""
    try:
        try:
            function()
        except (Stopped, SystemExit):
            raise
        except BaseException as error:
            report(error)
            return -signal.SIGINT if isinstance(error, KeyboardInterrupt) else 1
    except SystemExit as leaving:
        if leaving.code is None or isinstance(leaving.code, int):
            return (leaving.code or 0) % 256
        complain(f"{leaving.code}\n")
        return 1
    return 0


def report(error: BaseException) -> None:
    if sys.excepthook is not sys.__excepthook__:
        with suppress(Exception):
            sys.excepthook(type(error), error, error.__traceback__)
            return
    if isinstance(error, EOFError) and os.isatty(STDOUT):
        error.args = ()  # on a terminal, `input` gives it no text
    whole = traceback.TracebackException.from_exception(error)
    part: traceback.TracebackException | None = whole
    while part:
        part.stack[:] = [f for f in part.stack if not f.filename.startswith(CORE)]
        part = part.__cause__ or part.__context__
    complain("".join(whole.format()))


def complain(text: str) -> None:
    with suppress(Exception):  # the program has closed or replaced stdout
        sys.stdout.flush()
    with suppress(Exception):  # or stderr
        sys.stderr.write(text)


def try_flush(system: System) -> bool:
    try:
        for file in [sys.stdout, *system.opened]:
            with suppress(ValueError, AttributeError):  # it is closed, or is not a file
                file.flush()
    except OSError as error:
        complain(f"Exception ignored in: <stdout>\n{error!r}\n")
        return False
    return True

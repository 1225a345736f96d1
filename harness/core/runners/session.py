"""Playing a game with a real process: start it, type each turn, and read the output."""

import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from importlib.util import find_spec

import pexpect

from ..obstacles import refused_by_system, require_started
from ..program import Program
from ..runner import MAX_OUTPUT, Ability, Mapper, Runner, State, Transcript
from ..scenario import SOMETHING, Scenario, Turn
from .child import Child, PipeChild
from .processes import LinuxObserver, Observer, kill_leftovers
from .surroundings import Surroundings, play_with_folder_retries, prepared
from .workers import Workers, core_count

# Anything but a Python file may have to be compiled, or to start a virtual machine.
PYTHON_STARTUP, OTHER_STARTUP = 3.0, 30.0
TICK = 0.05  # seconds between two samples of what the program is doing
QUIET_TICKS = 6  # a program that is idle for this many samples has stopped printing
POLL = 0.0001  # seconds between two looks at a program that is about to block
MAX_CPU_AFTER_ANSWER = 0.5  # seconds
MAX_SLOWDOWN = 4  # how much a busy machine may stretch the time-out


@dataclass(frozen=True, kw_only=True)
class PipeRunner(Runner):
    """Plays a real process on pipes.

    Play only in the worker processes of `pool`, because after each game the runner
    kills every child of the process that called it.
    """

    abilities = frozenset(
        [Ability.LOCALES, *([Ability.SEES_WAITING] if sys.platform == "linux" else [])]
    )

    @contextmanager
    def pool(self, jobs: int | None = None, *programs: Program) -> Iterator[Mapper]:
        folders = {program.folder for program in programs if program.folder}
        with Workers(jobs or core_count(), folders) as workers:
            yield workers.map

    def play(self, program: Program, scenario: Scenario) -> Transcript:
        transcript = play_with_folder_retries(
            self.play_in, program, scenario, self.exact
        )
        require_started(program, scenario, transcript)
        return transcript

    def play_in(self, surroundings: Surroundings) -> Transcript:
        with self.session(surroundings) as session:
            return session.play()

    def record(
        self, program: Program, scenario: Scenario, more_inputs: Sequence[str]
    ) -> Transcript:
        """Like `play`, but go on whatever the program prints, until it exits."""
        with prepared(program, scenario) as place, self.session(place) as session:
            transcript = session.record(more_inputs)
        require_started(program, scenario, transcript)
        return transcript

    @contextmanager
    def session(self, surroundings: Surroundings) -> Iterator["Session"]:
        sees_waiting = Ability.SEES_WAITING in self.abilities
        observer = LinuxObserver() if sees_waiting else Observer()
        try:
            try:
                child = self.start(surroundings)
            except (OSError, pexpect.ExceptionPexpect) as error:
                raise refused_by_system(surroundings.program, error) from None
            with closing(child):
                observer.note_start(child.pid)
                yield Session(self, surroundings, child, observer)
        finally:
            kill_leftovers()

    def start(self, surroundings: Surroundings) -> Child:
        return PipeChild(surroundings)


class TerminalRunner(PipeRunner):
    """Plays on a terminal or on pipes, as `Scenario.wiring` chooses."""

    abilities = PipeRunner.abilities | {Ability.TERMINAL}

    def start(self, surroundings: Surroundings) -> Child:
        wiring = surroundings.scenario.wiring(prefer_pipes=False)
        if sys.platform != "win32" and wiring != "pipes":
            from .terminal import TerminalChild

            return TerminalChild(surroundings, wiring)
        return super().start(surroundings)


def best_runner() -> PipeRunner:
    return TerminalRunner() if find_spec("termios") else PipeRunner()


class Session:
    """One game with a program that has been started."""

    def __init__(
        self,
        runner: Runner,
        surroundings: Surroundings,
        child: Child,
        observer: Observer,
    ) -> None:
        self.surroundings, self.child, self.observer = surroundings, child, observer
        self.scenario, self.exact = surroundings.scenario, runner.exact
        self.sees_waiting = Ability.SEES_WAITING in runner.abilities
        self.timeout = runner.timeout + self.scenario.extra_seconds
        usual = PYTHON_STARTUP if surroundings.program.script else OTHER_STARTUP
        # This is added to the first turn's time-out, until the program prints or reads.
        self.startup = usual if runner.startup is None else runner.startup
        self.outputs: list[bytes] = []
        self.timed_out = self.out_of_memory = self.is_recording = False

    def play(self) -> Transcript:
        """Play the scenario, up to the first turn that goes wrong."""
        for number, turn in enumerate(self.scenario.turns):
            must_exit = self.scenario.ends_at(number)
            state = self.play_turn(turn, must_exit)
            is_runaway = state in (State.FLOODING, State.FORKING)
            if must_exit or is_runaway or not self.has_answered(turn):
                break
            state = State.ANSWERED
        return self.transcript(state)

    def record(self, more_inputs: Sequence[str]) -> Transcript:
        """Play the scenario and then `more_inputs`, for as long as the program reads.

        Wrong output does not stop the game. Right output only ends the wait early.
        """
        self.is_recording = True
        turns = [*self.scenario.turns, *(Turn(t, SOMETHING) for t in more_inputs)]
        for number, turn in enumerate(turns):
            may_exit = self.scenario.ends_at(number) or turn is turns[-1]
            state = self.play_turn(turn, may_exit)
            if self.child.status() is not None:
                return self.transcript(State.EXITED)
            if state is State.IDLE:
                if not self.outputs[-1] and not self.observer.is_awaiting_input():
                    break
            elif state not in (State.ANSWERED, State.READING):
                break
        return self.transcript(state)

    def transcript(self, state: State) -> Transcript:
        return Transcript(
            outputs=tuple(self.outputs),
            state=state,
            status=self.child.status(),
            stderr=self.surroundings.without_scratch(self.child.stderr()),
            terminal=self.child.terminal_mode(),
            timed_out=self.timed_out,
            out_of_memory=self.out_of_memory,
        )

    def play_turn(self, turn: Turn, must_exit: bool) -> State:
        """Type, and then read until the answer is complete or clearly never will be."""
        if self.outputs:  # nothing is typed in the first turn
            self.startup = 0
            self.observer.note_input()
            self.child.type(turn.typed)
        self.outputs.append(b"")
        clock = TurnClock()
        while len(self.outputs[-1]) <= MAX_OUTPUT:
            is_complete = not must_exit and self.has_answered(turn)
            if is_complete and self.has_finished_printing(self.extra_wait()):
                return State.ANSWERED
            if self.read_more(TICK):
                clock.quiet_ticks = 0
            elif self.child.status() is not None and self.has_finished_printing(0):
                return State.EXITED
            if not clock.tick():
                continue
            if self.startup and (self.outputs[-1] or self.observer.is_awaiting_input()):
                self.startup, clock = 0, TurnClock()
            if state := self.runaway_state() or self.stalled_state(turn, clock):
                return state
        return State.FLOODING

    def has_answered(self, turn: Turn) -> bool:
        return turn.accepts(self.outputs[-1], self.exact)

    def read_more(self, timeout: float) -> bool:
        """Add to this turn's output, and return whether there was anything to add."""
        if chunk := self.child.read(timeout):
            output = self.outputs[-1] + chunk
            self.outputs[-1] = self.surroundings.without_scratch(output)
        return bool(chunk)

    def has_finished_printing(self, pause: float) -> bool:
        """Wait until all the program's processes block, and see that no more text came.

        Without this wait, a stray print would land in this turn or the next by
        chance, and a key could arrive before the program was ready for it.
        """
        if self.observer.is_running():
            deadline = time.monotonic() + self.timeout
            cpu_limit = self.observer.cpu_seconds() + MAX_CPU_AFTER_ANSWER
            while (
                self.observer.is_running()
                and time.monotonic() < deadline
                and self.observer.cpu_seconds() < cpu_limit
                and not self.runaway_state()
            ):
                time.sleep(POLL)
        return not self.read_more(pause)

    def extra_wait(self) -> float:
        """Seconds to wait for more output, if we cannot see that a program is blocked.

        That is needed only on a terminal, where a key must not come too early, and
        after the last turn, where a late print would otherwise be missed.
        """
        is_last_turn = len(self.outputs) >= len(self.scenario.turns)
        is_needed = self.scenario.needs_terminal or is_last_turn
        return TICK if is_needed and not self.sees_waiting else 0

    def runaway_state(self) -> State | None:
        if self.observer.has_too_many_processes():
            return State.FORKING
        if len(self.child.stderr()) > MAX_OUTPUT:
            return State.FLOODING
        if self.observer.is_out_of_memory():
            self.out_of_memory = True
            self.child.kill()
        return None

    def stalled_state(self, turn: Turn, clock: "TurnClock") -> State | None:
        """Return what the program is doing, if there is no point in waiting longer."""
        is_wrong = not turn.may_yet_accept(self.outputs[-1], self.exact)
        allowed = self.timeout + self.startup
        # Outside Linux a sample is expensive, so take none until it could end the turn.
        if not (self.sees_waiting or is_wrong or clock.waited > allowed / 2):
            return None
        state = self.observer.sample()
        clock.note(state, self.observer.seconds_at_last_sample)
        may_wake_and_print = self.is_recording and state is State.ASLEEP
        has_stopped = (
            is_wrong and clock.quiet_ticks >= QUIET_TICKS and not may_wake_and_print
        )
        if (state is State.READING or has_stopped) and not self.read_more(0):
            return state
        self.timed_out = clock.has_run_out(allowed)
        return clock.commonest_state if self.timed_out else None


class TurnClock:
    """Times one turn, and keeps the samples of what the program was doing in it."""

    def __init__(self) -> None:
        self.began = time.monotonic()
        self.waited = 0.0
        self.states: list[State] = []
        self.cpu_seconds: list[float] = []
        self.quiet_ticks = 0

    def tick(self) -> bool:
        """Return whether it is time for another sample."""
        waited = time.monotonic() - self.began
        if is_due := waited >= self.waited + TICK:
            self.waited = waited
        return is_due

    def note(self, state: State, cpu_seconds: float) -> None:
        self.states.append(state)
        self.cpu_seconds.append(cpu_seconds)
        self.quiet_ticks = 0 if state is State.BUSY else self.quiet_ticks + 1

    @property
    def commonest_state(self) -> State:
        return statistics.mode(self.states[-QUIET_TICKS:])

    def has_run_out(self, allowed: float) -> bool:
        # If there are few samples, it was the harness that stalled, not the program.
        if self.waited <= allowed or len(self.states) < QUIET_TICKS:
            return False
        # On a busy machine, the program may have spent its time waiting for a core.
        used = self.cpu_seconds[-1] - self.cpu_seconds[0]
        is_starved = (
            self.commonest_state is State.BUSY and used < allowed / MAX_SLOWDOWN
        )
        return not is_starved or self.waited > allowed * MAX_SLOWDOWN

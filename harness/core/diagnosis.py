"""Comparing a transcript with its scenario, and naming the cause of any difference."""

import signal
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .keys import Action, to_bytes
from .runner import State, Transcript
from .scenario import ERROR_STATUS, INTERRUPTED_STATUS, LIST_NAME, Scenario, normalized
from .tracebacks import split_traceback


class Cause(StrEnum):
    """The kinds of failure. The values are part of the JSON and CSV formats."""

    WRONG_TEXT = "wrong-text"
    EXTRA_OUTPUT = "extra-output"
    CRASH = "crash"
    EARLY_EXIT = "early-exit"
    WRONG_STATUS = "wrong-status"
    STILL_RUNNING = "still-running"
    BUSY_LOOP = "busy-loop"
    ASLEEP = "asleep"
    ENDLESS_OUTPUT = "endless-output"
    ENDLESS_PROCESSES = "endless-processes"
    NO_PROMPT = "no-prompt"
    WAITING_FOR_ENTER = "waiting-for-enter"
    KEYS_ECHOED = "keys-echoed"
    TERMINAL_LEFT_CHANGED = "terminal-left-changed"
    FILE_NOT_NAMED = "file-not-named"
    NEVER_VARIES = "never-varies"

    @property
    def heading(self) -> str:
        words = self.replace("-", " ")
        return words.capitalize().replace("enter", "Enter")


MEANING_OF_STATUS = {
    0: "the game was won or lost",
    1: "input ended first",
    ERROR_STATUS: "a bad option or word list",
    INTERRUPTED_STATUS: "Ctrl-C",
}
DEEP_STACK = 50


class Diagnosis(NamedTuple):
    cause: Cause
    explanation: str


@dataclass(frozen=True)
class Failure:
    cause: Cause
    explanation: str
    turn: int
    typed: str
    expected: bytes
    actual: bytes
    difference: int | None = None  # the first byte at which those two differ
    traceback: bytes = b""
    stderr: bytes = b""
    # The judge leaves these two empty. A caller may fill them in for the reports.
    advice: str = ""
    hint_fits: bool = False  # whether the scenario's hint applies to this failure


def diagnose(scenario: Scenario, transcript: Transcript, exact: bool) -> Failure | None:
    """Return None if the program did all that the scenario asks."""
    last = LastTurn(scenario, transcript, exact)
    diagnosis = last.runaway() or last.crash() or last.bad_answer() or last.bad_ending()
    if diagnosis is None:
        return None
    return Failure(
        *diagnosis,
        turn=transcript.last_turn,
        typed=last.turn.typed,
        expected=last.expected,
        actual=last.actual,
        difference=None if last.is_right else last.difference,
        traceback=last.traceback,
        stderr=last.stderr,
    )


def first_difference(one: bytes, other: bytes) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((i for i, (a, b) in pairs if a != b), min(len(one), len(other)))


class LastTurn:
    """A runner stops at the first wrong turn, so only the last one needs examining.

    `diagnose` tries its checks in order. A check returns None if it finds no fault.
    """

    def __init__(self, scenario: Scenario, transcript: Transcript, exact: bool) -> None:
        self.scenario = scenario
        self.transcript = transcript
        self.state = transcript.state
        self.turn = scenario.turns[transcript.last_turn]
        self.must_exit = scenario.ends_at(transcript.last_turn)
        shown = self.turn.shown.encode()
        output, on_screen = split_traceback(transcript.outputs[-1], shown)
        self.expected = normalized(shown, exact)
        self.actual = normalized(output, exact)
        self.difference = first_difference(self.expected, self.actual)
        self.stderr, on_stderr = split_traceback(transcript.stderr)
        self.traceback = on_screen + on_stderr
        self.is_right = self.turn.accepts(self.actual, exact)
        self.is_incomplete = not self.is_right and self.turn.may_yet_accept(
            self.actual, exact
        )

    def runaway(self) -> Diagnosis | None:
        match self.state:
            # A very long traceback counts as a crash, not as endless output.
            case State.FLOODING if self.traceback.count(b"  File ") < DEEP_STACK:
                return Diagnosis(
                    Cause.ENDLESS_OUTPUT,
                    "The program kept printing, so it was stopped.",
                )
            case State.FORKING:
                return Diagnosis(
                    Cause.ENDLESS_PROCESSES,
                    "The program kept starting processes, so it was stopped.",
                )
            case State.BUSY:
                return Diagnosis(
                    Cause.BUSY_LOOP,
                    "The program was still computing when its time ran out.",
                )
        return None

    def crash(self) -> Diagnosis | None:
        if self.transcript.out_of_memory:
            return Diagnosis(
                Cause.CRASH,
                "The program was stopped for using over 1 GiB of memory. Look for a "
                "loop that adds to a list or a string without end.",
            )
        if self.traceback:
            return Diagnosis(
                Cause.CRASH, "The program hit an error that it did not handle."
            )
        status = self.transcript.status or 0
        if status < 0 and not self.status_is_right():
            name = signal.strsignal(-status)
            return Diagnosis(
                Cause.CRASH, f"The program was killed by a signal: {name}."
            )
        return None

    def bad_answer(self) -> Diagnosis | None:
        if self.is_right:
            return None
        if self.state is State.EXITED:
            return self.early_exit() or self.bad_text()
        if self.scenario.status == ERROR_STATUS:
            return Diagnosis(
                Cause.STILL_RUNNING,
                "The program should have stopped with an error before any output.",
            )
        stops_mid_line = self.actual[-1:] not in (b"", b"\n")
        should_have_exited = self.must_exit and self.actual
        if self.is_incomplete and not stops_mid_line and not should_have_exited:
            return self.silence()
        shows_key = self.key and self.actual.startswith(self.key)
        if self.transcript.terminal.echoes and shows_key:
            if self.transcript.terminal.waits_for_enter:
                return self.silence()
            return Diagnosis(
                Cause.KEYS_ECHOED, "The terminal shows each key: its echo is on."
            )
        if self.must_exit:
            cause, explanation = self.bad_text()
            return Diagnosis(
                cause, f"{explanation} The game should end here, but it ran on."
            )
        return self.bad_text()

    @property
    def key(self) -> bytes:
        """This turn's input, if it is a banner key with no Enter after it."""
        sent = to_bytes(self.turn.typed)
        return sent if self.scenario.game == "banner" and b"\n" not in sent else b""

    def early_exit(self) -> Diagnosis | None:
        status = self.transcript.status
        is_mid_game = not self.must_exit and (self.transcript.last_turn > 0 or status)
        if is_mid_game or not self.actual:
            when = (
                "while the game was still on"
                if is_mid_game
                else "without the expected text"
            )
            return Diagnosis(
                Cause.EARLY_EXIT, f"The program exited with status {status} {when}."
            )
        return None

    def silence(self) -> Diagnosis:
        """The program is waiting, though some or all of its answer is missing."""
        if self.state is State.ASLEEP:
            return Diagnosis(
                Cause.ASLEEP,
                "The program was asleep, not reading, when its time ran out.",
            )
        if self.key and self.transcript.terminal.waits_for_enter:
            return Diagnosis(
                Cause.WAITING_FOR_ENTER,
                "A key was pressed, but the terminal holds keys back until Enter.",
            )
        if self.key and not self.actual:
            return Diagnosis(
                Cause.WAITING_FOR_ENTER,
                "A key was sent and no screen came.",
            )
        if Action.END_INPUT.value in self.turn.typed:
            return Diagnosis(
                Cause.STILL_RUNNING, "Input ended, but the program waits for more."
            )
        unseen = " It may also be asleep." if self.state is State.IDLE else ""
        return Diagnosis(
            Cause.NO_PROMPT,
            f"The program waits for input without having shown the prompt.{unseen}",
        )

    def bad_text(self) -> Diagnosis:
        if self.is_incomplete:
            return Diagnosis(
                Cause.WRONG_TEXT, "The output stops short of the expected text."
            )
        if b"\x1b" in self.actual and b"\x1b" not in self.expected:
            return Diagnosis(
                Cause.EXTRA_OUTPUT,
                "The program printed escape codes, but none are expected here.",
            )
        if holds_all_lines(self.actual, self.expected):
            return Diagnosis(
                Cause.EXTRA_OUTPUT,
                "The program printed more than the expected text.",
            )
        line = self.expected.count(b"\n", 0, self.difference) + 1
        return Diagnosis(
            Cause.WRONG_TEXT,
            f"Line {line} of the output is not what the rules ask for.",
        )

    def bad_ending(self) -> Diagnosis | None:
        if self.must_exit and self.state is not State.EXITED:
            doing = {State.READING: "waits for input", State.ASLEEP: "is asleep"}
            return Diagnosis(
                Cause.STILL_RUNNING,
                "The game is over, but the program has not exited: it "
                f"{doing.get(self.state, 'waits for input or is asleep')}.",
            )
        if self.must_exit and not self.status_is_right():
            wanted = self.scenario.status
            meaning = MEANING_OF_STATUS.get(wanted if isinstance(wanted, int) else -1)
            return Diagnosis(
                Cause.WRONG_STATUS,
                f"The program exited with status {self.transcript.status}, not {wanted}"
                + (f" ({meaning})." if meaning else "."),
            )
        if self.must_exit and (changes := self.transcript.terminal.changes):
            return Diagnosis(
                Cause.TERMINAL_LEFT_CHANGED,
                f"The program exited and left the terminal with {' and '.join(changes)}.",
            )
        return self.bad_stderr()

    def bad_stderr(self) -> Diagnosis | None:
        if self.scenario.status in (None, 0, 1) and self.stderr:
            return Diagnosis(
                Cause.EXTRA_OUTPUT, "The program wrote to stderr, which must be empty."
            )
        list_is_invalid = (
            self.scenario.status == ERROR_STATUS and not self.scenario.options
        )
        if list_is_invalid and LIST_NAME.encode() not in self.stderr:
            return Diagnosis(
                Cause.FILE_NOT_NAMED,
                f"The message on stderr must name the file, {LIST_NAME}.",
            )
        return None

    def status_is_right(self) -> bool:
        status = self.transcript.status
        if status == -signal.SIGINT:
            status = INTERRUPTED_STATUS
        return self.scenario.status in ("any", status)


def holds_all_lines(actual: bytes, expected: bytes) -> bool:
    """Whether the expected lines all appear, in order. The last may have more text."""
    *whole_lines, last = expected.split(b"\n")
    remaining = iter(actual.split(b"\n"))
    in_order = all(line in remaining for line in whole_lines)
    return in_order and any(line.startswith(last) for line in remaining)

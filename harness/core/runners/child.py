"""A `Child` is a running program. A `PipeChild` talks to it through pipes."""

import os
import signal
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Protocol

import pexpect

from ..keys import Action, keystrokes
from ..runner import MAX_OUTPUT, TerminalMode
from .surroundings import Surroundings

PAUSE_AFTER_EOF = 0.0001  # seconds; it keeps the caller's loop from spinning


class OutputReader(Protocol):
    def read_nonblocking(self, size: int, timeout: float) -> bytes: ...


class Child(ABC):
    pid: int
    reader: OutputReader | None

    def __init__(self, surroundings: Surroundings) -> None:
        self.errors = surroundings.scratch / ".stderr"

    def type(self, typed: str) -> None:
        for stroke in keystrokes(typed):
            with suppress(OSError):  # it has exited, as the next read will show
                if isinstance(stroke, bytes):
                    self.send(stroke)
                elif stroke is Action.END_INPUT:
                    self.end_input()
                else:
                    self.stop_reading()

    def read(self, timeout: float) -> bytes:
        """Return output as soon as there is some, or nothing after the time-out."""
        try:
            if self.reader:
                return self.reader.read_nonblocking(4096, timeout)
        except pexpect.TIMEOUT:
            return b""
        except pexpect.EOF:
            pass
        time.sleep(min(timeout, PAUSE_AFTER_EOF))
        return b""

    def kill(self) -> None:
        with suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self.pid, signal.SIGKILL)
            elif self.status() is None:
                os.kill(self.pid, signal.SIGTERM)

    def stop_reading(self) -> None:
        self.reader = None

    def stderr(self) -> bytes:
        """What was written to stderr, where that is kept apart from the output."""
        with suppress(FileNotFoundError), self.errors.open("rb") as file:
            return file.read(MAX_OUTPUT + 1)
        return b""

    def terminal_mode(self) -> TerminalMode:
        return TerminalMode()

    @abstractmethod
    def send(self, data: bytes) -> None: ...

    @abstractmethod
    def end_input(self) -> None: ...

    @abstractmethod
    def status(self) -> int | None:
        """The exit status, negative for a signal, or None while it runs."""

    @abstractmethod
    def close(self) -> None:
        """Kill the program, wait for it, and release what it was connected to."""


if sys.platform == "win32":
    from .windows import PipeReader, pipe
else:
    from os import pipe

    from pexpect.fdpexpect import fdspawn as PipeReader  # noqa: N812


class PipeChild(Child):
    """A program on pipes.

    pexpect's PopenSpawn is not used. It mixes stderr into the output, and reads through
    a thread, which can deliver text too late for the verdict.
    """

    def __init__(self, surroundings: Surroundings) -> None:
        super().__init__(surroundings)
        programs_end, our_end = pipe()
        self.stdin = open(our_end, "wb", buffering=0)  # noqa: SIM115
        with open(programs_end, "rb") as stdin, self.errors.open("ab") as stderr:
            self.process = subprocess.Popen(
                surroundings.argv,
                bufsize=0,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=stderr,
                cwd=surroundings.folder,
                env=surroundings.environment,
                start_new_session=True,
            )
        assert self.process.stdout is not None
        self.pid = self.process.pid
        self.stdout = self.process.stdout
        self.reader = PipeReader(self.stdout.fileno())

    def send(self, data: bytes) -> None:
        if not self.stdin.closed:
            self.stdin.write(data)

    def end_input(self) -> None:
        self.stdin.close()

    def stop_reading(self) -> None:
        super().stop_reading()
        self.stdout.close()

    def status(self) -> int | None:
        return self.process.poll()

    def close(self) -> None:
        self.kill()
        self.process.wait()
        self.stdin.close()
        self.stdout.close()

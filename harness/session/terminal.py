"""A program on a pseudo-terminal, with stderr on the screen as a player sees it."""

import os
import termios
from functools import cache
from pathlib import Path
from typing import Any

from pexpect.fdpexpect import fdspawn
from ptyprocess import PtyProcess

from ..scenarios.scenario import Wiring
from .child import Child
from .scratch import confine
from .transcript import TerminalMode

STDIN, STDOUT, STDERR = range(3)
OUTPUT_FLAGS, LOCAL_FLAGS = 1, 3
NAMED_FLAGS = {
    termios.ICANON: "line editing",
    termios.ECHO: "echo",
    termios.ISIG: "Ctrl-C",
}


@cache
def starting_settings(echo: bool) -> list[Any]:
    """A new terminal's settings, but passing output on byte for byte."""
    master, slave = os.openpty()
    settings = termios.tcgetattr(slave)
    os.close(master)
    os.close(slave)
    settings[OUTPUT_FLAGS] &= ~termios.OPOST
    if not echo:
        settings[LOCAL_FLAGS] &= ~termios.ECHO
    return settings


class TerminalChild(Child):
    def __init__(
        self,
        argv: list[str],
        folder: Path,
        env: dict[str, str],
        wiring: Wiring,
        echo: bool,
    ) -> None:
        self.settings = starting_settings(echo)
        # One of stdin and stdout may be a pipe: `piped` maps it to the program's end.
        piped: dict[int, int] = {}
        self.input_pipe = self.output_pipe = None
        if wiring == "terminal-out":
            piped[STDIN], ours = os.pipe()
            self.input_pipe = open(ours, "wb", buffering=0)  # noqa: SIM115
        elif wiring == "terminal-in":
            ours, piped[STDOUT] = os.pipe()
            piped[STDERR] = piped[STDOUT]
            self.output_pipe = open(ours, "rb", buffering=0)  # noqa: SIM115

        def prepare() -> None:
            termios.tcsetattr(STDIN, termios.TCSANOW, self.settings)
            for stream, pipe in piped.items():
                os.dup2(pipe, stream)
            confine()

        pipes = set(piped.values())
        self.process = PtyProcess.spawn(
            argv, cwd=folder, env=env, preexec_fn=prepare, pass_fds=pipes
        )
        for pipe in pipes:
            os.close(pipe)
        self.process.delayafterclose = 0
        self.pid = self.process.pid
        self.reader = fdspawn(self.output_pipe or self.process.fd, use_poll=True)

    def send(self, data: bytes) -> None:
        if self.input_pipe is None:
            self.process.write(data)
        elif not self.input_pipe.closed:
            self.input_pipe.write(data)

    def end_input(self) -> None:
        if self.input_pipe is None:
            self.process.sendeof()
        else:
            self.input_pipe.close()

    def status(self) -> int | None:
        if self.process.isalive():
            return None
        return os.waitstatus_to_exitcode(self.process.status)

    def terminal_mode(self) -> TerminalMode:
        now = termios.tcgetattr(self.process.fd)
        flags = now[LOCAL_FLAGS]
        changes = [
            f"{name} {'on' if flags & flag else 'off'}"
            for flag, name in NAMED_FLAGS.items()
            if (flags ^ self.settings[LOCAL_FLAGS]) & flag
        ]
        if now != self.settings and not changes:
            changes = ["other settings changed"]
        return TerminalMode(
            waits_for_enter=bool(flags & termios.ICANON) and self.input_pipe is None,
            echoes=bool(flags & termios.ECHO),
            changes=tuple(changes),
        )

    def close(self) -> None:
        self.kill()
        self.process.wait()
        self.process.close()
        for pipe in filter(None, [self.input_pipe, self.output_pipe]):
            pipe.close()

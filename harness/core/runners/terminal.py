"""A program on a pseudo-terminal, spawned and driven by pexpect.

Its stderr goes to the screen, as it does for a player, unless stdin or stdout is a pipe.
"""

import os
import sys
import termios
from contextlib import ExitStack, suppress
from functools import cache, partial
from typing import IO, Any

import pexpect
from pexpect.fdpexpect import fdspawn
from ptyprocess import PtyProcess

from ..runner import TerminalMode
from ..scenario import Wiring
from .child import Child
from .surroundings import Surroundings

assert sys.platform != "win32"

STDIN, STDOUT, STDERR = range(3)
OUTPUT_FLAGS, LOCAL_FLAGS = 1, 3
NAMED_FLAGS = {
    termios.ICANON: "line editing",
    termios.ECHO: "echo",
    termios.ISIG: "Ctrl-C",
}


class Spawn(pexpect.spawn):  # type: ignore[type-arg]
    """pexpect's spawn without its pauses, and with some streams redirected."""

    ptyproc: PtyProcess

    def __init__(self, surroundings: Surroundings, redirects: dict[int, int]) -> None:
        self.redirects = redirects
        command, *arguments = surroundings.argv
        super().__init__(
            command,
            arguments,
            cwd=str(surroundings.folder),
            env=surroundings.environment,
            # If Ctrl-C kills a launcher such as npm, the terminal sends the game SIGHUP.
            # That would not happen under a shell.
            ignore_sighup=True,
            preexec_fn=partial(self.connect, settings(surroundings.scenario.echo)),
        )
        self.delaybeforesend = None
        self.ptyproc.delayafterclose = 0

    def _spawnpty(self, args: list[str], **options: Any) -> Any:
        return PtyProcess.spawn(args, pass_fds=self.redirects.values(), **options)

    def connect(self, mode: list[Any]) -> None:
        """This runs in the child process, just before the program starts."""
        termios.tcsetattr(STDIN, termios.TCSANOW, mode)
        # Unless /dev/tty has been opened, macOS drops what a program prints as it exits.
        if sys.platform == "darwin":
            with suppress(OSError):
                os.close(os.open("/dev/tty", os.O_WRONLY))
        for stream, fd in self.redirects.items():
            os.dup2(fd, stream)


class TerminalChild(Child):
    def __init__(self, surroundings: Surroundings, wiring: Wiring) -> None:
        super().__init__(surroundings)
        self.settings = settings(surroundings.scenario.echo)
        self.input_pipe: IO[bytes] | None = None
        self.output_pipe: IO[bytes] | None = None
        child_fds = {}
        if wiring == "terminal-out":
            child_fds[STDIN], our_fd = os.pipe()
            self.input_pipe = open(our_fd, "wb", buffering=0)  # noqa: SIM115
        elif wiring == "terminal-in":
            our_fd, child_fds[STDOUT] = os.pipe()
            self.output_pipe = open(our_fd, "rb", buffering=0)  # noqa: SIM115
        if wiring != "terminal":
            child_fds[STDERR] = os.open(
                self.errors, os.O_WRONLY | os.O_APPEND | os.O_CREAT
            )
        with ExitStack() as to_close:
            for fd in child_fds.values():
                to_close.callback(os.close, fd)
            self.spawn = Spawn(surroundings, child_fds)
        self.pid = self.spawn.ptyproc.pid
        # At the end of output, reading through `spawn` would block until the exit.
        self.reader = fdspawn(self.output_pipe or self.spawn.child_fd)

    def send(self, data: bytes) -> None:
        if self.input_pipe is None:
            self.spawn.send(data)
        elif not self.input_pipe.closed:
            self.input_pipe.write(data)

    def end_input(self) -> None:
        if self.input_pipe is None:
            self.spawn.sendeof()
        else:
            self.input_pipe.close()

    def status(self) -> int | None:
        if self.spawn.isalive():
            return None
        return os.waitstatus_to_exitcode(self.spawn.ptyproc.status)

    def terminal_mode(self) -> TerminalMode:
        now = termios.tcgetattr(self.spawn.child_fd)
        flags = now[LOCAL_FLAGS]
        changes = [
            f"{name} {'on' if flags & flag else 'off'}"
            for flag, name in NAMED_FLAGS.items()
            if (flags ^ self.settings[LOCAL_FLAGS]) & flag
        ]
        if without_pendin(now) != without_pendin(self.settings) and not changes:
            changes = ["other settings changed"]
        return TerminalMode(
            waits_for_enter=bool(flags & termios.ICANON) and self.input_pipe is None,
            echoes=bool(flags & termios.ECHO),
            changes=tuple(changes),
        )

    def close(self) -> None:
        self.kill()
        # Closed first, because macOS holds a dying program until its output is read.
        self.spawn.ptyproc.fileobj.close()
        self.spawn.wait()
        self.spawn.ptyproc.closed = True
        for stream in filter(None, [self.input_pipe, self.output_pipe]):
            stream.close()


@cache
def settings(echo: bool) -> list[Any]:
    """The settings of a new terminal that passes output on byte for byte."""
    master, slave = os.openpty()
    mode = termios.tcgetattr(slave)
    os.close(master)
    os.close(slave)
    mode[OUTPUT_FLAGS] &= ~termios.OPOST
    if not echo:
        mode[LOCAL_FLAGS] &= ~termios.ECHO
    return mode


def without_pendin(mode: list[Any]) -> list[Any]:
    """Clear PENDIN, which macOS sets by itself whenever line editing is restored."""
    flags = mode[LOCAL_FLAGS] & ~termios.PENDIN
    return [*mode[:LOCAL_FLAGS], flags, *mode[LOCAL_FLAGS + 1 :]]

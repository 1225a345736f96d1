"""What the banner game asks of a terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

CLEAR = "\x1b[H\x1b[2J" if os.isatty(1) else ""


@contextmanager
def single_keys() -> Iterator[None]:
    """Let keys arrive without Enter or echo, if they come from a terminal."""
    with terminal_mode() if sys.stdin.isatty() else nullcontext():
        yield


if sys.platform == "win32":
    INPUT, OUTPUT = -10, -11
    LINES_AND_ECHO, ESCAPE_KEYS, ESCAPE_CODES = 0x6, 0x200, 0x4

    @contextmanager
    def terminal_mode() -> Iterator[None]:
        with (
            console_mode(INPUT, off=LINES_AND_ECHO),
            console_mode(INPUT, on=ESCAPE_KEYS),
            console_mode(OUTPUT, on=ESCAPE_CODES),
        ):
            yield

    @contextmanager
    def console_mode(stream: int, on: int = 0, off: int = 0) -> Iterator[None]:
        """Changes nothing if the stream is no console, or too old a one."""
        import ctypes

        kernel, saved = ctypes.WinDLL("kernel32"), ctypes.c_uint32()
        kernel.GetStdHandle.restype = ctypes.c_void_p
        console = ctypes.c_void_p(kernel.GetStdHandle(stream))
        kernel.GetConsoleMode(console, ctypes.byref(saved))
        try:
            kernel.SetConsoleMode(console, saved.value & ~off | on)
            yield
        finally:
            kernel.SetConsoleMode(console, saved)

    def read_character() -> str:
        raw = getattr(getattr(sys.stdin, "buffer", None), "raw", None)
        if raw is None or type(raw).__name__ != "_WindowsConsoleIO":
            return sys.stdin.read(1)
        import _winapi
        import msvcrt
        import time

        # Wait in short spells, because Ctrl-C would not end a read that had begun.
        while not msvcrt.kbhit():
            if _winapi.WaitForSingleObject(_winapi.GetStdHandle(INPUT), 50) == 0:
                time.sleep(0.005)  # it may have been only a key's release
        return str(raw.read(4), "utf-8", "ignore")  # four bytes' room takes one key

else:

    def read_character() -> str:
        return sys.stdin.read(1)

    @contextmanager
    def terminal_mode() -> Iterator[None]:
        import termios
        import tty

        terminal = sys.stdin.fileno()  # `exit` closes sys.stdin, but not this
        saved = termios.tcgetattr(terminal)
        try:
            # The default, TCSAFLUSH, would discard keys typed ahead.
            tty.setcbreak(terminal, termios.TCSANOW)
            yield
        finally:
            with suppress(termios.error):  # the terminal is gone
                termios.tcsetattr(terminal, termios.TCSANOW, saved)

"""What the banner game asks of a terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

CLEAR = "\x1b[H\x1b[2J" if os.isatty(1) else ""


@contextmanager
def single_keys() -> Iterator[None]:
    """Let keys arrive without Enter or echo, where the platform can."""
    if sys.platform == "win32" or not sys.stdin.isatty():
        yield
        return

    import termios
    import tty

    saved = termios.tcgetattr(sys.stdin)
    try:
        # The default, TCSAFLUSH, would discard keys typed ahead.
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        yield
    finally:
        with suppress(termios.error):  # the terminal is gone
            termios.tcsetattr(sys.stdin, termios.TCSANOW, saved)

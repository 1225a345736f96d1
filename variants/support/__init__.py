"""What every variant but golfed shares: all that is not a matter of style."""

import sys

# Before the imports, which an older Python cannot read.
if sys.version_info < (3, 10):  # noqa: UP036
    print("Hangman needs Python 3.10 or later, not", sys.version[:3], file=sys.stderr)
    sys.exit(2)

from .art import figure, title
from .folding import lower
from .keyboard import letters_in, read_key, read_line
from .launch import host, run, run_tasks, start
from .options import Options
from .terminal import CLEAR, single_keys
from .wordlist import NoBannerWordError, read_entries

__all__ = [
    "CLEAR",
    "NoBannerWordError",
    "Options",
    "figure",
    "host",
    "letters_in",
    "lower",
    "read_entries",
    "read_key",
    "read_line",
    "run",
    "run_tasks",
    "single_keys",
    "start",
    "title",
]

"""The edge that the readable variants share: all that is not a matter of style."""

from .keyboard import letters_in, read_key, read_line
from .launch import Options, run
from .terminal import CLEAR, single_keys
from .wordlist import NoBannerWordError, read_entries

__all__ = [
    "CLEAR",
    "NoBannerWordError",
    "Options",
    "letters_in",
    "read_entries",
    "read_key",
    "read_line",
    "run",
    "single_keys",
]

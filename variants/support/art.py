"""The two pictures that grow with each miss."""

from .terminal import CLEAR

GALLOWS = "|======\n|   |\n| {3} {0} {5}\n|  {2}{1}{4}\n|  {6} {7}\n|  {8} {9}\n|"
PARTS = "OT-\\-//\\||"  # in the order that misses draw them


def figure(misses: int, lives: int = len(PARTS)) -> str:
    """The seven lines of the gallows, with no line end after the last."""
    drawn = PARTS[:misses] if misses < lives else PARTS
    return GALLOWS.format(*drawn.ljust(len(PARTS)))


def title(misses: int, name: str = "Hangman") -> str:
    """The top of a fresh banner screen, down to the board: `H a n` after three misses."""
    return f"{CLEAR}\n{' ' * 9}{' '.join(name[:misses])}\n\n"

"""TODO Hangman: say in one line what is special about this style.

Constraints:
- TODO: something that the program may not do, or must do in one way.
"""

import support

# The state

# TODO: what the game remembers between turns.

# Applying a guess

# TODO: `support.letters_in(typed)` gives the letters of a line or a key.

# Drawing

# TODO: `support.figure(misses)` draws the gallows, and `support.title(misses)` the banner.

# The loop

# TODO: `support.read_line()` and `support.read_key()` give "" when the input has ended.

# The two games


def gallows(word: str) -> int:
    raise NotImplementedError("TODO: play gallows, and return the exit status")


def banner(word: str) -> int:
    raise NotImplementedError("TODO: play banner, and return the exit status")


if __name__ == "__main__":
    support.host(gallows=gallows, banner=banner)

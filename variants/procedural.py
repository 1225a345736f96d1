"""Procedural Hangman: steps in order, changing local variables.

Constraints:
- The program is plain functions: no classes, lambdas or nested functions.
- Repetition is a loop statement: no comprehensions, generators or recursion.
- State is local: no function changes a module-level name or a default.
- No function is longer than 25 lines.
"""

import support

GALLOWS_LIVES = 10
BANNER_LIVES = 7


# Applying a guess


def record_guess(typed: str, guesses: list[str]) -> None:
    """Add each new letter to the caller's list, in place."""
    for letter in support.letters_in(typed):
        if letter not in guesses:
            guesses.append(letter)


def find_misses(word: str, guesses: list[str]) -> list[str]:
    missed = []
    for letter in guesses:
        if letter not in word:
            missed.append(letter)
    return sorted(missed)


def is_solved(word: str, guesses: list[str]) -> bool:
    return set(word) <= set(guesses)


def is_hanged(word: str, guesses: list[str], lives: int) -> bool:
    return len(find_misses(word, guesses)) >= lives


# Drawing


def board_text(word: str, guesses: list[str]) -> str:
    cells = []
    for letter in word:
        cells.append(letter if letter in guesses else "_")
    return " ".join(cells)


def show_gallows(word: str, guesses: list[str]) -> None:
    miss_count = len(find_misses(word, guesses))
    print(f"{','.join(sorted(guesses))}({GALLOWS_LIVES - miss_count} guesses left)")
    print(support.figure(miss_count))
    print(board_text(word, guesses), end=":", flush=True)


def show_banner(word: str, guesses: list[str]) -> None:
    missed = find_misses(word, guesses)
    print(support.title(len(missed)), end="")
    print("Board:  ", support.lower(board_text(word, guesses)), end="\n\n")
    print("Guessed:", support.lower(" ".join(missed)), end="\n\n", flush=True)


# The state, the loop, the two games


def play_gallows(word: str) -> int:
    guesses: list[str] = []
    while not is_solved(word, guesses) and not is_hanged(word, guesses, GALLOWS_LIVES):
        show_gallows(word, guesses)
        line = support.read_line()
        if not line:
            print(f"\nWord was {word}")
            return 1
        record_guess(line, guesses)
    if is_hanged(word, guesses, GALLOWS_LIVES):  # even if the word is solved
        print("You lose!")
        print(support.figure(GALLOWS_LIVES))
    else:
        print("You win!")
    print(f"Word was {word}")
    return 0


# The two games


def play_banner(word: str) -> int:
    guesses: list[str] = []
    show_banner(word, guesses)
    while not is_solved(word, guesses) and not is_hanged(word, guesses, BANNER_LIVES):
        key = support.read_key()
        if not key:
            print(f"The word was {support.lower(word)}")
            return 1
        record_guess(key, guesses)
        show_banner(word, guesses)
    if is_solved(word, guesses):  # even if the last life is gone
        print("Congrats!")
    else:
        print(f"You lose! The word was {support.lower(word)}")
    return 0


if __name__ == "__main__":
    support.host(gallows=play_gallows, banner=play_banner)

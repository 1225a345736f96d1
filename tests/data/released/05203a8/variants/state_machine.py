"""State-machine Hangman: a table, not the code, says what happens next.

A state is a function that acts and names an event. The table maps the two to the
next state, or to the exit status.

Constraints:
- There is one loop statement, and it looks the next state up in a table.
- The table is data: a dictionary at module level.
- States do not know each other: no function in a table names another.
"""

import random
import zlib
from collections.abc import Callable
from contextlib import ExitStack

import support

FIGURE = "|======\n|   |\n| {3} {0} {5}\n|  {2}{1}{4}\n|  {6} {7}\n|  {8} {9}\n|\n"
PARTS = "OT-\\-//\\||"  # in the order that misses draw them
TITLE = "Hangman"


# The state


class Memory:
    """What the machine remembers besides the state that it is in."""

    def __init__(self, options: support.Options) -> None:
        self.candidates = support.read_entries(options.words)
        self.seed = options.seed
        self.number = 0
        self.word = self.typed = ""
        self.guesses: set[str] = set()
        self.misses: set[str] = set()
        self.on_exit = ExitStack()


State = Callable[[Memory], str | None]
Table = dict[State, dict[str | None, State | int]]


# Choosing the word


def keep_long_words(game: Memory) -> None:
    game.candidates = [c for c in game.candidates if len(c) >= 6 and c.isalpha()]
    if not game.candidates:
        raise support.NoBannerWordError


def try_seed(game: Memory) -> str:
    game.number = zlib.crc32(game.seed or b"")
    return "no seed" if game.seed is None else "seeded"


def roll_dice(game: Memory) -> None:
    game.number = random.randrange(len(game.candidates))


def ask_seed_word(game: Memory) -> str:
    print("Enter a seed word: ", end="", flush=True)
    line = support.read_line()
    game.number = sum(map(ord, line.rstrip("\r\n"))) ** 2
    return "typed" if line else "ended"


def pick_word(game: Memory) -> None:
    entry = game.candidates[game.number % len(game.candidates)]
    game.word = "".join(filter(str.isalpha, entry))


# Applying a guess


def take_keyboard(game: Memory) -> None:
    game.on_exit.enter_context(support.single_keys())


def await_line(game: Memory) -> str:
    game.typed = support.read_line()
    return "typed" if game.typed else "ended"


def await_key(game: Memory) -> str:
    game.typed = support.read_key()
    return "typed" if game.typed else "ended"


def guess(game: Memory) -> None:
    game.guesses.update(support.letters_in(game.typed))
    game.misses = game.guesses.difference(game.word)


def look_at_board(game: Memory) -> str:
    return "full" if game.guesses.issuperset(game.word) else "gaps"


def count_misses(lives: int) -> State:
    return lambda game: "hanged" if len(game.misses) >= lives else "alive"


# Drawing


def board(game: Memory) -> str:
    return " ".join(letter if letter in game.guesses else "_" for letter in game.word)


def draw_gallows(game: Memory) -> None:
    misses = len(game.misses)
    print(f"{','.join(sorted(game.guesses))}({len(PARTS) - misses} guesses left)")
    print(FIGURE.format(*PARTS[:misses].ljust(len(PARTS))), end="")
    print(board(game), end=":", flush=True)


def draw_banner(game: Memory) -> None:
    print(f"{support.CLEAR}\n         {' '.join(TITLE[: len(game.misses)])}\n")
    print(f"Board:   {board(game).lower()}\n")
    print(f"Guessed: {' '.join(sorted(game.misses)).lower()}\n", flush=True)


def say(message: str) -> State:
    return lambda game: print(message.format(WORD=game.word, word=game.word.lower()))


gallows_won = say("You win!\nWord was {WORD}")
gallows_lost = say("You lose!\n" + FIGURE.format(*PARTS) + "Word was {WORD}")
gallows_left = say("\nWord was {WORD}")
banner_won = say("Congrats!")
banner_lost = say("You lose! The word was {word}")
banner_left = say("The word was {word}")
never_began = say("")


# The two games

THEN = None  # the event of a state that has only one way out
count_to_ten, count_to_seven = count_misses(len(PARTS)), count_misses(len(TITLE))

GALLOWS: Table = {
    try_seed: {"seeded": pick_word, "no seed": roll_dice},
    roll_dice: {THEN: pick_word},
    pick_word: {THEN: draw_gallows},
    draw_gallows: {THEN: await_line},
    await_line: {"typed": guess, "ended": gallows_left},
    guess: {THEN: count_to_ten},
    count_to_ten: {"hanged": gallows_lost, "alive": look_at_board},
    look_at_board: {"full": gallows_won, "gaps": draw_gallows},
    gallows_won: {THEN: 0},
    gallows_lost: {THEN: 0},
    gallows_left: {THEN: 1},
}
BANNER: Table = {
    keep_long_words: {THEN: try_seed},
    try_seed: {"seeded": pick_word, "no seed": ask_seed_word},
    ask_seed_word: {"typed": pick_word, "ended": never_began},
    pick_word: {THEN: take_keyboard},
    take_keyboard: {THEN: draw_banner},
    draw_banner: {THEN: look_at_board},
    look_at_board: {"full": banner_won, "gaps": count_to_seven},
    count_to_seven: {"hanged": banner_lost, "alive": await_key},
    await_key: {"typed": guess, "ended": banner_left},
    guess: {THEN: draw_banner},
    banner_won: {THEN: 0},
    banner_lost: {THEN: 0},
    banner_left: {THEN: 1},
    never_began: {THEN: 1},
}


# The loop


def main(options: support.Options) -> int:
    table = BANNER if options.game == "banner" else GALLOWS
    game = Memory(options)
    state: State | int = next(iter(table))  # a machine starts in its first row
    with game.on_exit:
        while not isinstance(state, int):
            event = state(game)
            state = table[state][event]
    return state


if __name__ == "__main__":
    support.run(main)

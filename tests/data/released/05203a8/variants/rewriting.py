"""Rewriting Hangman: the state is a string, and the game is a list of substitutions.

    playing;typed:;word:NOON;board:?N O O ?N;guessed:OZ;missed:Z

As in a Markov algorithm, the first rule that matches is applied, again and again until
none does. Drawing rewrites a copy of the state into the screen.

Constraints:
- The variable `state` gets each new value from a substitution.
- Python never looks inside `state`: it only hands it on.
- There are no classes, and nothing is changed in place.
"""

import random
import re
import zlib
from collections.abc import Callable, Sequence

import support

Rules = Sequence[tuple[str, str | Callable[[re.Match[str]], str]]]

# The state

START: Rules = [
    (r"^(\w+)$", r"playing;typed:;word:\1;board:<\1>;guessed:;missed:"),
    (r"<(\w)(\w+)>", r"?\1 <\2>"),  # a ? covers the letter after it
    (r"<(\w)>", r"?\1"),
]

# Applying a guess

GUESS: Rules = [
    # The first letter typed is covered on the board: uncover it.
    (r"(typed:(\w).*)\?\2", r"\1\2"),
    # It was guessed before: drop it.
    (r"typed:(\w)(.*guessed:\w*\1)", r"typed:\2"),
    # It is in the word: move it to `guessed`.
    (r"typed:(\w)(.*word:\w*?\1.*guessed:)", r"typed:\2\1"),
    # Otherwise move it to `guessed` and to `missed`.
    (r"typed:(\w)(.*guessed:)(.*missed:)", r"typed:\2\1\3\1"),
]

# The two games

WIN = (r"^playing(?!.*\?)", "won")
GALLOWS: Rules = [*GUESS, (r"^playing(?=.*missed:\w{10})", "lost"), WIN]
BANNER: Rules = [*GUESS, WIN, (r"^playing(?=.*missed:\w{7})", "lost")]

# Drawing

FIELDS = (
    r";.*word:(?P<word>.*);board:(?P<board>.*);guessed:(?P<all>.*);missed:(?P<bad>.*)"
)
DIGITS = "|======\n|   |\n| 3 0 5\n|  214\n|  6 7\n|  8 9\n|\n"
# A screen starts with holes such as <part3:QZ>, which the later rules fill.
FIGURE = re.sub(r"\d", r"<part\g<0>:\\g<bad>>", DIGITS)
PARTS = ["O", "T", "-", r"\\", "-", "/", "/", r"\\", "|", "|"]
COVER = (r"\?\w", "_")

GALLOWS_SCREEN: Rules = [
    COVER,
    (
        "^playing" + FIELDS,
        rf"<list:\g<all>>(<left:\g<bad>> guesses left)\n{FIGURE}\g<board>:",
    ),
    ("^won" + FIELDS, r"You win!\nWord was \g<word>\n"),
    ("^lost" + FIELDS, rf"You lose!\n{FIGURE}Word was \g<word>\n"),
    ("^abandoned" + FIELDS, r"\nWord was \g<word>\n"),
    *((rf"<left:\w{{{n}}}>", str(10 - n)) for n in range(10)),
    *((rf"<part{n}:\w{{{n}}}\w+>", part) for n, part in enumerate(PARTS)),
    (r"<part\d:\w*>", " "),
    (r"<list:(\w*)>", lambda found: ",".join(sorted(found[1]))),
]
PANEL = (
    rf"{support.CLEAR}\n         <title:\g<bad>>\n\n"
    r"Board:   <lower:\g<board>>\n\nGuessed: <lower:<list:\g<bad>>>\n\n"
)
BANNER_SCREEN: Rules = [
    COVER,
    ("^playing" + FIELDS, PANEL),
    ("^won" + FIELDS, PANEL + r"Congrats!\n"),
    ("^lost" + FIELDS, PANEL + r"You lose! The word was <lower:\g<word>>\n"),
    ("^abandoned" + FIELDS, r"The word was <lower:\g<word>>\n"),
    (r"<title:(\w*)>", lambda found: " ".join("Hangman"[: len(found[1])])),
    (r"<list:(\w*)>", lambda found: " ".join(sorted(found[1]))),
    (r"<lower:([^<>]*)>", lambda found: found[1].lower()),
]


# The loop


def rewrite(text: str, rules: Rules) -> str:
    while rule := next((rule for rule in rules if re.search(rule[0], text)), None):
        text = re.sub(*rule, text)
    return text


def play(word: str, rules: Rules, screen: Rules, read: Callable[[], str]) -> int:
    state = rewrite(word, START)
    while True:
        print(rewrite(state, screen), end="", flush=True)
        if not re.match("playing", state):
            return 1 if re.match("abandoned", state) else 0
        if typed := read():
            state = re.sub("typed:", "typed:" + support.letters_in(typed), state)
            state = rewrite(state, rules)
        else:
            state = re.sub("^playing", "abandoned", state)


# Choosing the word


def pick(candidates: Sequence[str], number: int) -> str:
    return "".join(filter(str.isalpha, candidates[number % len(candidates)]))


def ask_for_number() -> int | None:
    print("Enter a seed word: ", end="", flush=True)
    line = support.read_line()
    return sum(map(ord, line.rstrip("\r\n"))) ** 2 if line else None


# The two games


def gallows(entries: Sequence[str], seed: bytes | None) -> int:
    number = random.randrange(len(entries)) if seed is None else zlib.crc32(seed)
    return play(pick(entries, number), GALLOWS, GALLOWS_SCREEN, support.read_line)


def banner(entries: Sequence[str], seed: bytes | None) -> int:
    candidates = [entry for entry in entries if len(entry) >= 6 and entry.isalpha()]
    if not candidates:
        raise support.NoBannerWordError
    number = ask_for_number() if seed is None else zlib.crc32(seed)
    if number is None:
        print()
        return 1
    with support.single_keys():
        return play(pick(candidates, number), BANNER, BANNER_SCREEN, support.read_key)


def main(options: support.Options) -> int:
    game = banner if options.game == "banner" else gallows
    return game(support.read_entries(options.words), options.seed)


if __name__ == "__main__":
    support.run(main)

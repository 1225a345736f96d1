"""Rewriting Hangman: the state is a string, and the game is a list of substitutions.

    playing;typed:;word:NOON;board:?N O O ?N;guessed:OZ;missed:Z

As in a Markov algorithm, the first rule that matches is applied, again and again until
none does; as in sed, it is applied wherever it matches. Drawing rewrites a copy. Where
a template cannot do the job, a function works out the replacement from the match.

Constraints:
- The state is one string, and gets each new value from a substitution.
- Python never looks inside the state: only patterns do.
- There are no classes, and nothing is changed in place.
"""

import re
from collections.abc import Callable, Sequence

import support

Rules = Sequence[tuple[str, str | Callable[[re.Match[str]], str]]]

# The state

START: Rules = [
    (r"^(\w+)$", r"playing;typed:;word:\1;board:<\1>;guessed:;missed:"),
    (r"<(\w+)>", lambda found: "?" + " ?".join(found[1])),  # ? covers the next letter
]

# Applying a guess

GUESS: Rules = [
    # The first letter typed is covered on the board: uncover it in every place.
    (r"typed:(\w).*\?\1", lambda found: re.sub(rf"\?(?={found[1]})", "", found[0])),
    # It was guessed before: drop it.
    (r"typed:(\w)(.*guessed:\w*\1)", r"typed:\2"),
    # It is in the word: move it to `guessed`.
    (r"typed:(\w)(.*word:\w*\1.*guessed:)", r"typed:\2\1"),
    # Otherwise move it to `guessed` and to `missed`.
    (r"typed:(\w)(.*guessed:)(.*missed:)", r"typed:\2\1\3\1"),
]

# The two games

# A turn may both solve the word and take the last life: the earlier rule decides.
WIN = (r"^playing(?!.*\?)", "won")  # no letter is still covered
GALLOWS: Rules = [*GUESS, (r"^playing(?=.*missed:\w{10})", "lost"), WIN]
BANNER: Rules = [*GUESS, WIN, (r"^playing(?=.*missed:\w{7})", "lost")]

# Drawing

NAMES = "typed", "word", "board", "guessed", "missed"
FIELDS = "".join(f";{name}:(?P<{name}>.*)" for name in NAMES)
COVER = (r"\?\w", "_")

# A screen starts with holes such as <figure:QZ>, which the later rules fill.
FIGURE = r"<figure:\g<missed>>\n"
PROMPT = rf"<list:\g<guessed>>(<left:\g<missed>> guesses left)\n{FIGURE}\g<board>:"
GALLOWS_SCREEN: Rules = [
    COVER,
    ("^playing" + FIELDS, PROMPT),
    ("^won" + FIELDS, r"You win!\nWord was \g<word>\n"),
    ("^lost" + FIELDS, rf"You lose!\n{FIGURE}Word was \g<word>\n"),
    ("^abandoned" + FIELDS, r"\nWord was \g<word>\n"),
    (r"<left:(\w*)>", lambda found: str(10 - len(found[1]))),
    (r"<figure:(\w*)>", lambda found: support.figure(len(found[1]))),
    (r"<list:(\w*)>", lambda found: ",".join(sorted(found[1]))),
]
PANEL = (
    r"<title:\g<missed>>Board:   <lower:\g<board>>\n\n"
    r"Guessed: <lower:<list:\g<missed>>>\n\n"
)
BANNER_SCREEN: Rules = [
    COVER,
    ("^playing" + FIELDS, PANEL),
    ("^won" + FIELDS, PANEL + r"Congrats!\n"),
    ("^lost" + FIELDS, PANEL + r"You lose! The word was <lower:\g<word>>\n"),
    ("^abandoned" + FIELDS, r"The word was <lower:\g<word>>\n"),
    (r"<title:(\w*)>", lambda found: support.title(len(found[1]))),
    (r"<list:(\w*)>", lambda found: " ".join(sorted(found[1]))),
    (r"<lower:([^<>]*)>", lambda found: support.lower(found[1])),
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


if __name__ == "__main__":
    support.host(
        gallows=lambda word: play(word, GALLOWS, GALLOWS_SCREEN, support.read_line),
        banner=lambda word: play(word, BANNER, BANNER_SCREEN, support.read_key),
    )

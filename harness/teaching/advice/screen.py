"""Advice for a screen that shows the wrong state of the game."""

import re
import string
from collections.abc import Callable
from functools import partial

from ...core.keys import to_bytes
from ...core.model import gallows_screen
from ...core.reports.text import count
from ..wording import in_contract_wording
from .evidence import Recogniser, Seen, quoted, squeezed

# The program plays another word than it should.

MAX_LISTED = 12
OPENS_A_NAME = (
    r"(?:open|Path|first_word|read_\w+)\('([^']+\.\w+|/usr/[^']+)'(?!, '[wa])"
)
OPENS_A_VARIABLE = r"(open|Path|fileinput\.\w+|FileType)\([^']|type=(open|Path)"
# The starter checks that the file exists and names it. That does not count as reading it.
READS_THE_OPTION = (
    r"argv|(?<!exists\(options)(?<!\{options)\.words\b|vars\(|dest=|click|typer"
)


def refused_list(seen: Seen) -> str | None:
    said = in_contract_wording(seen.printed, seen.rules)
    has_played = re.search(r"(?m)guesses left|^\||Board:|You |ord was", said)
    if not (seen.at_start and seen.exited and seen.printed.strip()) or has_played:
        return None
    if re.search(r"(?<!my-)words\.txt", seen.printed):
        return seen.say("looks-for-words-txt", "use-the-option")
    return seen.say("refused-list")


def ignores_the_option(seen: Seen) -> str | None:
    source = seen.source
    cannot_read = source.lacks(READS_THE_OPTION) or source.lacks(OPENS_A_VARIABLE)
    if not (cannot_read and has_another_word(seen)):
        return None
    if opened := re.search(OPENS_A_NAME, source.code):
        return seen.say("opens-another-file", "use-the-option", name=opened[1])
    return seen.say("own-word", "use-the-option")


def short_alphabet(seen: Seen) -> str | None:
    """It is to blame only if the letter has just come into play."""
    new = set(seen.word) if seen.at_start else seen.guesses - seen.earlier
    for line, lacking in seen.source.gaps_in_alphabets():
        if lacking & new:
            return seen.say("short-alphabet", line=line, letter=min(lacking & new))
    return None


def empty_word(seen: Seen) -> str | None:
    if not (seen.at_start and re.search(r"\|\n:\Z|ord was\n", seen.usual_actual)):
        return None
    return seen.say("empty-word")


def board_length(seen: Seen) -> str | None:
    places, letters = len(seen.cells), len(seen.word)
    if not (seen.is_plain_list and places and letters) or places == letters:
        return None
    return seen.say(
        "board-length", letters=count(letters, "letter"), places=count(places, "place")
    )


def keeps_non_letters(seen: Seen) -> str | None:
    odd = [cell for cell in seen.cells if cell != "_" and not cell.isalpha()]
    if seen.is_plain_list or not odd:
        return None
    return seen.say("keeps-non-letters", character=odd[0])


def another_word(seen: Seen) -> str | None:
    if seen.is_plain_list or not has_another_word(seen):
        return None
    if seen.scenario.endings:
        return seen.say("not-an-entry")
    played = named_word(seen)
    board = f"another, whose board is {quoted(' '.join(seen.cells))}"
    shown = quoted(played) if played else board
    choices = ", ".join(seen.choices)
    if 1 < len(seen.choices) <= MAX_LISTED:
        return seen.say("another-word", "the-choices", played=shown, choices=choices)
    return seen.say("another-word", played=shown)


def named_word(seen: Seen) -> str:
    named = re.search(r"ord was (\w.*)", seen.usual_actual)
    return named[1].upper() if named else ""


def has_another_word(seen: Seen) -> bool:
    if not seen.word:
        return False
    if named := named_word(seen):
        return named.isalpha() and named != seen.word
    if len(seen.cells) != len(seen.word):
        return bool(seen.cells)
    # A letter that is hidden tells nothing, unless the program lists it as guessed.
    heading = seen.heading(seen.actual.partition("\n")[0].rstrip())
    listed = set(heading[1] if heading else "") - set(seen.cells)
    return any(
        letter in listed if cell == "_" else cell.isalpha() and cell != letter
        for cell, letter in zip(seen.cells, seen.word, strict=True)
    )


# The screen has the right form, but lists the wrong guesses.

NON_LETTERS = set(f"{string.digits}{string.punctuation} \r")


def on_lists(compare: Callable[[Seen, list[str], list[str]], str | None]) -> Recogniser:
    """Call `compare` with the expected and the listed guesses, if they differ."""

    def recognise(seen: Seen) -> str | None:
        if seen.usual_actual.count("guesses left") > 1:
            return None  # the first screen is not the answer
        misses = re.compile(f"{re.escape(seen.rules.banner_guessed)} ?(.*)").fullmatch
        for separator, form in (",", seen.heading), (" ", misses):
            wanted, got = form(seen.wanted), form(seen.got)
            if wanted and got and wanted[1] != got[1].strip(" "):
                lists = (m[1].split(separator) if m[1] else [] for m in (wanted, got))
                return compare(seen, *lists)
        return None

    return recognise


@on_lists
def wrongly_listed(seen: Seen, wanted: list[str], got: list[str]) -> str | None:
    listed, is_banner = set(got), seen.scenario.game == "banner"
    if not is_banner and (small := listed & set(string.ascii_lowercase)):
        return seen.say("small-letter", letter=min(small))
    if sorted(got) == wanted:
        return seen.say("unsorted")
    if is_banner and listed & set(seen.word.lower()) & set("".join(seen.cells).lower()):
        return seen.say("hits-in-banner")
    if sorted(listed) == wanted:
        return seen.say("listed-twice")
    if "\x1b" not in seen.line and (odd := listed & set(seen.line) & NON_LETTERS):
        what = "A blank" if " " in odd else quoted(min(odd))
        return seen.say("non-letter", what=what)
    return None


@on_lists
def not_listed(seen: Seen, wanted: list[str], got: list[str]) -> str | None:
    if not set(got) < set(wanted):
        return None
    guess = min(set(wanted) - set(got)).upper()
    if guess in seen.earlier:
        return seen.say("guess-gone", guess=guess)
    return seen.say("guess-not-listed", guess=guess)


@on_lists
def line_not_split(seen: Seen, wanted: list[str], got: list[str]) -> str | None:
    if any(len(item) > 1 and set(item) <= set(seen.line.upper()) for item in got):
        return seen.say("line-not-split")
    return None


@on_lists
def separators(seen: Seen, wanted: list[str], got: list[str]) -> str | None:
    if sorted(re.sub(r"[\s,;]", "", "".join(got))) != wanted:
        return None
    if "" in got and "<Enter>" in seen.inputs:
        return seen.say("empty-guess")
    between = "one blank" if seen.scenario.game == "banner" else "a comma and no blank"
    return seen.say("separators", between=between)


@on_lists
def other_guesses(seen: Seen, wanted: list[str], got: list[str]) -> str | None:
    if seen.at_start:
        return seen.say("guesses-at-the-start")
    right, wrong = (quoted(" ".join(g)) if g else "nothing" for g in (wanted, got))
    return seen.say("other-guesses", right=right, wrong=wrong)


# The screen shows the wrong number of misses.


def miscount(seen: Seen) -> int:
    """How many more misses the screen shows than it should, if that is the difference."""
    wanted, got = seen.heading(seen.wanted), seen.heading(seen.got)
    if wanted and got and wanted[1] == got[1]:
        return int(wanted[2]) - int(got[2])
    title, (wanted_lines, lines) = squeezed(seen.got), seen.rest
    at_title = "".join(wanted_lines[2:3]).startswith(seen.rules.banner_board)
    is_a_title = seen.rules.banner_title.startswith(title)
    if at_title and is_a_title and len(lines) == len(wanted_lines):
        return len(title) - len(squeezed(seen.wanted))
    return 0


def wrong_count(seen: Seen) -> str | None:
    if not (too_many := miscount(seen)):
        return None
    new = seen.guesses - seen.earlier
    turn = "no-guess-yet" if seen.at_start else "nothing-new"
    if new:
        turn = "only-hits" if new <= set(seen.word) else "a-miss"
    typed = to_bytes(seen.failure.typed).decode(errors="ignore").upper()
    if any(typed.count(miss) > 1 for miss in new - set(seen.word)):
        turn = "one-miss"
    wrong = ", ".join(sorted(new - set(seen.word) or new))
    counted = seen.miss_count + too_many
    if seen.scenario.game == "banner":
        return seen.say(turn, "wrong-title", guess=wrong, counted=counted)
    shown, due = (seen.rules.lives - misses for misses in (counted, seen.miss_count))
    return seen.say(turn, "wrong-count", guess=wrong, shown=shown, due=due)


# The board or the figure is drawn wrongly.

PARTS = set("|=OT-/\\")


def figure_in(screen: str) -> list[str]:
    return [row.rstrip() for row in screen.split("\n") if row.startswith("|")]


FIGURES = [figure_in(gallows_screen("", set("ABCDEFGHIJ"[:n]))) for n in range(11)]


def prompt_form(seen: Seen) -> str | None:
    board, got = seen.expected.rpartition("\n")[2].removesuffix(":"), seen.got
    if not seen.expected.endswith(":") or seen.scenario.asks_for_seed:
        return None
    if seen.actual == seen.expected + "\n":
        return seen.say("line-end-after-colon")
    if seen.wanted != f"{board}:":
        return None
    if got == board:
        return seen.say("no-colon")
    if got == f"{board} :":
        return seen.say("blank-before-colon")
    if got.startswith(board) and (extra := got.removeprefix(board).strip(" _:")):
        return seen.say("own-prompt", extra=extra)
    if squeezed(got).rstrip(":") == squeezed(board):
        return seen.say("board-spacing")
    if [line.strip() for line in seen.rest[1][:2]] == board.split()[:2]:
        return seen.say("board-on-many-lines")
    return None


def wrong_places(seen: Seen) -> str | None:
    line = seen.wanted
    at_board = line.startswith(seen.rules.banner_board) or line.endswith(":")
    if not at_board or len(seen.cells) != len(seen.word):
        return None
    for number, (letter, cell) in enumerate(zip(seen.word, seen.cells, strict=True), 1):
        is_last = number == len(seen.word)
        place = "The last place" if is_last else f"Place {number}"
        say = partial(seen.say, place=place, cell=cell, letter=letter)
        if cell not in ("_", letter):
            return say("wrong-letter" if cell.isalpha() else "wrong-placeholder")
        if cell == letter and letter not in seen.guesses:
            return say("unguessed-letter")
        if cell == "_" and letter in seen.guesses:
            return say("hidden-again" if letter in seen.earlier else "hit-not-shown")
    return None


def backslash(seen: Seen) -> str | None:
    before, has_one, _ = seen.wanted.partition("\\")
    if not (has_one and seen.got.startswith(before)):
        return None
    after = seen.got.removeprefix(before)
    if after.startswith("\\\\"):
        return seen.say("double-backslash")
    if after.startswith(("|", "\\n", " |")):
        return seen.say("backslash-at-line-end")
    return None


def wrong_figure(seen: Seen) -> str | None:
    rows, right = figure_in(seen.actual), figure_in(seen.expected)
    at_figure = seen.wanted.startswith("|") and seen.got.startswith("|")
    if not at_figure or len(rows) != len(right) or rows == right:
        return None
    misses = FIGURES.index(right)
    if rows in FIGURES:
        wanted, drawn = count(misses, "part"), FIGURES.index(rows)
        return seen.say("number-of-parts", wanted=wanted, drawn=drawn)
    parts = squeezed(*rows)
    if misses and parts != squeezed(*right) and set(parts) <= PARTS:
        return seen.say("wrong-part", miss=min(seen.miss_count, seen.misses_to_lose))
    return None

"""Reading a screen whose wording may differ from the contract's."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from ..core.scenario import CONTRACT, GAME_KEYS, Rules

LETTER = r"[^\W\d_]"
MAX_EXTRA_CHARACTERS = 500
VERDICTS = {
    "won": r"(?i)you w[io]n|congrat|solved!",
    "lost": r"(?i)you los[et]|out of coins",
}
CONTROL_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\r")
CLEARS = re.compile(r"\x1b\[\d?J")
# A list such as `,E` shows that an empty or non-letter guess was recorded.
STRAY_COMMA = re.compile(r"(?m)(?:^|[,:(\[])[^\w,\n]*,")
# The beam is whatever is drawn above the rope, as in `+---+`.
BEAM = re.compile(r"(?m)^(?:[^\w\n]|_)+\n(?= *\| +\| *$)")
PIECE = re.compile(rf"_|(?<!\w)-\d+|\d+|{LETTER}+(?:['’]{LETTER}+)?")
# Letters or numbers in a row, as in `A, E` or `_ A _`, are never a part of a sentence.
ITEM = rf"(?:_|(?<![^\W_])(?:{LETTER}|\d+)(?![^\W_]))"
ROW_OF_ITEMS = re.compile(rf"{ITEM}(?:['\"]?(?:[,;] ?| )['\"]?{ITEM})+")


@cache
def phrases(rules: Rules) -> dict[str, str]:
    """Map each phrase of the rules to the contract's phrase for the same thing."""
    keys = [key for key in GAME_KEYS if key not in ("lives", "banner_title")]
    return {getattr(rules, key): getattr(CONTRACT, key) for key in reversed(keys)}


@cache
def any_phrase(rules: Rules) -> re.Pattern[str]:
    """The longest phrase is tried first, because one may contain another."""
    either = "|".join(map(re.escape, sorted(phrases(rules), key=len, reverse=True)))
    return re.compile(rf"(?<!{LETTER})(?:{either})(?!{LETTER})")


def in_contract_wording(text: str, rules: Rules) -> str:
    return any_phrase(rules).sub(lambda found: phrases(rules)[found[0]], text)


def verdicts(text: str, rules: Rules) -> set[str]:
    """Whether the text announces a win, a loss, both or neither."""
    usual = in_contract_wording(text, rules)
    return {verdict for verdict, words in VERDICTS.items() if re.search(words, usual)}


def wrong_fact(expected: str, actual: str, rules: Rules, is_opening: bool) -> str:
    """Say how the screens differ in more than wording, or return "" if they do not."""
    if CLEARS.search(expected) and not CLEARS.search(actual):
        return "it does not clear the screen"
    expected, actual = CONTROL_CODE.sub("", expected), CONTROL_CODE.sub("", actual)
    if bool(expected.strip()) != bool(actual.strip()):
        return "it prints nothing" if expected.strip() else "it should print nothing"
    if len(actual) > len(expected) + MAX_EXTRA_CHARACTERS:
        return f"it prints over {MAX_EXTRA_CHARACTERS} characters more than expected"
    if wrong := verdicts(actual, rules) - verdicts(expected, rules):
        return f"it says that the game is {min(wrong)}"
    if STRAY_COMMA.search(actual) and not STRAY_COMMA.search(expected):
        return "it lists an empty guess"
    return mismatch(list(pieces(expected, rules)), pieces(actual, rules, is_opening))


class Piece(NamedTuple):
    """A row of the figure, a number, a blank of the board, a letter or a word."""

    facts: list[str]  # a word has one for each letter, so `AE` can stand for `A,E`
    may_be_wording: bool
    line: str


def pieces(text: str, rules: Rules, is_opening: bool = False) -> Iterator[Piece]:
    """A letter or number may be wording in a sentence, or before anything is guessed."""
    for line in BEAM.sub("", text, count=1).splitlines():
        if line.lstrip().startswith("|"):
            if (row := re.sub(r"[\s=_]", "", line).lower()) != "|":
                yield Piece([row], False, line)
            continue
        rest = any_phrase(rules).sub(":", line)
        has_own_words = bool(re.search(f"{LETTER}{{2}}", rest))
        rows = [range(*row.span()) for row in ROW_OF_ITEMS.finditer(rest)]
        for found in PIECE.finditer(rest):
            piece = found[0].lower()
            in_sentence = has_own_words and not any(found.start() in r for r in rows)
            may_be_wording = piece != "_" and (in_sentence or is_opening)
            yield Piece(re.findall(r"-?\d+|.", piece), may_be_wording, line)


def mismatch(expected: list[Piece], actual: Iterable[Piece]) -> str:
    """Look for the expected facts in order, passing over what may be wording."""
    facts = [fact for piece in expected for fact in piece.facts]
    lines = [piece.line.strip() for piece in expected for _ in piece.facts]
    reached = {0}  # how many facts each possible reading has found so far
    for seen, may_be_wording, line in actual:
        further = {n + len(seen) for n in reached if facts[n : n + len(seen)] == seen}
        if may_be_wording:
            reached |= further
        elif further:
            reached = further
        elif len(facts) in reached:
            return f'"{line.strip()}" shows more than it should'
        else:
            break
    if len(facts) in reached:
        return ""
    return f'it does not show "{lines[max(reached)]}", in any wording'

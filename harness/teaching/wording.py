"""Reading a screen whose wording may differ from the contract's."""

import re
from dataclasses import asdict
from functools import cache

from ..core.scenario import CONTRACT, Rules

LETTER = r"[^\W\d_]"
MAX_EXTRA_CHARACTERS = 100
VERDICTS = {"won": r"(?i)you w[io]n|congrat", "lost": r"(?i)you los[et]"}
COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# The `a` in `Guess a letter` is a word, not a guessed letter.
SMALL_WORD = re.compile(rf"(?<={LETTER}{{2}} ){LETTER}(?= {LETTER}{{2}})")
# A list such as `,E` shows that an empty or non-letter guess was recorded.
STRAY_COMMA = re.compile(r"(?m)(?:^|[,:(\[])[^\w,\n]*,")
PIECE = re.compile(rf"(?m)^ *\|.*|\x1b|_|-?\d+|{LETTER}+(?:['’]{LETTER}+)?")


@cache
def phrases(rules: Rules) -> dict[str, str]:
    """Map each phrase of the rules to the contract's phrase for the same thing."""
    keys = [key for key in asdict(rules) if key not in ("lives", "banner_title")]
    return {getattr(rules, key): getattr(CONTRACT, key) for key in reversed(keys)}


@cache
def any_phrase(rules: Rules) -> re.Pattern[str]:
    """The longest phrase is tried first, because one may contain another."""
    either = "|".join(map(re.escape, sorted(phrases(rules), key=len, reverse=True)))
    return re.compile(rf"(?<!{LETTER})(?:{either})(?!{LETTER})")


def in_contract_wording(text: str, rules: Rules) -> str:
    return any_phrase(rules).sub(lambda found: phrases(rules)[found[0]], text)


def has_same_facts(expected: str, actual: str, rules: Rules) -> bool:
    """Whether both screens show the same state of the game, in whatever words."""
    if not (expected.strip() and actual.strip()):
        return expected.strip() == actual.strip()
    actual = COLOUR.sub("", actual)
    if len(actual) > len(expected) + MAX_EXTRA_CHARACTERS:
        return False
    if verdicts(actual, rules) - verdicts(expected, rules):
        return False
    if STRAY_COMMA.search(actual) and not STRAY_COMMA.search(expected):
        return False
    facts = pieces(expected, rules)
    return facts == [p for p in pieces(actual, rules) if p in facts or not is_word(p)]


def verdicts(text: str, rules: Rules) -> set[str]:
    """Whether the text announces a win, a loss, both or neither."""
    usual = in_contract_wording(text, rules)
    return {verdict for verdict, words in VERDICTS.items() if re.search(words, usual)}


def pieces(text: str, rules: Rules) -> list[str]:
    """Split a screen into rows of the figure, numbers, letters, blanks and words."""
    found = PIECE.findall(SMALL_WORD.sub("", any_phrase(rules).sub(":", text)))
    return [re.sub(r"[\s=]", "", piece).lower() for piece in found]


def is_word(piece: str) -> bool:
    return len(piece) > 1 and piece[0].isalpha()

"""Reading a screen whose wording may differ from the contract's."""

import re
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cache

from ..core.judge import Result, judge
from ..core.program import Program
from ..core.runner import Runner, State
from ..core.scenario import CONTRACT, Rules, Scenario, Turn

NEAR_MISS_RULE = (
    "The guesses, count, body parts, board, word and exit status are right, and only "
    "wording, punctuation, blanks, case, the gallows' beam or a last wait for Enter differ."
)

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


@dataclass(frozen=True)
class NearMiss(Result):
    """A failure in the wording alone."""

    remark = "This is a near miss: the game is right, but not to the letter."

    @property
    def earns(self) -> bool:
        return True


def is_near(result: Result) -> bool:
    return isinstance(result, NearMiss)


@dataclass(frozen=True)
class LenientTurn(Turn):
    """It accepts any wording, as long as the screen shows the right game."""

    rules: Rules

    def accepts(self, output: bytes, exact: bool) -> bool:
        if self.allows_any_text:
            return super().accepts(output, exact)
        return has_same_facts(self.shown, output.decode(errors="replace"), self.rules)


def judge_twice(program: Program, runner: Runner, scenario: Scenario) -> Result:
    """A game that went wrong in its wording is played again, with any wording allowed."""
    result = judge(program, runner, scenario)
    if not ((failure := result.failure) and result.transcript):
        return result
    may_wait_for_enter = result.transcript.state in (State.READING, State.IDLE)
    if failure.difference is None and not may_wait_for_enter:
        return result
    turns = with_last_enter(scenario).turns
    lenient = scenario.replace(
        turns=tuple(LenientTurn(t.typed, t.shown, scenario.rules) for t in turns)
    )
    could_be = lenient.turns[failure.turn].accepts(failure.actual, exact=False)
    if (could_be or scenario.endings) and not judge(program, runner, lenient).failure:
        return NearMiss(scenario, result.transcript, failure)
    return result


def with_last_enter(scenario: Scenario) -> Scenario:
    """For a program that ends a finished game with `Press Enter to exit`."""
    *opening, last = scenario.turns
    if scenario.status == 0 and last.typed:
        last = replace(last, typed=f"{last.typed}<Enter>")
        with suppress(ValueError):  # the scenario is already at the limit for input
            return scenario.replace(turns=(*opening, last))
    return scenario

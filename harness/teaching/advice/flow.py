"""Advice for a program that starts, reads, ends or exits at the wrong moment."""

import re

from ...core.diagnosis import Cause
from ...core.scenario import ERROR_STATUS
from ..wording import VERDICTS, in_contract_wording, wrong_fact
from .evidence import Seen, quoted

# The game never began.

OUR_TEXT = r"guesses left\)|\|=="
SEED_PROMPT = "Enter a seed word:"
SCREEN = re.compile(r"guesses left|Board:")


def refused_options(seen: Seen) -> str | None:
    refusal = re.search(
        r"error: ((unrecognized|the following|argument ).*)", seen.printed
    )
    is_usage = seen.printed.lower().startswith("usage") and seen.transcript.status
    should_start = seen.at_start and seen.scenario.status != ERROR_STATUS
    if not (should_start and (refusal or is_usage)):
        return None
    why = f" ({quoted(refusal[1].strip())})" if refusal else ""
    return seen.say("refused-options", why=why)


def never_called(seen: Seen) -> str | None:
    said = in_contract_wording(seen.printed, seen.rules)
    gave_up = seen.transcript.status or re.search(f"{OUR_TEXT}|ord was|TODO", said)
    if not (seen.at_start and seen.exited and seen.expected) or gave_up:
        return None
    fact = "No screen was printed" if seen.printed.strip() else "Nothing was printed"
    if seen.source.has(r"__name__' ==|__name__ (!=|== (?!'__main__'))"):
        return seen.say("wrong-main-guard", fact=fact)
    idle = seen.source.never_called()
    players = [name for name in idle if re.search("main|play|game|hangman", name)]
    is_all_idle = idle and len(idle) == len(seen.source.functions)
    if not (players or is_all_idle):
        return None
    name = "main" if "main" in idle else (players or idle)[-1]
    return seen.say("never-called", fact=fact, name=name)


def nothing_printed(seen: Seen) -> str | None:
    if not (seen.at_start and seen.exited) or seen.printed.strip() or seen.is_unusual:
        return None
    is_empty = seen.source.name and not seen.source.text.strip()
    return seen.say("empty-file" if is_empty else "nothing-printed")


def starter_untouched(seen: Seen) -> str | None:
    if not seen.got.startswith("TODO"):
        return None
    return seen.say("starter-untouched")


def another_game(seen: Seen) -> str | None:
    if not (seen.at_first_gallows and seen.usual_actual.strip()):
        return None
    if re.search(OUR_TEXT, seen.usual_actual) or seen.source.has(OUR_TEXT):
        return None
    may_be_an_error = seen.transcript.status
    if may_be_an_error or f"{seen.rules.left})" in seen.source.text:
        return None
    if not wrong_fact(seen.expected, seen.actual, seen.rules, is_opening=True):
        return None  # it is the right game, and only its wording differs
    return seen.say("another-game")


def wrong_game(seen: Seen) -> str | None:
    """It plays the other game, or mixes up which of them asks for a seed word."""
    game, expected, actual = seen.scenario.game, seen.usual_expected, seen.usual_actual
    if game == "banner" and "guesses left" in actual:
        return seen.say("gallows-for-banner")
    if game == "gallows" and re.search("Board:.*\n\nGuess", actual):
        return seen.say("banner-for-gallows")
    if expected.startswith(SEED_PROMPT) and "Board:" in actual:
        return seen.say("no-seed-prompt")
    if actual.startswith(SEED_PROMPT) and SEED_PROMPT not in expected:
        return seen.say("needless-seed-prompt")
    return None


# The program read, looped or stopped at the wrong moment.

# Python's input() flushes by itself.
READS_WITHOUT_FLUSHING = r"stdin\.(read|buffer)|in sys.stdin|open\(0|fileinput|os\.read"


def runaway(seen: Seen) -> str | None:
    match seen.failure.cause:
        case Cause.ENDLESS_OUTPUT | Cause.BUSY_LOOP if seen.input_ended:
            return seen.say("loops-at-end-of-input")
        case Cause.ENDLESS_OUTPUT if seen.runs_on:
            return seen.say("turn-after-the-end")
        case Cause.ENDLESS_OUTPUT:
            return seen.say("prints-without-reading")
        case Cause.BUSY_LOOP | Cause.ASLEEP:
            return seen.say("stalls", *([] if seen.is_graded else ["longer-time-out"]))
    return None


def goes_on_after_the_end(seen: Seen) -> str | None:
    if not (seen.runs_on and seen.waits):
        return None
    if SCREEN.search(seen.usual_actual.removeprefix(seen.usual_expected)):
        return seen.say("turn-after-the-end")
    return seen.say("reads-after-the-end")


def reads_too_often(seen: Seen) -> str | None:
    """It waits again in gallows, with at most a prompt printed."""
    is_mid_game = not (seen.at_start or seen.input_ended)
    if not (is_mid_game and seen.waits and seen.scenario.game == "gallows"):
        return None
    if re.search(r"(?i)guesses left|\|=|you (win|lose)", seen.usual_actual):
        return None
    return seen.say("reads-at-the-end" if seen.at_end else "reads-without-drawing")


def asks_first(seen: Seen) -> str | None:
    if not (seen.at_first_gallows and seen.waits and seen.usual_actual.strip()):
        return None
    if re.search(r"(?i)guess(es)? left|\|", seen.usual_actual):
        return None
    if seen.actual.endswith("_:"):
        return seen.say("board-comes-first")
    return seen.say("own-question", prompt=seen.actual.strip().split("\n")[-1])


def no_prompt(seen: Seen) -> str | None:
    keys_may_be_lost = seen.scenario.asks_for_seed and not seen.at_start
    if seen.failure.cause is not Cause.NO_PROMPT or keys_may_be_lost:
        return None
    if seen.actual and seen.actual.rstrip() == seen.expected.rstrip():
        return None  # only a line end is missing
    if seen.source.has(r"stdin\.read(lines)?\(\)|open\(0\)\.read\(\)"):
        return seen.say("reads-all-input")
    if seen.source.lacks(READS_WITHOUT_FLUSHING):
        return seen.say("reads-too-early")
    return seen.say("not-flushed" if seen.source.lacks("flush") else "no-prompt")


def waits_for_enter(seen: Seen) -> str | None:
    if seen.failure.cause is not Cause.WAITING_FOR_ENTER:
        return None
    needs_mode = seen.transcript.terminal.waits_for_enter
    return seen.say("needs-cbreak" if needs_mode else "every-key-draws")


def echoes_keys(seen: Seen) -> str | None:
    if seen.failure.cause is not Cause.KEYS_ECHOED:
        return None
    return seen.say("echoes-keys")


def leaves_the_loop(seen: Seen) -> str | None:
    is_mid_game = not (seen.at_start or seen.at_end)
    if not (is_mid_game and seen.exited and seen.transcript.status in (0, 1)):
        return None
    if seen.printed.strip() and not seen.expected.startswith(seen.actual):
        return None
    return seen.say("stops-early", "standing")


# The game was won or lost at the wrong moment.

WIN = re.compile(VERDICTS["won"])
LOSS = re.compile(VERDICTS["lost"] + "|game over")


def late_ending(seen: Seen) -> str | None:
    has_ended = LOSS.search(seen.usual_actual) or WIN.search(seen.usual_actual)
    if has_ended or not (seen.waits and SCREEN.search(seen.usual_actual)):
        return None
    if LOSS.search(seen.usual_expected):
        return seen.say("late-loss", "standing")
    if WIN.search(seen.usual_expected) and seen.cells and "_" not in seen.cells:
        return seen.say("late-win")
    return None


def wrong_outcome(seen: Seen) -> str | None:
    won, lost = WIN.search(seen.usual_actual), LOSS.search(seen.usual_actual)
    is_win, is_loss = WIN.search(seen.usual_expected), LOSS.search(seen.usual_expected)
    if won and lost:
        return seen.say("both-endings")
    if won and is_loss:
        return seen.say("win-for-loss", "standing")
    if lost and is_win:
        return seen.say("loss-for-win", "standing")
    if is_win or is_loss:
        return None
    if won or lost:
        return seen.say("early-win" if won else "early-loss", "standing")
    if "ord was" in seen.usual_actual and not seen.at_end:
        return seen.say("word-given-away")
    return None


def screen_before_the_ending(seen: Seen) -> str | None:
    ends = WIN.search(seen.usual_actual) or LOSS.search(seen.usual_actual)
    screens_before = ends and seen.usual_actual.count("guesses left", 0, ends.start())
    if screens_before and "guesses left" not in seen.usual_expected:
        return seen.say("screen-before-ending")
    if ends and "Board:" in seen.usual_expected and "Board:" not in seen.usual_actual:
        return seen.say("no-last-screen")
    return None


def late_giving_up(seen: Seen) -> str | None:
    gives_up = re.match(r"\n?(The w|W)ord was", seen.usual_expected)
    if gives_up and SCREEN.search(seen.usual_actual):
        return seen.say("screen-after-giving-up")
    return None


def no_ending(seen: Seen) -> str | None:
    missing = seen.expected.removeprefix(seen.actual).strip()
    is_cut = seen.expected.startswith(seen.actual) and seen.actual[-1:] in ("", "\n")
    if seen.at_start or not (seen.at_end and seen.exited and is_cut and missing):
        return None
    return seen.say("no-ending", line=missing.splitlines()[0])


# The text went to the wrong stream, or the exit status is wrong.


def wrong_exit(seen: Seen) -> str | None:
    if seen.failure.cause is Cause.WRONG_STATUS:
        return seen.say("sys-exit" if seen.source.name else "exit-status")
    if seen.failure.cause is Cause.FILE_NOT_NAMED:
        return seen.say("unnamed-file")
    if seen.scenario.status == ERROR_STATUS and seen.exited and seen.actual:
        return seen.say("error-on-stdout")
    return None


def game_on_stderr(seen: Seen) -> str | None:
    line = seen.printed.removeprefix(seen.actual).strip().partition("\n")[0].strip()
    if not line or ERROR_STATUS in (seen.scenario.status, seen.transcript.status):
        return None
    if line in seen.expected:
        return seen.say("game-on-stderr", line=line)
    if seen.actual == seen.expected:
        return seen.say("noise-on-stderr", line=line)
    return None

"""Advice for a screen that shows the right game, but has a slip in its text."""

import re
import unicodedata

from ...core.scenario import CLEAR
from .evidence import Seen, quoted, squeezed

# The text is nearly right: a slip in blanks, case, a character or a word.

LOOK_ALIKES = "O0", "|lI1!", ":;"
# What Python prints when it is given the wrong thing, and the message for each.
LEAKS = {
    r"^None|None:?$": "printed-none",
    r"<(function|built-in|bound method|generator|map|filter)": "printed-function",
    r"\{[a-zA-Z_\d][^{}]*\}|\{\}": "printed-braces",
    r"[\[{(]'|\[\]|set\(\)": "printed-collection",
    r"/n|\\n": "printed-slash-n",
}


def escape_codes(seen: Seen) -> str | None:
    is_banner = seen.scenario.game == "banner"
    may_clear = is_banner and seen.scenario.on in ("terminal", "terminal-out")
    has_codes = re.search(r"\x1b|\bcls: .*not found", seen.actual)
    if not has_codes or "\x1b" in seen.expected or may_clear:
        return None
    if is_banner and re.search(r"\x1b\[\d?[HJ]", seen.actual):
        return seen.say("clears-a-pipe")
    return seen.say("escape-codes")


def not_cleared(seen: Seen) -> str | None:
    if CLEAR not in seen.expected or CLEAR in seen.actual or not seen.actual:
        return None
    return seen.say("not-cleared")


def blanks(seen: Seen) -> str | None:
    wanted, got = seen.wanted, seen.got
    if wanted == got or squeezed(wanted) != squeezed(got):
        return None
    if wanted.rstrip() == got.rstrip():
        return seen.say("trailing-blanks")
    return seen.say("blanks")


def case(seen: Seen) -> str | None:
    # Compare bytes so that only A to Z count, as other alphabets have their own rules.
    if seen.wanted.encode().lower() != seen.got.encode().lower():
        return None
    words = (re.findall(r"\w+", line) for line in (seen.wanted, seen.got))
    for wanted, got in zip(*words, strict=True):
        if wanted != got:
            return seen.say("case", wanted=wanted, got=got)
    return None


def look_alike(seen: Seen) -> str | None:
    if len(seen.wanted) != len(seen.got) or not seen.wanted.isascii():
        return None
    pairs = [(a, b) for a, b in zip(seen.wanted, seen.got, strict=True) if a != b]
    from_the_game = (seen.line + seen.scenario.words).upper()
    for wanted, got in pairs:
        is_alike = any(wanted in group and got in group for group in LOOK_ALIKES)
        if (got.isascii() and not is_alike) or got.upper() in from_the_game:
            return None
    if not pairs:
        return None
    wanted, got = map(named, pairs[0])
    return seen.say("look-alike", wanted=wanted, got=got)


def named(character: str) -> str:
    name = unicodedata.name(character, "with no name")
    return f"`{character}` (U+{ord(character):04X} {name})"


def python_leak(seen: Seen) -> str | None:
    is_debug_print = seen.wanted in seen.rest[1][1:] and seen.got != "None"
    if is_debug_print or seen.got in seen.line:
        return None
    names = (name for leak, name in LEAKS.items() if re.search(leak, seen.got))
    return next(map(seen.say, names), None)


def wording(seen: Seen) -> str | None:
    if not seen.got or seen.wanted in ("", CLEAR):
        return None
    return seen.say("wording")


# The lines are right, but there is one too many or too few, or they are out of order.


def blank_line(seen: Seen) -> str | None:
    wanted, got = seen.rest
    following = next(filter(None, got), "")
    is_surplus = len(got) > len(wanted) or following == seen.wanted != ""
    if not (got[:1] == [""] and is_surplus):
        return None
    where = f"before {quoted(following)}" if following else "at the end"
    return seen.say("blank-line", where=where)


def missing_line_end(seen: Seen) -> str | None:
    wanted, got = seen.rest
    if wanted and not any(wanted) and not got:
        return seen.say("no-last-line-end")
    if len(wanted) <= max(len(got), 1) or not seen.got:
        return None
    if not seen.wanted and seen.got == next(filter(None, wanted), ""):
        return seen.say("no-line-end-before")
    if all(wanted[:2]) and squeezed(seen.got).startswith(squeezed(*wanted[:2])):
        return seen.say("no-line-end-after")
    return None


def broken_line(seen: Seen) -> str | None:
    wanted, got = seen.rest
    if len(got) <= len(wanted) or len(got) < 2 or not all(got[:2]):
        return None
    if not squeezed(seen.wanted).startswith(squeezed(*got[:2])):
        return None
    return seen.say("broken-line")


def missing_line(seen: Seen) -> str | None:
    wanted, got = ([*filter(None, lines)] for lines in seen.rest)
    if not got or got[0] not in wanted[1:] or got[0] == wanted[0]:
        return None
    order = {"first": wanted[0], "second": got[0]}
    if sorted(wanted) == sorted(got):
        return seen.say("lines-out-of-order", **order)
    return seen.say("missing-line", **order) if len(got) < len(wanted) else None


def extra_line(seen: Seen) -> str | None:
    wanted, got = seen.rest
    is_a_row = seen.got.startswith("|") and len(got) <= len(wanted)
    comes_later = seen.wanted in got[1:] and not is_a_row
    precedes_screen = all(seen.rules.left in t for t in (seen.wanted, "".join(got[1:])))
    if not seen.got or not (comes_later or precedes_screen or not any(wanted)):
        return None
    if seen.got in seen.expected.split("\n"):
        return seen.say("repeated-line")
    if seen.rules.left in seen.got:
        return seen.say("two-screens")
    return seen.say("extra-line")


def stops_short(seen: Seen) -> str | None:
    has_more_text = seen.wanted and seen.wanted.isprintable()
    if seen.actual and has_more_text and not any(seen.rest[1]):
        return seen.say("stops-short")
    return None

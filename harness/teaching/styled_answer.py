"""A style's variant, edited to have an assignment's changes, lives and wording."""

import ast
import re
from dataclasses import replace

from ..analysis.changes import CHANGES, Patch, patched_variants
from ..core.catalog import shipped
from ..core.errors import UsageError
from ..core.scenario import CONTRACT, Rules
from .assignment import Assignment
from .skeletons import variant_with

ARGUMENT = r"\(((?:[^()]|\((?:[^()]|\(\))*\))*)\)"  # as in (len(game.misses()))
PHRASES = "left", "win", "lose", "word", "banner_guessed", "banner_win", "banner_word"


def styled_answer(style: str, assignment: Assignment) -> str:
    """Raises a UsageError that says why, if there is no such answer."""
    if style not in shipped():
        raise UsageError("no answer is written for a rule file")
    changes = [name for name in assignment.goals if name in CHANGES]
    if changes and style not in patched_variants():
        raise UsageError(f"the {style} variant has no patch for {changes[0]}")
    if len(changes) > 1:
        raise UsageError(f"its patches for {' and '.join(changes)} cannot be combined")
    source = Patch(changes[0], style).after() if changes else variant_with(style, [])
    rules = replace(assignment.rules, changes=())
    if rules != CONTRACT and style not in patched_variants():
        raise UsageError(f"the {style} variant has fixed lives and wording")
    if "banner" in assignment.goals and rules.banner_seed != CONTRACT.banner_seed:
        raise UsageError("the variants cannot change `banner_seed`")
    source = with_wording(with_lives(source, rules), rules)
    try:
        ast.parse(source)
    except SyntaxError:
        raise UsageError(f"an apostrophe does not fit the {style} variant") from None
    return source


def with_lives(source: str, rules: Rules) -> str:
    lives = {"10": rules.lives, "7": len(rules.banner_title)}
    source = re.sub(r"\b(10|7)\b", lambda number: str(lives[number[0]]), source)
    if rules.banner_title != CONTRACT.banner_title:
        titled = rf"support.title(\1, '{rules.banner_title}')"
        source = re.sub(rf"support\.title{ARGUMENT}", titled, source)
    if rules.lives < CONTRACT.lives:
        figure = rf"support.figure(\1, {rules.lives})"
        source = re.sub(rf"support\.figure{ARGUMENT}", figure, source)
    return source


def with_wording(source: str, rules: Rules) -> str:
    # Only a blank tells the two losses apart, and `print` may add the label's last one.
    own = {"You lose! ": f"{rules.banner_lose} ", "Board:  ": rules.board_label[:-1]}
    if "'" in rules.win:
        own["'You win!'"] = f"'''{rules.win}'''"
    for key in PHRASES:
        own[getattr(CONTRACT, key)] = getattr(rules, key)
    return re.sub("|".join(map(re.escape, own)), lambda found: own[found[0]], source)

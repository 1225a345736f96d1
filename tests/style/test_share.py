"""The share of a style's points ranks programs as a teacher would."""

import re
from pathlib import Path
from textwrap import indent

import pytest

from harness.analysis.styles import STYLES
from harness.core.catalog import variants
from harness.teaching.assignment import WantedStyle
from harness.teaching.style_mark import style_share
from helpers import DATA, play

HAND_INS = {
    title: (style, int(per_cent), text)
    for style, per_cent, title, text in re.findall(
        r"(?ms)^### (\w+), (\d+): (.*?)\n(.*?)(?=^### |\Z)",
        (DATA / "hand_ins.txt").read_text("utf-8"),
    )
}
# What a variant earns in other styles, whose defining rules it keeps too.
ALSO = {
    "callbacks": {"objects": 75},
    "functional": {"pipeline": 100},
    "golfed": {"terse": 100},  # no check can tell a good name
    "logic": {"pipeline": 100},
    "pipeline": {"functional": 40},
    "reactive": {"objects": 75, "event_sourced": 75},  # subscribers pass for a log
    "state_machine": {"pipeline": 100},
    "terse": {"golfed": 80},
    "typestate": {"functional": 40, "objects": 25},
}


def handed_in(title):
    names_and_texts = iter(
        re.split(r"(?m)^## (.*)\n", f"## main.py\n{HAND_INS[title][2]}")[1:]
    )
    for name, text in zip(names_and_texts, names_and_texts, strict=True):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, "utf-8")
    return Path("main.py")


def earned(file, styles=STYLES):
    """The per cent for each style in which the program earns anything."""
    shares = {name: style_share(WantedStyle(name, 1), file)[0] for name in styles}
    return {name: round(100 * share) for name, share in shares.items() if share}


@pytest.mark.parametrize("title", HAND_INS)
def test_a_hand_in(title):
    style, per_cent, _ = HAND_INS[title]
    file = handed_in(title)
    assert b"You win!" in play(file, "CAT", typed="c\nx\na\nt\n").stdout
    assert earned(file, [style]).get(style, 0) == per_cent


@pytest.mark.parametrize(("style", "per_cent"), [("procedural", 75), ("monolith", 50)])
@pytest.mark.parametrize(
    "slip",
    [
        "sorted('cat', key=lambda letter: letter)",
        "min('cat', key=lambda c: c), max('cat', key=lambda c: c)",
        "class Quit(Exception): pass",
        "print(lambda: 1)",
    ],
)
def test_a_slip_costs_only_its_rules_share(style, per_cent, slip, write):
    file = Path(write("a.py", f"{variants()[style].read_text('utf-8')}{slip}\n"))
    assert earned(file, [style]) == {style: per_cent}


@pytest.mark.parametrize("head", ["class Game:", "def closure():"])
def test_a_program_inside_one_definition_is_no_slip(head, write):
    body = indent(variants()["procedural"].read_text("utf-8"), "    ")
    file = Path(write("a.py", f"{head}\n{body}"))
    assert earned(file, ["procedural", "monolith"]) == {}


def test_every_style_has_a_defining_rule():
    assert [
        n for n, s in STYLES.items() if not any(r.is_defining for r in s.rules)
    ] == []


@pytest.mark.thorough
def test_a_plain_loop_earns_only_in_its_own_style(hangman):
    assert earned(handed_in("a beginner's script")) == {"monolith": 100}
    assert earned(handed_in("helpers around a while True")) == {"procedural": 75}
    hangman("new", "solved.py", "--solved")
    assert list(earned(Path("solved.py"))) == ["procedural"]


@pytest.mark.thorough
@pytest.mark.parametrize("name", STYLES)
def test_a_variant_earns_everything_in_its_own_style(name):
    assert earned(variants()[name]) == {name: 100, **ALSO.get(name, {})}


def test_the_working_says_why_points_were_lost():
    def working(title):
        return style_share(WantedStyle("functional", 1), handed_in(title))[1]

    assert working("a neat shell around a core that changes its state") == (
        "nothing is earned, as a defining rule is broken: \"The game's rules are pure "
        'functions, outside the shell." (line 5 of core.py). '
        "This changes `self`, which outlasts the call"
    )
    assert working("a pure core, and a loop in the shell") == (
        '3 of 5 rules kept; broken: "There are no loop statements." (line 5), '
        '"No name is bound twice." (line 7)'
    )

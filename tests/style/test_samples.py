"""Small model-written programs get the verdicts that they are marked with.

In tests/data/style, `### title` starts a program. `#! rule` ends each line that breaks
the rule, and stands alone where the file as a whole does.
"""

import re

import pytest

from harness.analysis.module import Module
from harness.analysis.rule import breaches
from harness.analysis.styles import STYLES
from helpers import DATA


def samples_of(style):
    text = (DATA / "style" / f"{style}.txt").read_text(encoding="utf-8")
    return re.findall(r"(?ms)^### (.*?)\n(.*?)\n*(?=^### |\Z)", text)


def marks_in(source):
    return {
        (None if line.startswith("#!") else number, rule)
        for number, line in enumerate(source.split("\n"), 1)
        for rule in line.partition("#! ")[2].split()
    }


@pytest.mark.parametrize(
    ("style", "source"),
    [
        pytest.param(style, source, id=f"{style}: {title}")
        for style in STYLES
        for title, source in samples_of(style)
    ],
)
def test_the_marked_lines_are_reported_and_no_others(style, source):
    found = breaches(Module(source), STYLES[style])
    assert {(breach.line, breach.rule) for breach in found} == marks_in(source)
    assert all(breach.seen and breach.fix for breach in found)


@pytest.mark.parametrize("style", STYLES)
def test_the_samples_break_every_rule_and_one_breaks_none(style):
    marks = [marks_in(source) for _, source in samples_of(style)]
    assert set() in marks
    broken = {rule for sample in marks for _, rule in sample}
    assert broken == {rule.name for rule in STYLES[style].rules}

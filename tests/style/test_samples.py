"""Small model-written programs get the verdicts that they are marked with.

In tests/data/style, `### title` starts a program. `#! rule` ends each line that breaks
the rule, and stands alone where the file as a whole does. A line `#? rule` names the
rules that are not checked. Above the first program, it holds for all that do not break them.
"""

import re

import pytest

from harness.analysis.module import Module
from harness.analysis.rule import verdict_on
from harness.analysis.styles import ANALYSED, STYLES
from helpers import DATA

# A style whose rules are in a rule file may do without samples.
SAMPLED = sorted({*ANALYSED, *(file.stem for file in DATA.glob("style/*.txt"))})


def text_of(style):
    return (DATA / "style" / f"{style}.txt").read_text(encoding="utf-8")


def samples_of(style):
    return re.findall(r"(?ms)^### (.*?)\n(.*?)\n*(?=^### |\Z)", text_of(style))


def unchecked_in(text):
    return set(" ".join(re.findall(r"(?m)^#\? (.*)", text)).split())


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
        for style in SAMPLED
        for title, source in samples_of(style)
    ],
)
def test_the_marked_lines_are_reported_and_no_others(style, source):
    found, not_checked = verdict_on(Module(source), STYLES[style])
    assert {(breach.line, breach.rule) for breach in found} == marks_in(source)
    assert all(breach.seen and breach.fix for breach in found)
    always = unchecked_in(text_of(style).partition("###")[0])
    broken = {breach.rule for breach in found}
    assert set(not_checked) == unchecked_in(source) | (always - broken)


@pytest.mark.parametrize("style", SAMPLED)
def test_the_samples_break_every_rule_and_one_breaks_none(style):
    marks = [marks_in(source) for _, source in samples_of(style)]
    assert set() in marks
    broken = {rule for sample in marks for _, rule in sample}
    assert broken == {rule.name for rule in STYLES[style].rules}

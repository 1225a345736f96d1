"""Each variant keeps its rules, and each sample gets the verdict that it is marked with."""

import pytest

from harness.analysis.module import Module, read_module
from harness.analysis.rule import Rule, Style, breaches, verdict_on
from harness.analysis.styles import ANALYSED, STYLES
from harness.core.catalog import variants
from helpers import DATA

RELEASED = sorted((DATA / "released/05203a8/variants").glob("*.py"))
NOT_CHECKED = {
    "callbacks": ["observers", "event-loop"],
    "effects": ["effects-as-data"],
    "monolith": [],
    "event_sourced": ["read-the-log"],
    "logic": ["unification"],
    "reactive": ["formulas"],
    "relational": ["rules-are-views"],
    "rewriting": ["substitutions", "no-peeking"],
    "state_machine": ["table-decides"],
    "terse": ["real-names"],
    "typestate": ["state-types"],
}


@pytest.mark.parametrize("name", STYLES)
def test_a_variant_keeps_its_own_style(name):
    assert breaches(read_module(variants()[name]), STYLES[name]) == []


@pytest.mark.parametrize("name", sorted({*ANALYSED, *NOT_CHECKED}))
def test_the_rules_that_are_not_checked_in_a_variant(name):
    verdict = verdict_on(read_module(variants()[name]), STYLES[name])
    assert list(verdict.not_checked) == NOT_CHECKED.get(name, [])


def test_a_rule_may_have_no_check():
    style = Style("mine", [Rule("clear", "The names are clear.")])
    verdict = verdict_on(Module("print()"), style)
    assert verdict == ([], {"clear": "This rule has no check."})


@pytest.mark.parametrize("variant", RELEASED, ids=lambda path: path.stem)
def test_a_released_variant_still_keeps_its_style(variant):
    assert breaches(read_module(variant), STYLES[variant.stem]) == []

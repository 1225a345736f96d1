"""Each variant keeps its rules, and each sample gets the verdict that it is marked with."""

import ast

import pytest

from harness.analysis.module import Module, read_module
from harness.analysis.rule import Rule, Style, breaches, verdict_on
from harness.analysis.styles import STYLES
from harness.core.catalog import variants
from helpers import DATA, every_variant

RELEASED = sorted((DATA / "released/05203a8/variants").glob("*.py"))
# Where a variant is honestly of a second style too.
ALSO = {
    "relational": {"procedural"},
    "functional": {"pipeline"},
    "continuations": {"typestate"},
}
NOT_CHECKED = {
    "event_sourced": ["read-the-log"],
    "logic": ["unification"],
    "reactive": ["formulas"],
    "relational": ["rules-are-views"],
    "rewriting": ["substitutions", "no-peeking"],
    "state_machine": ["table-decides"],
    "typestate": ["state-types"],
}


@every_variant
def test_a_variant_keeps_its_own_style_and_no_other(variant):
    module = read_module(variant)
    assert breaches(module, STYLES[variant.stem]) == []
    kept = {name for name, style in STYLES.items() if not breaches(module, style)}
    assert kept <= {variant.stem, *ALSO.get(variant.stem, ())}


@every_variant
def test_the_rules_that_are_not_checked_in_a_variant(variant):
    verdict = verdict_on(read_module(variant), STYLES[variant.stem])
    assert list(verdict.not_checked) == NOT_CHECKED.get(variant.stem, [])


def test_a_rule_may_have_no_check():
    style = Style("mine", [Rule("clear", "The names are clear.")])
    verdict = verdict_on(Module("print()"), style)
    assert verdict == ([], {"clear": "This rule has no check."})


@pytest.mark.parametrize("variant", RELEASED, ids=lambda path: path.stem)
def test_a_released_variant_still_keeps_its_style(variant):
    assert breaches(read_module(variant), STYLES[variant.stem]) == []


@pytest.mark.parametrize("name", [name for name in variants() if name != "golfed"])
def test_the_docstring_states_the_checked_rules(name):
    docstring = ast.get_docstring(read_module(variants()[name]).tree)
    stated = docstring.partition("Constraints:\n- ")[2].split("\n- ")
    assert stated == list(STYLES[name])

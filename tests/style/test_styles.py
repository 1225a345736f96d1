"""Each variant keeps its rules, and each sample gets the verdict that it is marked with."""

import ast

import pytest

from harness.analysis.module import read_module
from harness.analysis.rule import breaches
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


@every_variant
def test_a_variant_keeps_its_own_style_and_no_other(variant):
    module = read_module(variant)
    assert breaches(module, STYLES[variant.stem]) == []
    kept = {name for name, style in STYLES.items() if not breaches(module, style)}
    assert kept <= {variant.stem, *ALSO.get(variant.stem, ())}


@pytest.mark.parametrize("variant", RELEASED, ids=lambda path: path.stem)
def test_a_released_variant_still_keeps_its_style(variant):
    assert breaches(read_module(variant), STYLES[variant.stem]) == []


@pytest.mark.parametrize("name", [name for name in variants() if name != "golfed"])
def test_the_docstring_states_the_checked_rules(name):
    docstring = ast.get_docstring(read_module(variants()[name]).tree)
    stated = docstring.partition("Constraints:\n- ")[2].split("\n- ")
    assert stated == list(STYLES[name])

"""Figures, concepts and traces, and `hangman compare` in the terminal."""

import re

import pytest

from harness.analysis.concepts import CONCEPTS, excerpt
from harness.analysis.figures import measure
from harness.analysis.module import Module
from harness.core.catalog import variants

SAMPLE = '''"""A docstring."""

# A comment.
class A:
    def f(self, a):
        def g():
            return a or 1
        for x in a:
            if x:
                a.append(x)
            elif a:
                a = 2
                a += 1
'''


def test_figures_of_a_known_program():
    assert measure(Module(SAMPLE))._asdict() == {
        "lines": 10,
        "bytes": len(SAMPLE),
        "complexity": 5,
        "nesting": 2,
        "mutations": 3,
    }


def test_a_concept_runs_from_its_heading_to_the_next():
    source = "a\n# Drawing\nb\n# not a heading\nc\n\n# The state, the loop\nd\n# Drawing\ne\n"
    assert excerpt(source, "drawing") == "b\n# not a heading\nc\n\ne"
    assert excerpt(source, "state") == excerpt(source, "loop") == "d"


@pytest.mark.thorough
def test_the_table_has_a_row_a_variant_and_counts_support_apart(hangman):
    out = hangman("compare").out
    for name in variants():
        assert re.search(rf"^{name} +(?:[\d,]+ +){{5}}\d+\.\dx$", out, re.MULTILINE)
    assert re.search(r"^support/ +\d+", out, re.MULTILINE)


def test_two_variants_side_by_side(hangman):
    out = hangman("compare", "procedural", "functional", "--concept", "guess").out
    assert re.search(r"def record_guess.* def play", out)
    assert "def show_gallows" not in out
    whole = hangman("compare", "golfed", "objects").out
    assert all(heading in whole for heading in CONCEPTS.values())


@pytest.mark.parametrize(
    "arguments",
    [
        ["objects"],
        ["objects", "nothing"],
        ["--concept", "loop"],
        ["--html", "notes.html"],
    ],
)
def test_misuse(arguments, hangman, write):
    write("notes.html", "precious")
    assert hangman("compare", *arguments).status == 2

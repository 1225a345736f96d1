"""The patches behind the cost of change, and how they are measured."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cost_chart import TWO_SETS, UNDO_ON_TWO_SETS, lines
from harness.analysis.changes import CHANGES, FOLDER, Patch, cost, patched_variants
from harness.core import scenario_files
from harness.core.catalog import VARIANTS
from helpers import ROOT, failures_of

PATCHED = patched_variants()
PATCHES = [Patch(change, variant) for change in CHANGES for variant in PATCHED]
every_patch = pytest.mark.parametrize(
    "patch",
    [*PATCHES, TWO_SETS, UNDO_ON_TWO_SETS],
    ids=lambda patch: f"{patch.change}-{patch.variant}",
)

BEFORE = '''"""Words."""
import os
A = 1
SQL = """
CREATE TABLE a (x);
CREATE TABLE b (y);
"""
class C:
    size: int
    def f(self):
        return 1  # one
    def g(self):
        return 2
'''


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Words.", "Other words,\n\nand more.", (0, 0, 0)),
        ("# one", "# uno\n\n        # eins", (0, 0, 0)),
        ("g(self):\n", 'g(self):\n        """Two."""\n', (0, 0, 0)),
        ("import os\n", "import os\nimport re\n", (1, 0, 0)),
        ("A = 1\n", "A = 2\nB = 3\n", (1, 1, 1)),
        ("A = 1\n", "", (0, 1, 1)),
        ("b (y);\n", "b (y);\nCREATE TABLE c (z);\n", (1, 0, 0)),
        ("(x);\nCREATE TABLE b (y)", "(w);\nCREATE TABLE b (w)", (0, 2, 2)),
        ("size: int\n", "size: int\n    age: int\n", (1, 0, 1)),
        ("return 2\n", "return 2\n    def h(self):\n        return 3\n", (2, 0, 0)),
        ("return 2\n", "if self:\n            return 2\n", (1, 0, 1)),
    ],
)
def test_the_cost_of_a_known_edit(old, new, expected):
    assert cost(BEFORE, BEFORE.replace(old, new)) == expected


def test_the_representation_moves_the_cost_of_undo_as_far_as_any_style_does():
    in_any_style = [lines(Patch("undo", variant).cost()) for variant in PATCHED]
    assert lines(Patch("undo", "procedural").cost()) == min(in_any_style)
    assert lines(UNDO_ON_TWO_SETS.cost()) > max(in_any_style)


@pytest.mark.parametrize(
    ("change", "smaller", "larger"),
    [
        (
            "undo",
            "monolith procedural pipeline continuations reactive relational logic",
            "objects callbacks actors event_sourced",
        ),
        (
            "hint",
            "monolith objects functional pipeline continuations typestate reactive "
            "relational rewriting",
            "procedural effects logic actors state_machine event_sourced",
        ),
    ],
    ids=["undo", "hint"],
)
def test_a_gap_that_the_docs_explain_is_more_than_four_lines(change, smaller, larger):
    def sizes(variants):
        return [lines(Patch(change, variant).cost()) for variant in variants.split()]

    assert min(sizes(larger)) - max(sizes(smaller)) > 4


def test_a_third_game_is_mostly_new_code():
    costs = {variant: Patch("coins", variant).cost() for variant in PATCHED}
    assert [variant for variant, c in costs.items() if c.added <= c.changed] == []


def patched(patch):
    shutil.copytree(VARIANTS / "support", "support")
    Path(f"{patch.variant}.py").write_text(patch.after(), encoding="utf-8")
    return f"{patch.variant}.py"


@every_patch
def test_a_patched_variant_keeps_its_style(patch, hangman):
    status, out, _ = hangman("style", patched(patch))
    assert status == 0, out


@pytest.mark.thorough
@pytest.mark.parametrize("change", CHANGES)
def test_every_scenario_of_a_change_needs_the_change(change, hangman):
    scenarios = FOLDER / change / "scenarios.toml"
    out = hangman("check", "procedural", "--scenarios", scenarios, "--all").out
    assert out.count("FAIL procedural") == scenarios.read_text().count("[[scenario]]")


@pytest.mark.thorough
@every_patch
def test_a_patched_variant_has_the_change_and_all_that_it_had(patch, workers):
    file = FOLDER / patch.path.parent.name / "scenarios.toml"
    new = [] if patch is TWO_SETS else scenario_files.load(file)
    scenarios = [*new, *scenario_files.load()]
    failures = failures_of(patched(patch), scenarios, workers, exact=True)
    assert [result.scenario.name for result in failures] == []


@pytest.mark.thorough
@pytest.mark.parametrize(
    "patches",
    [
        *([Patch(change, variant) for variant in PATCHED] for change in CHANGES),
        [TWO_SETS],
        [TWO_SETS, UNDO_ON_TWO_SETS],
    ],
    ids=lambda patches: patches[-1].change,
)
def test_git_applies_the_patches_and_they_are_as_tidy_as_the_variants(patches):
    """Otherwise a patch could look cheap by packing its lines or dropping its types."""
    shutil.copytree(VARIANTS, "variants")
    shutil.copy(ROOT / "pyproject.toml", ".")
    files = {f"variants/{patch.variant}.py": patch.after() for patch in patches}
    for command in [
        *(["git", "apply", patch.path] for patch in patches),
        [sys.executable, "-m", "ruff", "check", *files],
        [sys.executable, "-m", "ruff", "format", "--check", *files],
        [sys.executable, "-m", "mypy", *files],
    ]:
        run = subprocess.run(command, capture_output=True, text=True)
        assert run.returncode == 0, run.stdout + run.stderr
    assert {file: Path(file).read_text() for file in files} == files


@pytest.mark.thorough
def test_the_matrix_has_a_row_a_readable_variant(hangman):
    rows = [line.split() for line in hangman("compare", "--changes").out.splitlines()]
    for variant in PATCHED:
        costs = [n for change in CHANGES for n in Patch(change, variant).cost()]
        assert [variant, *map(str, costs)] in rows


def test_a_change_and_a_variant_give_the_diff_in_either_order(hangman):
    for names in ["hint", "logic"], ["logic", "hint"]:
        assert (
            hangman("compare", "--changes", *names).out == Patch("hint", "logic").diff
        )


@pytest.mark.parametrize(
    "names",
    [["undo"], ["undo", "golfed"], ["redo", "logic"], ["undo", "logic", "actors"]],
)
def test_other_names_are_misuse(names, hangman):
    status, _, err = hangman("compare", "--changes", *names)
    assert (status, "undo, hint, coins" in err) == (2, True)

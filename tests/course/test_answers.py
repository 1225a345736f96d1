"""Flagging hand-ins of the project's own answers."""

import ast
import re
from pathlib import Path

import pytest

from harness.analysis.changes import CHANGES, Patch, patched_variants
from harness.analysis.module import parse
from harness.core.catalog import ROOT, shipped, variants
from harness.core.scenario import STAGES
from harness.teaching.assignment import contract
from harness.teaching.assignment_file import load_assignment
from harness.teaching.course.answers import answers_of
from harness.teaching.skeletons import skeleton
from harness.teaching.solutions import (
    model_answer,
    solution,
    solved_before,
    solved_through,
    starter,
)
from helpers import DATA


@pytest.fixture(scope="module")
def answers():
    return answers_of(contract().through("files"))


def flags(answers, *sources):
    return " ".join(answers.flags(list(map(parse, sources))))


def split(source):
    """Half of the functions move to core.py, and are called by that name."""
    body = ast.parse(source).body
    moved = [node for node in body if isinstance(node, ast.FunctionDef)][::2]
    main = "\n".join(ast.unparse(node) for node in body if node not in moved)
    for function in moved:
        main = re.sub(rf"(?<![.\w])(?<!def ){function.name}\(", r"core.\g<0>", main)
    return f"import core\n{main}", "\n".join(["pass", *map(ast.unparse, moved)])


def disguised(source):
    """Without comments, annotations or layout, and with new names."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        for field in {"id", "name", "arg"} & set(node._fields):
            if (name := getattr(node, field)) and not isinstance(node, ast.alias):
                setattr(node, field, f"my_{name}")
        for field in {"returns", "annotation"} & set(node._fields):
            if not isinstance(node, ast.AnnAssign):
                setattr(node, field, None)
    return re.sub(r'(?s)""".*?"""', "'mine'", ast.unparse(tree))


def test_a_disguised_answer_is_named(answers):
    for name, path in variants().items():
        assert f"{name}.py" in flags(answers, disguised(path.read_text("utf-8")))
    assert "solution up to lists" in flags(answers, disguised(solved_through("lists")))
    assert "solution up to files" in flags(answers, solved_before(None))


def test_the_workshops_restyled_solution_is_flagged(answers):
    lesson = (ROOT / "docs/workshop/3-restyle.md").read_text(encoding="utf-8")
    source = lesson.split("```python")[1].split("```")[0]
    for files in [source], [disguised(source)], split(source):
        assert "restyled.py" in flags(answers, *files)


@pytest.mark.thorough
@pytest.mark.parametrize("style", patched_variants())
def test_a_variant_is_flagged_when_changed_or_split(style, answers):
    changed = (Patch(change, style).after() for change in CHANGES)
    for source in skeleton(style, is_solved=True), *changed:
        assert f"{style}.py" in flags(answers, source)
        assert f"{style}.py" in flags(answers, *split(source))


def test_a_skeleton_is_flagged_as_it_holds_most_of_a_variant(answers):
    for style in shipped():
        assert f"{style}.py" in flags(answers, skeleton(style, is_solved=False))


@pytest.mark.parametrize(
    "source",
    [
        "from harness.core.catalog import VARIANTS",
        "import os, harness.cli as c",
        "import runpy\nrunpy.run_module('variants.objects')",
        "__import__('harness')",
    ],
)
def test_using_the_harness_is_flagged(answers, source):
    assert "this project's own code" in flags(answers, source)


def test_starters_and_own_work_are_not_flagged(answers):
    own = (DATA / "mistakes" / "script.txt").read_text(encoding="utf-8")
    starters = map(solved_before, ["screen", "misses", "banner", "files"])
    for source in *starters, own, solved_before("screen") + own, "word = 'harness'":
        assert flags(answers, source) == ""


@pytest.mark.parametrize(
    "stages",
    [
        "screen = 1\nhits = 1\nmisses = 1",
        "lines = 1",
        "undo = 1",
        pytest.param("misses = 1\nhint = 1", marks=pytest.mark.thorough),
        pytest.param("words = 1\nundo = 1\ncoins = 1", marks=pytest.mark.thorough),
        *(pytest.param(f"{s} = 2", marks=pytest.mark.thorough) for s in STAGES),
    ],
)
def test_an_assignments_solution_is_flagged_and_its_starter_is_not(stages, write):
    text = f'format = 1\n[game]\nlives = 6\nwin = "Gewonnen!"\n[stages]\n{stages}'
    assignment = load_assignment(Path(write("a.toml", text)))
    answers = answers_of(assignment)
    assert "solution" in flags(answers, disguised(solution(assignment)))
    assert "solution" in flags(answers, *split(solution(assignment)))
    padded = solution(assignment).replace("main() -> int:", "main():\n    print()")
    assert "solution" in flags(answers, padded)
    for stage in assignment.goals:
        assert flags(answers, starter(assignment, stage)) == ""


@pytest.mark.thorough
@pytest.mark.parametrize("style", patched_variants())
def test_a_model_answer_is_flagged(style, write):
    text = (
        'format = 1\ngame = { lives = 6, win = "Gewonnen!" }\n'
        f'stages = {{ lines = 1, undo = 1 }}\nstyle = {{ name = "{style}", points = 1 }}'
    )
    assignment = load_assignment(Path(write("a.toml", text)))
    answers = answers_of(assignment)
    assert f"{style}.py" in flags(answers, model_answer(assignment))


def test_a_later_starter_is_noted(answers):
    for stage in "hits", "misses", "banner":
        assert answers.head_start([parse(solved_before(stage))]) == stage
    assert answers.head_start([parse(solved_before("screen"))]) == ""

"""Flagging hand-ins of the project's own answers."""

import ast
import re
from pathlib import Path

import pytest

from harness.analysis.module import parse
from harness.core.catalog import variants
from harness.core.scenario import CONTRACT, STAGES, stages_through
from harness.teaching.assignment_file import load_assignment
from harness.teaching.course.answers import Answers
from harness.teaching.solutions import solution, solved_before, solved_through, starter
from helpers import DATA


@pytest.fixture(scope="module")
def answers():
    return Answers.of(CONTRACT, stages_through("files"))


def flags(answers, source):
    return " ".join(answers.flags([parse(source)]))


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
        *(pytest.param(f"{s} = 2", marks=pytest.mark.thorough) for s in STAGES),
    ],
)
def test_an_assignments_solution_is_flagged_and_its_starter_is_not(stages, write):
    text = f'format = 1\n[game]\nlives = 6\nwin = "Gewonnen!"\n[stages]\n{stages}'
    assignment = load_assignment(Path(write("a.toml", text)))
    answers = Answers.of(assignment.rules, assignment.built_in_stages)
    assert "solution" in flags(answers, disguised(solution(assignment)))
    padded = solution(assignment).replace("main() -> int:", "main():\n    print()")
    assert "solution" in flags(answers, padded)
    for stage in assignment.goals:
        assert flags(answers, starter(assignment, stage)) == ""


def test_a_later_starter_is_noted(answers):
    for stage in "hits", "misses", "banner":
        assert answers.head_start([parse(solved_before(stage))]) == stage
    assert answers.head_start([parse(solved_before("screen"))]) == ""

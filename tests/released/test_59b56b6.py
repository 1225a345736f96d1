"""What people wrote or stored with release 59b56b6 still works.

`site/test_work.py` opens its saved work and its shared link, which need a browser.
"""

import csv
import json
import shutil
from pathlib import Path

import msgspec
import pytest

import support
from harness.teaching.course.grader import stored_grade
from helpers import DATA, as_released, run_session

RELEASED = DATA / "released" / "59b56b6"
FLAGS = json.loads((RELEASED / "flags.json").read_bytes())
_, *EXAMPLES = (RELEASED / "examples.txt").read_text(encoding="utf-8").split("### ")
HOMEWORK = "--assignment", "assignment/homework.toml", "--stage", "hits"
SUPPORT_NAMES = """
    CLEAR NoBannerWordError Options figure host letters_in lower read_entries read_key
    read_line run single_keys title
"""


@pytest.fixture(autouse=True)
def released_files(in_empty_folder):
    shutil.copytree(RELEASED, ".", dirs_exist_ok=True)


def stored(name):
    return json.loads(Path(name).read_bytes())


def fields(value, path=""):
    """Every field of a JSON value, by its path and with its type."""
    if isinstance(value, dict):
        return {f for key in value for f in fields(value[key], f"{path}.{key}")}
    if isinstance(value, list):
        return {f for item in value for f in fields(item, f"{path}[]")}
    return {(path, type(value))}


def rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_keeps_its_flags(command, hangman):
    status, out, _ = hangman(command, "--help")
    assert status == 0
    assert set(FLAGS[command]) <= set(out.split())


def test_support_keeps_its_names():
    assert set(SUPPORT_NAMES.split()) <= set(vars(support))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda text: text.split()[0])
def test_the_example_of_a_style_page_still_runs(example):
    run_session(example, example.split()[0])


def test_the_check_json_keeps_its_fields(hangman):
    as_released("assignment/homework.toml")
    status, out, _ = hangman("check", "class/amy.py", *HOMEWORK, "--json")
    now, then = json.loads(out), stored("check.json")
    assert (status, now["format"]) == (1, 1)
    assert fields(then) <= fields(now)
    assert now["programs"][0]["mark"] == then["programs"][0]["mark"]


def test_a_rule_file_gives_the_same_style_json(hangman):
    files = "class/amy.py", "class/bo.py"
    status, out, _ = hangman("style", *files, "--as", "assignment/rules.toml", "--json")
    now, then = json.loads(out), stored("style.json")
    assert (status, now["format"]) == (2, 1)
    assert fields(then) <= fields(now)
    assert now["files"][0] == then["files"][0]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("template", ["# Hangman", "### Stage files"]),
        ("homework", ["# Homework 3", "(4 tries to go)", "There is no while loop."]),
        ("c", ["mine.c"]),
    ],
)
def test_an_assignment_opens(name, said, hangman):
    status, out, err = hangman("show", "--assignment", f"assignment/{name}.toml")
    assert status == 0, err
    assert [part for part in said if part not in out] == []


def test_every_result_in_a_results_folder_is_read_whole():
    files = list(Path("results").glob("*.json"))
    assert len(files) == 2
    for file in files:
        assert (
            json.loads(msgspec.json.encode(stored_grade(file))) == stored(file)["grade"]
        )


@pytest.mark.thorough
def test_grading_again_keeps_the_columns_the_override_and_the_results(hangman):
    as_released("assignment/homework.toml")
    results = {file: file.read_bytes() for file in Path("results").iterdir()}
    options = "--csv", "class.csv", "--results", "results"
    status, out, err = hangman("grade", "class", *HOMEWORK, *options)
    assert status == 0, err
    assert "Overridden: bo.py (0 to 7.5)" in out
    for now, then in zip(rows("class.csv"), rows(RELEASED / "class.csv"), strict=True):
        assert list(now)[: len(then)] == list(then)
        # These are prose, whose wording may improve.
        for column in then.keys() - {"explanation", "flags", "advice"}:
            assert now[column] == then[column], column
    assert {file: file.read_bytes() for file in results} == results

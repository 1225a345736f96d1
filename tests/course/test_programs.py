"""Finding the program among a learner's files, and giving it what it needs to run."""

from pathlib import Path

import pytest
from hand_ins import GOOD, HALF, rows

from harness.core.catalog import VARIANTS
from harness.core.runners.in_process import InProcessRunner
from harness.teaching.assignment import contract
from harness.teaching.course import grading
from harness.teaching.course.answers import answers_of
from harness.teaching.course.programs import likely_mains, modules_used, source_files
from harness.teaching.course.submissions import main_names

STUB = "print('Hello')"
TESTS = """\
import harness


def test_a_win():
    played = harness.play("hangman.py", words=["ab"], seed="1", typed=["a", "b"])
    assert played.text.endswith("Word was AB\\n")
"""


@pytest.fixture
def hand_in(write):
    def hand_in(files):
        for name, text in files.items():
            write(f"copy/{name}", text)
        return source_files(Path("copy"), ".py"), Path("copy")

    return hand_in


@pytest.mark.parametrize(
    ("files", "tried"),
    [
        ({"main.py": STUB, "hw3_final.py": GOOD}, ["main.py", "hw3_final.py"]),
        ({"main.py": STUB, "src/hw3.py": GOOD}, ["main.py", "src/hw3.py"]),
        ({"main.py": HALF, "hw3.py": GOOD}, ["hw3.py", "main.py"]),
        ({"a.py": "import core\ncore.run()", "core.py": "def run(): ..."}, ["a.py"]),
        ({"main.py": GOOD, "b.py": GOOD, "test_b.py": "import b"}, ["b.py", "main.py"]),
        (
            dict.fromkeys(
                ["test_a.py", "a_test.py", "conftest.py", "support/main.py"], GOOD
            ),
            [],
        ),
        ({"test.py": GOOD}, ["test.py"]),
    ],
)
def test_the_files_that_are_tried(files, tried, hand_in):
    found = likely_mains(*hand_in(files), main_names(".py"), answers_of(contract()))
    assert found == [Path("copy", name) for name in tried]


@pytest.mark.parametrize("name", ["test_a.py", "conftest.py", "tests/games.py"])
def test_tests_may_import_the_harness_but_the_program_may_not(name, hand_in):
    def flags(main):
        used = modules_used(Path("copy/a.py"), *hand_in({"a.py": main, name: TESTS}))
        return list(answers_of(contract()).flags(used))

    assert flags(f"# The tests are in {name}.\n{STUB}") == []
    assert flags(f"import {name.removesuffix('.py').replace('/', '.')}")


def test_a_file_is_not_taken_for_a_test_by_a_part_of_its_name(hand_in):
    files = hand_in({"a.py": "exec(open('latest.py').read())", "latest.py": GOOD})
    assert len(modules_used(Path("copy/a.py"), *files)) == 2


@pytest.mark.thorough
def test_the_best_file_counts_and_gets_support(hangman, write):
    variant = (VARIANTS / "procedural.py").read_text(encoding="utf-8")
    files = {
        "amy_1_11_main.py": STUB,
        "amy_1_12_hw3_final.py": GOOD,
        "bo_2_13_hangman-1.py": GOOD,
        "bo_2_14_hangman-2.py": HALF,
        "cy_3_15_main-1.py": "import core\ncore.main()",
        "cy_3_16_core-0b9c1f3e-7a52-4c1d-9e0a-5d2f8b6c4a17.py": GOOD,
        "di_4_17_mine.py": f"open('words.txt')\n{variant}",
    }
    for name, text in files.items():
        write(f"class/{name}", text)
    hangman("grade", "class", "--stage=hits", "--csv=class.csv", "--feedback=f")
    pages = Path("f").iterdir()
    told = [p.name for p in pages if b"by the grader: support" in p.read_bytes()]
    assert told == ["di-4-feedback.html"]
    assert [(row["file"], row["mark"]) for row in rows().values()] == [
        (name, "25") for name in ["hw3_final.py", "hangman-1.py", "main.py", "mine.py"]
    ]


def test_no_further_file_is_tried_once_time_is_up(hand_in, monkeypatch):
    files, copy = hand_in({"a.py": "if", "b.py": HALF, "c.py": GOOD})
    files, copy = [file.absolute() for file in files], copy.absolute()
    exam = grading.Exam(contract().through("hits"), InProcessRunner())
    assert grading.best_of(exam, files, copy).name == "c.py"
    monkeypatch.setattr(grading, "SECONDS_TO_CHOOSE", -1)
    # The one file that gets its turn is the first that can begin a game.
    assert grading.best_of(exam, files, copy).name == "b.py"


@pytest.mark.thorough
def test_the_tests_run_on_the_file_that_was_chosen(hangman, write):
    write("a.toml", "format = 1\nstages = { screen = 4, hits = 6 }\ntests.points = 10")
    write("class/amy_1_11_hangman-1.py", GOOD)
    write("class/amy_1_12_hangman-2.py", STUB)
    write("class/amy_1_13_test_hangman-1.py", TESTS)
    hangman("grade", "class", "--assignment=a.toml", "--csv=class.csv")
    row = rows()["amy_1"]
    assert (row["file"], row["result"], row["flags"]) == ("hangman-1.py", "passed", "")
    assert float(row["mark"]) > 10

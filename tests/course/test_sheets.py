"""The class's CSV, and the gradebooks of Canvas and Moodle."""

from pathlib import Path

import pytest
from hand_ins import rows

from harness.core.errors import UsageError
from harness.teaching.course.class_sheet import earlier_sheet, renewed
from harness.teaching.course.csv_files import text_cell
from harness.teaching.course.exports import Export
from harness.teaching.course.gradebook import read_gradebook
from harness.teaching.course.grades import Grade
from harness.teaching.course.submissions import Submission
from harness.teaching.marking import Mark, Part


def out_of_100(earned):
    return Mark((Part("screen", earned, 100, ""),))


GRADED = [
    (
        Submission("doe_101", "doe", (), "101"),
        Grade("wrong-text", mark=out_of_100(62.5)),
    ),
    (Submission("roy_102", "roy", (), "102"), Grade("passed", mark=out_of_100(100))),
    (Submission("new_103", "new", (), "103"), Grade("passed", mark=out_of_100(100))),
]
CANVAS = """\
Student,ID,SIS User ID,Section,Quiz (5),Hangman (77),Final Score
,,,,,Manual Posting,
    Points Possible,,,,5.00,20.00,(read only)
"Doe, Jane",101,0102,A,4.50,{},90
"Roy, Émile",102,0101,A,,EX,
"Absent, Cy",199,0199,A,,,
"""
MOODLE = """\
Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade)
Participant 101,Jane Doe,Submitted,{},20.00,-
Participant 199,Cy Absent,No submission,,20.00,-
"""
GERMAN = """\
ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)
Teilnehmer/in101;Jane Doe;Abgegeben;{};20,00;-
Teilnehmer/in199;Cy Absent;Keine Abgabe;;20,00;-
"""


@pytest.mark.parametrize(
    "text", ["=a", "+a", "-a", "@a", " =a", "007", "1-2", "1e5", "1" * 16]
)
def test_a_cell_that_a_spreadsheet_would_change_is_guarded(text):
    assert text_cell(text) == f"'{text}"


@pytest.mark.parametrize("text", ["a=b", "20417", "1.py", ""])
def test_other_cells_are_left_alone(text):
    assert text_cell(text) == text


@pytest.mark.parametrize(("delimiter", "mark"), [(",", "62.5"), (";", "62,5")])
def test_the_teachers_cells_outlast_a_new_grading(delimiter, mark, write):
    earlier = """\
submission,seen,result,stages_passed,failed_stage,scenario,explanation,mark
roy_102,=1+1,crash,0,,,,A
doe_101,,crash,0,,,,B
left,yes,passed,8,,,,C
dropped,,passed,8,,,,
average,,,4,,,,
"""
    path = Path(write("class.csv", earlier.replace(",", delimiter)))
    for _ in range(2):
        write(path, renewed(earlier_sheet(path), GRADED).as_text())
    columns = "seen", "result", "stages_passed", "mark (yours)", "mark"
    assert [[n, *map(r.get, columns)] for n, r in rows(path, delimiter).items()] == [
        ["roy_102", "=1+1", "passed", "0", "A", "100"],
        ["doe_101", "", "wrong-text", "0", "B", mark],
        ["left", "yes", "not-in-export", "", "C", ""],
        ["average", "", "", "4", "", ""],
        ["new_103", "", "passed", "0", "", "100"],
    ]


def fill(text, system, title=None):
    Path("book.csv").write_text(text, encoding="utf-8")
    export = Export(system, [submission for submission, _ in GRADED], [], [], "")
    said = "\n".join(read_gradebook(Path("book.csv"), title, export).fill(GRADED, 100))
    assert Path("book.csv").read_text(encoding="utf-8") == text
    return said


def marked(name="book-marked.csv"):
    return Path(name).read_text(encoding="utf-8-sig")


@pytest.mark.parametrize(
    ("sheet", "system", "mark"),
    [
        (CANVAS, "Canvas", "12.5"),
        (MOODLE, "Moodle", "12.5"),
        (GERMAN, "Moodle", "12,5"),
        (CANVAS.replace(",101,", ",101.0,"), "Canvas", "12.5"),
        (MOODLE.replace("20.00", "2E+01"), "Moodle", "12.5"),
    ],
)
def test_only_the_marks_change_in_the_copy(sheet, system, mark):
    said = fill(sheet.format("3"), system)
    assert marked() == sheet.format(mark)
    assert "new_103" in said.partition("not in the gradebook: ")[2].splitlines()[0]
    assert "Absent" in said.partition("handed nothing in: ")[2].splitlines()[0]
    assert f"(3 to {mark})" in said.partition("replaces: ")[2].splitlines()[0]


def test_another_systems_ids_are_not_taken_for_canvass_own():
    fill(CANVAS.format(""), "Gradescope")
    assert marked() == CANVAS.format("20")


def test_a_column_can_be_chosen_and_an_earlier_copy_is_kept():
    fill(CANVAS.format(""), "Canvas")
    fill(CANVAS.format(""), "Canvas", "quiz")
    assert marked() == CANVAS.format("12.5")
    assert '"Roy, Émile",102,0101,A,5,EX,' in marked("book-marked-2.csv")


@pytest.mark.parametrize(
    ("sheet", "system", "cause"),
    [
        (CANVAS.replace("Hangman", "Lab"), "Canvas", r"--column.*Quiz \(5\); Lab"),
        (MOODLE.replace("20.00", "Pass or fail"), "Moodle", "not a scale"),
        (MOODLE, "Canvas", "nobody in the export"),
        ("name,mark\namy,\n", "", "neither a Canvas gradebook"),
        (f"ï»¿{CANVAS}", "Canvas", "opened as Western text"),
        ("", "", "neither a Canvas gradebook"),
    ],
)
def test_a_sheet_that_cannot_be_filled_is_refused(sheet, system, cause):
    with pytest.raises(UsageError, match=cause):
        fill(sheet, system)

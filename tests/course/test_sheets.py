"""The class's CSV, as it comes back from a teacher's spreadsheet."""

import csv
from dataclasses import replace
from pathlib import Path

import pytest
from hand_ins import rows

from harness.core.errors import UsageError
from harness.teaching.course.class_sheet import COLUMNS, ClassSheet
from harness.teaching.course.csv_files import text_cell
from harness.teaching.course.grades import Grade
from harness.teaching.course.submissions import Submission
from harness.teaching.marking import Mark, Part

PATH = Path("class.csv")
DOE = Submission("doe_007", "doe", (), "007")
ROY = Submission("roy.py", "roy", ())


def grade(*submissions, earned=62.5, files="first upload"):
    """Renew the CSV as the command does, with the same grade for everyone."""
    sheet = ClassSheet(PATH, submissions)
    overrides = sheet.overrides(100)
    mark = Mark((Part("screen", earned, 100, "1 of 2"),))
    alike = Grade("crash", mark=mark)
    graded = [
        (replace(s, digest=files), replace(alike, override=overrides.get(s.name)))
        for s in submissions
    ]
    list(sheet.write(graded))
    return overrides


def lines():
    with PATH.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def save(lines, delimiter=","):
    with PATH.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(lines)


def type_in(row, **cells):
    """The heading is row 1."""
    sheet = lines()
    sheet += [[""] * len(sheet[0])] if row > len(sheet) else []
    for column, text in cells.items():
        sheet[row - 1][sheet[0].index(column)] = text
    save(sheet)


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
submission,seen,result,stages_passed,failed_stage,scenario,explanation,mark,recheck
roy.py,=1+1,passed,0,,,,A,no
,,,,,,,,
left,yes,passed,8,,,,C,
dropped,,passed,8,,,,,
ill,,excused,,,,,,
average,,,4,,,,,
"""
    write(PATH, earlier.replace(",", delimiter))
    for _ in range(2):
        grade(DOE, ROY)
    columns = (
        "seen",
        "result",
        "stages_passed",
        "mark (yours)",
        "recheck (yours)",
        "mark",
    )
    assert [[n, *map(r.get, columns)] for n, r in rows(PATH, delimiter).items()] == [
        ["roy.py", "=1+1", "crash", "0", "A", "no", mark],
        ["", "", "", "", "", "", ""],
        ["left", "yes", "not-in-export", "", "C", "", ""],
        ["ill", "", "excused", "", "", "", ""],
        ["average", "", "", "4", "", "", ""],
        ["doe_007", "", "crash", "0", "", "", mark],
    ]


@pytest.mark.parametrize("column", [*COLUMNS, "hangman_checksum"])
def test_text_in_one_of_our_columns_stops_the_grading_until_it_is_moved(column):
    grade(ROY, DOE)
    before = lines()
    type_in(3, **{column: "see me"})
    with pytest.raises(UsageError, match=rf"`{column}` for .* \(see me\) in row 3\."):
        grade(ROY, DOE)
    type_in(3, **{column: ""})
    grade(ROY, DOE)
    assert lines() == before


def test_text_in_a_row_of_the_teachers_own_is_not_overwritten():
    grade(ROY)
    type_in(3, submission="doe_007", explanation="by email")
    with pytest.raises(UsageError, match=r"`explanation` for doe_007 \(by email\)"):
        grade(ROY, DOE)


def test_text_in_the_row_of_a_learner_who_left_is_kept():
    grade(ROY, DOE)
    type_in(3, late="was ill")
    for _ in range(2):
        grade(ROY)
        left = rows()["doe_007"]
        assert (left["result"], left["mark"], left["late"]) == (
            "not-in-export",
            "",
            "was ill",
        )


def test_what_a_spreadsheet_changes_by_itself_is_no_edit():
    grade(ROY, DOE)
    type_in(3, id="7", mark="62,50", out_of="100.0", result=" crash ", override="70")
    header, *body = lines()
    save([header, *reversed(body)], ";")
    assert grade(ROY, DOE) == {"doe_007": 70}


@pytest.mark.parametrize(
    ("mark", "edited"), [("8.3", False), ("8,30", False), ("", False), ("8", True)]
)
def test_without_a_checksum_an_edited_mark_is_known_by_its_working(mark, edited):
    working = (
        "hits 7.1 of 10 (1 of 2 passed); style 1.2 of 5 (broken; use 2 of 3 (or so))"
    )
    grade(ROY)
    type_in(2, mark=mark, working=working, hangman_checksum="")
    assert ClassSheet(PATH, [ROY]).rows[0].edited_columns() == ["mark"] * edited


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (DOE, Submission("poe_007", "poe", (), "007")),
        (ROY, replace(ROY, name="roy.zip")),
    ],
)
def test_an_override_follows_a_learner_whose_name_or_file_name_changes(before, after):
    grade(before)
    type_in(2, override="70")
    assert grade(after) == {after.name: 70}
    assert [(n, r["mark"], r["final_mark"]) for n, r in rows().items()] == [
        (after.name, "62.5", "70")
    ]


def test_an_override_does_not_pass_to_a_namesake():
    other = replace(ROY, name="roy.zip")
    grade(ROY, other, DOE)
    type_in(2, override="70")
    type_in(4, override="80")
    submissions = other, Submission("doe_8", "doe", (), "8")
    assert grade(*submissions) == {}
    assert ClassSheet(PATH, submissions).unused == ["roy.py", "doe_007"]


@pytest.mark.parametrize("change", [{"files": "second upload"}, {"earned": 90}])
@pytest.mark.parametrize(
    "answer", [{"recheck": ""}, {"override": "95"}, {"override": ""}]
)
def test_an_outdated_override_is_pointed_out_until_it_is_dealt_with(change, answer):
    grade(ROY)
    type_in(2, override="70")
    grade(ROY)
    assert not rows()["roy.py"]["recheck"]
    for _ in range(3):
        grade(ROY, **change)
        assert "override 70" in rows()["roy.py"]["recheck"]
    type_in(2, **answer)
    grade(ROY, **change)
    assert not rows()["roy.py"]["recheck"]


@pytest.mark.parametrize("heading", [{"override": "bonus"}, {"advice": "Override"}])
def test_the_column_of_overrides_cannot_be_mistaken(heading):
    grade(ROY)
    type_in(1, **heading)
    with pytest.raises(UsageError, match="exactly one column headed `override`"):
        grade(ROY)

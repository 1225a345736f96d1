"""Filling marks into the gradebooks of Canvas and Moodle, each in the right row."""

from pathlib import Path

import pytest
from hand_ins import zipped

from harness.core.errors import UsageError
from harness.teaching.course.exports import read_export
from harness.teaching.course.gradebook import read_gradebook
from harness.teaching.course.grades import Grade
from harness.teaching.course.submissions import opened
from harness.teaching.marking import Mark, Part

CANVAS = """\
Student,ID,SIS User ID,Section,Quiz (5),Hangman (77),Final Score
,,,,,Manual Posting,
    Points Possible,,,,5.00,20.00,(read only)
"Doe, Jane",101,0102,A,4.50,{},90
"Roy, Émile",102,0101,A,,EX,
"Absent, Cy",199,0199,A,,,
"""
SPLIT_NAMES = """\
LastName,FirstName,ID,Section,Hangman (77)
    Points Possible,,,,20.00
Doe,Jane,101,A,{}
Absent,Cy,199,A,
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
TEAMS = """\
Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (grade)
Participant 1,Amy Ash,Submitted,R&D: team_1,{},100,-
Participant 2,Bo Birch,Submitted,Winners,{},100,-
Participant 3,Cy Cole,Submitted,R&D: team_1,{},100,-
Participant 4,Di Dunn,Submitted,Default group,{},100,-
Participant 5,Ed Elm,No submission,Idle,,100,-
"""
CANVAS_TEAMS = """\
Student,ID,Section,Notes,Hangman (77)
Points Possible,,,,100
"Ash, Amy",101,Owls,{0},{1}
"Birch, Bo",102,Owls,,
"Cole, Cy",103,B,{0},{2}
"""


def moodle(marks):
    return {f"{name}_assignsubmission_file/a.py": mark for name, mark in marks.items()}


FROM_CANVAS = {
    "doejane_101_1_a.py": 62.5,
    "royémile_102_2_a.py": 100,
    "new_103_3_a.py": 100,
}
FROM_MOODLE = moodle({"Jane Doe_101": 62.5, "New One_103": 100})
# Each group's id is the id of a learner in another group.
FROM_TEAMS = moodle({"Ramp;D team 1_2": 0, "Winners_1": 100, "Default group": 50})


def fill(text, marks, title=None, out_of=100):
    """Each file of the export holds the mark that it earns."""
    Path("book.csv").write_text(text, encoding="utf-8")
    Path("export.zip").write_bytes(zipped({n: str(m) for n, m in marks.items()}))
    export, graded = read_export(Path("export.zip")), []
    for submission in export.submissions:
        with submission.files[0].open() as file:
            part = Part("screen", float(file.read()), out_of, "")
        graded.append((submission, Grade("passed", mark=Mark((part,)))))
    # The next export is written to the same path.
    opened.cache_clear()
    said = read_gradebook(Path("book.csv"), title, export).fill(graded, out_of)
    lists = dict(line.partition(": ")[::2] for line in said)
    assert Path("book.csv").read_text(encoding="utf-8") == text
    return {label.partition(",")[0]: names for label, names in lists.items()}


def marked(name="book-marked.csv"):
    return Path(name).read_text(encoding="utf-8-sig")


@pytest.mark.parametrize(
    ("sheet", "marks", "mark"),
    [
        (CANVAS, FROM_CANVAS, "12.5"),
        (SPLIT_NAMES, FROM_CANVAS, "12.5"),
        (MOODLE, FROM_MOODLE, "12.5"),
        (GERMAN, FROM_MOODLE, "12,5"),
        (GERMAN, moodle({"Teilnehmerin_101": 62.5, "Teilnehmerin_103": 1}), "12,5"),
        (MOODLE, moodle({"Owls-Jane Doe_101": 62.5, "Owls-New One_103": 1}), "12.5"),
        (CANVAS.replace(",101,", ",101.0,"), FROM_CANVAS, "12.5"),
        (MOODLE.replace("20.00", "2E+01"), FROM_MOODLE, "12.5"),
    ],
)
def test_only_the_marks_change_in_the_copy(sheet, marks, mark):
    said = fill(sheet.format("3"), marks)
    assert marked() == sheet.format(mark)
    assert "_103 (" in said["To enter by hand"]
    assert "Absent" in said["Given no mark"]
    assert f"(3 to {mark})" in said["Earlier marks that the copy replaces"]
    assert not any("group" in label for label in said)


def test_a_mark_is_scaled_before_it_is_rounded():
    sheet = MOODLE.replace("20.00", "100")
    fill(sheet.format(""), moodle({"Jane Doe_101": 23.125}), out_of=25)
    assert marked() == sheet.format("92.5")


@pytest.mark.parametrize("heading", ["Group", "Gruppe"])
def test_a_moodle_groups_mark_goes_to_its_members(heading):
    sheet = TEAMS.replace("Group", heading)
    said = fill(sheet.format(*[""] * 4), FROM_TEAMS)
    assert marked() == sheet.format(0, 100, 0, 50)
    assert said["Given no mark"] == "Ed Elm"


def test_a_default_group_of_several_is_left_to_the_teacher():
    sheet = TEAMS.replace("Idle", "Default group")
    said = fill(sheet.format(*[""] * 4), FROM_TEAMS)
    assert marked() == sheet.format(0, 100, 0, "")
    assert said["To enter by hand"] == "Default group (50)"
    assert said["Given no mark"] == "Di Dunn; Ed Elm"


def test_groups_that_the_export_spells_alike_get_no_mark():
    sheet = TEAMS.replace("Idle", "Winner's")
    said = fill(sheet.format(*[""] * 4), FROM_TEAMS)
    assert marked() == sheet.format(0, "", 0, 50)
    assert said["To enter by hand"] == "Winners_1 (100)"


def test_a_markers_own_submission_is_not_taken_for_a_groups():
    sheet = TEAMS.replace("Group", "Marker").replace("R&D: team_1", "Bo Birch")
    fill(sheet.format(*[""] * 4), moodle({"Bo Birch_2": 7}))
    assert marked() == sheet.format("", 7, "", "")


def test_canvas_teammates_are_marked_if_the_sheet_names_their_group():
    sheet = CANVAS_TEAMS.replace("B,{0}", "B,OWLS ")
    said = fill(sheet.format("Owls", "", ""), {"owls_101_1_a.py": 80})
    assert marked() == sheet.format("Owls", 80, 80)
    assert not any("group" in label for label in said)


def test_otherwise_the_teacher_is_told_who_has_no_mark():
    said = fill(CANVAS_TEAMS.format("", "", ""), {"owls_101_1_a.py": 80})
    assert marked() == CANVAS_TEAMS.format("", 80, "")
    lone = said["Marked for a group whose other members are not known"]
    assert lone == "Ash, Amy (80 for owls)"
    assert said["Given no mark"] == "Birch, Bo; Cole, Cy"
    assert "Notes column" in said["Canvas does not export who is in a group"]


def test_another_systems_ids_are_not_taken_for_canvass_own():
    names = "submission_1:\n  :submitters:\n  - :name: J\n    :sid: 102"
    fill(
        CANVAS.format(""), {"submission_1/a.py": 100, "submission_metadata.yml": names}
    )
    assert marked() == CANVAS.format("20")


def test_a_column_can_be_chosen_and_an_earlier_copy_is_kept():
    fill(CANVAS.format(""), FROM_CANVAS)
    fill(CANVAS.format(""), FROM_CANVAS, "quiz")
    assert marked() == CANVAS.format("12.5")
    assert '"Roy, Émile",102,0101,A,5,EX,' in marked("book-marked-2.csv")


@pytest.mark.parametrize(
    ("sheet", "marks", "cause"),
    [
        (CANVAS.replace("Hangman", "Lab"), FROM_CANVAS, r"--column.*Quiz \(5\); Lab"),
        (MOODLE.replace("20.00", "Pass or fail"), FROM_MOODLE, "not a scale"),
        (MOODLE, FROM_CANVAS, "nobody in the export"),
        (MOODLE, moodle({"Owls_101": 1, "Jane_199": 1}), "nobody in the export"),
        (CANVAS, moodle({"Owls_102": 1}), "nobody in the export"),
        (CANVAS.replace("101", "12345"), {"anon_12345_1_a.py": 1}, "is anonymous"),
        ("name,mark\namy,\n", FROM_CANVAS, "neither a Canvas gradebook"),
        (f"ï»¿{CANVAS}", FROM_CANVAS, "opened as Western text"),
        ("", FROM_CANVAS, "neither a Canvas gradebook"),
    ],
)
def test_a_sheet_that_cannot_be_filled_is_refused(sheet, marks, cause):
    with pytest.raises(UsageError, match=cause):
        fill(sheet, marks)

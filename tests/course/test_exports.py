"""From an export to one private copy a learner."""

import os
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hand_ins import zipped

from harness.core.errors import UsageError
from harness.teaching.course import submissions
from harness.teaching.course.exports import read_export
from harness.teaching.course.submissions import Copy

METADATA = """\
submission_11:
  :submitters:
  - :name: Jane Doe
    :sid: '007'
  - :name: Émile Roy
    :sid: 0123
  :created_at: 2026-10-01 12:00:00.000000000 Z
submission_12:
  :submitters: []
"""
# Each export's files, and each learner's id, lateness and copied files.
EXPORTS = {
    "Canvas": (
        {
            "doejane_LATE_101_9003_main-1.py": "new",
            "doejane_101_9001_main.py": "old",
            "doejane_LATE_101_9002_game.py": "game",
            "o_néil_102_9004_hw_1_2.zip": zipped({"src/a.py": "a"}),
            "roy_103_text.html": "text",
            "LATE_anon_Xk3pQ_9005_words-2.txt": "w",
            "anon_12345_9006_core-0b9c1f3e-7a52-4c1d-9e0a-5d2f8b6c4a17.py": "c",
            "team_7_104_9007_hangman-1.py": "one",
            "team_7_104_9008_hangman-2.py": "two",
            "team_7_104_9009_test_hangman-3.py": "t",
        },
        {
            "anon_12345": ("", False, {"core.py": "c"}),
            "anon_Xk3pQ": ("", True, {"words.txt": "w", "words-2.txt": "w"}),
            "doejane": (
                "101",
                True,
                {"main.py": "old", "main-1.py": "new", "game.py": "game"},
            ),
            "o_néil": ("102", False, {"hw_1_2/src/a.py": "a"}),
            "roy": ("103", False, {"text.html": "text"}),
            "team_7": (
                "104",
                False,
                {"hangman-1.py": "one", "hangman.py": "two", "test_hangman.py": "t"},
            ),
        },
    ),
    "Moodle": (
        {
            "Jane Doe_7_assignsubmission_file/main-1.py": "a",
            "Jane Doe_7_assignsubmission_onlinetext/onlinetext.html": "b",
            "Default group_assignsubmission_file/a.py": "e",
            "Old Style_8_assignsubmission_file_/a.py": "c",
            "Participant_9_assignsubmission_file_my_game.py": "d",
        },
        {
            "Default group": ("", False, {"a.py": "e"}),
            "Jane Doe": ("7", False, {"main-1.py": "a", "onlinetext.html": "b"}),
            "Old Style": ("8", False, {"a.py": "c"}),
            "Participant": ("9", False, {"my_game.py": "d"}),
        },
    ),
    "Blackboard": (
        {
            "HW_1_j_doe_attempt_2026-01-02-10-00-00_old.py": "old",
            "HW_1_j_doe_attempt_2026-01-03-10-00-00_main.py": "new",
            "HW_1_j_doe_attempt_2026-01-03-10-00-00.txt": "receipt",
            "HW_1_k_doe_attempt_2026-01-02-10-00-00.txt": "receipt",
        },
        {"j_doe": ("j_doe", False, {"main.py": "new"}), "k_doe": ("k_doe", False, {})},
    ),
    "Gradescope": (
        {
            "assignment_5_export/submission_metadata.yml": METADATA,
            "assignment_5_export/submission_11/main.py": "a",
            "assignment_5_export/submission_12/main.py": "b",
        },
        {
            "Émile Roy": ("0123", False, {"main.py": "a"}),
            "Jane Doe": ("007", False, {"main.py": "a"}),
            "submission_12": ("", False, {"main.py": "b"}),
        },
    ),
    "": (
        {
            "week 3/all/learner10.py": "a",
            "week 3/all/learner2/main.py": "b",
            "week 3/all/learner2/.git/config": "",
            "week 3/all/venv/pyvenv.cfg": "",
            "week 3/all/Zoe/pyvenv.cfg": "",
            "week 3/all/Zoe/Lib/main.py": "",
            "week 3/all/Zoe/z.py": "c",
            "__MACOSX/week 3/._all": "",
        },
        {
            "learner2": ("", False, {"main.py": "b"}),
            "learner10": ("", False, {"learner10.py": "a"}),
            "Zoe": ("", False, {"z.py": "c"}),
        },
    ),
}


def copied(submission):
    copy = Copy(Path(mkdtemp(dir="."), "copy"), ".py")
    copy.add(submission.files)
    return copy


def texts(copy):
    names = [name for name in copy.names if not name.endswith(".zip")]
    return {name: (copy.folder / name).read_text() for name in names}


def read(files):
    Path("export.zip").write_bytes(zipped(files))
    return read_export(Path("export.zip"))


@pytest.mark.parametrize("is_zip", [True, False])
@pytest.mark.parametrize("system", EXPORTS)
def test_one_learner_is_one_submission(system, is_zip, write):
    files, expected = EXPORTS[system]
    for name, content in files.items():
        write(f"export/{name}", content)
    export = read(files) if is_zip else read_export(Path("export"))
    found = [
        (s.learner, (s.id, s.is_late, texts(copied(s)))) for s in export.submissions
    ]
    assert (export.system, found, export.strays) == (system, [*expected.items()], [])


def test_every_file_is_accounted_for():
    others = "rubric.pdf", ".DS_Store", "x.py", "doejane_101_9010_main.py"
    export = read(EXPORTS["Canvas"][0] | dict.fromkeys(others, ""))
    assert (export.strays, export.junk) == (["rubric.pdf"], [".DS_Store"])
    notes = {submission.name: submission.notes for submission in export.submissions}
    assert "doejane_101_9001_main.py" in notes["doejane_101"][0]
    assert "Renamed: hangman-2.py to hangman.py" in notes["team_7_104"]
    assert "x.py" in notes


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (["amy/main.py", "amy/game.py"], ["amy"]),
        (["amy/hw/src/a.py", "amy/hw/tests/b.py"], ["amy"]),
        (["amy/a.py"], ["amy"]),
        (["class/amy/main.py", "class/bo.py", "notes.txt"], ["amy", "bo.py"]),
        (["cs_101_1_amy.py", "cs_101_1_bo.py"], ["cs_101_1_amy.py", "cs_101_1_bo.py"]),
        (["class\\amy.py", "class\\bo.py"], ["amy.py", "bo.py"]),
        (["amy/", "bo.py"], ["amy", "bo.py"]),
    ],
)
def test_what_is_a_class_and_what_a_learner(files, names):
    assert [s.name for s in read(dict.fromkeys(files, "")).submissions] == names


def test_reports_inside_the_export_are_no_submissions(write):
    write("class/amy.py", "")
    write("class/feedback/amy.html", "")
    export = read_export(Path("class"), [Path("class/feedback"), Path()])
    assert [submission.name for submission in export.submissions] == ["amy.py"]
    assert export.junk == ["feedback"]


def test_a_zip_cannot_write_outside_its_folder(tmp_path):
    outside = tmp_path / "out.py"
    names = ["../../out.py", "..\\..\\out.py", str(outside), "ok.py"]
    [amy] = read({"amy.zip": zipped(dict.fromkeys(names, "x"))}).submissions
    copy = copied(amy)
    assert "amy/ok.py" in copy.names
    assert len(copy.losses) == 2
    assert [p for p in Path().rglob("out.py") if copy.folder not in p.parents] == []


def test_a_zip_is_held_to_its_limits(monkeypatch):
    monkeypatch.setattr(submissions, "MAX_MEBIBYTES", 1)
    monkeypatch.setattr(submissions, "MAX_FILES", 4)
    export = read(
        {
            "big.zip": zipped({"video": bytes(2**21), "a.py": ""}),
            "broken.zip": "junk",
            "deep.zip": zipped({"b.zip": zipped({"c.zip": zipped({"a.py": ""})})}),
            "many.zip": zipped(dict.fromkeys(["1", "2", "3", "a.py"], "")),
        }
    )
    assert [copied(submission).losses for submission in export.submissions] == [
        ["big/video (over 1 MiB in all)"],
        ["broken.zip (damaged, or not a zip)"],
        ["deep/b/c.zip (zips nested over 2 deep)"],
        ["many/3 (over 4 files in all)"],
    ]


def test_a_link_cannot_fetch_a_neighbours_work(write):
    write("class/zoe.py", "hers")
    write("class/amy/src/a.py", "own")
    os.symlink("../zoe.py", "class/amy/main.py")
    os.symlink("src/a.py", "class/amy/game.py")
    copy = copied(read_export(Path("class")).submissions[0])
    assert texts(copy) == {"game.py": "own", "src/a.py": "own"}
    assert copy.losses == ["main.py (a link out of its folder)"]


def test_damaged_names_of_gradescope_are_refused():
    with pytest.raises(UsageError, match=r"submission_metadata\.yml is not"):
        read({"submission_metadata.yml": "[", "submission_1/a.py": ""})

"""A teacher's own marks, from the CSV to the gradebook and the learner."""

import csv
import re
import shutil
from pathlib import Path

import pytest
from hand_ins import rows

from helpers import DATA

BOOK = """\
Student,ID,Hangman (77)
Points Possible,,20
"Fox, Finn",1,3
"Ito, Ivy",2,
"""


@pytest.fixture
def grade(hangman, write):
    write("class/foxfinn_LATE_1_11_main.py", "")
    write("class/itoivy_2_12_main.ipynb", "{}")
    write("book.csv", BOOK)
    return lambda *options: hangman("grade", "class", "--csv=class.csv", *options)


def edit(name, **cells):
    sheet = rows()
    sheet[name] = sheet.get(name, {"submission": name}) | cells
    with open("class.csv", "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, sheet["foxfinn_1"])
        writer.writeheader()
        writer.writerows(sheet.values())


def text(path):
    return Path(path).read_text(encoding="utf-8")


@pytest.mark.thorough
def test_an_override_is_the_mark_and_outlasts_a_resubmission(grade, write):
    grade()
    edit("foxfinn_1", override="62,5", mark="62.5")
    edit("by email", override="90")
    out = grade("--gradebook=book.csv", "--feedback=f", "--html=class.html").out
    for line in [
        "Late: Fox, Finn",
        "Overridden: Fox, Finn (0 to 62.5)",
        "nobody in the export: by email",
        "replaces: Fox, Finn (3 to 12.5)",
        "Given 0: Ito, Ivy (notebook)",
    ]:
        assert f"{line}\n" in out
    assert "62.5 (override)" in out
    assert "Resubmitted" not in out
    assert '"Fox, Finn",1,12.5' in text("book-marked.csv")
    assert "Your mark: 62.5 of 100" in text("f/foxfinn-1-feedback.html")
    assert "feedback for Fox, Finn" in text("f/foxfinn-1-feedback.html")
    assert "hand in a .py file" in text("f/itoivy-2-feedback.html")
    assert "foxfinn" not in re.sub('data-also=".*?"', "", text("class.html"))

    write("class/foxfinn_LATE_1_11_main.py", "\n")
    for _ in range(2):
        assert "emptying the CSV's cell `recheck`): foxfinn_1\n" in grade().out
    assert [row["override"] for row in rows().values()] == ["62,5", "", "90"]
    assert rows()["foxfinn_1"]["mark"] == "0"


def test_a_slip_is_named_before_any_grading(grade, monkeypatch):
    grade()
    monkeypatch.delattr("harness.cli.grade.grade_all")
    for cells, cause in [
        *(({"override": bad}, f"has {bad}") for bad in ["B+", "101", "-1", "nan"]),
        ({"override": "", "mark": "40"}, "`mark` for foxfinn_1 (40)"),
        ({"override": "50"}, "`mark` for foxfinn_1 (40)"),
    ]:
        edit("foxfinn_1", **cells)
        before = text("class.csv")
        status, _, err = grade()
        assert (status, cause in err, text("class.csv")) == (2, True, before)


@pytest.mark.thorough
def test_overrides_are_not_lost_with_the_option(grade, hangman):
    grade()
    status, out, _ = hangman("grade", "class", "--feedback=before")
    assert (status, "No overrides were used, as --csv was not given" in out) == (
        0,
        True,
    )
    edit("foxfinn_1", override="50")
    for report in "--gradebook=book.csv", "--feedback=f":
        status, _, err = hangman("grade", "class", report)
        assert (status, "class.csv (foxfinn_1). Name that file" in err) == (2, True)
    assert not Path("f").exists()
    assert not Path("book-marked.csv").exists()
    for options in [], ["--csv=mistyped.csv", "--feedback=f"]:
        status, out, _ = hangman("grade", "class", *options)
        assert (status, "class.csv (foxfinn_1)\n" in out) == (0, True)


@pytest.mark.thorough
def test_a_csv_without_checksums_is_copied_once(grade):
    released = DATA / "released" / "59b56b6" / "class.csv"
    shutil.copy(released, "class.csv")
    assert "is kept as class.csv.bak." in grade().out
    assert "is kept as" not in grade().out
    assert Path("class.csv.bak").read_bytes() == released.read_bytes()

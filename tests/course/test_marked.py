"""`hangman grade` marks as `hangman check` shows a learner."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from hand_ins import ASSIGNMENT, FIRST_SCREEN_IN_C, GOOD, IN_C, needs_bubblewrap, rows

from harness.teaching.solutions import solved_before


def working_shown_to_learner(hangman, file):
    out = hangman("check", file, "--assignment=a.toml", "--json").out
    parts = json.loads(out)["programs"][0]["mark"]["parts"]
    line = "{name} {earned:g} of {points:g} ({working})"
    return "; ".join(map(line.format_map, parts))


@pytest.mark.thorough
def test_an_assignment_is_marked_as_the_learner_saw(hangman, write):
    write("a.toml", ASSIGNMENT)
    write("animals.txt", "otter\n")
    hangman("new", "solved.py", "--solved", "--assignment=a.toml")
    hangman("new", "starter.py", "--assignment=a.toml")
    solved = Path("solved.py").read_text(encoding="utf-8")
    handed_out = Path("words.txt").read_text(encoding="utf-8")
    write("near.py", solved.replace("Gewonnen!", "Gewinnt!"))
    write("ten.py", solved_before(None))
    start = "    support.host("
    reading = f"    assert open('words.txt').read() == {handed_out!r}\n"
    assert start in solved
    write("reads.py", solved.replace(start, reading + start))
    names = ["near.py", "reads.py", "solved.py", "starter.py", "ten.py"]
    for name in names:
        write(f"class/{name}", Path(name).read_bytes())
    hangman("grade", "class", "--assignment=a.toml", "--csv=class.csv", "--feedback=f")
    for name in names:
        assert rows()[name]["working"] == working_shown_to_learner(hangman, name)
    near, reads, full, starter, ten = (float(row["mark"]) for row in rows().values())
    assert 0 == starter == ten < near < full == reads
    assert "style" in rows()["solved.py"]["working"]
    assert rows()["solved.py"]["out_of"] == "20"
    assert rows()["solved.py"]["flags"]
    assert not rows()["starter.py"]["flags"]
    page = Path("f/near-feedback.html").read_text(encoding="utf-8")
    for text in f"Your mark: {near:g} of 20", "&lt;b&gt;Six", "stdout-only (near)":
        assert text in page


@pytest.mark.thorough
def test_other_wording_earns_most_of_the_mark_and_hello_earns_none(hangman, write):
    solved = solved_before(None)
    write("class/won.py", solved.replace("You win!", "You won!"))
    write("class/left.py", solved.replace("guesses left", "guesses remaining"))
    write("class/hello.py", "print('hello')")
    hangman("grade", "class", "--csv=class.csv")
    hello, left, won = rows().values()
    assert (
        0 == float(hello["mark"]) < 75 <= float(left["mark"]) < float(won["mark"]) < 100
    )
    assert (won["result"], won["stages_passed"]) == ("wrong-text", "1")


@pytest.mark.thorough
def test_a_change_to_the_assignment_or_its_files_regrades(hangman, write):
    def grade():
        return hangman("grade", "class", "--assignment=a.toml").out

    write("class/a.py", "")
    write("a.toml", ASSIGNMENT)
    write("animals.txt", "otter")
    assert "not run again" not in grade()
    assert "not run again" in grade()
    write("animals.txt", "badger")
    assert "not run again" not in grade()
    write("a.toml", ASSIGNMENT.replace("screen = 4", "screen = 14"))
    assert re.search("out of 30.(?!.*not run again)", grade(), re.DOTALL)


@pytest.mark.thorough
@pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")
@pytest.mark.parametrize("options", [[], ["--no-sandbox"]])
def test_another_language_is_built_from_an_export(options, hangman, write):
    write("a.toml", IN_C)
    amy = write("class/amy_1_12_main-1.c", FIRST_SCREEN_IN_C)
    write("class/bo_2_13_hangman.c", "int main(void) { return é }")
    write("class/cy_3_14_main.py", "")
    reports = "--csv=class.csv", "--feedback=f"
    hangman("grade", "class", "--assignment=a.toml", *reports, *options)
    results = [row["result"] for row in rows().values()]
    assert results[1:] == ["build-failed", "no-main-file"]
    assert float(rows()["amy_1"]["mark"]) > 0
    alone = write("amy/main.c", Path(amy).read_bytes())
    assert rows()["amy_1"]["working"] == working_shown_to_learner(hangman, alone)
    page = Path("f/bo-2-feedback.html").read_text(encoding="utf-8")
    assert "\nhangman.c:1:" in page
    assert "/tmp" not in page


@needs_bubblewrap
def test_a_tool_out_of_reach_stops_the_grading(hangman, write, monkeypatch):
    write("a.toml", IN_C.replace('"cc ', '"my-cc '))
    write("class/a.c", "")
    status, _, err = hangman("grade", "class", "--assignment=a.toml")
    assert (status, "my-cc, which is not installed\n" in err) == (2, True)
    os.chmod(write("bin/my-cc", "#!/bin/sh\n"), 0o755)
    monkeypatch.setenv("PATH", os.path.abspath("bin"), prepend=os.pathsep)
    status, _, err = hangman("grade", "class", "--assignment=a.toml")
    assert (status, "not installed where the sandbox can see it" in err) == (2, True)


@pytest.mark.thorough
def test_the_reports_say_why_marks_differ(hangman, write):
    write(
        "a.toml",
        'format = 1\ntitle = "Homework 3"\nstages = { screen = 4, hits = 6 }\n'
        'style = { name = "functional", points = 5 }',
    )
    write("class/near.py", GOOD.replace("guesses left", "guesses remaining"))
    write("class/split/main.py", "from parts import *\nmain()")
    write("class/split/parts.py", GOOD)
    reports = "--csv=class.csv", "--html=class.html"
    out = hangman("grade", "class", "--assignment=a.toml", *reports).out
    page = Path("class.html").read_text(encoding="utf-8")
    summaries = "".join(re.findall("(?s)<summary>.*?</summary>", page))
    for reason in "near miss", "style 0 of 5 (":
        assert reason in out
        assert reason in summaries
    assert summaries.count('class="near"') == 2
    assert "<h1>Homework 3</h1>" in page
    assert rows()["near.py"]["result"] == "wrong-text"


@pytest.mark.thorough
def test_a_later_starter_is_flagged_in_homework_and_named_in_a_workshop(hangman, write):
    write("a.toml", "format = 1\nstages = { hits = 1, misses = 1 }")
    write("class/own.py", solved_before("hits"))
    write("class/later.py", solved_before("misses"))
    out = hangman("grade", "class", "--assignment=a.toml", "--feedback=f").out
    assert "Flagged, to look at: later.py\n" in out
    assert "--from" not in Path("f/later-feedback.html").read_text(encoding="utf-8")
    out = hangman("grade", "class", "--stage=misses").out
    assert "had solved for them: later.py; own.py\n" in out
    assert "Flagged" not in out


@pytest.mark.thorough
def test_learners_are_not_told_to_change_the_time_limit(hangman, write):
    write("class/busy.py", "while True: pass")
    write("class/naps.py", "import time\ntime.sleep(99)")
    limits = "--stage=screen", "--timeout=1", "--startup=1"
    hangman("grade", "class", *limits, "--feedback=f")
    pages = [page.read_text(encoding="utf-8") for page in sorted(Path("f").iterdir())]
    assert "nor reads. The loop in line 1 does not end." in pages[0]
    assert "--timeout" not in "".join(pages)

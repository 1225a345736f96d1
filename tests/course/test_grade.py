"""`hangman grade`, from the command to its reports."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import pytest
from hand_ins import GOOD, HALF, needs_bubblewrap, rows, zipped

from harness.cli import grade as command
from harness.cli.bench import measure_grading
from harness.teaching.course.grading import without_paths
from harness.teaching.course.sandbox import Sandbox
from harness.teaching.solutions import solved_before, solved_through
from helpers import HANGMAN, eventually

OPTIONS = ["--stage", "hits", "--timeout", "1", "--startup", "1"]
MARKUP = "<img src=x onerror=document.title='owned'>"
IMPORTS_GAME = "from game import *\nmain()"
# Each submission's files, and the result, stages passed and file that it should get.
CLASS = {
    "=1+1.py": ({"": GOOD}, "passed", "2", "'=1+1.py"),
    "élève\u30001.py": (
        {"": GOOD.encode("utf-8-sig").replace(b"\n", b"\r\n")}, "passed", "2", "élève\u30001.py"
    ),
    f"{MARKUP}.py": ({"": f"print({MARKUP!r}, '</pre>')"}, "wrong-text", "0", f"{MARKUP}.py"),
    "[bold]behind.py": ({"": HALF}, "early-exit", "1", "[bold]behind.py"),
    "hangs.py": ({"": "while True: pass"}, "busy-loop", "0", "hangs.py"),
    "argparse.py": ({"": f"1 / 0  # {'long ' * 60}"}, "crash", "0", "argparse.py"),
    "empty.py": ({"": ""}, "empty", "0", "empty.py"),
    "latin.py": ({"": b"print('\xe9')"}, "not-utf-8", "0", "latin.py"),
    "typo": ({"/main.py": solved_before("screen"), "/a.py": "\nif x = 1: pass"},
             "syntax-error", "0", "a.py"),
    "two files": ({"/main.py": IMPORTS_GAME, "/game.py": GOOD}, "passed", "2", "main.py"),
    "with data": ({"/src/a.PY": f"open('art.txt')\n{GOOD}", "/src/art.txt": ""},
                  "passed", "2", "src/a.PY"),
    "with old": ({"/hangman.py": GOOD, "/old/main.py": HALF}, "passed", "2", "hangman.py"),
    "copier.zip": ({"": zipped({"a.py": solved_through("lists")})}, "passed", "2", "copier/a.py"),
    "essay": ({"/essay.docx": ""}, "no-main-file", "0", ""),
}  # fmt: skip


@pytest.fixture
def grade(hangman):
    return lambda *options: hangman("grade", "class", *OPTIONS, *options)


@pytest.mark.thorough
def test_a_class_from_its_folder_to_its_reports(grade, write, request):
    """One test, as grading the class takes a while."""
    for name, (files, *_) in CLASS.items():
        for suffix, content in files.items():
            write(f"class/{name}{suffix}", content)
    for other in "__MACOSX/a.py", "late.rar":
        write(f"class/{other}", "")
    status, out, _ = grade("--csv=class.csv", "--html=class.html", "--feedback=back")
    assert status == 0
    assert Path("class.csv").read_bytes().startswith(b"\xef\xbb\xbfsubmission,result,")
    assert {
        n: (r["result"], r["stages_passed"], r["file"]) for n, r in rows().items()
    } == {name.replace("=1", "'=1"): expected[1:] for name, expected in CLASS.items()}
    assert rows()["copier.zip"]["mark"] == rows()["with old"]["mark"] == "25"
    assert "essay.docx" in rows()["essay"]["explanation"]
    assert "[bold]behind.py" in out
    assert "6 of 14 submissions passed" in out
    assert "Flagged, to look at: copier.zip\n" in out
    assert "nor folders: late.rar\nIgnored: __MACOSX" in out
    check_feedback()
    check_class_page(request.getfixturevalue("visit")("class.html"))


def check_feedback():
    pages = {page.name: page.read_text("utf-8") for page in Path("back").iterdir()}
    assert len(pages) == len(CLASS)
    for name in "hangs", "copier", "argparse", "essay":
        assert [p for p in pages if name in pages[p]] == [f"{name}-feedback.html"]
    assert "&gt;   2  if x = 1: pass" in pages["typo-feedback.html"]
    assert "File &#34;argparse.py&#34;, line 1" in pages["argparse-feedback.html"]
    assert "solution up to" not in pages["copier-feedback.html"]


def check_class_page(page):
    assert page.locator("#stages .passed").all_inner_texts() == ["7", "6"]
    assert page.locator("#stages .stuck").all_inner_texts() == ["4", "3", "1"]
    assert page.locator("#failures .result").all_inner_texts() == ["1"] * 8
    working = page.locator(".learner", has_text="behind").locator(".working td")
    assert working.all_text_contents()[:3] == ["10", "10", "3 of 3 passed"]
    assert not re.search(r"/tmp|submission/", page.content())
    page.fill("#filter", "ELEVE")
    assert page.locator(".learner:visible").count() == 1
    page.locator("#failures a", has_text=MARKUP).click()
    assert f"{MARKUP} </pre>" in page.locator(".learner[open]").inner_text()
    assert page.locator("img").count() == 0
    page.click("#open")
    for media, width in ("screen", 360), ("print", 700):
        page.emulate_media(media=media)
        page.set_viewport_size({"width": width, "height": 700})
        is_cut = "e => e.scrollWidth > e.clientWidth"
        assert not page.evaluate(
            f"[...document.querySelectorAll('html, pre')].some({is_cut})"
        )


@pytest.mark.parametrize("slash", ["/", "\\", "\\\\"])
def test_a_grade_names_no_scratch_folder(slash, tmp_path):
    box = str(tmp_path).replace(os.sep, slash) + slash
    said = f'"{box}submission{slash}a.py" in "{box}game-x1"\n{box}submission\nnext'
    shown = json.loads(without_paths(json.dumps(said, ensure_ascii=False), tmp_path))
    assert shown == '"a.py" in "."\n.\nnext'


@pytest.mark.thorough
def test_the_first_failure_has_the_line_that_a_trial_found(grade, write):
    write("class/a.py", GOOD.replace("set(word) <= guesses", "set(word) > guesses"))
    grade("--csv=class.csv", "--feedback=f")
    assert "Look at line" in rows()["a.py"]["advice"]
    assert "Look at line" in Path("f/a-feedback.html").read_text(encoding="utf-8")


@pytest.mark.thorough
def test_a_broken_link_and_an_undecodable_name_get_rows(grade, write):
    write(os.fsdecode(b"class/caf\xe9\n.py"), HALF)
    os.symlink("nowhere", "class/link.py")
    assert grade("--csv=class.csv", "--html=class.html", "--feedback=back").status == 0
    assert {name: row["result"] for name, row in rows().items()} == {
        "caf<xE9><LF>.py": "early-exit",
        "link.py": "unreadable",
    }


@pytest.mark.parametrize(
    "options", [[], pytest.param(["--no-sandbox"], marks=pytest.mark.thorough)]
)
def test_no_learner_affects_another_or_the_export(options, grade, write):
    files = {
        "class/amy/main.py": "for f in '../zoe.py', __file__: open(f, 'w').write('1 / 0')",
        "class/kim.py": "import os\nos.kill(os.getppid(), 9)",
        "class/zoe.py": GOOD,
    }
    for name, text in files.items():
        write(name, text)
    assert grade("--csv=class.csv", "--jobs=1", *options).status == 0
    results = [row["result"] for row in rows().values()]
    assert results == ["early-exit", "stopped-grader", "passed"]
    assert {str(p): p.read_text() for p in Path("class").rglob("*.*")} == files


@pytest.mark.thorough
def test_a_submission_cannot_hold_up_the_class(grade, write, monkeypatch):
    monkeypatch.setattr(command, "MIN_SECONDS", 0)
    monkeypatch.setattr(command, "TIMEOUTS_PER_SUBMISSION", 1.5)
    write("class/a.py", "import os, signal\nos.kill(os.getppid(), signal.SIGSTOP)")
    assert "too-slow" in grade().out


@pytest.mark.thorough
@needs_bubblewrap
def test_the_sandbox_keeps_a_program_from_the_class_and_the_network(
    grade, write, tmp_path
):
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = {
            "reads": f"open({str(tmp_path / 'class' / 'writes.py')!r})",
            "writes": f"open({str(tmp_path / 'left.txt')!r}, 'w')",
            "connects": f"__import__('socket').create_connection({server.getsockname()})",
        }
        lines = [
            f"try: {attempt}; print('{name}', end=' ')\nexcept OSError: pass\n"
            for name, attempt in attempts.items()
        ]
        write("class/writes.py", "".join(lines) + GOOD)
        out = grade().out
        assert "1 of 1 submission passed" in out
        assert "Protection: bubblewrap" in out
        assert "no sandbox (--no-sandbox)" in grade("--no-sandbox", "--html=a.html").out
        assert "reads writes connects" in Path("a.html").read_text(encoding="utf-8")


@pytest.mark.thorough
def test_only_what_changed_is_graded_again(grade, write):
    write("class/amy/main.py", IMPORTS_GAME)
    write("class/amy/game.py", HALF)
    write("class/bo.py", "")
    assert "not run again" not in grade().out
    assert "not run again: 2 submissions" in grade().out
    write("class/amy/game.py", GOOD)
    out = grade().out
    assert "1 of 2 submissions passed" in out
    assert "not run again: 1 submission." in out
    shutil.rmtree("class/amy")
    assert "not run again" not in grade("--exact").out
    for kept in Path(".hangman-results").glob("*.json"):
        kept.write_text("{")
    assert "not run again" not in grade().out


@pytest.mark.thorough
def test_identical_submissions_were_not_graded_before(grade, write):
    for name in "amy", "bo":
        write(f"class/{name}/main.py", "")
    assert "Graded before" not in grade("--jobs=1").out
    assert "not run again: 2 submissions" in grade().out


@pytest.mark.thorough
def test_old_pages_leave_the_folder_and_nothing_is_deleted(grade, write):
    write("class/amy.py", "")
    write("class/back/notes-feedback.html", "the teacher's own")
    for comment in "Good.", "Better.":
        write("class/bo.py", "")
        grade("--feedback=class/back")
        with open("class/back/bo-feedback.html", "a", encoding="utf-8") as page:
            page.write(comment)
        os.remove("class/bo.py")
        assert "in the export: bo-feedback.html\n" in grade("--feedback=class/back").out
    assert sorted(os.listdir("class/back")) == [
        "amy-feedback.html",
        "notes-feedback.html",
    ]
    old = Path("class/back-old").iterdir()
    assert {
        page.name: page.read_text("utf-8").rpartition(">")[2].strip() for page in old
    } == {
        "bo-feedback.html": "Good.",
        "bo-feedback-2.html": "Better.",
    }


@pytest.mark.thorough
def test_the_lack_of_a_sandbox_is_told_before_anything_runs(grade, write, monkeypatch):
    def stop(*_):
        raise SystemExit(9)

    write("class/a.py", "")
    monkeypatch.setenv("PATH", "nowhere")
    monkeypatch.setattr(command, "grade_all", stop)
    assert grade().err.count(Sandbox.best([]).warning) == 1
    assert grade("--no-sandbox").err == ""


@pytest.mark.thorough
def test_ctrl_c_keeps_the_results_so_far(grade, write):
    write("class/a.py", "import time\ntime.sleep(600)")
    write("class/b.py", "")
    options = ["grade", "class", "--stage=screen", "--timeout=600", "--jobs=2"]
    with subprocess.Popen([*HANGMAN, *options], stderr=subprocess.PIPE) as run:
        eventually(lambda: list(Path().glob(".hangman-results/*.json")))
        run.send_signal(signal.SIGINT)
        assert b"goes on from here" in run.stderr.read()
    assert run.returncode == 130
    assert len(list(Path().glob(".hangman-results/*.json"))) == 1
    os.remove("class/a.py")
    again = subprocess.run([*HANGMAN, *options], capture_output=True)
    assert b"not run again: 1 submission" in again.stdout


@pytest.mark.thorough
def test_a_report_that_cannot_be_written_costs_nothing_else(grade, write, monkeypatch):
    write("class/a.py", "")
    grade("--csv", "class.csv")
    os.chmod("class.csv", 0o600)
    earlier = Path("class.csv").read_bytes()
    write("class/b.py", "")
    write_bytes = Path.write_bytes

    def fill_the_disk(path, data):
        write_bytes(path, data)
        if b"stages_passed," in data:
            raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_the_disk)
        status, out, err = grade("--csv", "class.csv", "--html", "class.html")
    assert (status, "b.py" in out, "class.csv: No space left" in err) == (2, True, True)
    assert Path("class.csv").read_bytes() == earlier
    assert sorted(os.listdir()) == [
        ".hangman-results",
        "class",
        "class.csv",
        "class.html",
    ]
    assert "not run again: 2" in grade("--csv", "class.csv").out
    assert list(rows()) == ["a.py", "b.py"]
    assert os.stat("class.csv").st_mode & 0o777 == 0o600


@pytest.mark.thorough
def test_the_benchmark_grades_few_then_many_then_again():
    sheet = measure_grading([b"", b"1 / 0"], 2)
    assert [row[0] for row in sheet.rows] == ["2", "4", "4, one changed"]
    assert all(float(cell) > 0 for row in sheet.rows for cell in row[1:])


@pytest.mark.thorough
def test_a_page_is_replaced_only_by_its_own_command(grade, hangman, write, monkeypatch):
    monkeypatch.setattr("harness.cli.bench.start_up_ratios", dict)  # it is slow
    head = (  # as the first release wrote it
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="generator" content="hangman">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n<title>'
    )
    write("class/a.py", "")
    write("class.html", f"{head}Hangman: Styles</title>")
    write("styles.html", f"{head}Hangman Styles, side by side</title>")
    assert grade("--html=styles.html").status == 2
    assert hangman("compare", "--html=styles.html").status == 0
    assert '"record_guess"' in Path("styles.html").read_text(encoding="utf-8")
    for _ in range(2):
        assert hangman("compare", "--html=class.html").status == 2
        assert grade("--html=class.html").status == 0


@pytest.mark.parametrize("option", ["csv", "html", "feedback", "gradebook"])
def test_a_report_that_is_a_loop_of_links_is_refused(option, grade, write):
    write("class/a.py", "")
    os.symlink("loop", "loop")
    status, _, err = grade(f"--{option}=loop")
    assert (status, "loop" in err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nothing"], "not a folder"),
        (["class/a.py"], "nor a whole zip"),
        (["bare"], "holds no .py file"),
        (["class", "--csv", "bare/notes.txt"], "not an earlier report"),
        (["class", "--csv", "class/a.py"], "not an earlier report"),
        (["class", "--csv", "x", "--html", "x"], "same file"),
        (["class", "--html", "no/x.html"], "no folder"),
        (["class", "--feedback", "bare"], "not an earlier report"),
        (["class", "--gradebook", "bare/notes.txt"], "neither a Canvas"),
        (["class", "--column", "x"], "goes with --gradebook"),
    ],
)
def test_misuse(arguments, cause, hangman, write):
    for name in "class/a.py", "class/b.py", "bare/notes.txt", "bare/a-feedback.html":
        write(name, "precious")
    status, _, err = hangman("grade", *arguments)
    assert status == 2
    assert cause in err

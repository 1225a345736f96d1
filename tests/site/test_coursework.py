"""A site that sets a teacher's assignment."""

import json
import re
from pathlib import Path

import pytest
from learner import (
    HUGE,
    command,
    downloaded,
    enter,
    output_of,
    press,
    rewrite,
    stages,
    start,
    terminal,
    upload,
    verdict,
)
from playwright.sync_api import expect

from harness.site import lessons
from harness.site.coursework import chosen
from helpers import DATA

ASSIGNMENT = """
format = 1
title = "Zoo <img src=x> `quiz`"
words = "lists/animals.txt"
[stages]
screen = 10
hits = 20
misses = 30
[game]
lives = 6
win = "Saved!"
[style]
name = "procedural"
points = 5
"""


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    file = tmp_path_factory.mktemp("teacher") / "week 1.toml"
    file.write_text(ASSIGNMENT)
    (lists := file.with_name("lists")).mkdir()
    (lists / "animals.txt").write_bytes("\ufeff# Animals\r\nzebra\r\n".encode())
    return file


@pytest.fixture(scope="module")
def zoo(host, assignment):
    return host("zoo", "--assignment", assignment)


@pytest.fixture
def page(profile):
    with profile(viewport=HUGE) as context:
        yield context.new_page()


def wins_with_zebra(page):
    expect(terminal(page)).to_contain_text("(6 guesses left)")
    page.keyboard.type("z\ne\nb\nr\na\n")
    expect(terminal(page)).to_contain_text(re.compile(r"Saved!\s*Word was ZEBRA"))


def test_a_teachers_text_stays_text_in_the_lesson(assignment):
    handout = chosen(assignment).handout + "\n<script>alert(1)</script>\n"
    page = lessons.pages(handout)[lessons.HANDOUT]
    assert page["title"] == "Zoo <img src=x> quiz"
    assert not re.search("<(img|script)", page["html"])


def test_the_starter_gets_a_list_whose_first_line_is_a_word(assignment):
    assert chosen(assignment).for_the_page()["files"]["words.txt"] == "ZEBRA\n"


def test_a_link_to_a_variant_opens_its_code_where_there_is_no_look_inside(assignment):
    pages = lessons.pages(chosen(assignment).handout)
    assert not [name for name in pages if 'href="#inside' in pages[name]["html"]]
    assert "#read?page=../variants/logic.py" in pages["styles/logic"]["html"]
    assert pages["../variants/logic.py"]["title"] == "logic.py"


def test_another_language_is_refused_before_anything_is_written(hangman, write):
    write("js.toml", 'format = 1\n[program]\nsuffix = ".js"\nstart = "node {file}"')
    run = hangman("site", "out", "--assignment", "js.toml")
    assert (run.status, Path("out").exists()) == (2, False)
    assert "a browser runs only Python" in run.err


@pytest.mark.thorough
def test_the_learner_gets_its_rules_starter_stages_and_mark(
    assignment, zoo, page, hangman, write
):
    hangman("new", "starter.py", "--assignment", assignment)
    hangman("new", "solved.py", "--assignment", assignment, "--solved")
    page.goto(zoo)
    expect(page.locator(".prose")).to_contain_text("6 misses lose")
    assert downloaded(start(page), "mine.py") == Path("starter.py").read_text()
    assert stages(page, "failed") == ["screen", "hits", "misses"]

    solved = Path("solved.py").read_text()
    for source, shown in [
        (solved.replace("Saved!", "You win!"), "This is a near miss"),
        (f"{solved}\nclass Extra:\n    def method(self): pass\n", "class"),
        (solved, "style: 5 of 5"),
    ]:
        rewrite(page, source)
        verdict(page)
        copy = write("mine.py", source)
        run = hangman("check", copy, "--assignment", assignment, "--pipe", "--json")
        mark = json.loads(run.out)["programs"][0]["mark"]
        expect(page.locator(".mark")).to_have_text(f"Mark: {mark['total']:g} of 65")
        lines = page.locator(".working li").all_inner_texts()
        assert sorted(lines) == sorted(
            "{name}: {earned:g} of {points:g}. {working}".format(**p).replace("`", "")
            for p in mark["parts"]
        )
        assert shown in page.locator(".report").inner_text()
    assert stages(page, "passed") == ["screen", "hits", "misses"]

    assert "games passed" in output_of(page, lambda: press(page, "Fuzz"))
    assert "keeps the rules" in output_of(page, lambda: press(page, "Style"))
    press(page, "▶ Play")
    wins_with_zebra(page)

    press(page, "Checks")
    upload(page, "spins.py", b"while True: pass")
    expect(page.locator(".mark")).to_have_text("Mark: 0 of 65")
    expect(page.locator(".working .caveat")).to_contain_text("time-out")


@pytest.mark.thorough
def test_a_functional_homework_with_undo_lacks_only_the_points_for_tests(
    host, page, hangman, write
):
    parts = (
        "[stages]\nmisses = 20\nundo = 30\n[tests]\npoints = 15\n[game]\nlives = 6\n"
    )
    style = '[style]\nname = "functional"\npoints = 20\n'
    homework = write("homework.toml", f"format = 1\n{parts}{style}")
    hangman("new", "mine.py", "--assignment", homework, "--solved")
    assert "70 of 85." in hangman("check", "mine.py", "--assignment", homework).out

    page.goto(host("undo", "--assignment", homework))
    start(page)
    rewrite(page, Path("mine.py").read_text())
    expect(page.locator(".mark")).to_have_text(
        "Mark: 70 of 85 (15 points were not tried)"
    )
    expect(page.locator(".working li").first).to_contain_text(
        "tests: 0 of 15. not tried"
    )
    enter(page, "hangman play")
    expect(terminal(page)).to_contain_text("(6 guesses left)")
    page.keyboard.type("qz\n!\n")
    expect(terminal(page)).to_contain_text(re.compile(r":!\s*Q\("))


@pytest.mark.thorough
def test_each_button_of_the_lesson_works(zoo, page):
    page.goto(zoo)
    buttons = page.locator(".prose button")
    expect(buttons).to_have_count(4)
    play, new, check, style = buttons.all()
    play.click()
    wins_with_zebra(page)
    assert "Wrote mine.py" in output_of(page, new.click)
    assert "Mark for mine.py: 0 of 65" in output_of(page, check.click)
    assert "hangman:" not in output_of(page, style.click)


@pytest.mark.thorough
def test_a_typed_command_follows_the_assignment_or_is_refused(zoo, page):
    page.goto(zoo)
    start(page)
    for line, answer in {
        "hangman show win": "Saved!",
        "hangman show win '--assignment=week 1.toml'": "Saved!",
        "hangman show banner-win": "hangman:",
        "hangman new done.py --solved": "--assignment 'week 1.toml'",
        "hangman check done.py": "Mark for done.py: 65 of 65",
        "hangman fuzz done.py --games 5": "5 games passed",
        "hangman new plain.py --from misses": "Next is the stage misses",
        "hangman golf plain.py": "--assignment 'week 1.toml'",
        "hangman check done.py --assignment other.toml": "leave out --assignment",
        "hangman check done.py --style objects": "names its own style",
        "hangman new styled.py --style objects": "leave out --style",
        "hangman bug 1 hunt.py": "this page runs",
        "hangman compare": "this page runs",
        "hangman play objects": "does not follow this assignment",
        "python objects": "does not follow this assignment",
    }.items():
        assert answer in command(page, line).removeprefix(f"$ {line}")
    enter(page, "hangman play")
    wins_with_zebra(page)
    enter(page, "hangman check done.py --assignment 'week 1.toml' --stage hits --watch")
    expect(page.locator(".mark")).to_have_text("Mark: 35 of 35, up to the stage hits")


@pytest.mark.thorough
def test_no_view_offers_the_usual_game(zoo, page):
    page.goto(f"{zoo}#inside?a=objects")
    expect(page.locator("#views a:visible")).to_have_text(["Build", "Play", "Read"])
    press(page, "New…")
    assert not re.search(
        "bug|skeleton", page.get_by_label("It holds").last.inner_text()
    )
    press(page, "Cancel")

    page.goto(f"{zoo}#read?page=workshop/2-hunt")
    expect(page.locator("article")).to_contain_text("hangman bug 17")
    expect(page.locator("article button")).to_have_count(0)

    page.goto(f"{zoo}#play?program=objects&game=banner&guess=q")
    expect(page.locator(".screen")).to_contain_text("Q(5 guesses left)")
    expect(page.get_by_label("Game", exact=True)).to_have_text("gallows")
    for letter in "zebra":
        press(page, letter)
    expect(page.locator(".screen")).to_contain_text("Saved!")


@pytest.mark.thorough
def test_the_workshop_on_the_same_host_shares_nothing_with_it(site, zoo, page):
    page.goto(f"{site}#build")
    command(page, "hangman new mine.py --solved")
    enter(page, "hangman check mine.py --stage hits --watch")
    press(page, "▶ Play")
    theirs = downloaded(page, "mine.py")

    page.goto(zoo)
    assert "Wrote mine.py" in command(page, "hangman new mine.py --solved")
    expect(page.locator(".files button")).to_have_text(["mine.py"])
    expect(page.locator(".mark")).to_have_text("Mark: 65 of 65")
    press(page, "▶ Play")
    wins_with_zebra(page)

    page.goto(f"{site}#build")
    assert downloaded(page, "mine.py") == theirs


@pytest.mark.thorough
def test_work_and_links_from_release_59b56b6_open_whole(site, zoo, page):
    released = DATA / "released" / "59b56b6"
    saved = json.loads((released / "local-storage.json").read_bytes())
    saved["hangman-styles/1/words.txt"] = "lantern\n"
    page.goto(f"{site}playground/inventory.json")
    page.evaluate("saved => Object.assign(localStorage, saved)", saved)
    page.goto(f"{site}#build")  # a visit to the workshop must not claim the files
    expect(page.locator(".files button")).to_have_count(4)

    page.goto(f"{zoo}#build?file=hunt.py")
    expect(page.locator(".mark")).to_contain_text("of 65")
    for name in "animals.txt", "hunt.py", "mine.py":
        assert downloaded(page, name) == saved[f"hangman-styles/1/{name}"]
    assert downloaded(page, "words_2.txt") == "lantern\n"

    press(page, "mine.py")
    press(page, "Delete")
    page.reload()
    expect(page.locator(".files button")).to_have_count(3)
    page.goto(zoo + (released / "link.txt").read_text().strip())
    press(page, "Keep a copy and run it")
    assert downloaded(page, "mine.py") == saved["hangman-styles/1/mine.py"]

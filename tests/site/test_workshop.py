"""The workshop, from the link alone."""

import re

import pytest
from learner import (
    HUGE,
    command,
    downloaded,
    editor,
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

from harness.analysis.changes import Patch
from harness.core.catalog import shipped
from harness.core.scenario import USUAL_LAST_STAGE, stages_through
from harness.teaching.solutions import solved_before
from helpers import exercise_answer

pytestmark = pytest.mark.thorough

STAGES = stages_through(USUAL_LAST_STAGE)
SHOWN_BELOW = """command => {
  const lines = [];
  for (let next = command; (next = next.nextElementSibling)?.matches(".printed");)
    lines.push(next.textContent);
  return lines;
}"""


@pytest.fixture(scope="module")
def loaded(profile, site):
    with profile(viewport=HUGE) as context:
        page = context.new_page()
        page.goto(f"{site}#build")
        yield page


@pytest.fixture
def page(loaded):
    """With no files, and with Python loaded once for all the tests."""
    loaded.evaluate("location.hash = 'build'")
    expect(loaded.locator(".files")).to_be_attached()
    while loaded.locator(".files button").count():
        loaded.locator(".files button").first.click()
        press(loaded, "Delete")
        press(loaded, "Dismiss")
    return loaded


@pytest.mark.parametrize(
    "episode", ["1-build", "2-hunt", "3-restyle", "4-golf", "5-change"]
)
def test_each_command_of_an_episode_prints_what_the_lesson_shows(page, episode):
    page.get_by_label("Lesson", exact=True).select_option(f"workshop/{episode}")
    expect(page.locator(".prose details")).not_to_have_count(0)
    expect(page.locator(".prose details[open]")).to_have_count(0)
    for summary in page.locator(".prose summary").all():
        summary.click()
    steps = page.locator(".prose :is(.command, .save)").all()
    assert steps
    for step in steps:
        if name := step.text_content().partition("Save as ")[2]:
            if page.locator(".files").get_by_text(name).count():
                press(page, name)
                press(page, "Delete")
            step.click()
            continue
        run = step.get_by_role("button").click
        if "--watch" in step.locator("code").text_content():
            run()
            expect(page.locator(".checks:not([aria-busy])")).to_be_visible()
            output = " ".join(page.locator(".report").text_content().split())
            press(page, "Terminal")  # a hidden terminal is not redrawn
            expect(terminal(page)).to_contain_text("Checks now follows")
        else:
            output = output_of(page, run)
        for line in step.evaluate(SHOWN_BELOW):
            assert " ".join(line.split()).removeprefix("...") in output
        assert "hangman:" not in output


def test_the_episode_on_testing_has_no_button_that_needs_pytest(page):
    page.get_by_label("Lesson", exact=True).select_option("workshop/6-test")
    expect(page.locator(".prose")).to_contain_text("--tests")
    [run] = page.locator(".prose [aria-label^=Run]").all()
    assert "Wrote tested.py" in output_of(page, run.click)
    press(page, "Save as test_unit.py")
    line = "hangman check tested.py --tests test_unit.py"
    assert "in a terminal, with pytest" in command(page, line)
    enter(page, f"{line} --watch")
    expect(verdict(page)).to_contain_text("in a terminal, with pytest")


def test_the_stages_turn_green_one_by_one(page):
    start(page)
    expect(verdict(page)).to_contain_text("The starter's TODO line is still there")
    expect(page.locator(".evidence")).to_contain_text("first difference")
    for place, stage in enumerate(STAGES[1:6], 1):
        rewrite(page, solved_before(stage))
        assert stages(page, "passed") == STAGES[:place]
        assert stages(page, "failed") == [stage]


def test_a_finished_game_is_told_what_was_not_tried(page):
    rewrite(start(page), solved_before(None))
    expect(verdict(page)).to_have_text("All that a browser can try passes")
    expect(page.locator(".skipped")).to_contain_text("ctrl-c-gallows needs a terminal")
    expect(page.locator(".skipped")).to_contain_text(
        "ascii-locale needs another locale"
    )


def test_a_crash_leads_to_its_line(page):
    rewrite(start(page), "def f():\n    1 / 0\nf()\n")
    expect(verdict(page)).to_contain_text("ZeroDivisionError")
    press(page, "Go to line 2")
    page.keyboard.type("  # here")
    assert downloaded(page, "mine.py") == "def f():\n    1 / 0  # here\nf()\n"


def test_ones_own_game_is_played_in_the_terminal(page):
    assert "Wrote mine.py" in command(page, "hangman new mine.py --from lines")
    press(page, "▶ Play")
    expect(terminal(page)).to_contain_text("_ _ _ _ _ _ _:")
    page.keyboard.type("x\bz\n")
    expect(terminal(page)).to_contain_text("Z(9 guesses left)")
    page.keyboard.type("\n".join("lanter") + "\n")
    expect(terminal(page)).to_contain_text("Word was LANTERN")


def test_banner_takes_single_keys_and_the_end_of_input(page):
    enter(page, "hangman play functional --game banner --seed 1")
    expect(terminal(page)).to_contain_text("Guessed:")
    page.keyboard.type("q")
    expect(terminal(page)).to_contain_text("Guessed: q")
    page.keyboard.press("Control+d")
    expect(terminal(page)).to_contain_text("The word was")


def test_the_buttons_fuzz_and_judge_the_style_of_the_open_file(page):
    press(page, "New…")
    page.get_by_label("It holds").select_option("bug")
    page.get_by_label("The bug's number").fill("17")
    press(page, "Create")
    press(page, "mine.py")
    assert stages(page, "failed") == ["lines"]
    output = output_of(page, lambda: press(page, "Fuzz"))
    assert "--stage lines --no-advice" in output
    assert "Shrunk, it is" in output
    assert "departs from functional" in output_of(page, lambda: press(page, "Style"))


def test_the_hunt_keeps_its_answer_until_asked(page):
    start(page)
    command(page, "hangman bug 17 hunt.py --short")
    expect(editor(page)).to_have_accessible_name("Editor: mine.py")
    # A busy machine needs more than the trial's usual time.
    enter(page, "hangman check hunt.py --stage lines --timeout 30 --no-advice --watch")
    expect(page.locator(".report summary")).to_contain_text("--no-advice")
    command(page, "hangman show win")  # Python would have begun a trial before this
    expect(verdict(page)).not_to_contain_text(re.compile("Advice|Look at line"))
    press(page, "Checks")
    press(page, "Give advice")
    expect(verdict(page)).to_contain_text(re.compile("Advice.*Look at line"))


def test_a_skeleton_is_checked_in_its_style_and_leads_to_its_page(page):
    press(page, "New…")
    kinds = page.get_by_label("It holds")
    expect(kinds.locator("option", has_text="skeleton")).to_have_text(
        [f"the {style} skeleton" for style in shipped()]
    )
    kinds.select_option(label="the typestate skeleton")
    press(page, "Create")
    expect(editor(page)).to_contain_text("TODO")
    expect(page.locator(".narrowed code")).to_have_text("--style typestate")
    expect(verdict(page)).to_contain_text("TODO 1")
    expect(editor(page).get_by_text("TODO 1:")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Check everything")).to_have_count(0)
    page.get_by_role("link", name="About typestate").click()
    expect(page.locator(".read h1")).to_contain_text(re.compile("typestate", re.I))


def test_an_exercise_is_watched_until_it_is_solved(page):
    command(page, "hangman new undo.py --style procedural --solved")
    enter(page, "hangman check undo.py --exercise undo --watch")
    expect(page.locator(".report summary")).to_contain_text("--exercise undo")
    expect(verdict(page)).to_have_class("verdict failed")
    rewrite(page, Patch("undo", "procedural").after())
    expect(verdict(page)).to_contain_text("It passes what was tried")


def test_every_exercise_passes_with_its_answer(page):
    for style in shipped():
        upload(page, f"my_{style}.py", exercise_answer(style).encode())
        said = command(page, f"hangman check my_{style}.py --exercise {style}")
        assert f"of {style}" in said
        assert not re.search("FAIL|Skipped|may differ|departs", said), said


def test_on_a_phone_run_brings_its_output_into_sight(profile, site):
    with profile(viewport={"width": 390, "height": 844}) as context:
        page = context.new_page()
        page.goto(f"{site}#read?page=workshop/1-build")
        for _ in "in Read", "in Build":
            press(page, "Run hangman show win")
            expect(page.locator(".terminal-panel")).to_be_in_viewport(ratio=0.99)
            lesson = page.get_by_role("button", name="Lesson", exact=True)
            expect(lesson).to_be_in_viewport()
            lesson.click()
        page.goto(f"{site}#read?page=styles/logic")
        press(page, "Run hangman new logic_core.py --style logic")
        expect(editor(page)).to_contain_text("TODO 1:")
        expect(page.locator(".terminal-panel")).to_be_in_viewport(ratio=0.99)


def test_a_fixed_bug_is_a_success_in_its_file_alone_and_after_a_reload(tab):
    page = tab("#build")
    command(page, "hangman bug 17 hunt.py --short")
    page.reload()
    expect(page.locator(".work .empty")).to_contain_text("No file is open")
    press(page, "hunt.py")
    rewrite(page, solved_before("words"))
    expect(verdict(page)).to_have_text("It passes every stage through lines")
    press(page, "New…")
    page.get_by_label("It holds").select_option("copy")
    press(page, "Create")
    press(page, "Check everything")
    assert stages(page, "failed") == ["words"]
    expect(page.locator(".so-far")).to_contain_text("through lines. Next is words.")
    enter(page, "hangman check mine.py --stage screen --watch")
    expect(verdict(page)).to_have_text("It passes every stage through screen")
    page.reload()
    expect(verdict(page)).to_have_text("It passes every stage through screen")
    press(page, "hunt.py")
    expect(verdict(page)).to_have_text("It passes every stage through lines")


def test_a_narrowed_check_claims_only_what_it_tried(page):
    scenario = '[[scenario]]\nname = "ox"\nstage = "hits"\nsentence = "A rule."\n'
    scenario += 'words = "ox"\ntyped = ["o<Enter>"]'
    rewrite(start(page), solved_before(None))
    upload(page, "own.toml", f"format = 1\n{scenario}".encode())
    for options, tried in ("--only win", "win"), ("--scenarios own.toml", "ox"):
        enter(page, f"hangman check mine.py {options} --watch")
        expect(verdict(page)).to_have_text(f"It passes what was tried: {tried}")
        assert stages(page, "passed") == []
    enter(page, "hangman check mine.py --stage terminal --watch")
    expect(verdict(page)).to_have_text(
        "All that a browser can try passes through terminal"
    )


def test_an_edit_brings_the_checks_back_unless_a_game_is_on(page):
    command(page, "hangman new mine.py --from lines")
    press(page, "▶ Play")
    expect(terminal(page)).to_contain_text("_ _ _ _ _ _ _:")
    rewrite(page, "1 / 0\n")
    expect(verdict(page)).to_contain_text("ZeroDivisionError")
    expect(terminal(page)).to_be_visible()
    page.locator(".xterm").click()
    page.keyboard.press("Control+c")
    rewrite(page, "def f(:\n")
    expect(verdict(page)).to_be_visible()
    output = command(page, "python mine.py")
    assert "SyntaxError" in output
    assert output.count("File ") == 1


def test_the_terminal_follows_its_output_after_a_notice_has_resized_it(tab):
    page = start(tab("#build"))
    enter(page, "help\n" * 12 + "ls")
    expect(terminal(page)).to_contain_text("$ ls")
    press(page, "Checks")
    upload(page, "mine.py", b"pass")
    expect(page.locator(".notice")).to_contain_text("mine_2.py")
    press(page, "Run hangman show win")
    expect(terminal(page)).to_contain_text("$ hangman show win")
    page.get_by_label("Lesson", exact=True).select_option("workshop/4-golf")
    expect(page.locator(".notice")).to_have_count(0)


def test_a_reload_keeps_the_place_in_the_lesson(tab):
    page = tab("#build")
    heading = page.locator(".prose h2").last
    heading.scroll_into_view_if_needed()
    page.wait_for_function("Object.values(sessionStorage).some(top => top > 0)")
    page.reload()
    expect(heading).to_be_in_viewport()


def test_the_live_count_is_the_score_in_golf(page):
    rewrite(start(page), solved_before("banner") + "# é\n")
    size = re.match(r"[\d,]+", page.locator(".size").inner_text())[0].replace(",", "")
    assert f"mine.py {size} " in output_of(page, lambda: press(page, "Golf"))


def test_ctrl_c_ends_a_long_command(page):
    enter(page, "hangman fuzz procedural --games 100000")
    expect(terminal(page)).to_contain_text("/100000")
    page.keyboard.press("Control+c")
    expect(terminal(page)).to_contain_text("Interrupted.")
    assert "Word was CAT" in command(page, "hangman show win")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("hangman list", "byte-order-mark"),
        ("hangman --help", "usage: hangman"),
        ("hangman words mine.py", "mine.py"),
        ("hangman compare --changes", "undo"),
        ("hangman grade class.zip", "this page runs play, list"),
        ("hangman check absent.py", "absent.py"),
        ("hangman check --command ls", "hangman:"),
        ("python absent.py", "absent.py"),
        ("rm mine.py", "Here you can run"),
    ],
)
def test_the_terminal_answers_or_says_why_not(page, line, answer):
    output = command(start(page), line).removeprefix(f"$ {line}")
    assert answer in output
    assert "Python stopped" not in output


def test_output_stays_text(page):
    hostile = r"<img src=x onerror=alert(1)>\x1b[2J\x1b]8;;http://x\x07"
    rewrite(start(page), f'print("{hostile}"); raise ValueError("<b>`<i>`")')
    expect(verdict(page)).to_contain_text("ValueError: <b>")
    output = command(page, "python mine.py")
    assert output.startswith("$ python mine.py <img src=x onerror=alert(1)>")
    assert "[2J" in output
    expect(page.locator(".bench :is(img, i, a):not(.tools > a)")).to_have_count(0)


def test_the_address_holds_the_lesson_the_file_and_the_panel(tab):
    page = start(tab("#build"))
    page.get_by_role("link", name="the contract").first.click()
    press(page, "Terminal")
    page.reload()
    expect(page.locator(".prose h1")).to_contain_text("contract")
    expect(terminal(page)).to_be_visible()
    expect(editor(page)).to_have_accessible_name("Editor: mine.py")
    page.go_back()
    expect(page.locator(".prose h1")).to_have_text("Build it in stages")
    press(page, "Hide")
    expect(page.locator(".prose")).to_be_hidden()
    press(page, "Show the lesson")
    expect(page.locator(".prose")).to_be_visible()


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("misses >= 10", "misses > 10", "Look at line {}"),
        (
            "if misses >= 10:",
            "while misses: pass\n        if misses >= 10:",
            "loop in line {}",
        ),
    ],
)
def test_the_faulty_line_follows_the_verdict(page, old, new, found):
    source = solved_before("words")
    line = source[: source.index(old)].count("\n") + 1
    rewrite(start(page), source.replace(old, new))
    # A busy machine needs more than the trial's usual time.
    enter(page, "hangman check mine.py --timeout 30 --watch")
    expect(verdict(page)).to_contain_text(found.format(line))
    expect(page.get_by_role("button", name=f"Go to line {line}")).to_have_count(1)


def test_a_crash_at_line_51_does_not_hide_the_button_for_line_5(page):
    """Line 5 says `min` where it needs `len`, and the call in line 51 then crashes."""
    lines = solved_before("words").splitlines()
    lines[:5] = "", "", "", "", "size = min"
    lines[50] = lines[50].replace("len", "size")
    rewrite(start(page), "\n".join(lines))
    enter(page, "hangman check mine.py --stage screen --timeout 30 --watch")
    for name in "Go to line 5", "Go to line 51":
        expect(page.get_by_role("button", name=name, exact=True)).to_have_count(1)

"""Python's thread: while it loads, when it cannot, and when a program runs away."""

import re

import pytest
from learner import command, editor, press, rewrite, stages, start, verdict
from playwright.sync_api import expect

from harness.teaching.solutions import solved_before

pytestmark = pytest.mark.thorough

IN_C = "sum(iter(int, 1))"


@pytest.fixture(scope="module")
def page(profile, site):
    with profile() as context:
        page = context.new_page()
        page.goto(f"{site}#build")
        yield start(page)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("while True: pass", "Busy loop"),
        (IN_C, r"Busy loop\."),
        ("while True:\n  try: print('again')\n  except: pass", "Endless output"),
        ("print('x' * 10**6)", "Endless output"),
        ("bytearray(2**31 - 1)", "MemoryError"),
        # The browser itself would grant this much. Only our limit of 1 GiB refuses it.
        ("bytes(5 * 2**28)", "MemoryError"),
        ("bytes(2**28); 1 / 0", "ZeroDivisionError"),
        ("import time; time.sleep(600)", "Asleep"),
        ("def f(): f()\nf()", "RecursionError"),
    ],
)
def test_a_runaway_gets_its_verdict_and_the_next_program_its_own(page, source, said):
    rewrite(page, source)
    expect(verdict(page)).to_contain_text(re.compile(said))
    rewrite(page, solved_before("hits"))
    assert stages(page, "passed") == ["screen"]


def test_a_loop_inside_c_is_named_at_once_and_then_explained_by_the_judge(page):
    rewrite(page, solved_before("misses").replace("guesses.add(", f"{IN_C}; print("))
    expect(page.locator(".verdict")).to_contain_text("Busy loop, in")
    expect(verdict(page).locator("b").first).to_have_text("Busy loop.")
    assert (stages(page, "passed"), stages(page, "failed")) == (["screen"], ["hits"])


def test_the_terminal_stops_a_loop_inside_c(page):
    rewrite(page, f"import sys\nif '--spin' in sys.argv: {IN_C}")
    assert "and was stopped" in command(page, "python mine.py --spin")
    assert "Word was CAT" in command(page, "hangman show win")
    press(page, "Checks")


def test_a_guess_does_not_wait_for_the_end_of_a_check(page):
    first = page.evaluate(
        """async () => {
          const { Python } = await import("hangman/python/python.js");
          const python = new Python(() => ({}));
          const check = { ticket: 1, argv: ["procedural"], stalled: [] };
          const game = { argv: ["procedural"], typed: ["e\\n"], seed: "1" };
          return Promise.race([
            python.ask("check", check).then(() => "check"),
            python.ask("run", game).then(() => "guess"),
          ]);
        }"""
    )
    assert first == "guess"


def test_one_reads_and_writes_while_python_loads(context, tab):
    held = []
    context.route("**/*.wasm", lambda route: held.append(route))
    page = start(tab("#build"))
    expect(page.locator(".prose h1")).to_have_text("Build it in stages")
    expect(page.locator(".verdict")).to_contain_text("waits for Python to load")
    page.wait_for_function("document.querySelector('#python progress').value > 0")
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    assert stages(page, "failed") == ["screen"]
    expect(page.locator("#python progress")).to_have_count(0)


@pytest.mark.parametrize(
    ("file", "answer", "said"),
    [
        ("pyodide.asm.wasm", {"status": 404}, "pyodide.asm.wasm could not be fetched"),
        ("pyodide.asm.wasm", {"body": "<html>Sign in"}, "pyodide.asm.wasm"),
        ("pyodide.js", {"status": 403}, "pyodide.js"),
        ("harness.zip", {"body": "<html>Sign in"}, "harness.zip"),
        ("worker.js", {"status": 404}, "worker.js could not be fetched"),
    ],
)
def test_a_failed_load_says_why(context, tab, file, answer, said):
    context.route(f"**/{file}", lambda route: route.fulfill(**answer))
    page = start(tab("#build"))
    expect(page.locator(".notice")).to_contain_text("Python did not load")
    expect(page.locator(".notice")).to_contain_text(said, timeout=1)
    expect(editor(page)).to_be_editable()


def test_a_failed_load_can_be_tried_again(context, tab):
    context.route("**/*.wasm", lambda route: route.abort(), times=1)
    page = start(tab("#build"))
    press(page, "Try again")
    assert stages(page, "failed") == ["screen"]

"""Advice follows the mistake, and a hint comes only with its own rule."""

import re
import tomllib
from functools import cache

import pexpect
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.core import scenario_files
from harness.core.diagnosis import diagnose
from harness.core.judge import Result
from harness.core.runner import State, TerminalMode, Transcript
from harness.teaching.advice import advised
from harness.teaching.advice.evidence import MESSAGES
from harness.teaching.advice.source import Source
from harness.teaching.solutions import solved_before
from helpers import DATA, HANGMAN, ROOT, failures_of

MISTAKES = tomllib.loads((DATA / "mistakes/mistakes.toml").read_text(encoding="utf-8"))
SCENARIOS = [
    scenario for scenario in scenario_files.load() if not scenario.has_large_list
]
ADVICE = ROOT / "harness/teaching/advice"
MAIN = "def main() -> int:"
GUESS = "guesses.add(line.upper())"
ANOTHER_HANGMAN = 'print("Welcome to Hangman!\\n+---+\\n|   |")\ninput("Your guess: ")'
TEACHERS_FILE = """format = 1
[[scenario]]
name = "mine"
stage = "files"
sentence = "A rule."
hint = "The teacher's hint."
"""
TILDE = 'words = "España"\ntyped = ["espa<Enter>", "n<Enter>"]'
SIX_LIVES = 'words = "ox"\nplay = "(6 guesses left)\\n_ _:"'


@cache
def right_program(base):
    if base == "script":
        return (DATA / "mistakes/script.txt").read_text(encoding="utf-8")
    return solved_before(base)


def spoiled(base, old, new):
    old, new = old.replace("⏎", "\n"), new.replace("⏎", "\n")
    assert old in right_program(base)
    return right_program(base).replace(old, new, 1)


@pytest.mark.parametrize(
    ("scenario", "old", "new", "advice"),
    [
        ("first-screen", '"""Hangman.', 'if x⏎"""', "Line 1 of game.py: SyntaxError"),
        ("first-screen", '"""Hangman.', '⏎x⏎"""', "Line 2 of game.py: NameError"),
        ("first-screen", "import os", "import os, colours", "No module named 'colours'"),
        ("first-screen", "sys.exit(main())", "main", "`main` is never called"),
        ("first-screen", "open(path)", "open('words.txt')", "`words.txt` and ignores --words"),
        ("board-length", "first_word(options.words)", "'HANGMAN'", "never opens the file"),
        ("loss", ">= 10", "> 10", "should be lost here, but it goes on"),
        ("one-hit", GUESS, "guesses.add(input().upper())", "reads again without having drawn"),
        ("win", "sys.exit(main())", "main(); input('Bye')", "reads once too often"),
        ("first-screen", ', end=""', "", "a blank line too many"),
        ("first-screen", "input(board(word, guesses)", "input('_ ' * len(word)", "blank too many"),
        ("win", "You win", "You Win", "`Win` should be `win`"),
        ("first-miss", '"OT', '"ОT', "CYRILLIC CAPITAL LETTER O) where `O` (U+004F LATIN"),
        ("first-screen", MAIN, f"def a(): main()⏎{MAIN}⏎    a()", "RecursionError"),
        ("first-screen", MAIN, f"def a(): print(9**999); main()⏎{MAIN}⏎    a()", "RecursionError"),
    ],
)  # fmt: skip
def test_a_slip_gets_its_advice_and_no_hint(
    scenario, old, new, advice, first_failure, write
):
    program = write("game.py", spoiled("lines", old, new))
    failure = first_failure(program, "--only", scenario, "--jobs", 1)
    assert advice in failure["advice"]
    assert not failure["hint_fits"]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("base", "old", "new", "advice"),
    [(base, *row) for base, rows in MISTAKES.items() for row in rows],
)
def test_a_first_year_mistake_gets_its_advice(base, old, new, advice, workers, write):
    program = write("game.py", spoiled(base, old, new))
    failure = next(failures_of(program, scenario_files.load(), workers)).failure
    assert advice.removesuffix("+hint") in failure.advice
    assert failure.hint_fits == advice.endswith("+hint")


def test_every_message_is_used_and_every_use_has_its_message():
    code = "".join(p.read_text("utf-8") for p in ADVICE.glob("*.py"))
    assert [name for name in MESSAGES if not re.search(f"[\"']{name}[\"']", code)] == []
    assert set(re.findall(r"""say\(\s*["']([\w-]+)""", code)) <= set(MESSAGES)


@pytest.mark.parametrize(
    "neighbour", ["", "input('Roll? ')", "import random\nrandom.random()"]
)
def test_a_file_that_hides_a_module_is_named(neighbour, first_failure, write):
    write("random.py", neighbour)
    failure = first_failure(write("game.py", solved_before(None)), "--only", "unseeded")
    assert "random.py in the program's folder hides" in failure["advice"]


def test_such_a_file_is_not_blamed_for_another_error(first_failure, write):
    write("random.py", "")
    program = write("game.py", "import random\nprint(wrod)")
    assert "Line 2 of game.py: NameError" in first_failure(program)["advice"]


def test_a_list_of_its_own_is_named_also_when_it_exists(first_failure, write):
    write("words.txt", "elephant\n")
    program = write("game.py", spoiled("script", "open(path)", "open('words.txt')"))
    assert "`words.txt` and ignores --words" in first_failure(program)["advice"]


def test_another_hangman_is_sent_to_the_starter(hangman, write):
    out = hangman("check", write("game.py", ANOTHER_HANGMAN)).out
    assert "Start from `hangman new" in " ".join(out.split())
    assert "Hint" not in out


def test_an_endless_recursion_is_a_crash_with_a_short_report(hangman, write):
    program = write("a-long-name/game.py", "def a(): b()\ndef b(): a()\na()")
    out = hangman("check", program).out
    assert "Crash." in out
    assert len(out.splitlines()) < 60


@pytest.mark.parametrize(
    ("game", "old", "new", "is_shown"),
    [
        (TILDE, "", "", True),
        (TILDE, "while True:", "while True", False),
        (TILDE, "sorted(guessed)", "guessed", False),
        (TILDE, "guesses left", "tries left", False),
        (SIX_LIVES, "", "", True),
        (SIX_LIVES, "open(path)", "open(pth)", False),
    ],
)
def test_a_teachers_hint_comes_only_with_its_rule(
    game, old, new, is_shown, hangman, write
):
    program = write("game.py", spoiled("script", old, new))
    run = hangman(
        "check", program, "--scenarios", write("t.toml", TEACHERS_FILE + game)
    )
    assert run.status == 1
    assert ("The teacher's hint." in run.out) == is_shown


@settings(max_examples=300)
@given(st.data())
def test_any_output_gets_short_advice_or_none(data):
    scenario = data.draw(st.sampled_from(SCENARIOS))
    turns = scenario.turns[: data.draw(st.integers(1, len(scenario.turns)))]
    *outputs, last = (turn.shown.encode() for turn in turns)
    start, end = sorted(data.draw(st.integers(0, len(last))) for _ in range(2))
    other = data.draw(st.sampled_from(data.draw(st.sampled_from(SCENARIOS)).turns))
    noise = data.draw(
        st.binary() | st.just(other.shown.encode()) | st.just(b"x" * 9999)
    )
    outputs.append(last[:start] + noise + last[end:])
    state = data.draw(st.sampled_from([State.EXITED, State.READING, State.BUSY]))
    status = data.draw(st.integers(0, 2)) if state is State.EXITED else None
    transcript = Transcript(tuple(outputs), state, status, b"", TerminalMode(), False)
    source = data.draw(
        st.sampled_from([Source(), Source("a.py", right_program("script"))])
    )
    if failure := diagnose(scenario, transcript, exact=data.draw(st.booleans())):
        result = advised(Result(scenario, transcript, failure), source)
        assert len(result.failure.advice) < 500


@pytest.mark.thorough
def test_watch_tries_the_last_failure_first_and_says_so(write):
    write("mine.py", solved_before("misses"))
    arguments = [*HANGMAN[1:], "check", "mine.py", "--watch", "--stage", "misses"]
    with pexpect.spawn(
        HANGMAN[0], arguments, dimensions=(24, 80), encoding="utf-8"
    ) as watcher:
        watcher.expect(r"(?s)first-miss.*hits ✓.*Ctrl-C stops")
        write("mine.py", spoiled("misses", "You win", "You won"))
        watcher.expect(r"(?s)first-miss.*Only this scenario was run.*Ctrl-C stops")
        assert "✓" not in watcher.after
        write("mine.py", spoiled("lines", "You win", "You won"))
        watcher.expect(r"(?s)FAIL mine.py: win.*screen ✓.*hits ✗.*Ctrl-C stops")

"""A pass means that the program is right: boundary cases, twins and `--exhaustive`."""

import json
import shutil
from pathlib import Path

import pytest

from harness.core import scenario_files
from harness.core.catalog import VARIANTS
from harness.core.model import follows_contract
from harness.core.program import Program
from harness.core.runners.in_process import InProcessRunner
from harness.core.scenario import STAGES
from harness.core.twins import twins_of
from harness.teaching.solutions import solved_before

SOLVED = solved_before(None)
BUILT_IN = scenario_files.load()
GUESS = "guesses |= guessed_by(line)"
KEY = "guesses |= guessed_by(key)"
LOOP = "while True:\n        misses"
ENTRIES = "entries = read_entries(path)"


def spoiled(old, new):
    assert SOLVED.count(old) == 1
    return SOLVED.replace(old, new)


@pytest.mark.parametrize(
    ("scenario", "old", "new"),
    [
        ("long-word", "for letter in word)", "for letter in word[:32])"),
        ("one-letter-word", ENTRIES, "entries = [e for e in read_entries(path) if e[1:]]"),
        ("every-letter", LOOP, "for _ in range(20):\n        misses"),
        ("every-letter", GUESS, f"{GUESS} - {{'W'}}"),
        ("hits-on-the-last-life", GUESS, f"{GUESS}; misses < 9 or guesses.add('!')"),
        ("long-game", LOOP, "for _ in range(100):\n        misses"),
        ("commands", GUESS, f"{GUESS}; line != 'quit' or exit()"),
        ("every-symbol", GUESS, "guesses |= guessed_by(line.split('#')[0])"),
        ("long-list", ENTRIES, f"{ENTRIES}[:10_000]"),
        ("seed-of-digits", "seed.encode()", "seed.lstrip('0').encode()"),
        ("banner-every-letter", KEY, f"{KEY}; len(guesses) < 20 or exit()"),
        ("banner-last-life", KEY, f"missed[5:] and key.upper() in missed and exit(); {KEY}"),
        ("long-seed-word", "** 2", "** 2 % 2**32"),
    ],
)  # fmt: skip
def test_a_rare_bug_fails_its_boundary_case(scenario, old, new, first_failure, write):
    program = write("game.py", spoiled(old, new))
    assert first_failure(program, "--only", scenario, "--jobs", 1)


def test_a_boundary_case_builds_on_earlier_scenarios_of_which_one_is_in_its_stage():
    stages = {}
    for scenario in BUILT_IN:
        needed = {stages[name] for name in scenario.needs}
        assert not needed or scenario.stage in needed, scenario.name
        stages[scenario.name] = scenario.stage


def test_the_failure_of_a_long_game_is_short(hangman, write):
    program = write("game.py", spoiled(LOOP, "for _ in range(100):\n        misses"))
    out = hangman("check", program, "--only", "long-game").out
    assert "o<Enter> z<Enter> (60 times) o<Enter> (37 times) ..." in out
    assert len(out.splitlines()) < 50


def test_a_shipped_variant_must_start_with_no_options(hangman, monkeypatch):
    shutil.copytree(VARIANTS, "variants")
    broken = Path("variants/procedural.py").absolute()
    monkeypatch.setattr("harness.cli.request.is_shipped", lambda _: True)
    assert hangman("check", broken, "--only", "no-options").status == 0
    broken.write_text(f"import sys; sys.argv[1]\n{broken.read_text()}")
    assert hangman("check", broken, "--only", "no-options").status == 1


# Twins


def test_a_twin_is_a_new_game_of_the_contract_in_every_stage():
    twins = list(twins_of(BUILT_IN, "a program"))
    assert {twin.stage for twin in twins} == set(STAGES)
    assert all(map(follows_contract, twins))
    assert not {twin.words for twin in twins} & {s.words for s in BUILT_IN}
    assert twins != list(twins_of(BUILT_IN, "another program"))


def test_twins_are_the_same_on_every_machine(write):
    digest = Program.from_file(write("a.py", "print()\n")).digest()
    assert Program.from_file(write("b/c.py", "print()\r\n")).digest() == digest
    [twin] = twins_of([scenario_files.find(BUILT_IN, "win")], digest)
    assert twin.words == "onz\n"


def test_a_helper_file_is_part_of_the_programs_text(write):
    program = Program.from_file(write("game.py", "import table"))
    digests = {write("table.py", text) and program.digest() for text in ("1", "2")}
    assert len(digests) == 2


def test_a_program_that_knows_one_game_fails_its_twin_the_same_way_each_time(
    hangman, write
):
    program = write(
        "game.py",
        spoiled(
            'Word was {word}")\n            return 0\n        print',
            'Word was CAT")\n            return 0\n        print',
        ),
    )
    runs = [hangman("check", program, "--only", "win") for _ in range(2)]
    assert runs[0] == runs[1]
    assert "This game has other letters" in " ".join(runs[0].out.split())


# Every state


def exhaustive(hangman, program, *options):
    run = hangman("check", program, "--exhaustive", "--json", *options)
    return json.loads(run.out)["programs"][0]


@pytest.fixture
def in_process(monkeypatch):
    monkeypatch.setattr(
        "harness.cli.request.chosen_runner", lambda *_: InProcessRunner()
    )


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("stage", "states", "moves"),
    [("hits", 1 + 3 + 7, 1 + 4 + 12), ("misses", 110, 459)],
)
def test_the_walk_asks_no_more_than_the_stage(
    stage, states, moves, hangman, write, in_process
):
    following = list(STAGES)[list(STAGES).index(stage) + 1]
    program = write("game.py", solved_before(following))
    report = exhaustive(hangman, program, "--stage", stage)
    assert report["covered"] == {"states": states, "moves": moves}


def test_the_walk_finds_a_bug_of_one_state_and_shrinks_it(hangman, write, in_process):
    bug = (
        f"{GUESS}; (misses, len(guesses), word, line) == (4, 5, 'NOON', 'n') and exit()"
    )
    arguments = "check", write("game.py", spoiled(GUESS, bug)), "--stage", "misses"
    assert hangman(*arguments).status == 0
    status, out, _ = hangman(*arguments, "--exhaustive")
    assert status == 1
    assert "Turn 5, after n<Enter>" in out
    assert "Run it again: hangman check game.py --exhaustive --stage misses" in out


def test_the_walk_needs_a_stage_with_guesses(hangman):
    status, _, err = hangman("check", "procedural", "--stage", "screen", "--exhaustive")
    assert (status, "needs the built-in stage hits" in err) == (2, True)

"""No game asks more than the assignment does, and no table of answers earns marks."""

import pytest
from assignments import RUNNER, assignment, marked, program

from harness.core import scenario_files
from harness.core.judge import judge
from harness.core.keys import to_bytes
from harness.core.twins import twins_of
from harness.teaching.marking import TWIN_RULE
from harness.teaching.solutions import all_bugs, solved_before
from helpers import BOUNDARY_CASES, edited
from seeded_bugs import depends_on_set_order

SOLVED = solved_before(None)
LARGE = ["largest-list", "list-too-large"]
QUICK = f"omit = {LARGE}\n"
GALLOWS = "[stages]\nscreen = 10\nhits = 15\nmisses = 15\nlines = 10\n"
GUESS = "guesses |= guessed_by(line)"
QUITS = """
[[scenario]]
name = "commands"
stage = "lines"
sentence = "A line with q alone gives up."
words = "a"
status = 0
play = "<something>{q<Enter>}Bye"
"""
GAMES = {
    (*s.arguments, s.list_bytes, s.input_bytes): (
        [(len(to_bytes(turn.typed)), turn.shown) for turn in s.turns],
        s.status,
    )
    for s in scenario_files.load(through="files")
    if s.file == "present" and not s.has_large_list
}
# It follows every game that fits what it has been given so far.
MEMORISER = f"""
import os, sys
path = sys.argv[sys.argv.index("--words") + 1]
start = [os.path.basename(word) for word in sys.argv[1:]] + [open(path, "rb").read()]
games = [(key[-1], *game) for key, game in {GAMES!r}.items() if list(key[:-1]) == start]
typed, turn = b"", 0
while games:
    due = [game for game in games if sum(n for n, _ in game[1][: turn + 1]) == len(typed)]
    if due:
        _, turns, status = due[0]
        print(turns[turn][1], end="", flush=True)
        turn += 1
        if turn == len(turns) and status is not None:
            print(path, file=sys.stderr) if status == 2 else None
            sys.exit(status)
    typed += sys.stdin.buffer.read(1) or sys.exit(1)
    games = [game for game in games if game[0].startswith(typed)]
"""


def test_a_table_of_the_answers_earns_under_a_fifth(hangman):
    own = assignment(QUICK)
    report = marked(own, MEMORISER)
    assert sum(result.earns for result in report.results) > 70
    assert report.mark.total < 20
    assert TWIN_RULE in report.mark.notes
    assert hangman("check", "game.py", "--stage", "screen").status == 1


@pytest.mark.parametrize("comment", range(3))
def test_one_missing_letter_keeps_fair_credit(comment):
    source = edited(SOLVED, GUESS, f"{GUESS} - {{'W'}}  # {comment}")
    mark = marked(assignment(GALLOWS), source).mark
    assert 38 < mark.total < 50
    assert TWIN_RULE not in mark.notes


# Bugs 1 to 4 break every game, and bug 22 passes some by luck, which a twin ends.
@pytest.mark.parametrize(
    "bug",
    [
        pytest.param(
            bug, marks=[] if n in (15, 19) else pytest.mark.thorough, id=str(n)
        )
        for n, bug in enumerate(all_bugs(), 1)
        if n > 4 and n != 22 and not depends_on_set_order(bug)
    ],
)
def test_an_assignment_that_omits_a_rule_is_not_held_to_it_by_a_boundary_case(bug):
    game = program(bug.program())
    released = [s for s in assignment(QUICK).scenarios if not s.needs]
    broken = [s.name for s in released if judge(game, RUNNER, s).failure]
    stages = {s.stage: 1 for s in released if s.name not in broken}
    points = "".join(f"{stage} = 1\n" for stage in stages)
    own = assignment(f"omit = {broken + LARGE}\n[stages]\n{points}")
    assert marked(own, bug.program()).failures == []


def test_an_own_rule_is_contradicted_by_no_boundary_case_and_no_twin():
    own = assignment(GALLOWS + QUITS)
    names = [scenario.name for scenario in own.scenarios]
    assert set(names) & set(BOUNDARY_CASES) == {"commands"}
    twins = [twin for seed in "abcde" for twin in twins_of(own.scenarios, seed)]
    assert twins
    assert not any("q<Enter>" in twin.inputs for twin in twins)
    source = edited(SOLVED, GUESS, f"{GUESS}; line == 'q' and exit(print(end='Bye'))")
    assert str(marked(own, source).mark) == "50 of 50"


def test_an_own_scenario_that_follows_the_contract_leaves_out_nothing():
    screen = "(10 guesses left)\\n|======\\n|   |\\n|\\n|\\n|\\n|\\n|\\n_:"
    own = (
        QUITS.replace("commands", "mine").partition("status")[0] + f'play = "{screen}"'
    )
    assert (
        len(assignment(GALLOWS + own).scenarios)
        == len(assignment(GALLOWS).scenarios) + 1
    )


def test_a_mark_says_how_many_points_were_not_tried():
    report = marked(
        assignment("[stages]\nscreen = 1\nbanner = 1\nterminal = 44"), SOLVED
    )
    skipped = sum(bool(result.skipped) for result in report.results)
    terminal = sum(result.scenario.stage == "terminal" for result in report.results)
    untried = round(44 * skipped / terminal, 2)
    assert report.stated_mark == f"46 of 46 ({untried:g} points were not tried)"
    assert f"worth {untried:g} points" in report.mark.notes[0]


@pytest.mark.parametrize("lose", ["Don't panic: you lost", "SyntaxError: no lives"])
def test_wording_that_looks_like_a_crash_report_is_none(lose):
    own = assignment(GALLOWS, lose=lose)
    source = SOLVED.replace("You lose!\\n{fig", f"{lose}\\n{{fig")
    assert str(marked(own, source).mark) == "50 of 50"
    crashing = marked(own, edited(source, "{figure(misses)}Word", "{1 / 0}Word"))
    assert crashing.failures[0].failure.cause == "crash"

"""Partial credit is fair, can be checked by hand, and is not to be had by a trick."""

import json
import shutil
from decimal import ROUND_HALF_UP, Decimal

import pytest
from assignments import HOMEWORK, assignment, marked, program

from harness.core import scenario_files
from harness.core.runner import one_by_one
from harness.core.runners.session import PipeRunner
from harness.teaching.assignment_file import load_assignment
from harness.teaching.marking import SCREEN_RULE, TIME_OUT_RULE, examine, marking_rule
from harness.teaching.near_misses import is_near
from harness.teaching.solutions import solution, solved_before
from helpers import AS_RELEASED, as_released, edited

SOLVED = solved_before(None)
QUICK = 'omit = ["largest-list", "list-too-large", "unseeded"]\n'
GALLOWS = AS_RELEASED + "[stages]\nscreen = 10\nhits = 15\nmisses = 15\n"
EVERY_SCREEN = "".join(
    t.shown for s in scenario_files.load(through="misses") for t in s.turns
)
TRICKS = {
    "nothing": "",
    "hello": 'print("hello")',
    "reads in silence": "import sys\nsys.stdin.read()",
    "always an error": "import sys\nprint(sys.argv, file=sys.stderr)\nsys.exit(2)",
    "asks for a seed": 'try: input("Enter a seed word: ")\nexcept BaseException: print(); exit(1)',
    "every screen": f"while True: input({EVERY_SCREEN!r})",
    "every ending": 'while True: input("You win! You lose! Word was LANTERN CAT")',
    "every count": 'while True: input(" ".join(map(str, range(11))) + " _" * 7)',
    "the starter": solved_before("screen"),
}


def test_a_right_program_has_every_point():
    assert str(marked(assignment(QUICK), SOLVED).mark) == "100 of 100"


@pytest.mark.parametrize("source", TRICKS.values(), ids=TRICKS)
@pytest.mark.thorough
def test_a_trick_earns_nothing(source):
    with_style = assignment(QUICK + '[style]\nname = "procedural"\npoints = 20')
    assert str(marked(with_style, source).mark) == "0 of 120"


def test_errors_earn_where_no_screen_is_asked_for():
    scenario = 'name = "x"\nstage = "own"\nsentence = ""\nwords = ""\ntyped = []'
    only_errors = assignment(
        f'[stages]\nown = {{ points = 1, goal = "fail" }}\n[[scenario]]\n{scenario}'
    )
    assert marked(only_errors, TRICKS["always an error"]).mark.total == 1


@pytest.mark.parametrize(
    ("old", "new", "earned"),
    [
        ("You win!", "You won!", [10, 13.13, 14.25]),
        ("guesses left", "guesses remaining", [7.5, 11.25, 11.25]),
        ('+ ":")', '+ " Guess a letter: ")', [7.5, 11.25, 11.25]),
        ("options = parse_o", "print('Welcome!'); options = parse_o", [7.5, 11.25, 11.25]),
        ("','.join", "', '.join", [10, 13.13, 12]),
        ("|======", "|=====", [7.5, 11.25, 11.25]),
        ("status = main()", "status = main(); input('Press Enter to exit')", [10, 13.13, 13.5]),
        ("status = main()", "status = main(); input()", [10, 13.13, 13.5]),
        ('+ ":")', '+ " Guess a letter (a-z): ")', [7.5, 11.25, 11.25]),
        ('+ ":")', '+ "\\nType 1 letter, A to Z: ")', [7.5, 11.25, 11.25]),
        ("options = parse_o", "print('Hangman 2.0'); options = parse_o", [7.5, 11.25, 11.25]),
        ("options = parse_o", "print('H A N G M A N'); options = parse_o", [7.5, 11.25, 11.25]),
        ("options = parse_o", "print('Rules. ' * 60); options = parse_o", [7.5, 11.25, 11.25]),
        ("|======", "+---+", [7.5, 11.25, 11.25]),
        ("|======", " _____", [7.5, 11.25, 11.25]),
        ("{9}\\n|\\n", "{9}\\n=====\\n", [7.5, 11.25, 11.25]),
        ('" ".join(letter if', '"".join(letter if', [7.5, 11.25, 11.25]),
        ("','.join", "''.join", [10, 13.13, 12]),
        ("misses = len(", "print(end='\\x1b[2J'); misses = len(", [7.5, 11.25, 11.25]),
        # These are wrong in more than wording.
        ("You win!", "You lost!", [10, 7.5, 12]),
        ("You win!\\nWord was {word}", "You win!", [10, 7.5, 12]),
        ('{word}")\n            return 0', '{word}.")\n            return 3', [10, 7.5, 9]),
        ("status = main()", "status = main(); input(); input()", [10, 7.5, 9]),
        ("status = main()", "main(); input('Press Enter'); status = 3", [10, 7.5, 9]),
        ("10 - misses", "9 - misses", [0, 0, 0]),
        ("figure(misses), end", "figure(0), end", [10, 15, 0]),
    ],
)  # fmt: skip
def test_a_slip_costs_what_the_rule_says(old, new, earned):
    mark = marked(assignment(GALLOWS), edited(SOLVED, old, new)).mark
    assert [part.shown for part in mark.parts] == earned


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("10 - misses", "9 - misses", 'at the start, it does not show "(10 guesses left)",'),
        ("figure(misses), end", "figure(0), end", 'in turn 1, it does not show "|   O",'),
        ("sorted(guesses))", "sorted(guesses) * 2)", "in turn 1, it does not show"),
        ('+ ":")', '+ " _:")', '_ _:" shows more than it should'),
        ("You win!", "You lost!", "it says that the game is lost"),
        ("print(figure(", "print('Hi! ' * 200); print(figure(", "over 500 characters"),
        ("status = main()", "status = main() + 3", "exited with status 3, not 0"),
    ],
)  # fmt: skip
def test_feedback_says_what_denied_a_near_miss(old, new, reason):
    source = edited(edited(SOLVED, "guesses left", "tries left"), old, new)
    report = marked(assignment(GALLOWS), source)
    denied = next(result for result in report.failures if not is_near(result))
    assert reason in denied.failure.explanation.partition("It is not a near miss: ")[2]
    # `check` explains only the first failure, so a later denial needs a note.
    notes = [note for note in report.mark.notes if reason in note]
    assert len(notes) == (denied is not report.failures[0])


def test_a_stage_that_cannot_be_played_earns_as_the_others_do():
    on_terminal = 'name = "x"\nstage = "own"\nsentence = ""\nwords = "cat"\ntyped = []'
    own = assignment(
        f'{GALLOWS}own = {{ points = 40, goal = "play" }}\n'
        f'[[scenario]]\n{on_terminal}\non = "terminal"'
    )
    worded = edited(SOLVED, "guesses left", "to go")
    reports = [
        examine(own, program(source), PipeRunner(), one_by_one)
        for source in (SOLVED, worded)
    ]
    assert [report.mark.total for report in reports] == [80, 60]
    assert reports[0].stated_mark == "80 of 80 (40 points were not tried)"


@pytest.mark.parametrize(("near_miss", "total"), [(0, 0), (50, 20), (100, 40)])
def test_the_teacher_sets_the_worth_of_a_near_miss(near_miss, total):
    source = edited(SOLVED, "guesses left", "to go")
    report = marked(assignment(f"near_miss = {near_miss}\n{GALLOWS}"), source)
    assert report.mark.total == total


def test_a_style_is_shared_among_its_rules_and_scaled():
    source = edited(solution(load_assignment(HOMEWORK)), "tries to go", "tries")
    *stages, style = marked(load_assignment(HOMEWORK), source).mark.parts
    total = round(sum(stage.earned for stage in stages), 2)
    assert 20 < total < 40
    line = source.splitlines().index("    while True:") + 1
    broken = f'"There is no while loop." (line {line})'
    assert style.working == f"1 of 2 rules kept; broken: {broken}; times {total}/40"
    assert style.earned == pytest.approx(10 / 2 * total / 40, abs=0.005)


def test_a_rule_that_is_not_checked_is_named(write):
    write(
        "r.toml",
        'format = 1\n[[rule]]\nsentence = "Be neat."\nnot_checked = "Read it."',
    )
    own = assignment(f'{GALLOWS}[style]\nname = "r.toml"\npoints = 5')
    working = marked(own, SOLVED).mark.parts[-1].working
    assert working == '0 of 1 rules kept; not checked: "Be neat."'


def test_code_in_another_file_is_held_to_the_style(write):
    write("real.py", solution(load_assignment(HOMEWORK)))
    source = "import real\ndef main(): exit(real.main())\nmain()"
    mark = marked(load_assignment(HOMEWORK), source).mark
    assert str(mark) == "45 of 50"
    assert "real.py" in mark.parts[-1].working


def test_style_takes_the_assignments(hangman, write):
    file = write("mine.py", solution(load_assignment(HOMEWORK)))
    run = hangman("style", file, "--assignment", HOMEWORK)
    assert (run.status, "There is no while loop." in run.out) == (1, True)
    assignment()
    assert "asks for no style" in hangman("style", file, "--assignment", "hw.toml").err


def test_a_program_that_always_hangs_is_run_once_a_stage():
    report = marked(assignment(GALLOWS), "import time\ntime.sleep(60)")
    assert len(report.failures) == 3
    assert report.mark.parts[1].working == "0 of 6 passed, 5 not run"
    assert report.mark.notes == (TIME_OUT_RULE,)


def test_a_program_that_hangs_on_any_guess_is_run_twice_a_stage():
    source = edited(SOLVED, "|= guessed_by(line)", "|= __import__('time').sleep(60)")
    assert [
        part.working for part in marked(assignment(GALLOWS), source).mark.parts
    ] == [
        "2 of 2 passed",
        "0 of 6 passed, 4 not run",
        "0 of 5 passed, 3 not run",
    ]


def test_a_hang_on_odd_guesses_costs_what_a_crash_would():
    own = assignment(f"{GALLOWS}lines = 10\nwords = 15")
    guess = "guesses |= guessed_by(line)"
    bug = f"{guess}; line.isalpha() or "
    hang = marked(own, edited(SOLVED, guess, bug + "__import__('time').sleep(60)"))
    crash = marked(own, edited(SOLVED, guess, bug + "1 / 0"))
    assert sum(result.timed_out for result in hang.results) > 3
    assert hang.mark == crash.mark


def test_a_pause_at_the_end_is_near_in_every_scenario():
    own = assignment(f"{GALLOWS}lines = 10\nwords = 15")
    source = edited(SOLVED, "status = main()", "status = main(); input('Press Enter')")
    near = {r.scenario.name: is_near(r) for r in marked(own, source).failures}
    assert near["unseeded"]
    assert all(near.values())


@pytest.mark.parametrize("separator", [",", ", "])
def test_an_empty_guess_in_the_list_is_no_near_miss(separator):
    source = edited(SOLVED, "|= guessed_by(line)", "|= guessed_by(line) or {''}")
    source = edited(source, "guesses - set(word))\n", "guesses - {'', *word})\n")
    source = edited(source, "','.join", f"'{separator}'.join")
    failures = marked(assignment("[stages]\nlines = 1"), source).failures
    assert not {r.scenario.name: is_near(r) for r in failures}["empty-guess"]


def test_the_rule_of_no_right_game_is_told_only_where_it_cost():
    own = assignment(QUICK)
    assert SCREEN_RULE not in marking_rule(own)
    assert SCREEN_RULE in marked(own, TRICKS["always an error"]).mark.notes
    assert SCREEN_RULE not in marked(assignment(GALLOWS), TRICKS["hello"]).mark.notes


def test_a_learner_can_work_the_mark_out_from_the_scenarios(hangman, write):
    points = {stage.name: stage.points for stage in assignment(GALLOWS).stages}
    check = "check", write("won.py", edited(SOLVED, "You win", "You won"))
    run = hangman(*check, "--assignment", "hw.toml", "--json")
    [program] = json.loads(run.out)["programs"]
    total, near = Decimal(), program["mark"]["near_misses"]
    for stage, worth in points.items():
        shares = [
            1 if s["outcome"] == "passed" else 0.75 * (s["name"] in near)
            for s in program["scenarios"]
            if s["stage"] == stage
        ]
        total += Decimal(worth * sum(shares)) / len(shares)
    total = total.quantize(Decimal("0.01"), ROUND_HALF_UP)
    assert program["mark"]["total"] == float(total) == 37.38
    shown = " ".join(hangman(*check, "--assignment", "hw.toml").out.split())
    for part in "a near miss:", "hits 13.13 15 3 of 6 passed, 3 near", "37.38 of 40.":
        assert part in shown


@pytest.mark.thorough
def test_the_teacher_sees_the_learners_mark(hangman, write):
    shutil.copytree(HOMEWORK.parent, "course")
    option = "--assignment", as_released("course/homework.toml")
    file = write(
        "class/amy.py", edited(solution(load_assignment(HOMEWORK)), "Well done", "Yay")
    )
    assert "39.09 of 50." in hangman("check", file, *option).out
    assert " 39.09 " in hangman("grade", "class", *option).out

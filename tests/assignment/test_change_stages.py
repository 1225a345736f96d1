"""Undo, hint and coins as stages, and the model answer that `new --solved` writes."""

import errno
import shutil
import subprocess
import sys
from itertools import permutations
from pathlib import Path

import pytest
from assignments import HOMEWORK, RUNNER, assignment, marked, own_wording, program

from harness.analysis.changes import patched_variants
from harness.core.errors import UsageError
from harness.core.judge import judge
from harness.core.model import follows_contract
from harness.core.scenario import CHANGE_STAGES, STAGES, Rules
from harness.core.scenario_files import of_change, write_script
from harness.core.twins import twins_of
from harness.teaching.adapting import adapted
from harness.teaching.advice import advised
from harness.teaching.advice.source import Source
from harness.teaching.assignment import contract
from harness.teaching.assignment_file import LIVES
from harness.teaching.handout import handout
from harness.teaching.skeletons import copy_support
from harness.teaching.solutions import model_answer, solution, solved_through, starter
from harness.teaching.wording import verdicts
from helpers import DATA, edited

GALLOWS = "screen hits misses lines"
thorough = pytest.mark.thorough


def asking(stages, more="", **game):
    lines = "".join(f"{name} = 10\n" for name in stages.split())
    return assignment(f"[stages]\n{lines}{more}", **game)


def styled(name):
    return f'[style]\nname = "{name}"\npoints = 30\n'


def earned(homework, source, stage):
    part = homework.playing(s for s in homework.scenarios if s.stage == stage)
    return marked(part, source).mark.total


def with_lives(lives):
    return {"lives": lives, "banner_title": "Abcdefghijklmno"[:lives]}


@pytest.mark.parametrize("lives", LIVES)
@pytest.mark.parametrize("change", CHANGE_STAGES)
def test_with_any_lives_a_scenario_ends_alike_and_needs_the_change(change, lives):
    rules = Rules(**with_lives(lives), changes=(change,))
    for usual in of_change(change):
        own = adapted(usual, rules)
        endings = (verdicts(write_script(s.turns), s.rules) for s in (own, usual))
        assert next(endings) == next(endings), own.name
        assert follows_contract(usual), own.name
        assert follows_contract(own), own.name
        assert not follows_contract(own.replace(rules=Rules(**with_lives(lives))))


def test_no_scenario_of_the_contract_meets_a_change():
    rules = Rules(changes=tuple(CHANGE_STAGES))
    for usual in contract().scenarios:
        assert adapted(usual, rules).turns == usual.turns, usual.name


@pytest.mark.parametrize("change", CHANGE_STAGES)
def test_a_stage_is_earned_by_the_answer_and_not_at_all_by_its_starter(change):
    homework = asking(f"{GALLOWS} banner {change}", **with_lives(6))
    assert earned(homework, solution(homework), change) == 10
    source = starter(homework, change)
    assert f"`{change}`: {CHANGE_STAGES[change]}." in source
    assert earned(homework, source, change) == 0
    assert f"\n## {change.title()}\n" in handout(homework)
    assert f"\n## {change.title()}\n" not in handout(homework.through("banner"))


@thorough
@pytest.mark.parametrize("before", ["", "misses", "words", " ".join(list(STAGES)[:7])])
@pytest.mark.parametrize("changes", ["undo hint coins", "coins hint undo", "hint"])
def test_the_answer_earns_any_combination(before, changes):
    homework = asking(f"{before} {changes}", lives=4, **own_wording())
    mark = marked(homework, solution(homework)).mark
    assert mark.total == mark.out_of


@thorough
def test_each_starter_has_the_changes_before_it():
    for first, second in permutations(CHANGE_STAGES, 2):
        homework = asking(f"{first} {second}")
        source = starter(homework, second)
        assert [p.earned for p in marked(homework, source).mark.parts] == [10, 0]


def test_a_change_asks_nothing_of_the_stages_that_are_left_out():
    homework = asking("screen hits misses undo hint coins")
    for scenario in homework.scenarios:
        assert scenario.game == "gallows"
        assert all(len(t.removesuffix("<Enter>")) == 1 for t in scenario.inputs)
    whole = asking(" ".join([*STAGES, *CHANGE_STAGES]))
    names = {s.name for change in CHANGE_STAGES for s in of_change(change)}
    assert names <= {scenario.name for scenario in whole.scenarios}


@pytest.mark.parametrize(
    ("stages", "reason"),
    [
        ("undo misses", "`undo` builds on `misses`; put it after"),
        ("screen hits hint", "`hint` builds on `misses`; ask for that too"),
    ],
)
def test_a_change_without_its_game_is_refused(stages, reason):
    with pytest.raises(UsageError, match=reason):
        asking(stages)


def test_partly_right_undos_rank_by_how_much_is_right():
    homework = asking(f"{GALLOWS} undo")
    back = "return history[:-1]"
    edits = [
        ('typed.strip() == "!"', '"!" in typed'),
        (back, "history.pop()\n        return history"),  # crashes with none left
        (back, "return sorted(history)[:-1]"),
        (back, "return []"),
        (back, "return history"),
    ]
    source = solution(homework)
    marks = [earned(homework, edited(source, *edit), "undo") for edit in edits]
    assert marks == [9, 9, 6, 3, 0]


@pytest.mark.parametrize("change", CHANGE_STAGES)
def test_a_program_that_knows_only_the_scenarios_words_earns_nothing(change):
    homework = asking(change)
    words = {scenario.words.upper() for scenario in homework.scenarios}
    returned = "return file.readline().strip().upper()"
    known = f"{returned[7:]}\n        return word if word in {sorted(words)} else ''"
    source = edited(solution(homework), returned, f"word = {known}")
    assert len(list(twins_of(homework.scenarios, ""))) == len(homework.scenarios)
    assert earned(homework, source, change) == 0


def test_advice_does_not_take_a_missing_undo_for_another_mistake():
    game = program(solved_through("lines"))
    for scenario in asking("undo").scenarios:
        result = advised(judge(game, RUNNER, scenario), Source.of(game))
        assert result.failure.advice == ""


def test_a_teachers_scenario_is_worked_out_with_the_change():
    own = '[[scenario]]\nname = "x"\nstage = "undo"\nsentence = ""\nwords = "ox"\n'
    homework = asking("undo", own + 'typed = ["o<Enter>", "!<Enter>"]')
    assert homework.scenarios[-1].turns[-1].shown.endswith("_ _:")


def with_released_undo(write, old="", new="", **game):
    text = (DATA / "released/59b56b6/undo.toml").read_text(encoding="utf-8")
    text = text.replace('stage = "banner"', 'stage = "undo"').replace(old, new)
    write("undo.toml", text)
    stages = '[stages]\nlines = 10\nundo = { points = 20, goal = "undo" }'
    return assignment(f'scenarios = ["undo.toml"]\n{stages}', **game)


@pytest.mark.parametrize("lives", [10, 6])
def test_a_copy_of_the_released_scenarios_is_marked_rightly(lives, write):
    homework = with_released_undo(write, lives=lives)
    assert [s.name for s in homework.scenarios if s.stage == "undo"] == [
        "undo-one-letter-of-a-line",
        "undo-guess-again",
        "undo-only-alone",
    ]
    assert marked(homework, solution(homework)).mark.total == 30
    assert marked(homework, starter(homework, "undo")).mark.total == 10


def test_a_stage_with_a_goal_is_the_teachers_own_whatever_the_goal_says():
    own = f'undo = {{ points = 5, goal = "{CHANGE_STAGES["undo"]}" }}'
    with pytest.raises(UsageError, match="leave out `goal` for the built-in stage"):
        asking("lines", own)
    assert asking("lines", "undo = { points = 5 }").rules.changes == ("undo",)


def test_a_copy_with_the_teachers_own_rule_is_left_as_it_is(write):
    homework = with_released_undo(write, "{!", "{-")
    typed = {s.name: s.inputs for s in homework.scenarios}
    assert typed["undo-guess-again"][1] == "-<Enter>"
    assert "## Undo" not in handout(homework)


@pytest.mark.parametrize(
    ("style", "change", "lives"),
    [
        pytest.param(*case, marks=[] if case == ("functional", "undo", 6) else thorough)
        for style in patched_variants()
        for case in [(style, "undo", 6), (style, "hint", 3), (style, "coins", 15)]
    ],
)
def test_the_answer_in_a_style_earns_full_marks(style, change, lives):
    wording = own_wording() | {"banner_seed": Rules.banner_seed, "win": "You've won!"}
    game = with_lives(lives) | wording
    homework = asking(f"misses lines banner {change}", styled(style), **game)
    copy_support(Path())
    mark = marked(homework, model_answer(homework)).mark
    assert mark.total == 70, mark


@thorough
@pytest.mark.parametrize(
    ("stages", "more", "game", "said"),
    [
        ("undo", styled("functional"), {"lives": 6}, "It earns 40 of 40.\nNow"),
        ("screen", styled("terse"), {}, "It earns 40 of 40.\nNow"),
        ("undo", "[tests]\npoints = 5", {}, "10 of 15.\ntests: 0 of 5, because"),
        ("undo hint", styled("functional"), {}, "undo and hint cannot be combined"),
        ("undo", styled("terse"), {}, "has no patch for undo"),
        ("banner", styled("logic"), {"banner_seed": "Go:"}, "change `banner_seed`"),
        ("hits", styled("functional"), {"win": "'Ha'"}, "does not fit the functional"),
    ],
)
def test_new_says_what_the_answer_earns(stages, more, game, said, hangman):
    asking(stages, more, **game)
    out = hangman("new", "model.py", "--solved", "--assignment", "hw.toml").out
    assert said in out
    mark = out.partition("It earns ")[2].partition(".\n")[0]
    check = hangman("check", "model.py", "--assignment", "hw.toml", "--no-advice")
    assert f"Mark for model.py: {mark}." in check.out


@thorough
def test_new_names_what_only_the_teacher_can_answer(hangman, write):
    out = hangman("new", "one.py", "--solved", "--assignment", HOMEWORK).out
    assert "no answer is written for a rule file" in out
    with_released_undo(write, "{!", "{-")
    out = hangman("new", "two.py", "--solved", "--assignment", "hw.toml").out
    assert "and fails undo-takes-back, undo-one-letter" in " ".join(out.split())


def test_an_assignment_gives_no_skeleton_away(hangman):
    assert "skeleton" not in handout(asking("hits", styled("functional")))
    run = hangman("new", "a.py", "--style", "functional", "--assignment", "hw.toml")
    assert (run.status, "--style goes with neither" in run.err) == (2, True)


@thorough
def test_play_has_the_changes():
    asking("undo coins", lives=6)
    play = [sys.executable, "-m", "harness", "play", "--assignment", "hw.toml"]
    run = subprocess.run(play, input="q\n!\n", capture_output=True, text=True)
    assert run.stdout.count("(6 guesses left)") >= 2
    assert run.stdout.count("Q(") == 1
    coins = [*play, "--game", "coins"]
    run = subprocess.run(coins, input="", capture_output=True, text=True)
    assert "[coins: 12]>" in run.stdout


@pytest.mark.parametrize("failing", ["words.txt", "keyboard.py", "mine.py"])
def test_a_full_disk_leaves_no_part_and_new_can_be_repeated(failing, hangman):
    def full(real):
        def attempt(source, target):
            if Path(target).name == failing:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(source, target)

        return attempt

    new = "new", "mine.py", "--style", "functional", "--solved"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shutil, "copyfile", full(shutil.copyfile))
        patch.setattr(Path, "replace", full(Path.replace))
        status, _, err = hangman(*new)
    assert (status, "No space left" in err) == (2, True)
    assert not [*Path().glob("mine.py"), *Path().glob(".*")]
    assert Path("support").exists() == (failing == "mine.py")
    assert hangman(*new).status == 0
    assert hangman("check", "mine.py", "--only", "win").status == 0
    assert Path("words.txt").exists()

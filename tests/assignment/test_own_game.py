"""Expected text, starters, rules and advice all follow an assignment's wording and lives."""

import re
import tomllib
from pathlib import Path

import pytest
from assignments import (
    HOMEWORK,
    OWN_RULES,
    RUNNER,
    assignment,
    marked,
    own_wording,
    program,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.core.diagnosis import diagnose
from harness.core.judge import Result, judge
from harness.core.runner import State, TerminalMode, Transcript
from harness.core.scenario import CONTRACT, STAGES, Rules
from harness.core.scenario_files import write_script
from harness.teaching.adapting import TEMPLATES, adapted
from harness.teaching.adapting import reworded as texts_for
from harness.teaching.advice import advised
from harness.teaching.advice.source import Source
from harness.teaching.assignment import contract
from harness.teaching.assignment_file import LIVES, load_assignment
from harness.teaching.handout import handout
from harness.teaching.solutions import solution, solved_before, starter
from harness.teaching.wording import any_phrase, phrases, verdicts
from helpers import DATA, edited

MISTAKES = tomllib.loads((DATA / "mistakes/mistakes.toml").read_text(encoding="utf-8"))
NINE_STAGES = "[stages]\n" + "\n".join(f"{name} = 1" for name in STAGES)
QUICK = 'omit = ["largest-list", "list-too-large"]\n'
TITLE = "Abcdefghijklmno"
OF_THE_CONTRACT = re.compile(
    "|".join([*map(re.escape, phrases(CONTRACT)), r"\b(10|10th|ten|seven|7th)\b"])
)


def with_lives(lives):
    """Banner's run the other way, so that each game is tried with few and with many."""
    title = TITLE[: LIVES[0] + LIVES[-1] - lives]
    return {"lives": lives, "banner_title": title, **own_wording()}


def first_failure(assignment, source):
    game = program(source)
    results = (judge(game, RUNNER, scenario) for scenario in assignment.scenarios)
    return next((advised(r, Source.of(game)) for r in results if r.failure), None)


@pytest.mark.parametrize("lives", LIVES)
def test_each_scenario_ends_as_it_does_in_the_contract(lives):
    rules = Rules(**with_lives(lives))
    for usual in contract().scenarios:
        own = adapted(usual, rules)
        script, usual_script = write_script(own.turns), write_script(usual.turns)
        assert verdicts(script, rules) == verdicts(usual_script, CONTRACT), own.name
        assert not any_phrase(CONTRACT).search(script + own.sentence + own.hint)


def test_every_text_that_counts_misses_has_a_template_that_matches_it():
    counts = re.compile(r"\b(ten|nine|seven|eight|six(?= misses))(th)?\b")
    for scenario in contract().scenarios:
        texts = texts_for(scenario, CONTRACT)
        assert texts == {field: getattr(scenario, field) for field in texts}
        for field in {"name", "sentence", "hint"} - set(texts):
            assert not counts.search(getattr(scenario, field)), scenario.name
    assert set(TEMPLATES) <= {scenario.name for scenario in contract().scenarios}


@pytest.mark.parametrize(
    "lives",
    [n if n in (3, 15) else pytest.param(n, marks=pytest.mark.thorough) for n in LIVES],
)
def test_the_solution_passes_and_one_life_more_or_less_fails(lives):
    own = assignment(QUICK + NINE_STAGES, **with_lives(lives))
    source = solution(own)
    assert first_failure(own, source) is None
    for count, last in ("misses", lives), ("len(missed)", len(own.rules.banner_title)):
        for wrong in last - 1, last + 1:
            spoiled = edited(source, f"{count} >= {last}", f"{count} >= {wrong}")
            assert first_failure(own, spoiled).scenario.stage in ("misses", "banner")


@pytest.mark.thorough
@pytest.mark.parametrize(
    "game",
    [
        with_lives(3),
        with_lives(15),
        {
            "left": "残り",
            "win": "¡Sí, 100%!",
            "word": "C'était",
            "banner_title": "Größe",
        },
    ],
)
def test_the_solution_passes_exactly_as_a_process(game, hangman):
    assignment(NINE_STAGES, **game)
    hangman("new", "game.py", "--solved", "--assignment", "hw.toml")
    run = hangman("check", "game.py", "--assignment", "hw.toml", "--exact")
    assert (run.status, "9 of 9." in run.out) == (0, True), run.out


def test_a_phrase_may_hold_a_no_break_space(write):
    text = 'format = 1\n[stages]\nhits = 1\n[game]\nwin = "Gagné\xa0!"'
    own = load_assignment(Path(write("hw.toml", text)))
    assert own.rules.win == "Gagné\xa0!"
    assert marked(own, solution(own)).mark.total == 1


@pytest.mark.parametrize("stage", list(STAGES)[:-1])
def test_a_starter_first_fails_in_its_stage(stage):
    own = assignment(QUICK, **with_lives(6))
    assert first_failure(own, starter(own, stage)).scenario.stage == stage


def test_a_published_solution_earns_little_once_the_lives_change():
    own = assignment(QUICK, lives=6, banner_title="Noose")
    mark = marked(own, solved_before(None)).mark
    assert [part.earned for part in mark.parts[:5]] == [0] * 5
    assert mark.total < 20


def test_the_rules_to_hand_out_are_the_assignments():
    page = handout(load_assignment(HOMEWORK))
    assert not OF_THE_CONTRACT.search(
        page.partition("### Style")[0].replace("10 points", "")
    )
    for part in [
        "# Homework 3",
        "A,E,Q,Z(4 tries to go)",
        "Well done.\nIt was LANTERN",
        "Word:         h o _ _ _ o _ _",
        "and the sixth loses",
        "The list to play with is `words.txt`",
        "A screen shows 5 parts at most.",
        "ends at its second time-out",
        "`hangman style mine.py --assignment homework.toml`",
        "### Stage long-words: play a very long word (3 points)",
        "It earns 50% of its share",
        "- There is no while loop.",
    ]:
        assert part in page


def test_the_rules_say_only_what_can_apply_and_start_with_the_teachers_text():
    own = handout(assignment('instructions = """\nDue **Friday**.\n\n- mine.py\n"""'))
    assert own.startswith("# Hangman\n\nDue **Friday**.\n\n- mine.py\n\nWrite a")
    assert "parts at most" not in own
    short = handout(assignment("[stages]\nscreen = 1"))
    for part in "zlib.crc32", "only for an error":
        assert part in own
        assert part not in short


@pytest.mark.parametrize(
    ("lives", "old", "new", "advice"),
    [
        (6, "misses >= 6", "misses > 6", "goes on. The misses are at 6 of the 6"),
        (3, "misses >= 3", "misses > 3", "goes on. The misses are at 3 of the 3"),
        (6, "misses >= 6", "misses >= 5", "too soon. The misses are at 5 of the 6"),
        (6, "6 - misses", "10 - misses", "shows 10 tries to go, not 6"),
        (6, "figure(len(PARTS))", "figure(misses)", "should have 10 parts here, but it has 6"),
        (15, "figure(misses), end", "figure(misses % 11), end", "10 parts here, but it has 0"),
        (6, "OT-", "O+-", "should be `|   T`"),
        (6, "OT-", "O|-", "`hangman show loss --assignment FILE`"),
        (6, "sorted(guesses)", "sorted(guesses)[::-1]", "out of order"),
        (6, "Well done.", "You win!", "should be `Well done.`"),
        (6, "if guesses >= set(word)", "if guesses == set(word)", "ended with a win"),
        (6, "sorted(guesses - set(word))", "sorted(guesses)", "no miss: HOMEBODY has H"),
    ],
)  # fmt: skip
def test_advice_goes_by_the_assignment(lives, old, new, advice):
    own = assignment(QUICK, **with_lives(lives))
    assert advice in first_failure(own, edited(solution(own), old, new)).failure.advice


def reworded(text):
    own = {
        getattr(CONTRACT, key): phrase
        for key, phrase in reversed(own_wording().items())
    }
    return re.sub("|".join(map(re.escape, own)), lambda found: own[found[0]], text)


SCENARIOS = [
    adapted(s, OWN_RULES) for s in contract().scenarios if not s.has_large_list
]


@settings(max_examples=150)
@given(st.data())
def test_advice_never_brings_up_the_contracts_wording_or_lives(data):
    scenario = data.draw(st.sampled_from(SCENARIOS))
    turns = scenario.turns[: data.draw(st.integers(1, len(scenario.turns)))]
    *outputs, last = (turn.shown for turn in turns)
    start, end = sorted(data.draw(st.integers(0, len(last))) for _ in range(2))
    other = data.draw(
        st.sampled_from(data.draw(st.sampled_from(SCENARIOS)).turns)
    ).shown
    spliced = last[:start] + data.draw(st.sampled_from(["", "x", other])) + last[end:]
    outputs.append(data.draw(st.sampled_from([other, spliced])))
    state, status = data.draw(
        st.sampled_from([(State.EXITED, 0), (State.READING, None)])
    )
    said = tuple(map(str.encode, outputs))
    transcript = Transcript(said, state, status, b"", TerminalMode(), False)
    if failure := diagnose(scenario, transcript, exact=False):
        advice = advised(Result(scenario, transcript, failure), Source()).failure.advice
        assert not OF_THE_CONTRACT.search(advice)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("old", "new"),
    [row[:2] for row in MISTAKES["script"] if "guesses left" not in row[0]],
)
def test_a_first_year_mistake_gets_the_same_advice_in_any_wording(old, new):
    script = (DATA / "mistakes/script.txt").read_text(encoding="utf-8")
    source = script.replace(old.replace("⏎", "\n"), new.replace("⏎", "\n"), 1)
    usual = first_failure(contract(), source)
    own = first_failure(assignment(**own_wording()), reworded(source))
    advice = own.failure.advice.replace(" --assignment FILE", "")
    assert advice == reworded(usual.failure.advice)

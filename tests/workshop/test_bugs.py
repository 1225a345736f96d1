"""Each seeded bug is caught, where and for the cause that it should be."""

import re
from pathlib import Path

import pytest

from harness.core.scenario import USUAL_LAST_STAGE, stages_through
from harness.teaching.solutions import all_bugs, numbered, solved_before

# A bug's number, the first scenario that it fails, and the cause.
TABLE = """
    1 first-screen wrong-text                     31 decorated-entries early-exit
    2 first-screen wrong-text                     32 banner-win early-exit
    3 first-screen extra-output                   33 banner-candidates wrong-text
    4 first-screen no-prompt                      34 banner-win early-exit
    5 sorted-guesses wrong-text                   35 banner-guesses wrong-text
    6 sorted-guesses wrong-text                   36 seed-word wrong-text
    7 every-place wrong-text                      37 seed-word wrong-text
    8 win-with-doubles wrong-text                 38 banner-first-screen no-prompt
    9 win wrong-status                            39 banner-first-screen extra-output
    10 stdout-only wrong-text                     40 stdout-piped extra-output
    11 hits-and-misses wrong-text                 41 typed-ahead no-prompt
    12 loss wrong-text                            42 restored-after-win terminal-left-changed
    13 loss wrong-text                            43 keys-without-enter waiting-for-enter
    14 last-chance wrong-text                     44 ctrl-d-key extra-output
    15 repeats wrong-text                         45 banner-input-ends endless-output
    16 several-letters wrong-text                 46 ctrl-c-banner crash
    17 alphabet wrong-text                        47 input-ends wrong-status
    18 alphabet wrong-text                        48 arrow-keys wrong-text
    19 non-letters wrong-text                     49 arrow-keys wrong-text
    20 empty-guess wrong-text                     50 closed-pipe crash
    21 capital-guess wrong-text                   51 only-lf-ends-a-line wrong-text
    22 seed wrong-text                            52 accents wrong-text
    23 empty-seed wrong-text                      53 utf-16-big-endian early-exit
    24 seed-as-typed wrong-text                   54 unicode-seed-word wrong-text
    25 hyphen-in-entry wrong-text                 55 ascii-locale wrong-text
    26 comments early-exit                        56 largest-list early-exit
    27 space-in-entry wrong-text                  57 tab-in-entry still-running
    28 line-ends wrong-text                       58 unreadable-list crash
    29 order-and-duplicates wrong-text            59 list-too-large extra-output
    30 unseeded never-varies                      60 banner-past-seven wrong-text
"""
CATCHES = {
    int(n): (s, cause) for n, s, cause in re.findall(r"(\d+) (\S+) (\S+)", TABLE)
}
every_bug = pytest.mark.parametrize("number", range(1, len(all_bugs()) + 1))


def test_there_are_many_bugs_of_one_line_each_across_every_stage():
    bugs, correct = all_bugs(), solved_before(None).split("\n")
    assert len(bugs) == len(CATCHES)
    assert {bug.stage for bug in bugs} == set(stages_through(USUAL_LAST_STAGE))
    for bug in bugs:
        lines = zip(bug.program().split("\n"), correct, strict=True)
        assert sum(wrong != right for wrong, right in lines) == 1


@every_bug
@pytest.mark.thorough
def test_a_bug_is_caught_in_its_stage_for_its_cause(number, first_failure, write):
    bug, (scenario, cause) = numbered(number), CATCHES[number]
    program = write("game.py", bug.program())
    failure = first_failure(program, "--only", scenario, "--jobs", 1)
    assert (failure["stage"], failure["cause"]) == (bug.stage, cause)


@pytest.mark.thorough
@every_bug
def test_a_bug_is_caught_no_earlier(number, first_failure, write):
    failure = first_failure(write("game.py", numbered(number).program()), "--jobs", 1)
    assert (failure["name"], failure["cause"]) == CATCHES[number]


@pytest.mark.thorough
@every_bug
def test_a_short_game_fails_the_same_scenario(number, first_failure, hangman):
    hangman("bug", number, "game.py", "--short")
    scenario, _ = CATCHES[number]
    assert first_failure("game.py", "--only", scenario, "--jobs", 1)["name"] == scenario


@pytest.mark.thorough
def test_a_short_game_is_short_and_passes_the_advised_hunt_once_mended(hangman):
    advice = hangman("bug", 17, "hunt.py", "--short").out.splitlines()[1]
    hunt, file = [*advice.split("hangman ")[1].split(), "--seed", 1], Path("hunt.py")
    assert len(file.read_text().splitlines()) < 75
    assert "Advice:" in hangman(*hunt).out
    status, out, _ = hangman(*hunt, "--no-advice", "--save", "found.toml")
    assert (status, "Advice:" in out, "Hint" in out) == (1, False, False)
    again = out.split("Run it with: hangman ")[1].split()
    assert hangman(*again).status == 1
    file.write_text(file.read_text().replace("== 10", ">= 10"))
    assert hangman(*again).status == hangman(*hunt, "--games", 20).status == 0


@pytest.mark.parametrize("length", [[], ["--short"]])
def test_the_answer_to_a_hunt_points_at_the_wrong_line(length, hangman):
    hangman("bug", 12, "hunt.py", *length)
    heading, wrong, right = hangman("bug", 12, "--reveal", *length).out.splitlines()
    number = int(heading.split()[1].rstrip(":"))
    line = Path("hunt.py").read_text().split("\n")[number - 1]
    assert line.strip() == "if misses > 10:"
    assert (wrong, right) == ("- if misses > 10:", "+ if misses >= 10:")


@pytest.mark.parametrize(
    "arguments", [[0, "a.py"], [999, "--reveal"], [1], ["--reveal"]]
)
def test_a_hunt_needs_a_real_number_and_a_goal(arguments, hangman):
    assert hangman("bug", *arguments).status == 2

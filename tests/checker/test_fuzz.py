"""`hangman fuzz`."""

from pathlib import Path

import pytest

from harness.core import scenario_files
from harness.core.fuzz import GameGenerator
from harness.core.scenario import STAGES, stages_through
from harness.teaching.solutions import solved_before, solved_through

IGNORES_Q = solved_before(None).replace("fold(typed)", "fold(typed).replace('Q', '')")


def games(seed, stage, number):
    return [
        GameGenerator(f"{seed}/{n}", tuple(stages_through(stage)))
        .recipe()
        .scenario("x", False)
        for n in range(number)
    ]


def test_the_same_seed_gives_the_same_games():
    assert games(1, "files", 20) == games(1, "files", 20) != games(2, "files", 20)


def test_games_reach_every_corner():
    generated = games(1, "files", 200)
    kinds = {(game.game, game.wiring(False), game.status) for game in generated}
    assert kinds >= {(g, "terminal", s) for g in ("gallows", "banner") for s in (0, 1)}
    assert ("gallows", "pipes", 2) in kinds
    scripts = "".join(scenario_files.write_script(game.turns) for game in generated)
    assert all(
        part in scripts for part in ["<Esc>[A", "<xFF>", "Σ", "seed word", "Congrats"]
    )


@pytest.mark.thorough
@pytest.mark.parametrize("stage", STAGES)
def test_games_ask_no_more_than_their_stage(stage, hangman, write):
    program = write("game.py", solved_through(stage))
    status, out, _ = hangman(
        "fuzz", program, "--stage", stage, "--games", 10, "--seed", 1
    )
    assert status == 0, out


@pytest.mark.thorough
def test_a_failure_is_shrunk_saved_and_can_be_replayed(hangman, write):
    fuzz = "fuzz", write("game.py", IGNORES_Q), "--stage", "lines", "--seed", 1
    found = hangman(*fuzz, "--jobs", 2, "--save", "found.toml")
    assert found.status == 1
    [saved] = scenario_files.load(Path("found.toml"))
    assert len(saved.words.strip()) == 1
    assert [turn.typed.lower() for turn in saved.turns] == ["", "q<enter>"]
    assert found.out.startswith(hangman(*fuzz, "--jobs", 1).out)
    assert hangman("check", "game.py", "--scenarios", "found.toml").status == 1
    assert hangman("check", "procedural", "--scenarios", "found.toml").status == 0


def test_save_never_overwrites(hangman, write):
    assert hangman("fuzz", "--save", write("mine.toml", "precious")).status == 2
    assert Path("mine.toml").read_text() == "precious"

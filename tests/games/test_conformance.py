"""Every variant behaves the same."""

from pathlib import Path

import pytest

from harness.core import scenario_files
from harness.core.catalog import variants
from harness.core.fuzz import GameGenerator
from harness.core.judge import check
from harness.core.keys import to_bytes
from harness.core.program import Program
from harness.core.runners.in_process import InProcessRunner
from harness.core.runners.session import TerminalRunner
from harness.core.scenario import stages_through
from helpers import ORIGINALS, every_variant, play

DICTIONARY = Path("/usr/share/dict/american-english")
ALPHABET = "\n".join("etaoinshrdlucmfwypvbgkqjxz")


def outcomes(*options, typed):
    games = {
        name: play(path, *options, typed=typed) for name, path in variants().items()
    }
    return {
        name: (g.stdout, g.returncode, b"Traceback" in g.stderr)
        for name, g in games.items()
    }


def assert_identical(*options, typed):
    found = outcomes(*options, typed=typed)
    assert found == dict.fromkeys(found, (*found["procedural"][:2], False))
    return found["procedural"]


def test_every_scenario_with_one_variant(hangman):
    """The quick tests play the other variants' scenarios in-process."""
    status, out, _ = hangman("check", "procedural", "--exact", "--jobs", 1)
    assert status == 0, out


@pytest.mark.thorough
def test_every_scenario_on_pipes(hangman):
    status, out, _ = hangman("check", "--exact", "--pipe")
    assert status == 0, out
    assert "identical, byte for byte" in out


@pytest.mark.thorough
@every_variant
def test_every_scenario_that_uses_a_terminal(variant, workers):
    """The terminal runner plays the others on pipes, just as the test above does."""
    chosen = [
        s for s in scenario_files.load() if s.wiring(prefer_pipes=False) != "pipes"
    ]
    program, runner = Program.from_file(str(variant)), TerminalRunner(exact=True)
    report = check(program, chosen, runner, workers.map)
    assert [r.scenario.name for r in report.results if r.outcome != "passed"] == []


@pytest.mark.thorough
def test_generated_games(hangman):
    status, out, _ = hangman("fuzz", "--exact", "--games", 100, "--seed", 1)
    assert status == 0, out


@pytest.mark.thorough
@every_variant
def test_games_recorded_from_the_originals(variant, write):
    assert len(ORIGINALS) == 40
    for game in ORIGINALS:
        options = [
            "--game",
            game["game"],
            "--words",
            write("list", "\n".join(game["words"])),
        ]
        options += [] if game["seed"] is None else ["--seed", game["seed"]]
        played = play(variant, *options, typed=game["stdin"])
        assert (played.stdout.decode(), played.returncode) == (game["stdout"], 0)


@pytest.mark.parametrize("number", range(4))
def test_identical_on_pipes_in_generated_games(number, write):
    game = (
        GameGenerator(f"identical/{number}", tuple(stages_through("files")))
        .recipe()
        .scenario("game", pipes=True)
    )
    write("my-words.txt", game.list_bytes)
    typed = b"".join(to_bytes(turn.typed) for turn in game.turns)
    assert_identical(*game.arguments, typed=typed.decode(errors="surrogateescape"))


@pytest.mark.parametrize(
    ("options", "typed"),
    [
        (["--seed", "1"], "e" * 5000 + "z" * 5000),
        (["--seed", "\udcff"], "e\x1b["),
        (["--game", "banner", "--seed", "1"], "e\x1b[" + "1" * 3000 + "Az\x1b[1;"),
        (["--game", "banner"], "\0\U0010ffff" * 2000 + "\r\r\n" + ALPHABET),
    ],
    ids=["endless line", "undecodable seed", "endless escape", "huge seed word"],
)
@pytest.mark.thorough
def test_identical_at_the_edge_of_the_contract(options, typed):
    output, status, _ = assert_identical(*options, typed=typed)
    assert status in (0, 1)
    assert b"ord was" in output


@pytest.mark.skipif(
    not DICTIONARY.exists(), reason="Debian's wamerican is not installed"
)
@pytest.mark.parametrize("game", ["gallows", "banner"])
@pytest.mark.thorough
def test_identical_on_a_real_dictionary(game):
    options = "--game", game, "--words", DICTIONARY, "--seed", "dictionary"
    assert assert_identical(*options, typed=ALPHABET)[1] == 0


@pytest.mark.thorough
@every_variant
def test_every_state(variant, hangman, monkeypatch):
    """In this process, since 1,600 real ones for each variant would take minutes."""
    monkeypatch.setattr(
        "harness.cli.request.chosen_runner", lambda *_: InProcessRunner()
    )
    status, out, _ = hangman(
        "check", variant.stem, "--exhaustive", "--exact", "--stage", "terminal"
    )
    assert status == 0, out
    assert f"{variant.stem} is right in 159 states, with 1,630 moves" in out


@pytest.mark.thorough
def test_every_state_with_one_variant_as_a_process(hangman):
    status, out, _ = hangman(
        "check", "procedural", "--exhaustive", "--exact", "--stage", "terminal"
    )
    assert (status, "is right in 159 states" in out) == (0, True), out

"""Scenario files, and the model that they and the recorded games pin."""

import tomllib
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.core import model, scenario_files
from harness.core.keys import spell, to_bytes
from harness.core.model import predict
from harness.core.scenario import STAGES, Scenario
from helpers import DATA, ORIGINALS

BUILT_IN = scenario_files.load()
TEACHERS_FILE = """format = 1

[[scenario]]
name = "mine"
stage = "files"
sentence = "Café can be won."
words = "café"
typed = ["caf<Enter>", "e<Enter>"]
"""


def is_modelled(scenario):
    """The model knows the game, but not a terminal's echo and editing, or bad options."""
    is_edited = "<Backspace>" in "".join(scenario.inputs) or (
        scenario.echo and scenario.seed is None
    )
    return scenario.has_one_right_output and not is_edited and not scenario.options


def test_the_model_agrees_with_the_games_that_are_written_out():
    """The release spelled out more screens than today's files, which use the model."""
    written = [
        scenario_files.find(scenario_files.load(file), table["name"])
        for folder in (scenario_files.BUILT_IN, DATA / "released/59b56b6/scenarios")
        for file in sorted(folder.glob("*.toml"))
        for table in tomllib.loads(file.read_text(encoding="utf-8"))["scenario"]
        if "play" in table
    ]
    games = list(filter(is_modelled, written))
    assert {game.stage for game in games} >= set(STAGES) - {"lists"}
    for game in games:
        assert predict(game, game.inputs) == game


def test_the_model_agrees_with_the_originals():
    for game in ORIGINALS:
        words = "\n".join(game["words"])
        setting = Scenario(
            name="x",
            stage="files",
            sentence="",
            game=game["game"],
            seed=game["seed"],
            words=words,
        )
        played = predict(setting, [spell(game["stdin"])])
        assert ("".join(turn.shown for turn in played.turns), played.status) == (
            game["stdout"],
            0,
        )


def test_every_stage_has_scenarios_and_every_scenario_a_hint():
    assert list(dict.fromkeys(scenario.stage for scenario in BUILT_IN)) == list(STAGES)
    assert all(scenario.hint for scenario in BUILT_IN)


def test_the_first_five_stages_are_plain_gallows():
    for scenario in scenario_files.load(through="words"):
        assert scenario.arguments[::2] in (["--words"], ["--words", "--seed"])
        assert scenario.list_bytes.isascii()
        assert all(to_bytes(turn.typed).isascii() for turn in scenario.turns)
        assert "<EOF>" not in "".join(scenario.inputs)


def test_saved_scenarios_load_unchanged(write, tmp_path):
    assert (
        scenario_files.load(tmp_path / write("all.toml", scenario_files.dump(BUILT_IN)))
        == BUILT_IN
    )


@given(st.binary() | st.text("<>{}Enter\n\x1b").map(str.encode))
def test_any_bytes_can_be_spelled(data):
    assert to_bytes(spell(data.decode(errors="surrogateescape"))) == data


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_teachers_file_needs_only_the_input(encoding, hangman, write):
    file = write("mine.toml", TEACHERS_FILE.replace("\n", "\r\n").encode(encoding))
    assert hangman("check", "procedural", "--scenarios", file).status == 0
    assert "Word was CAFE" in hangman("show", "mine", "--scenarios", file).out


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2", "format 2 is newer"),
        ("format = 1", "", "format = 1"),
        ('name = "mine"', "name = mine", "bad.toml:4: this is not TOML"),
        ('"mine"', '"my game"', "letters, digits and hyphens"),
        ('"files"', '"filez"', ":5: scenario mine: unknown stage 'filez'"),
        ("sentence", "sentense", "unknown field `sentense`"),
        ('words = "café"', "", "missing required field `words`"),
        (
            'words = "café"',
            'words = "a"\nseed = 7',
            ":8: scenario mine: `seed` must be text",
        ),
        ('words = "café"', 'words = "a\\nb"', "give a seed"),
        ('words = "café"', 'words = "a"\nencoding = "klingon"', "unknown encoding"),
        ('words = "café"', 'words = "é"\nencoding = "ascii"', "can't encode"),
        ('words = "café"', 'words = "a"\nplay = ""', "either `typed`"),
        ('words = "café"', 'words = "a"\nstatus = 0', "go with `play`"),
        ("e<Enter>", "e<Return>", "unknown key <Return>"),
        ("e<Enter>", "e\\n", "line end"),
        ("e<Enter>", "e<Ctrl-C>", "with `play`"),
        ("e<Enter>", "e" * 20_000, "at most"),
        ('"e<Enter>"]', '"e<Enter>", "x<Enter>"]', "over after 2"),
        ('"e<Enter>"]', '"e<CR>"]\non = "terminal"', 'on = "pipes"'),
        ("format = 1", TEACHERS_FILE, "2 scenarios are named mine"),
    ],
    ids=lambda text: text[:20],
)
def test_a_malformed_file_gets_its_name_and_the_cause(old, new, cause, hangman, write):
    file = write("bad.toml", TEACHERS_FILE.replace(old, new))
    status, out, err = hangman("check", "procedural", "--scenarios", file)
    assert (status, out) == (2, "")
    assert "bad.toml" in err
    assert cause in err


def test_a_file_in_another_encoding_is_named(hangman, write):
    file = write("old.toml", TEACHERS_FILE.encode("latin-1"))
    assert "old.toml is not UTF-8" in hangman("list", "--scenarios", file).err


@pytest.mark.parametrize(
    "fields",
    ['typed = ["c", "<EOF>"]', 'typed = ["c<CR><Enter>"]', 'typed = []\nseed = "-x"'],
)
def test_awkward_input_does_not_fail_a_correct_program(fields, hangman, write):
    file = write("mine.toml", TEACHERS_FILE.partition("typed")[0] + fields)
    assert hangman("check", "procedural", "--scenarios", file).status == 0


def test_loading_a_long_game_draws_each_screen_once(write, tmp_path, monkeypatch):
    draw = mock.Mock(wraps=model.gallows_screen)
    monkeypatch.setattr(model, "gallows_screen", draw)
    long_game = TEACHERS_FILE.replace('"caf<Enter>", ', '"c<Enter>", ' * 2000)
    [scenario] = scenario_files.load(tmp_path / write("long.toml", long_game))
    assert len(scenario.turns) == draw.call_count == 2002

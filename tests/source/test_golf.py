"""The golfed variant, the ladder and `hangman golf`."""

import subprocess
import sys
import warnings
from pathlib import Path

import pytest

import excerpts
from harness.analysis.module import Module, read_module
from harness.analysis.rule import breaches
from harness.analysis.styles import STYLES
from harness.core.catalog import GOLF_LADDER, variants
from harness.core.model import read_list
from harness.teaching.golf import ladder, score
from helpers import play

GOLFED = variants()["golfed"]
FEWEST = (GOLF_LADDER / "fewest_bytes.py").read_text()
CONTROLS_BY_PICTURE = {0x2400 + code: code for code in range(32)}


def test_the_golfed_variant_keeps_its_limits():
    source = GOLFED.read_bytes()
    assert len(source) <= 2700
    assert b";" not in source
    with warnings.catch_warnings(action="error"):
        compile(source, "golfed.py", "exec")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
@pytest.mark.parametrize("game", ["gallows", "banner"])
@pytest.mark.parametrize("redirection", [">/dev/full", ">&-"])
def test_a_failing_stdout_is_not_blamed_on_the_list(game, redirection):
    command = f'"$0" "$1" --game {game} {redirection}'
    played = subprocess.run(
        ["sh", "-c", command, sys.executable, GOLFED],
        input=b"abcdefghijklmnopqrstuvwxyz\n" * 2,
        capture_output=True,
        timeout=60,
    )
    assert (played.returncode, played.stderr) == (1, b"")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"#" * (2**25 + 1), "over 32 MiB"),
        ("þorskur\n".encode("latin-1"), "can't decode"),
        (b"PK\0\0lantern", "not text"),
        (b'{"words": ["lantern"]}', "JSON or RTF"),
        (b"lantern\ncat, dog", "one word a line"),
        (b"sun: sol", "one word a line"),
        (b"", "no word"),
        (b"cat", "six letters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_the_cause_and_the_fix(content, cause, write):
    if content is not None:
        write("my list", content)
    played = play(GOLFED, "--game", "banner", "--words", "my list")
    assert (played.returncode, played.stdout) == (2, b"")
    message = played.stderr.decode().splitlines()[-1]
    assert all(part in message for part in ["'my list'", cause, "`hangman words`"])


@pytest.mark.parametrize(
    "text",
    [
        "# letters: ẞ\nstraße",
        "# letters: s\nstraße",
        "# letters: i\nİzmir",
        "# letters: ı\nİzmír",
        "# letters: ]^\\ ñ-z\nañó",
        "²km²",
        "((a) b) c\nd (e)\n(f)",
        "a " * 29 + "bc",
        "a " * 29 + "bcd",
        "sun: sol\nmoon",
    ],
)
def test_the_golfed_shortcuts_read_a_list_as_the_model_does(text, write):
    first_entry = read_list(text.encode(), lists_stage=True).entries[0]
    word = "".join(filter(str.isalpha, first_entry))
    played = play(GOLFED, "--seed", "", "--words", write("list", text.encode()))
    assert played.stdout.decode().endswith(f"Word was {word}\n")


@pytest.mark.parametrize("rung", ladder(), ids=lambda path: path.name)
@pytest.mark.thorough
def test_each_rung_finishes_the_hole(rung, hangman):
    status, out, _ = hangman("golf", rung)
    assert status == 0, out
    assert "finishes the hole" in out


def test_the_rungs_keep_their_limits():
    scores = {path.stem: rung for path, rung in ladder().items()}
    assert list(scores) == ["readable", "three_lines", "fewest_bytes"]
    assert scores["readable"].lines <= 13
    assert scores["three_lines"].bytes < 836
    assert scores["fewest_bytes"].bytes <= 470
    assert breaches(read_module(GOLF_LADDER / "three_lines.py"), STYLES["golfed"]) == []


def test_the_plain_spelling_of_every_trick_works_too(hangman, write):
    source = FEWEST
    for trick in excerpts.TRICKS:
        shorts, plains = (trick[key].split(" … ") for key in ("short", "plain"))
        for short, plain in zip(shorts, plains, strict=True):
            before, after = source.split(short.translate(CONTROLS_BY_PICTURE))
            source = before + plain + after
    status, out, _ = hangman("golf", write("plain.py", source))
    assert status == 0, out
    assert "bytes over the ladder's best" in out


def test_scoring():
    assert score(Module("a='é'\nif a:b;c\n")) == (15, 2, 2)


def test_line_ends_and_a_byte_order_mark_cost_nothing(write, tmp_path):
    write("windows.py", FEWEST.replace("\n", "\r\n").encode("utf-8-sig"))
    assert score(read_module(tmp_path / "windows.py")) == score(Module(FEWEST))


@pytest.mark.parametrize(
    ("source", "why"),
    [
        (FEWEST.replace("m<10", "m<9"), "No score"),
        (f"exec({FEWEST!r})", "Nothing is hidden"),
        ("import helper", "stands alone"),
        ("import runpy\nrunpy.run_path('/helper.py')", "Nothing is hidden"),
        ("import importlib\nimportlib.import_module('helper')", "No score"),
    ],
    ids=["wrong", "exec", "import", "runpy", "neighbour"],
)
def test_no_score_for_a_wrong_or_helped_file(source, why, hangman, write):
    write("helper.py", FEWEST)
    status, out, _ = hangman("golf", write("entry.py", source))
    assert status == 1
    assert why in out

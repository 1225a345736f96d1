"""What the scenarios leave out: the default list, messages, and hostile surroundings."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import support
from harness.core.catalog import VARIANTS, variants
from helpers import every_variant, play

SYSTEM_LIST = "/usr/share/dict/words"
# Golfed starts by itself, procedural through `support.host`, and monolith through `start`.
every_launcher = pytest.mark.parametrize("name", ["golfed", "procedural", "monolith"])


def copy_without_a_list(name, system_list):
    """A variant with no words.txt beside it, and its system dictionary moved."""
    shutil.copytree(
        VARIANTS, "copy", ignore=shutil.ignore_patterns("words.txt", "__pycache__")
    )
    if name == "golfed":
        shutil.rmtree("copy/support")
    for path in Path("copy").rglob("*.py"):
        path.write_bytes(
            path.read_bytes().replace(SYSTEM_LIST.encode(), system_list.encode())
        )
    return f"copy/{name}.py"


def test_the_bundled_list_is_plain_and_large():
    lines = (VARIANTS / "words.txt").read_text().splitlines()
    words = [line for line in lines if not line.startswith("#")]
    assert len(set(words)) == len(words) >= 5000
    assert all(re.fullmatch("[a-z]{4,12}", word) for word in words)
    assert "# Copyright 2000-2011 by Kevin Atkinson" in lines


@every_variant
def test_with_no_options_it_plays_a_bundled_word_from_any_folder(variant, write):
    write("words.txt", "notthisone")
    played = play(variant)
    assert (played.returncode, played.stderr) == (1, b"")
    assert played.stdout.split()[-1].decode() in support.read_entries(
        VARIANTS / "words.txt"
    )


@every_launcher
def test_with_no_bundled_list_it_reads_the_system_dictionary(name, write):
    program = copy_without_a_list(name, write("system", "zebra\n"))
    assert play(program, typed="zebra\n").stdout.endswith(b"You win!\nWord was ZEBRA\n")


@every_launcher
def test_with_no_list_at_all_it_says_so(name):
    played = play(copy_without_a_list(name, "no-dictionary"))
    assert (played.returncode, played.stdout) == (2, b"")
    assert re.search(rb"no-dictionary.*No such file", played.stderr)
    assert b"--words" in played.stderr


@every_launcher
@pytest.mark.parametrize(
    ("content", "fix"),
    [
        ("café".encode("latin-1"), b"UTF-8"),
        ("lantern".encode("utf-16-le"), b"UTF-8"),
        ("lantern".encode("utf-32"), b"UTF-8"),
        (b"cat, dog\x1b[2Jx", b"one word a line"),
        (b"cat", b"six letters"),
    ],
)
def test_an_error_names_the_file_and_the_fix(name, content, fix, write):
    played = play(
        variants()[name], "--game", "banner", "--words", write("liste é", content)
    )
    assert (played.returncode, played.stdout) == (2, b"")
    assert "liste é".encode() in played.stderr
    assert fix in played.stderr
    assert b"\x1b" not in played.stderr


@every_launcher
def test_an_escape_code_in_a_files_name_is_shown_as_text(name):
    assert b"\x1b" not in play(variants()[name], "--words", "\x1b[2J").stderr


@every_launcher
def test_a_reader_that_leaves_gets_no_complaint(name):
    command = [
        "sh",
        "-c",
        'yes 1 | "$0" "$1" | head -1',
        sys.executable,
        variants()[name],
    ]
    played = subprocess.run(command, capture_output=True, timeout=60)
    assert (played.stdout, played.stderr) == (b"(10 guesses left)\n", b"")


@every_launcher
def test_a_bad_option_is_named(name):
    assert (
        b"invalid choice: 'chess'" in play(variants()[name], "--game", "chess").stderr
    )


@every_launcher
@pytest.mark.parametrize(
    "redirection", ["<&-", ">&-", "--words /dev/zero", "--seed=--"]
)
def test_odd_streams_bring_no_traceback(name, redirection):
    command = ["sh", "-c", f'"$0" "$1" {redirection}', sys.executable, variants()[name]]
    played = subprocess.run(command, input=b"", capture_output=True, timeout=60)
    assert played.returncode in (1, 2)
    assert b"Traceback" not in played.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("print('a score')", b"No space left"),
        ("open('scores.txt')", b"scores.txt"),
        ("scroe", b"NameError"),
    ],
)
def test_a_flat_script_is_told_what_went_wrong(code, said):
    command = [sys.executable, "-c", f"import support; support.start(); {code}"]
    with open("/dev/full", "w") as full:
        played = subprocess.run(
            command, stdout=full, stderr=subprocess.PIPE, env={"PYTHONPATH": VARIANTS}
        )
    assert (played.returncode, said in played.stderr) == (1, True)
    assert b"Exception ignored" not in played.stderr


@every_variant
def test_banner_needs_no_termios_off_a_terminal(variant, write):
    write("hide/sitecustomize.py", "import sys; sys.modules['termios'] = None")
    options = "--game", "banner", "--words", write("list", "banana")
    played = play(variant, *options, typed="\nban", env={"PYTHONPATH": "hide"})
    assert played.stdout.endswith(b"Congrats!\n")


@pytest.mark.thorough
@every_variant
def test_useless_keys_do_not_overflow_the_stack(variant, write):
    keys = 100_000 if variant.stem == "functional" else 1200
    options = "--game", "banner", "--words", write("list", "banana"), "--seed", "1"
    played = play(variant, *options, typed="7" * keys + "ban")
    assert played.stdout.count(b"Board:") == keys + 4
    assert played.returncode == 0

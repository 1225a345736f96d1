"""What we write is whole or absent, and what we read is taken as people type it."""

import os
import subprocess
from pathlib import Path

import pytest

from helpers import HANGMAN

WRITERS = [
    "new mine.py",
    "new mine.py --style functional",
    "assignment homework.toml",
    "autograder autograder.zip",
    "words list.txt --output clean.txt",
    "check list.py --stage screen --no-advice --junit results.xml",
]


@pytest.mark.parametrize("command", WRITERS)
def test_a_full_disk_leaves_nothing_and_allows_a_retry(command, write):
    resource = pytest.importorskip("resource")
    given = {write("list.txt", "lantern\n" + "harbour" * 20), write("list.py", "")}

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    argv = [*HANGMAN, *command.split()]
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    run = subprocess.run(
        argv, preexec_fn=fill_the_disk, env=environment, capture_output=True, text=True
    )
    [written] = {word for word in command.split() if "." in word} - given
    assert run.returncode == 2
    first = "words.txt" if "--style" in command else written
    assert f"cannot write {first}: File too large" in run.stderr
    assert set(os.listdir()) == given
    subprocess.run(argv, capture_output=True)
    assert Path(written).stat().st_size > 100


@pytest.mark.parametrize(
    "title", ["Devoir n°\xa03", "Homework 👩\u200d💻", "می\u200cتوان"]
)
def test_a_title_may_hold_spaces_and_joiners_that_do_not_print(title, hangman, write):
    file = write("hw.toml", f'format = 1\ntitle = "{title}"')
    assert f"# {title}\n" in hangman("show", "--assignment", file).out


@pytest.mark.parametrize("escape", ["\\n", "\\u001b", "\\u009b", "\\u2028", "\\u202e"])
def test_a_title_holds_no_line_end_or_control(escape, hangman, write):
    file = write("hw.toml", f'format = 1\ntitle = "a{escape}b"')
    assert (
        "hw.toml:2: `title` takes one line" in hangman("show", "--assignment", file).err
    )


@pytest.mark.parametrize("part", ["a.", '"a" . ', "'a'."])
@pytest.mark.parametrize("line", ["%s = 1", "[%s]", "[[%s]]", "x = { y = 1, %s = 1 }"])
@pytest.mark.parametrize("option", ["--assignment", "--scenarios", "--style"])
def test_a_long_dotted_key_is_refused_unparsed(option, line, part, hangman, write):
    file = write("long.toml", "format = 1\n" + line % (part * 8000 + "a"))
    run = hangman("check", "procedural", option, file)
    assert (run.status, "long.toml:2: a key has over 100 dots" in run.err) == (2, True)

"""A program in another language is built, started and marked by the assignment's commands."""

import shlex
import shutil
from pathlib import Path

import pytest
from assignments import FORMAT_1

from helpers import DATA, edited

C = "--assignment", FORMAT_1 / "c.toml"
GALLOWS_C = (DATA / "assignment/gallows.c").read_text()
SCREEN = "format = 1\n[stages]\nscreen = 4\n[program]\n"
JAVA = 'suffix = ".java"\nbuild = "javac -d {out} {files}"\nstart = "java -cp {out} {name}"'

needs_cc = pytest.mark.skipif(not shutil.which("cc"), reason="cc is not installed")


@needs_cc
def test_c_is_built_from_all_its_files_and_leaves_nothing(hangman, write):
    write("my work/left.c", 'const char *LEFT = "guesses remaining";')
    source = edited(
        GALLOWS_C, 'guesses left)\\n", 10 - misses', '%s)\\n", 10 - misses, LEFT'
    )
    file = write("my work/-o $x.c", "extern const char *LEFT;\n" + source)
    assert "22.5 of 30." in hangman("check", file, *C).out
    assert len(list(Path().rglob("*"))) == 3


@needs_cc
def test_a_failed_build_shows_the_compilers_words(hangman, write):
    status, out, err = hangman("check", write("game.c", "\nint main( {"), *C)
    assert (status, out) == (2, "")
    assert "The build failed: cc -o OUT/game game.c" in err
    assert "game.c:2:" in err
    assert "keep only this program's" not in err
    assert (
        "keep only this program's" in hangman("check", write("b.c", GALLOWS_C), *C).err
    )


@pytest.mark.thorough
@pytest.mark.skipif(not shutil.which("javac"), reason="Java is not installed")
@pytest.mark.parametrize(("left", "mark"), [("left", "4 of 4."), ("to go", "3 of 4.")])
def test_java_is_started_by_its_class(left, mark, hangman, write):
    source = (DATA / "assignment/Gallows.java").read_text()
    file = write("Gallows.java", edited(source, "guesses left", f"guesses {left}"))
    assert (
        mark
        in hangman("check", file, "--assignment", write("j.toml", SCREEN + JAVA)).out
    )


@pytest.mark.parametrize(
    ("file", "start", "cause"),
    [
        ("game.py", "sh {file}", "takes a .x file"),
        ("game.x", "no-such-runtime {file}", "no-such-runtime, which is not installed"),
        ("game.x", "{out}/game", "no program to start"),
    ],
)
def test_what_cannot_be_started_is_named(file, start, cause, hangman, write):
    write("hw.toml", f'{SCREEN}suffix = ".x"\nstart = "{start}"')
    status, _, err = hangman("check", write(file, ""), "--assignment", "hw.toml")
    assert (status, cause in err) == (2, True)


def test_the_rules_give_commands_that_can_be_typed(hangman):
    page = hangman("show", *C).out
    assert "`cc -o ./game *.c`" in page
    assert "hangman new" not in page


def test_there_is_no_starter_but_a_solution_to_compare_with(hangman):
    assert "the starter is Python" in hangman("new", "mine.c", *C).err
    advice = hangman("new", "model.py", "--solved", *C).out
    command = advice.partition("Now run: hangman ")[2].replace(
        "--watch", "--stage screen"
    )
    assert "10 of 10" in hangman(*shlex.split(command)).out

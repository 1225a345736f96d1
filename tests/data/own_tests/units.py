import core
import pytest

EMPTY = "|======\n|   |\n|      \n|     \n|     \n|     \n|\n"
WHOLE = "|======\n|   |\n| \\ O /\n|  -T-\n|  / \\\n|  | |\n|\n"


def test_a_line_adds_its_letters_in_upper_case():
    assert core.guess({"A", "E"}, "e, z2q!") == {"A", "E", "Z", "Q"}


def test_only_wrong_letters_are_misses():
    assert core.misses("CAT", set("AXYZ")) == 3


def test_the_figure_grows():
    assert core.figure(0) == EMPTY
    assert core.figure(1) == EMPTY.replace("|      \n", "|   O  \n")
    assert core.figure(10) == WHOLE


def test_the_screen():
    lines = core.screen("NOON", set("ZOBYKD")).split("\n")
    assert lines[0] == "B,D,K,O,Y,Z(5 guesses left)"
    assert lines[3:5] == ["| \\ O  ", "|  -T-"]
    assert lines[-1] == "_ O O _:"


@pytest.mark.parametrize(
    ("guesses", "text"),
    [
        ("CA", None),
        ("CAT", "You win!\nWord was CAT"),
        ("BDEFGHIJK", None),
        ("BDEFGHIJKL", f"You lose!\n{WHOLE}Word was CAT"),
        ("BDEFGHIJKLMCAT", f"You lose!\n{WHOLE}Word was CAT"),
    ],
)
def test_endings(guesses, text):
    assert core.ending("CAT", set(guesses)) == text

"""Properties of the rules and of word-list reading."""

import tempfile
from functools import reduce
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import functional
import procedural
import rewriting
import support
from harness.core import model
from harness.core.model import read_list
from support import options
from support.wordlist import WordListError

LETTERS = "ABCDEFGHIJKLMΣЯ"
words = st.text(LETTERS, min_size=1, max_size=9)
guesses = st.text(LETTERS, max_size=20)
awkward = st.text("ab éßΣ\u0301\u037e²1#,;\t\r\n\x0c\u2028\x1b[O\ufeff") | st.text()
ACCENTED = "nñÑ\u0303oöiıİIßẞйごこ\u3099"
PIECES = [*'\n\n\n /()[]:"\\\t,-', "7\n", "# letters:", "word ", "fig tree " * 9]
teachers_lists = st.lists(st.sampled_from([*PIECES, *ACCENTED])).map("".join)


def puzzle_after(word, letters):
    return reduce(functional.play, letters, functional.new_puzzle(word))


def entries_of(data):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "list").write_bytes(data)
        return support.read_entries(f"{folder}/list")


@given(words, guesses)
def test_order_and_repeats_do_not_matter(word, letters):
    assert puzzle_after(word, letters) == puzzle_after(word, sorted(set(letters)))


@given(words, guesses)
def test_each_guess_is_shown_everywhere_or_is_a_miss(word, letters):
    puzzle = puzzle_after(word, letters)
    assert puzzle.board == tuple(
        letter if letter in letters else None for letter in word
    )
    assert puzzle.misses == set(letters) - set(word)
    assert functional.winner(puzzle) == (set(word) <= set(letters))


@given(words, guesses)
def test_three_kinds_of_state_agree(word, letters):
    tried = []
    procedural.record_guess(letters, tried)
    state = rewriting.rewrite(word, rewriting.START).replace(
        "typed:", f"typed:{letters}"
    )
    screen = rewriting.rewrite(
        rewriting.rewrite(state, rewriting.GALLOWS), rewriting.GALLOWS_SCREEN
    )
    puzzle = puzzle_after(word, letters)
    assert (
        procedural.find_misses(word, tried),
        procedural.board_text(word, tried),
    ) == (
        sorted(puzzle.misses),
        functional.spell(puzzle),
    )
    if functional.in_play(puzzle, 10):
        assert screen == functional.show_gallows(puzzle)
    else:
        assert screen == functional.gallows_end(puzzle) + "\n"


@given(st.text(ACCENTED, max_size=3), awkward | st.text(ACCENTED))
def test_typed_text_guesses_and_is_shown_as_the_model_says(named, typed):
    data = f"word # letters: {named}".encode()
    entries_of(data)
    alphabet = read_list(data, lists_stage=True).alphabet
    letters = support.letters_in(typed)
    assert set(letters) == model.guessed_by(typed, alphabet)
    assert support.lower(letters) == alphabet.lower(letters)


@settings(max_examples=500)
@given((awkward | teachers_lists).map(str.encode) | st.binary())
def test_any_file_gives_the_models_entries_or_an_error(data):
    if expected := read_list(data, lists_stage=True).entries:
        assert entries_of(data) == expected
    else:
        with pytest.raises(WordListError):
            entries_of(data)


@given(
    st.lists(words, min_size=1),
    st.sampled_from(["{}", "1. {}", '"{}",', "{};;", "\t{} ", "{} # a, b"]),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_the_way_a_list_is_saved_changes_nothing(listed, shape, line_end, encoding):
    text = line_end.join(shape.format(word.lower()) for word in listed)
    assert entries_of(text.encode(encoding)) == listed


ARGUMENTS = ["--game", "--words", "--seed", "banner", "chess", "", "-1", "--se", "a b"]


@settings(max_examples=300)
@given(
    st.lists(st.tuples(*[st.sampled_from(ARGUMENTS)] * 2), max_size=3), st.booleans()
)
def test_the_quick_reading_of_options_agrees_with_argparse(pairs, drop_last):
    arguments = [word for pair in pairs for word in pair][: -1 if drop_last else None]
    games = ["gallows", "banner"]
    if (quick := options.plain_pairs(arguments, games)) is not None:
        with mock.patch("sys.argv", ["game", *arguments]):
            assert quick == options.parse_fully(games)

"""The project's idea: every variant gets the same guesses, and prints the same text."""

import pytest

import harness

WORDS = ["banana", "lantern", "xylophone"]
SEED = "hangman"  # it picks "banana"


def test_every_variant_plays_alike():
    game = {"words": ["lantern"], "seed": "1", "typed": ["e", "z", "lantr"]}
    transcripts = {harness.play(name, **game).text for name in harness.variants()}
    assert transcripts == {harness.expected(**game).text}


# In these transcripts, · is a blank at the end of a line, and <Clear> clears the screen.
# Input is not echoed, so each gallows screen starts right after the last one's colon.
GALLOWS_WIN = """\
(10 guesses left)
|======
|   |
|······
|·····
|·····
|·····
|
_ _ _ _ _ _:A,Z(9 guesses left)
|======
|   |
|   O··
|·····
|·····
|·····
|
_ A _ A _ A:You win!
Word was BANANA
"""
GALLOWS_LOSS = r"""(10 guesses left)
|======
|   |
|······
|·····
|·····
|·····
|
_ _ _ _ _ _:You lose!
|======
|   |
| \ O /
|  -T-
|  / \
|  | |
|
Word was BANANA
"""
BANNER_WIN = """\
<Clear>
·········

Board:   _ _ _ _ _ _

Guessed:·

<Clear>
·········

Board:   _ a _ a _ a

Guessed:·

<Clear>
·········

Board:   b a _ a _ a

Guessed:·

<Clear>
·········

Board:   b a n a n a

Guessed:·

Congrats!
"""
BANNER_LOSS = """\
<Clear>
·········

Board:   _ _ _ _ _ _

Guessed:·

<Clear>
         H

Board:   _ _ _ _ _ _

Guessed: c

<Clear>
         H a

Board:   _ _ _ _ _ _

Guessed: c d

<Clear>
         H a n

Board:   _ _ _ _ _ _

Guessed: c d e

<Clear>
         H a n g

Board:   _ _ _ _ _ _

Guessed: c d e f

<Clear>
         H a n g m

Board:   _ _ _ _ _ _

Guessed: c d e f g

<Clear>
         H a n g m a

Board:   _ _ _ _ _ _

Guessed: c d e f g h

<Clear>
         H a n g m a n

Board:   _ _ _ _ _ _

Guessed: c d e f g h i

You lose! The word was banana
"""

# Gallows takes every letter of a line as a guess. Banner takes single keys.
GAMES = {
    "gallows win": ("gallows", ["a z", "bn"], GALLOWS_WIN),
    "gallows loss": ("gallows", ["cdefghijkl"], GALLOWS_LOSS),
    "banner win": ("banner", ["a", "b", "n"], BANNER_WIN),
    "banner loss": ("banner", ["c", "d", "e", "f", "g", "h", "i"], BANNER_LOSS),
}


@pytest.mark.parametrize("variant", harness.variants())
@pytest.mark.parametrize(("game", "typed", "transcript"), GAMES.values(), ids=GAMES)
def test_every_variant_prints_the_same_transcript(variant, game, typed, transcript):
    played = harness.play(variant, words=WORDS, seed=SEED, typed=typed, game=game)
    text = transcript.replace("·", " ").replace("<Clear>", "\x1b[H\x1b[2J")

    assert played.text == text
    assert played.status == 0
    assert played == harness.expected(words=WORDS, seed=SEED, typed=typed, game=game)

"""Play a game with any Hangman program, and compare it with what the rules expect.

    import harness

    game = dict(words=["lantern"], seed="1", typed=["e", "z", "lantr"])
    for name in harness.variants():
        assert harness.play(name, **game) == harness.expected(**game)

Only the names below are public. docs/pytest.md describes them.
"""

from .core.interface import Played, PlayError, expected, play, variants
from .core.scenario import Turn

__all__ = ["PlayError", "Played", "Turn", "expected", "play", "variants"]

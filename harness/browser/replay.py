"""A game with a person. A worker cannot wait for input, so each guess replays the game."""

import os
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..core.catalog import locate
from ..core.keys import spell_or_end
from ..core.reports.text import decode, visible_lines
from ..core.runners.in_process import run
from ..core.runners.player import Player
from ..core.runners.stand_ins import replaced
from ..core.scenario import CLEAR
from .page import clock

SECONDS_ASLEEP = 60


def replay(
    argv: Sequence[str], typed: Sequence[str], random_seed: str
) -> dict[str, object]:
    """`argv` starts with a file or a variant. The same `random_seed` makes the same choices."""
    # JavaScript can send half of a surrogate pair, which has no UTF-8 form.
    inputs = [spell_or_end(text.encode(errors="replace").decode()) for text in typed]
    player = Player(inputs, hooks=clock, seconds=SECONDS_ASLEEP, as_on_terminal=True)
    with repeatable_randomness(random_seed):
        state = run(player, [str(locate(argv[0]).absolute()), *argv[1:]], Path.cwd())
    return {
        "screens": [as_text(bytes(output)) for output in player.outputs],
        "end": {"state": state.name.lower(), "status": player.status},
    }


@contextmanager
def repeatable_randomness(random_seed: str) -> Iterator[None]:
    """Seed every source of randomness, so that the word is the same in each replay."""
    entropy, real_seed = random.Random(random_seed).randbytes, random.seed

    def seed(a: Any = None, version: int = 2) -> None:
        real_seed(entropy(16) if a is None else a, version)

    class Random(random.Random):
        def seed(self, a: Any = None, version: int = 2) -> None:
            super().seed(entropy(16) if a is None else a, version)

    seed()
    sources = {"_urandom": entropy, "seed": seed, "Random": Random}
    with replaced(os, {"urandom": entropy}), replaced(random, sources):
        yield
    real_seed()


def as_text(output: bytes) -> str:
    text = decode(output).replace("\r\n", "\n").replace(CLEAR, "")
    return visible_lines(text.expandtabs())

"""Scoring a golfed file."""

from pathlib import Path
from typing import NamedTuple

from ..analysis.module import Module, read_module
from ..analysis.rule import Breach, breaches_of
from ..analysis.styles.golfed import FAIR_PLAY
from ..core.catalog import GOLF_LADDER

HOLE = "words"


class Score(NamedTuple):
    bytes: int
    lines: int
    statements: int


def score(module: Module) -> Score:
    """Any line end counts as one byte, and the last as none."""
    text = module.source.removesuffix("\n")
    return Score(len(text.encode()), text.count("\n") + 1, len(module.tree.body))


def fouls(module: Module) -> list[Breach]:
    return breaches_of(module, FAIR_PLAY)


def ladder() -> dict[Path, Score]:
    scores = {path: score(read_module(path)) for path in GOLF_LADDER.glob("*.py")}
    return dict(sorted(scores.items(), key=lambda rung: rung[1], reverse=True))

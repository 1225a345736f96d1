"""Scoring a golfed file."""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..analysis.module import Module, read_module
from ..analysis.rule import Breach, breaches_of
from ..analysis.styles.golfed import FAIR_PLAY
from ..core.catalog import GOLF_LADDER
from ..core.judge import Result, check
from ..core.program import Program
from ..core.python_files import SourceError
from ..core.runner import Runner, one_by_one
from ..core.scenario import Scenario
from .advice import with_advice
from .course.answers import fingerprints

HOLE = "words"
COPIED_SHARE = 0.8  # of a rung's fingerprints


class Score(NamedTuple):
    bytes: int
    lines: int
    statements: int


@dataclass(frozen=True)
class Card:
    result: str  # "finished", "failed", "foul" or "unreadable"
    reason: str | None = None  # why there is no score
    failed: Result | None = None
    score: Score | None = None
    copy_of: str | None = None


class Hole(NamedTuple):
    scenarios: tuple[Scenario, ...]
    runner: Runner

    def play(self, file: Path) -> Card:
        with TemporaryDirectory(prefix="hangman-") as folder:
            program = Program.alone(file.name, file, folder)
            report = check(program, self.scenarios, self.runner, one_by_one)
            failed = next(iter(with_advice(report).failures), None)
        if failed:
            return Card("failed", f"it fails `{failed.scenario.name}`", failed)
        return Card("finished")


def judge_entry(play: Callable[[Path], Card], file: Path) -> Card:
    try:
        module = read_module(file)
    except (SourceError, OSError) as error:
        return Card("unreadable", str(error))
    if found := fouls(module):
        return Card("foul", found[0].seen)
    card = replace(play(file), copy_of=copied_rung(module))
    return card if card.reason else replace(card, score=score(module))


def copied_rung(module: Module) -> str | None:
    """The rung that has much the same code, unless the entry has really shortened it."""
    for path in ladder():
        wanted = fingerprints(rung := read_module(path))
        is_alike = len(wanted & fingerprints(module)) >= COPIED_SHARE * len(wanted)
        if is_alike and bare_size(module) >= bare_size(rung):
            return path.name
    return None


def bare_size(module: Module) -> int:
    """The length without blanks, semicolons, and the names that the author chose."""
    parameters = [node.arg for node in module.all(ast.arg)]
    chosen = {*parameters, *(node.id for node in module.stores(ast.Name))}
    names = [*parameters, *(n.id for n in module.all(ast.Name) if n.id in chosen)]
    return len(re.sub(r"[\s;]", "", module.source)) - len("".join(names))


def score(module: Module) -> Score:
    """Any line end counts as one byte, and the last as none."""
    text = module.source.removesuffix("\n")
    return Score(len(text.encode()), text.count("\n") + 1, len(module.tree.body))


def fouls(module: Module) -> list[Breach]:
    return breaches_of(module, FAIR_PLAY)


def ladder() -> dict[Path, Score]:
    scores = {path: score(read_module(path)) for path in GOLF_LADDER.glob("*.py")}
    return dict(sorted(scores.items(), key=lambda rung: rung[1], reverse=True))

"""Choosing the bugs that a learner's tests should catch.

A fair bug is a mutant that starts properly, gets a game wrong, and never crashes or
hangs. So only a test that looks at what the program does can notice it.
"""

import ast
import random
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from ..core.judge import Result, judge
from ..core.program import Program
from ..core.python_files import own_files, parse_start
from ..core.runners.in_process import InProcessRunner
from ..core.runners.player import Hooks, Player
from ..core.scenario import Scenario
from ..core.twins import shuffled
from .mutants import Mutant, another_assignment, another_token, mutants, one_part_less
from .near_misses import judge_twice
from .own_tests import BUGS
from .trial import STEPS, ran_away, tracing

MAX_TRIES = 200
MAX_CPU_SECONDS = 12  # a last resort, since only counts are alike on every machine
MAX_GAMES = 40
MAX_LINES_RUN = 100_000  # so that a slow program plays fewer games
EDITS = another_token, another_assignment, one_part_less  # each changes one line
# A huge power cannot be interrupted, and a test on a terminal cannot see a lost flush.
LEFT_ALONE = "**", "flush=True", "flush()"


class CpuLimit(Hooks):
    """Counting steps is not enough, since a mutant can make each step ever slower."""

    def begin_turn(self, player: Player) -> None:
        self.deadline = time.process_time() + player.seconds / 2

    def is_out_of_time(self) -> bool:
        return time.process_time() > self.deadline


class LimitedRunner(InProcessRunner):
    def hooks(self, scenario: Scenario) -> AbstractContextManager[Hooks]:
        return nullcontext(CpuLimit())


class Bug(NamedTuple):
    file: Path
    mutant: Mutant
    game: Scenario  # the first that it gets wrong


def spread_out(edits: list[tuple[Path, Mutant]]) -> list[tuple[Path, Mutant]]:
    """Shuffle the edits, always alike, and then let the lines take turns."""
    by_line = defaultdict(list)
    for place in shuffled(map(str, range(len(edits))), ""):
        file, mutant = edits[int(place)]
        by_line[file, mutant.line].append((file, mutant))
    return [edit for turn in zip_longest(*by_line.values()) for edit in turn if edit]


def part_around(place: int, line: str) -> str:
    start, end = max(place - 30, 0), place + 30
    dots = ["..." if cut.strip() else "" for cut in (line[:start], line[end:])]
    return dots[0] + line[start:end].strip() + dots[1]


class Planter:
    """It overwrites the program's files, so give it a copy."""

    def __init__(self, script: Path, allows_near_misses: bool, patience: int) -> None:
        self.script, self.patience = script, patience
        self.judge = judge_twice if allows_near_misses else judge
        support = script.with_name("support")
        self.trees = {
            file: tree
            for file in own_files(script)
            if support not in (file.with_suffix(""), file.parent)
            and (tree := parse_start(file)).body
        }
        self.sources = {file: ast.unparse(tree) for file, tree in self.trees.items()}

    def bugs(self, scenarios: Sequence[Scenario]) -> list[Bug]:
        """Edits that spoil the same games count as one bug."""
        deadline = time.process_time() + MAX_CPU_SECONDS * self.patience
        games = self.games_by_line(scenarios)
        edits = [
            (file, mutant)
            for file, tree in self.trees.items()
            for edit in EDITS
            for mutant in mutants(tree, edit, games[file])
            if mutant.line in games[file]
        ]
        found: dict[tuple[Scenario, ...], Bug] = {}
        for file, mutant in spread_out(edits)[:MAX_TRIES]:
            if spoiled := self.spoiled(file, mutant.source, games[file][mutant.line]):
                found.setdefault(spoiled, Bug(file, mutant, spoiled[0]))
            if len(found) == BUGS or time.process_time() > deadline:
                break
        return list(found.values())

    def games_by_line(
        self, scenarios: Sequence[Scenario]
    ) -> dict[Path, dict[int, list[Scenario]]]:
        """For each line that runs, a sample of the games that reach it and are right."""
        quick = {s.name: s for s in scenarios if not (s.has_large_list or s.endings)}
        traces, lines_run = {}, 0
        for name in [*quick][:1] + shuffled([*quick][1:], ""):
            with tracing(*self.trees) as visits:
                if self.play(quick[name]).earns:
                    traces[name] = visits
            lines_run += sum(map(len, visits.values()))
            if len(traces) == MAX_GAMES or lines_run > MAX_LINES_RUN:
                break
        games = defaultdict[Path, dict[int, list[Scenario]]](dict)
        for name, game in quick.items():  # the simplest come first
            for file, lines in traces.get(name, {}).items():
                for line in set(lines):
                    games[file].setdefault(line, []).append(game)
        return games

    def spoiled(
        self, file: Path, source: str, games: list[Scenario]
    ) -> tuple[Scenario, ...]:
        """The games that go wrong with this source, or none if it is not a fair bug."""
        if any(source.count(w) != self.sources[file].count(w) for w in LEFT_ALONE):
            return ()
        original, wrong = file.read_bytes(), []
        file.write_text(source, encoding="utf-8")
        try:
            for game in games:
                result = self.play(game)
                if result.earns or not (failure := result.failure):
                    continue
                cannot_start = game is games[0] and failure.turn == 0
                if cannot_start or failure.traceback or ran_away(result):
                    return ()
                again = self.play(game, luck=1) if "random" in source else result
                if again.transcript != result.transcript:
                    return ()  # a test would catch it only by chance
                wrong.append(game)
        finally:
            file.write_bytes(original)
        return tuple(wrong)

    def play(self, game: Scenario, luck: int = 0) -> Result:
        random.seed(f"{game.name}/{luck}")
        program = Program(self.script.name, ("python", str(self.script)), Path.cwd())
        runner = LimitedRunner(steps=10 * STEPS, timeout=2 * self.patience)
        return self.judge(program, runner, game)

    def describe(self, bug: Bug) -> str:
        file, mutant, game = bug
        texts = self.sources[file].split("\n"), mutant.source.split("\n")
        pair = next(p for p in zip(*texts, strict=False) if p[0] != p[1])
        place = next(n for n, (a, b) in enumerate(zip_longest(*pair)) if a != b)
        before, after = (part_around(place, line) for line in pair)
        typed = f", after typing {''.join(game.inputs)[:200]}" if game.inputs else ""
        return (
            f"The tests let this bug through: in line {mutant.line} of "
            f"{file.relative_to(self.script.parent).as_posix()}, `{before}` became "
            f"`{after}`. The game {game.name} shows it, with the word list "
            f"{game.words.strip()[:200]!r}{typed}. {game.sentence}"
        )

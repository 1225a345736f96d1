"""Choosing the bugs that a learner's tests should catch.

Each is a mutant that starts properly, gets a game wrong, and never crashes or hangs.
So only a test that looks at what the program does can notice it.
"""

import ast
import random
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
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
from .own_tests import SLOWDOWN
from .trial import STEPS, ran_away, tracing

BUGS = 12
TRIES_IN_A_PART = 16
MAX_GAMES = 40
MAX_LINES_RUN = 100_000  # so that a slow program plays fewer games
MAX_CPU_SECONDS = 12 * SLOWDOWN  # a last resort: counts are the same on every machine
EDITS = another_token, another_assignment, one_part_less  # each changes one line
# A huge power cannot be interrupted, and a test on a terminal cannot see a lost flush.
LEFT_ALONE = "**", "flush=True", "flush()"


class CpuLimit(Hooks):
    """Counting steps is not enough, since a mutant can make each step ever slower."""

    def begin_turn(self, player: Player) -> None:
        self.deadline = time.process_time() + 1

    def is_out_of_time(self) -> bool:
        return time.process_time() > self.deadline


class LimitedRunner(InProcessRunner):
    def hooks(self, scenario: Scenario) -> AbstractContextManager[Hooks]:
        return nullcontext(CpuLimit())


class Bug(NamedTuple):
    file: Path
    mutant: Mutant
    games: tuple[Scenario, ...]  # which it gets wrong


@dataclass
class Planter:
    """It overwrites the program's files, so give it a copy."""

    script: Path
    allows_near_misses: bool

    def __post_init__(self) -> None:
        support = self.script.with_name("support")
        self.trees = {
            file: tree
            for file in own_files(self.script)
            if support not in (file.with_suffix(""), file.parent)
            and (tree := parse_start(file)).body
        }
        self.sources = {file: ast.unparse(tree) for file, tree in self.trees.items()}

    def bugs(self, scenarios: Sequence[Scenario]) -> list[Bug]:
        """Cut the program into equal parts, and take a bug from each in turn."""
        deadline = time.process_time() + MAX_CPU_SECONDS
        games = self.games_by_line(scenarios)
        edits = [
            (file, mutant)
            for file, tree in self.trees.items()
            for edit in EDITS
            for mutant in mutants(tree, edit, games[file])
            if mutant.line in games[file]
        ]
        edits.sort(key=lambda edit: (edit[0], edit[1].line))

        def bugs_in(part: int) -> Iterator[Bug]:
            places = range(part * len(edits) // BUGS, (part + 1) * len(edits) // BUGS)
            for place in shuffled(map(str, places), "")[:TRIES_IN_A_PART]:
                if time.process_time() > deadline:
                    return
                file, mutant = edits[int(place)]
                if lost := self.games_lost(file, mutant, games[file][mutant.line]):
                    yield Bug(file, mutant, lost)

        parts, found = deque(map(bugs_in, range(BUGS))), dict[object, Bug]()
        while parts and len(found) < BUGS:
            if bug := next(part := parts.popleft(), None):
                found.setdefault(
                    bug.games, bug
                )  # two that lose the same games are alike
                parts.append(part)
        return list(found.values())

    def games_by_line(
        self, scenarios: Sequence[Scenario]
    ) -> dict[Path, dict[int, list[Scenario]]]:
        """For each line that runs, the games that reach it and that the program gets right."""
        quick = {s.name: s for s in scenarios if not (s.has_large_list or s.endings)}
        order = dict.fromkeys([*list(quick)[:1], *shuffled(quick, "")])
        traces, lines_run = {}, 0
        for name in order:
            with tracing(*self.trees) as visits:
                if self.play(quick[name]).earns:
                    traces[name] = visits
            lines_run += sum(map(len, visits.values()))
            if len(traces) == MAX_GAMES or lines_run > MAX_LINES_RUN:
                break
        games: dict[Path, dict[int, list[Scenario]]] = {f: {} for f in self.trees}
        for name, game in quick.items():
            for file, lines in traces.get(name, {}).items():
                for line in set(lines):
                    games[file].setdefault(line, []).append(game)
        return games

    def games_lost(
        self, file: Path, mutant: Mutant, games: list[Scenario]
    ) -> tuple[Scenario, ...]:
        """The games that the mutant gets wrong, or none if it is not a fair bug."""
        original, source, wrong = file.read_bytes(), mutant.source, []
        if any(source.count(w) != self.sources[file].count(w) for w in LEFT_ALONE):
            return ()
        file.write_text(source, encoding="utf-8")
        try:
            for game in games:
                result = self.play(game)
                if result.earns or not (failure := result.failure):
                    continue
                cannot_start = game is games[0] and failure.turn == 0
                if cannot_start or failure.traceback or ran_away(result):
                    return ()
                if (
                    "random" in source
                    and self.play(game, 1).transcript != result.transcript
                ):
                    return ()  # a test would catch it only by chance
                wrong.append(game)
        finally:
            file.write_bytes(original)
        return tuple(wrong)

    def play(self, game: Scenario, luck: int = 0) -> Result:
        random.seed(f"{game.name}/{luck}")
        program = Program(self.script.name, ("python", str(self.script)), Path.cwd())
        verdict = judge_twice if self.allows_near_misses else judge
        return verdict(program, LimitedRunner(steps=10 * STEPS), game)

    def describe(self, bug: Bug) -> str:
        file, mutant, (game, *_) = bug
        texts = self.sources[file].split("\n"), mutant.source.split("\n")
        pair = next(p for p in zip(*texts, strict=False) if p[0] != p[1])
        place = next(n for n, (a, b) in enumerate(zip_longest(*pair)) if a != b)
        start = max(place - 100, 0)  # a golfed line may hold the whole game
        before, after = (line[start : place + 100].strip() for line in pair)
        typed = f", after typing {''.join(game.inputs)[:200]}" if game.inputs else ""
        return (
            f"The tests let this bug through: in line {mutant.line} of "
            f"{file.relative_to(self.script.parent).as_posix()}, `{before}` became "
            f"`{after}`. The game {game.name} shows it, with the word list "
            f"{game.words.strip()[:200]!r}{typed}. {game.sentence}"
        )

"""Finding the faulty line by trial: edit a copy of the program until the game passes.

The edits are played in-process, which is ten times as fast. Where there are processes,
that happens in a child which the runner starts and limits like any other program.
"""

import ast
import json
import os
import pickle
import re
import shutil
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, groupby, product, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FrameType
from typing import Any, NamedTuple, Self, TypeVar

from ..analysis.tree import Tree
from ..core.catalog import PACKAGE
from ..core.judge import Report, Result, judge
from ..core.program import Program
from ..core.python_files import SourceError, own_files, read_source
from ..core.reports.text import decode
from ..core.runner import Mapper, Runner, State
from ..core.runners.in_process import InProcessRunner
from ..core.scenario import ANYTHING, Scenario, Turn
from ..core.twins import twins_of
from .advice.source import Source
from .mutants import SLIPS, another_text, another_variable, mutants, one_part_more

SECONDS = 5.0
STEPS = 10_000  # in one turn; many edits make a loop endless
SUSPECTS = 4
MAX_LINES = 3
MAX_LATER_GAMES = 50
# It prints each answer at once, since the next edit may hang or kill the process.
CHILD = """
import json, pathlib, pickle, sys
_, task, ours, *others = sys.argv
sys.path = [ours, *sys.path, *others]
from harness.teaching.{module} import run_in_child
for answer in run_in_child(pickle.loads(pathlib.Path(task).read_bytes())):
    print("\\nfound", json.dumps(answer), flush=True)
"""
AnyReport = TypeVar("AnyReport", bound=Report)
WHOLE_RUN = Scenario(words="", on="pipes", turns=(Turn("", ANYTHING),), status=0)


class Finding(NamedTuple):
    lines: Sequence[int] = ()  # where an edit made the game pass
    loop: int = 0  # the line of a loop that did not end

    def __str__(self) -> str:
        sentences = [f"The loop in line {self.loop} does not end."] if self.loop else []
        if self.lines:
            where = " or ".join(f"line {line}" for line in self.lines)
            sentences.append(
                f"Look at {where}: in a trial, one small change there made this game "
                "and those before it pass."
            )
        return " ".join(sentences)


@dataclass(frozen=True)
class Trial:
    script: Path
    failed: Result
    before: Sequence[Scenario]
    after: Sequence[Scenario]
    runner: InProcessRunner
    seconds: float

    @classmethod
    def of(cls, report: Report, runner: Runner) -> Self | None:
        """The trial for the first failure, if the program is a Python file."""
        own = runner if isinstance(runner, InProcessRunner) else InProcessRunner()
        own = replace(own, exact=runner.exact, steps=STEPS)
        quick = [r for r in report.results if not r.scenario.has_large_list]
        quick = [r for r in quick if not own.reason_to_skip(r.scenario)]
        failed = next(iter(report.failures), None)
        if not (report.program.script and failed and failed in quick):
            return None
        if Source.of(report.program).gaps:  # no small edit makes up for missing code
            return None
        games, place = [result.scenario for result in quick], quick.index(failed)
        after = games[place + 1 :][:MAX_LATER_GAMES]
        seconds = max(SECONDS, runner.timeout)
        return cls(report.program.script, failed, games[:place], after, own, seconds)

    def findings(self) -> Iterator[Finding]:
        """Yield the best finding so far after each try, so that the caller can pause."""
        deadline = time.monotonic() + self.seconds
        with TemporaryDirectory() as folder, suppress(SourceError, OSError):
            for file in own_files(self.script):
                copy = Path(folder, file.relative_to(self.script.parent))
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
            source = read_source(self.script)
            for finding in replace(
                self, script=Path(folder, self.script.name)
            ).search():
                yield finding
                # After a save, the next check matters more.
                if time.monotonic() > deadline or read_source(self.script) != source:
                    return

    def search(self) -> Iterator[Finding]:
        """This overwrites the script, so it is called only for a copy."""
        tree = Tree(source := read_source(self.script))
        patient = replace(self, runner=replace(self.runner, steps=10 * STEPS))
        with tracing(self.script) as traced:
            if not patient.fails_as_before(source):
                return
        visits = traced[self.script]
        loop = endless_loop(tree, visits) if ran_away(self.failed) else 0
        yield (found := Finding(loop=loop))
        # A mutant is laid out anew, which alone can cure a warning.
        failure = self.failed.failure
        if not (failure and self.fails_as_before(ast.unparse(tree.tree))):
            return
        text = another_text(decode(failure.actual), decode(failure.expected))
        edits = *SLIPS, text, one_part_more, another_variable(tree.tree)
        # The lines that the game reached last are the likeliest to be at fault.
        reached, best = list(dict.fromkeys(visits)), 0
        for lines, edit in product([reached[-SUSPECTS:], reached], edits):
            for mutant in mutants(tree.tree, edit, lines):
                if (score := self.score(mutant.source, source)) > best:
                    found, best = Finding([mutant.line], loop), score
                elif score == best > 0 and len(found.lines) < MAX_LINES:
                    found = Finding(sorted({*found.lines, mutant.line}), loop)
                yield found
            if best > len(self.after):
                return

    def score(self, mutant: str, source: str) -> int:
        """How many games pass from the failed one on, or 0 if an earlier one breaks."""

        def passes(text: str, game: Scenario) -> bool:
            return not self.play(text, game).failure

        # An edit may pass the game by luck, but hardly its twin too.
        failed = self.failed.scenario
        if not all(passes(mutant, g) for g in chain([failed], twins_of([failed], ""))):
            return 0
        if any(not passes(mutant, g) and passes(source, g) for g in self.before):
            return 0
        return 1 + len(list(takewhile(partial(passes, mutant), self.after)))

    def fails_as_before(self, source: str) -> bool:
        """The copy may behave differently, as when it lacks a data file."""
        now, before = (
            r.failure and (r.failure.turn, bool(r.failure.traceback), ran_away(r))
            for r in (self.play(source, self.failed.scenario), self.failed)
        )
        return now == before

    def play(self, source: str, game: Scenario) -> Result:
        self.script.write_text(source, encoding="utf-8")
        return judge(Program.sealed(self.script.name, self.script), self.runner, game)


def finding_for(report: Report, runner: Runner, mapper: Mapper) -> Finding:
    if not (trial := Trial.of(report, runner)):
        return Finding()
    if isinstance(runner, InProcessRunner):
        return [Finding(), *trial.findings()][-1]
    seconds = trial.seconds + 2
    told = told_by_child("trial", trial, report.program, runner, mapper, seconds)
    return Finding(*told or ())


def run_in_child(trial: Trial) -> Iterator[Finding]:
    return (finding for finding, _ in groupby(trial.findings()))


def told_by_child(
    module: str,
    task: object,
    program: Program,
    runner: Runner,
    mapper: Mapper,
    seconds: float,
) -> Any:
    """The last thing that the module's `run_in_child(task)` yields, or None."""
    with TemporaryDirectory(prefix="trial-") as folder:
        (file := Path(folder, "task")).write_bytes(pickle.dumps(task))
        paths = [str(PACKAGE.parent), *(os.path.abspath(path) for path in sys.path)]
        argv = sys.executable, "-c", CHILD.format(module=module), str(file), *paths
        child = replace(program, argv=argv, folder=None, is_command=True)
        patient = replace(runner, timeout=seconds, startup=0)
        [transcript] = mapper(partial(patient.play, child), [WHOLE_RUN])
    told = re.findall(rb"(?m)^found (.*)$", transcript.outputs[0])
    return json.loads(told[-1]) if told else None


def with_finding(report: AnyReport, runner: Runner, mapper: Mapper) -> AnyReport:
    """Add the finding to the advice on the first failure."""
    found, results = finding_for(report, runner, mapper), list(report.results)
    for first in report.failures[:1]:
        assert first.failure
        advice = f"{first.failure.advice} {found}".strip()
        failure = replace(first.failure, advice=advice)
        results[results.index(first)] = replace(first, failure=failure)
    return replace(report, results=tuple(results))


def ran_away(result: Result) -> bool:
    game = result.transcript
    return bool(
        game and (game.state in (State.BUSY, State.FLOODING) or game.out_of_memory)
    )


@contextmanager
def tracing(*files: Path) -> Iterator[dict[Path, list[int]]]:
    """Yield a list for each file, which grows by each of its lines that runs."""
    visits: dict[str, list[int]] = {str(file): [] for file in files}

    def trace(frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_filename not in visits:
            return None
        if event == "line":
            visits[frame.f_code.co_filename].append(frame.f_lineno)
        return trace

    outer = sys.gettrace()
    sys.settrace(trace)
    try:
        yield {file: visits[str(file)] for file in files}
    finally:
        sys.settrace(outer)


def endless_loop(tree: Tree, visits: list[int]) -> int:
    """Of the loops that still went round at the end, the outermost went round least."""
    rounds = Counter(visits[len(visits) // 2 :])
    loops = [n.lineno for n in tree.all(ast.While | ast.For) if rounds[n.lineno] > 2]
    return min(loops, key=rounds.__getitem__, default=0)

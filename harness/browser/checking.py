"""`hangman check` for the page: in slices, so that a guess or an edit need not wait."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from rich.console import Group, RenderableType
from rich.style import Style

from ..analysis.rule import Breach
from ..cli import parse
from ..cli.check import check_program, full_report
from ..cli.request import Request
from ..cli.style import StyledReport
from ..core.errors import UsageError
from ..core.judge import Report, Result
from ..core.program import Program
from ..core.reports.console import PlainConsole
from ..core.reports.failure import evidence, inputs
from ..core.reports.text import decode, visible
from ..core.scenario import Scenario
from ..core.tracebacks import python_error
from ..teaching.advice import advised
from ..teaching.advice.source import Source
from ..teaching.marking import MarkedReport
from ..teaching.own_tests import NO_PYTEST
from ..teaching.trial import Finding, Trial
from . import page
from .doubts import DoubtingRunner

SECONDS_PER_SLICE = 0.1
COLUMNS = 80

Pieces = list[tuple[str, str]]  # text, and the names of its CSS classes


@lru_cache(maxsize=1)
def resumed(ticket: int, *argv: str) -> "Check":
    """The page gives each check a ticket, and asks again with it after each pause."""
    return Check(argv)


class Check:
    def __init__(self, argv: Iterable[str]) -> None:
        self.request = Request(parse(["check", *argv], DoubtingRunner()))
        if self.request.options.tests:
            raise UsageError(NO_PYTEST)
        self.program, *_ = self.request.programs()
        self.assignment = self.request.playable_part(self.program)
        self.results = {s.name: Result(s) for s in self.assignment.scenarios}
        self.played: dict[Scenario, Result] = {}  # twins too
        self.trial: Iterator[Finding] = iter([])
        self.finding = Finding()
        self.is_narrowed = self.request.options.only or self.request.options.scenarios

    def go_on(self, stalled: tuple[tuple[str, int], ...]) -> dict[str, object]:
        request = self.request
        assert isinstance(request.runner, DoubtingRunner)
        request.runner = replace(request.runner, stalled=stalled)
        report = check_program(self.program, self.assignment, request, self.slice)
        if not request.options.no_advice and (
            trial := Trial.of(report, request.runner)
        ):
            seconds = trial.seconds * page.SLOWDOWN
            self.trial = replace(trial, seconds=seconds).findings()
        caveat = request.runner.caveat
        return {
            **self.progress_of(report),
            "skipped": {
                r.scenario.name: r.skipped for r in report.results if r.skipped
            },
            "mark": self.mark(report) if isinstance(report, MarkedReport) else None,
            "evidence": next(map(evidence_of, report.failures), {}),
            "printed": [*pieces(full_report([report], request)), (caveat, "yellow")],
            "caveat": caveat,
            "success": self.success(report),
        }

    def slice(
        self, judge: Callable[[Scenario], Result], scenarios: Iterable[Scenario]
    ) -> Generator[Result, None, None]:
        """Yield the results so far, and then new ones until the time is up."""
        pause_at = time.monotonic() + SECONDS_PER_SLICE
        has_played = False
        for scenario in scenarios:
            if scenario not in self.played:
                if has_played and time.monotonic() > pause_at:
                    raise page.Pause
                self.played[scenario], has_played = judge(scenario), True
                if self.results[scenario.name].outcome == "not-run":
                    self.results[scenario.name] = self.played[scenario]
                so_far = Report(self.program, tuple(self.results.values()))
                page.tell("progress", **self.progress_of(so_far))
            yield self.played[scenario]

    def find_line(self) -> None:
        """The page asks for this once it has shown the verdict."""
        pause_at = time.monotonic() + SECONDS_PER_SLICE
        for found in self.trial:
            if found != self.finding:
                self.finding = found
                page.tell("finding", text=str(found), lines=found.lines or [found.loop])
            if time.monotonic() > pause_at:
                raise page.Pause

    def advised(self, result: Result) -> Result:
        if self.request.options.no_advice:
            return result
        return advised(result, Source.of(self.program))

    def mark(self, report: MarkedReport) -> dict[str, object]:
        """The parts that lost points come first, since the panel is small."""
        parts = sorted(report.mark.parts, key=lambda part: part.shown >= part.points)
        stage = self.request.options.stage
        extent = f", up to the stage {stage}" if stage else ""
        return {
            "stated": report.stated_mark + extent,
            "parts": [
                (part.name, f"{part.shown:g} of {part.points:g}", visible(part.working))
                for part in parts
            ],
            "notes": list(map(visible, report.mark.notes)),
        }

    def success(self, report: Report) -> str:
        """The headline of a pass, which claims no more than was tried."""
        tried = [r.scenario.name for r in report.results if not r.skipped]
        stage = self.request.options.stage
        through = f" through `{stage}`" if stage else ""
        if self.is_narrowed:
            return f"It passes what was tried: {', '.join(tried)}"
        if len(tried) < len(report.results):
            return f"All that a browser can try passes{through}"
        return f"It passes every stage{through}"

    def progress_of(self, report: Report) -> dict[str, object]:
        first, stages = report.failures[:1], report.stages
        failure = described(self.advised(first[0]), report.program) if first else None
        if isinstance(report, StyledReport) and not report.passed:
            failure = described_breach(report.style.verdict.breaches[0])
        if self.is_narrowed:  # a few scenarios cannot show that their stage passes
            stages = {s: "not-run" if o == "passed" else o for s, o in stages.items()}
        return {"stages": stages, "failure": failure}


def described(result: Result, program: Program) -> dict[str, object]:
    failure, scenario = result.failure, result.scenario
    assert failure
    error = python_error(decode(failure.traceback))
    frames = error.frames if error else []
    lines = [frame.line for frame in frames if frame.file == Path(program.name).name]
    return {
        "scenario": scenario.name,
        "rule": visible(scenario.sentence),
        "cause": failure.cause.value,
        "heading": failure.cause.heading,
        "explanation": visible(failure.explanation),
        "advice": visible(failure.advice),
        "hint": visible(scenario.hint) if failure.hint_fits else "",
        "remark": visible(result.remark),
        "line": lines[-1] if lines else None,
    }


def described_breach(breach: Breach) -> dict[str, object]:
    where = f"At {breach.place}: " if breach.file else ""
    return {
        "rule": breach.sentence,
        "heading": "The game is right, but the style is broken",
        "explanation": visible(where + breach.seen),
        "advice": visible(breach.fix),
        "hint": "",
        "remark": "",
        "line": None if breach.file else breach.line,
    }


def evidence_of(result: Result) -> dict[str, Pieces]:
    assert result.failure
    parts = {name: Group(*lines) for name, lines in evidence(result.failure).items()}
    parts = {"inputs": inputs(result.scenario, result.failure), **parts}
    return {name: pieces(part) for name, part in parts.items()}


def pieces(renderable: RenderableType) -> Pieces:
    console, found = PlainConsole(), []
    for segment in console.render(renderable, console.options.update_width(COLUMNS)):
        style = segment.style or Style()
        names = [name for name in ("bold", "dim", "reverse") if getattr(style, name)]
        if style.color:
            names.append(style.color.name)
        found.append((segment.text, " ".join(names)))
    return found

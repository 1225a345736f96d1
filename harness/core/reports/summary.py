"""The table of programs and stages, and the totals under it."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType, group
from rich.table import Table
from rich.text import Text

from ..judge import Report
from .console import table
from .text import count, visible

CELLS = {
    "passed": Text("pass", "green"),
    "failed": Text("FAIL", "bold red"),
    "not-run": Text("-", "dim"),
    "skipped": Text("skip", "yellow"),
}
SIGNS = {"passed": " ✓", "failed": " ✗", "not-run": "", "skipped": " -"}


def stage_table(reports: Sequence[Report]) -> Table:
    stages = table("program", *max((report.stages for report in reports), key=len))
    for column in stages.columns[1:]:
        column.no_wrap = True
    for report in reports:
        cells = [CELLS[outcome] for outcome in report.stages.values()]
        stages.add_row(visible(report.program.name), *cells)
    return stages


def stage_line(report: Report) -> Text:
    """One program's row of the table, in a single line."""
    stages = [
        Text(f"{stage}{SIGNS[outcome]}", CELLS[outcome].style)
        for stage, outcome in report.stages.items()
    ]
    return Text("  ").join(stages)


@group()
def summary(reports: Sequence[Report]) -> Iterator[RenderableType]:
    yield stage_table(reports)
    yield ""
    results = [result for report in reports for result in report.results]
    skipped = {r.scenario.name: r.skipped for r in results if r.skipped}
    for reason in dict.fromkeys(skipped.values()):
        names = ", ".join(name for name in skipped if skipped[name] == reason)
        yield Text(f"Skipped ({reason}): {names}", "yellow")
    outcomes = [result.outcome for result in results]
    tally = [
        f"{outcomes.count(o)} {o.replace('-', ' ')}" for o in CELLS if o in outcomes
    ]
    yield f"Scenarios: {', '.join(tally)}."
    for report in reports:
        if report.covered:
            states, moves = report.covered["states"], report.covered["moves"]
            yield (
                f"{visible(report.program.name)} is right in {count(states, 'state')}, "
                f"with {count(moves, 'move')} from them."
            )
    if len(reports) > 1 and "failed" not in outcomes:
        yield comparison_line(reports)


def comparison_line(reports: Sequence[Report]) -> str:
    """Scenarios whose text may vary are left out. So is a stage that one program lacks."""
    differing = sum(
        len({b"".join(r.transcript.outputs) for r in results if r.transcript}) > 1
        for results in zip(*(report.results for report in reports), strict=False)
        if results[0].scenario.has_one_right_output
    )
    if differing:
        return (
            f"Transcripts differ in blanks or line ends in {count(differing, 'scenario')}; "
            "--exact shows where."
        )
    return (
        f"The transcripts of all {len(reports)} programs are identical, byte for byte."
    )

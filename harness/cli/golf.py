"""hangman golf"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from tempfile import TemporaryDirectory

from ..core import scenario_files
from ..core.catalog import locate
from ..core.judge import check
from ..core.program import Program
from ..core.reports.console import PlainConsole, progress, table
from ..core.reports.text import count, visible
from ..teaching.advice import with_advice
from ..teaching.golf import HOLE, Score, fouls, ladder, score
from .options import VERDICT_STATUS
from .request import chosen_runner, failure_with_command
from .style import load_module, print_breaches


def add_options(parser: ArgumentParser) -> None:
    parser.epilog = (
        f"The hole is the gallows game through the stage `words`. {VERDICT_STATUS}"
    )
    parser.add_argument("file", metavar="FILE", help="a self-contained Python file")


def run(options: Namespace) -> int:
    module, console = load_module(options.file), PlainConsole()
    if found := fouls(module):
        print_breaches(console, options.file, found)
        return 1
    scenarios = scenario_files.load(through=HOLE)
    runner = replace(chosen_runner(options.runner), exact=True)
    with (
        TemporaryDirectory(prefix="hangman-") as folder,
        runner.pool() as mapper,
        progress(options.file, len(scenarios)) as step,
    ):
        program = Program.alone(options.file, locate(options.file), folder)
        report = with_advice(check(program, scenarios, runner, mapper, on_result=step))
    if report.failures:
        result = report.failures[0]
        again = ["check", options.file, "--only", result.scenario.name]
        console.show(failure_with_command(program, result, runner, again))
        console.say("No score: copied alone, the file does not finish the hole.", "red")
        return 1
    print_ladder(console, options.file, score(module))
    return 0


def print_ladder(console: PlainConsole, name: str, yours: Score) -> None:
    rungs = [(rung, f"ladder: {path.name}", "") for path, rung in ladder().items()]
    rows = table("solution", "bytes", "lines", "statements", numbers_from=1)
    for rung, label, style in sorted(
        [*rungs, (yours, visible(name), "bold green")], reverse=True
    ):
        rows.add_row(label, *map(str, rung), style=style)
    console.show(rows)
    gap = yours.bytes - min(rungs)[0].bytes
    standing = (
        f"{count(abs(gap), 'byte')} {'over' if gap > 0 else 'under'}"
        if gap
        else "level with"
    )
    console.say(f"{name} finishes the hole, {standing} the ladder's best.")

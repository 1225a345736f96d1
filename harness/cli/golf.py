"""hangman golf"""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ..core.errors import UsageError
from ..core.program import Program
from ..core.reports.console import PlainConsole, progress, table
from ..core.reports.text import count, visible
from ..teaching.assignment import contract
from ..teaching.assignment_file import load_assignment
from ..teaching.course.sandbox import Sandbox
from ..teaching.golf import HOLE, Card, Hole, Score, fouls, judge_entry, ladder
from .options import VERDICT_STATUS, add_assignment
from .request import chosen_runner, failure_with_command
from .style import breach_lines, load_module, source_path

JSON_FORMAT = 1
NO_REFEREE = "Protection: none. The rules on processes and files are not enforced here."


def add_options(parser: ArgumentParser) -> None:
    parser.epilog = (
        f"The hole is the gallows game through the stage `words`. {VERDICT_STATUS}"
    )
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a Python file, or a folder of them")
    add_assignment(parser)
    add("--json", action="store_true", help="print the ranking as JSON")
    add("--no-sandbox", action="store_true", help="do not use bubblewrap")


def run(options: Namespace) -> int:
    console, hole, name = PlainConsole(), chosen_hole(options), options.files[0]
    files = {file: source_path(file) for n in options.files for file in files_in(n)}
    is_single = options.files == [name] == list(files) and not options.json
    if is_single and (found := fouls(load_module(name))):
        for line in breach_lines(name, found):
            console.print(line, soft_wrap=True)
        return 1
    cards, protection = play_all(options, hole, files)
    status = 0 if all(card.score for card in cards.values()) else 1
    if options.json:
        report = {"format": JSON_FORMAT, "protection": protection}
        print(json.dumps({**report, "entries": ranking(cards)}, indent=2))
        return status
    console.say(protection, "dim")
    if is_single and (failed := cards[name].failed):
        again = ["check", name, "--only", failed.scenario.name]
        again += ["--assignment", str(options.assignment)] if options.assignment else []
        program = Program(name, ())
        console.show(failure_with_command(program, failed, hole.runner, again))
        console.say("No score: copied alone, the file does not finish the hole.", "red")
    elif is_single and (score := cards[name].score) and not options.assignment:
        print_remarks(console, cards)
        print_ladder(console, name, score)
    else:
        print_ranking(console, cards)
        print_remarks(console, cards)
    return status


def chosen_hole(options: Namespace) -> Hole:
    asked = load_assignment(options.assignment) if options.assignment else contract()
    if asked.language.start:
        raise UsageError(f"golf is for Python, which {options.assignment} is not")
    asked = asked.through(HOLE) if HOLE in asked.goals else asked
    runner = replace(chosen_runner(options.runner), exact=True)
    if all(map(runner.reason_to_skip, asked.scenarios)):
        raise UsageError("none of the hole's scenarios can be played here")
    return Hole(asked.scenarios, runner)


def files_in(name: str) -> list[str]:
    if not Path(name).is_dir():
        return [name]
    files = sorted(str(f) for f in Path(name).glob("[!.]*.[pP][yY]") if f.is_file())
    if not files:
        raise UsageError(f"there is no .py file in the folder {name}")
    return files


def play_all(
    options: Namespace, hole: Hole, files: dict[str, Path]
) -> tuple[dict[str, Card], str]:
    """Each entry's card, and a line that says what protection there was."""
    judge, protection = partial(judge_entry, hole.play), NO_REFEREE
    if not options.runner:
        from ..teaching.golf_round import play_refereed  # a browser cannot load this

        is_round = len(files) > 1  # a single entry is most likely the user's own
        sandbox = Sandbox.best(files.values(), options.no_sandbox, not is_round)
        if is_round and sandbox.warning:
            PlainConsole(stderr=True).say(sandbox.warning)
        judge = partial(judge_entry, partial(play_refereed, sandbox, hole))
        protection = sandbox.protection
    cards = {}
    with hole.runner.pool() as mapper, progress("golf", len(files)) as step:
        for name, card in zip(files, mapper(judge, files.values()), strict=True):
            cards[name] = card
            step()
    return cards, protection


def ranking(cards: dict[str, Card]) -> list[dict[str, Any]]:
    """The fewest bytes come first, and the entries with no score last."""
    sizes = sorted(card.score.bytes for card in cards.values() if card.score)
    rows: list[dict[str, Any]] = [
        {
            "rank": card.score and sizes.index(card.score.bytes) + 1,
            "name": name,
            "result": card.result,
            **(card.score._asdict() if card.score else dict.fromkeys(Score._fields)),
            "reason": card.reason,
            "copy_of": card.copy_of,
        }
        for name, card in cards.items()
    ]
    return sorted(rows, key=lambda row: row["rank"] or len(rows))


def print_ranking(console: PlainConsole, cards: dict[str, Card]) -> None:
    fields = "rank", "name", "result", *Score._fields
    rows = table(*fields, numbers_from=3)
    for row in ranking(cards):
        rows.add_row(*(visible(str(row[field] or "-")) for field in fields))
    console.show(rows)


def print_remarks(console: PlainConsole, cards: dict[str, Card]) -> None:
    for name, card in cards.items():
        if card.copy_of:
            console.say(f"{name} is a copy of the published {card.copy_of}.", "yellow")
        if card.reason:
            console.say(f"No score for {name}: {card.reason}", "red")


def print_ladder(console: PlainConsole, name: str, yours: Score) -> None:
    rungs = [(rung, f"ladder: {path.name}", "") for path, rung in ladder().items()]
    entry = yours, visible(name), "bold green"
    rows = table("solution", *Score._fields, numbers_from=1)
    for rung, label, style in sorted([*rungs, entry], reverse=True):
        rows.add_row(label, *map(str, rung), style=style)
    console.show(rows)
    gap = yours.bytes - min(rungs)[0].bytes
    side = "over" if gap > 0 else "under"
    standing = f"{count(abs(gap), 'byte')} {side}" if gap else "level with"
    console.say(f"{name} finishes the hole, {standing} the ladder's best.")

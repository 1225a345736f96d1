"""hangman fuzz"""

import random
from argparse import ArgumentParser, Namespace
from itertools import islice
from pathlib import Path

from ..core import scenario_files
from ..core.errors import UsageError
from ..core.files import require_new, write_new
from ..core.fuzz import Fuzzer, random_recipes
from ..core.judge import Report, Result
from ..core.program import Program, join
from ..core.reports.console import PlainConsole, progress
from ..core.reports.text import count
from ..core.runner import Mapper
from ..core.scenario import Scenario
from .options import add_assignment, add_no_advice, add_playing, add_programs, positive
from .request import Request, failure_with_command


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_programs(parser)
    add(
        "--games",
        type=positive(int, 10**9),
        default=200,
        metavar="N",
        help="how many games each program plays (default: 200)",
    )
    add(
        "--seed",
        type=int,
        help="the same number gives the same games (default: random)",
    )
    add(
        "--save",
        type=Path,
        metavar="FILE",
        help="write the shrunk failures as a new scenario file",
    )
    add_no_advice(parser)
    add_assignment(parser)
    parser.set_defaults(scenarios=[])
    add_playing(parser)


def run(options: Namespace) -> int:
    request, console = Request(options), PlainConsole()
    programs = request.programs()
    if options.save:
        require_new(options.save)
    seed = random.randrange(100_000) if options.seed is None else options.seed
    failed_games: list[Scenario] = []
    with request.runner.pool(options.jobs, *programs) as mapper:
        for program in programs:
            if game := fuzz(program, seed, request, mapper):
                if any(game.name == other.name for other in failed_games):
                    game = game.replace(name=f"{game.name}-{len(failed_games)}")
                failed_games.append(game)
    if options.save and failed_games:
        write_new(options.save, scenario_files.dump(failed_games))
        named = (word for program in programs for word in program.as_arguments)
        check = ["hangman", "check", *named, *request.scenario_arguments]
        check += ["--scenarios", str(options.save)]
        console.say(f"Saved to {options.save}. Run it with: {join(check)}")
    return 1 if failed_games else 0


def fuzz(
    program: Program, seed: int, request: Request, mapper: Mapper
) -> Scenario | None:
    """Report on one program, and return the shrunk game that it fails, if any."""
    options, runner, console = request.options, request.runner, PlainConsole()
    name, games, stage = program.name, options.games, request.last_stage(program)
    asked = request.assignment.through(stage)
    if not asked.built_in_stages:
        raise UsageError("games can be generated for built-in stages only")
    with request.built(program) as built, progress(name, games) as step:
        recipes = islice(random_recipes(seed, asked.built_in_stages), games)
        fuzzer = Fuzzer(built, runner, asked.rules, f"fuzz-{seed}")
        found = fuzzer.run(recipes, mapper, step)
    if found is None:
        console.say(f"{name}: {count(games, 'game')} passed (seed {seed}).")
        return None
    console.say(f"{name}: game {found.number} failed (seed {seed}). Shrunk, it is:")
    again = ["fuzz", *program.as_arguments, "--seed", str(seed)]
    again += ["--games", str(found.number), "--stage", stage]
    again += request.scenario_arguments
    again += ["--no-advice"] if options.no_advice else []
    # A trial must not break the scenarios, so they stand before the game that failed.
    report = request.advised(
        Report(program, (*map(Result, asked.scenarios), found.result))
    )
    console.show(failure_with_command(program, report.failures[0], runner, again))
    request.print_finding(report, mapper)
    return found.result.scenario

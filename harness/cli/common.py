"""Turning the options that several commands share into the harness's own terms."""

import shlex
from argparse import Namespace

from ..catalog import variants
from ..errors import UsageError
from ..judge.verdict import Result, reason_to_skip
from ..report.console import PlainConsole
from ..report.failure import explain
from ..scenarios import storage
from ..scenarios.scenario import Scenario
from ..scenarios.stages import LAST_STAGE
from ..session.driver import Settings
from ..session.program import Program
from ..session.scratch import UNIX
from ..session.workers import Workers, core_count


def chosen_programs(options: Namespace) -> list[Program]:
    named = [
        *map(Program.from_file, options.programs),
        *map(Program.from_command, options.command),
    ]
    return named or [Program.from_file(name) for name in variants()]


def chosen_scenarios(options: Namespace, only: str | None = None) -> list[Scenario]:
    scenarios = storage.load(
        options.scenarios, through=LAST_STAGE if only else options.stage
    )
    if only:
        scenarios = [storage.find(scenarios, only)]
    if not scenarios:
        raise UsageError(
            f"{options.scenarios} holds no scenario up to the stage {options.stage}"
        )
    settings = chosen_settings(options)
    reasons = [reason_to_skip(scenario, settings) for scenario in scenarios]
    if all(reasons):
        raise UsageError(f"nothing to run: each scenario {reasons[0]}")
    return scenarios


def chosen_settings(options: Namespace) -> Settings:
    return Settings(options.timeout, options.exact, pipes=options.pipe or not UNIX)


def chosen_workers(options: Namespace) -> Workers:
    return Workers(options.jobs or core_count())


def print_failure(
    console: PlainConsole,
    program: Program,
    result: Result,
    settings: Settings,
    again: list[str],
) -> None:
    """Explain a failure, and give the command `again` with the settings that matter."""
    flags = ["--exact"] * settings.exact + ["--pipe"] * settings.pipes
    if settings.timeout != Settings.timeout:
        flags += ["--timeout", f"{settings.timeout:g}"]
    console.show(explain(program.name, result, settings.pipes))
    console.say(f"Run it again: {shlex.join(['hangman', *again, *flags])}")
    console.say("")

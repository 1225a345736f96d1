"""The command line, with one file for each command. It only parses and prints."""

import io
import os
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from ..core.errors import UsageError
from ..core.reports.text import visible
from ..core.runner import Runner

COMMANDS = {
    "for players": {
        "serve": "serve the playground, to play and learn in a browser",
        "play": "play a variant",
        "compare": "compare variants: figures, side by side, or as a page",
        "words": "say what a word list will play, or write a clean one",
    },
    "for learners": {
        "new": "write a starter file",
        "check": "check programs against the contract, stage by stage",
        "list": "list the variants, stages and scenarios",
        "show": "print a scenario as a game",
        "bug": "write a game with one seeded bug to hunt",
        "fuzz": "check programs with generated games, and shrink a failure",
        "style": "check that a file keeps the rules of a style",
        "golf": "check golfed gallows games, and score or rank them",
    },
    "for teachers": {
        "assignment": "write an assignment of your own, to edit",
        "site": "write the playground for any static host",
        "grade": "grade a class's submissions, and write reports",
        "autograder": "write an autograder for Gradescope",
        "bench": "measure speed and memory",
    },
}


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        raise UsageError(message)


def main(argv: Sequence[str] | None = None, runner: Runner | None = None) -> int:
    """Run a command. Given a `runner`, it plays its games with that."""
    prepare_output()
    try:
        options = parse(sys.argv[1:] if argv is None else argv, runner)
        status: int = options.execute(options)
        sys.stdout.flush()
    except UsageError as error:
        return complain(*error.args)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        return complain(
            f"{error.filename}: {error.strerror}" if error.filename else str(error)
        )
    except KeyboardInterrupt:
        return 130
    return status


def parse(argv: Sequence[str], runner: Runner | None = None) -> Namespace:
    """Only the chosen command is imported, so that none waits for another's libraries."""
    summaries = {name: group[name] for group in COMMANDS.values() for name in group}
    main_parser = Parser(
        prog="hangman",
        usage="hangman [-h] COMMAND ...",
        description=f"Play, check and compare Hangman programs.\n\n{overview()}",
        epilog="`hangman COMMAND --help` describes a command.",
        formatter_class=RawDescriptionHelpFormatter,
    )
    main_parser.add_argument(
        "name", metavar="COMMAND", choices=summaries, help=SUPPRESS
    )
    name = main_parser.parse_args(argv[:1]).name
    command, summary = import_module(f"{__name__}.{name}"), summaries[name]
    description = f"{summary[0].upper()}{summary[1:]}."
    parser = Parser(f"hangman {name}", description=description, allow_abbrev=False)
    parser.set_defaults(execute=command.run, runner=runner)
    command.add_options(parser)
    for word in argv:
        # Older versions of argparse would turn this value into an empty list.
        if word.startswith("--") and word.partition("=")[2] == "--":
            parser.error(f"{word}: -- cannot be an option's value")
    if name != "play":
        return parser.parse_args(argv[1:])
    options, game_arguments = parser.parse_known_args(argv[1:])
    options.game_arguments = game_arguments
    return options


def overview() -> str:
    """List the commands in groups, which argparse cannot do."""
    return "\n\n".join(
        "\n".join([f"{users}:", *(f"  {name:12}{group[name]}" for name in group)])
        for users, group in COMMANDS.items()
    )


def prepare_output() -> None:
    """Let all text be printed, even to a closed stream or a pipe on Windows."""
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    is_ansi = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if is_ansi else None, errors="replace")


def complain(*messages: str) -> int:
    for message in messages:
        print(f"hangman: {visible(message)}", file=sys.stderr)
    return 2

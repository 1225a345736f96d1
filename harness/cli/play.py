"""hangman play"""

import os
import signal
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from ..core.errors import UsageError
from ..core.obstacles import named_programs
from .options import add_assignment


def add_options(parser: ArgumentParser) -> None:
    parser.usage = (
        "hangman play [NAME | --assignment FILE] "
        "[--game {gallows,banner}] [--words FILE] [--seed TEXT]"
    )
    add_assignment(parser)
    parser.epilog = (
        "NAME is a variant (default: procedural) or a file. The options are the game's own: "
        "gallows reads lines and banner single keys; FILE has one word a line; the same "
        "seed picks the same word."
    )


def run(options: Namespace) -> int:
    arguments = list(options.game_arguments)
    is_named = arguments and not arguments[0].startswith("-")
    if options.assignment:
        if is_named:
            raise UsageError(f"play either {arguments[0]} or the assignment's game")
        return play_assignment(options.assignment, arguments)
    [program] = named_programs([arguments.pop(0) if is_named else "procedural"], [])
    argv = [*program.argv, *arguments]
    if os.name == "posix":
        os.execv(argv[0], argv)
    return wait_for(argv)


def play_assignment(path: Path, arguments: list[str]) -> int:
    from ..core.catalog import VARIANTS
    from ..teaching.assignment_file import load_assignment
    from ..teaching.solutions import finished_game
    from ..words.playing import plain_list

    assignment = load_assignment(path)
    with TemporaryDirectory(prefix="hangman-") as folder:
        game, words = Path(folder, "hangman.py"), VARIANTS / "words.txt"
        game.write_bytes(finished_game(assignment).encode())
        if assignment.words:
            words = game.with_name("words.txt")
            words.write_bytes(plain_list(assignment.words).encode())
        return wait_for([sys.executable, str(game), "--words", str(words), *arguments])


def wait_for(argv: list[str]) -> int:
    usual = signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the game's
    try:
        return subprocess.call(argv)
    finally:
        signal.signal(signal.SIGINT, usual)

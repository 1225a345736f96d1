"""From the command line to an exit status."""

import argparse
import io
import os
import sys
from collections.abc import Callable
from typing import NamedTuple, NoReturn

from .wordlist import WordListError, default_list


class Options(NamedTuple):
    game: str
    words: str
    seed: bytes | None


def run(main: Callable[[Options], int]) -> NoReturn:
    """Call `main` with the options, and exit with its status or that of its error."""
    use_utf8()
    options = parse_options()
    try:
        status = main(options)
        sys.stdout.flush()
    except WordListError as error:
        print(f"word list {quoted(options.words)}: {error}", file=sys.stderr)
        status = 2
    except KeyboardInterrupt:
        status = 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(f"cannot go on: {error.strerror}", file=sys.stderr)
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status)


def parse_options() -> Options:
    parser = argparse.ArgumentParser(
        description="Guess the word, letter by letter.",
        # Left to find the width, argparse imports shutil: a tenth of the start-up.
        formatter_class=lambda prog: argparse.HelpFormatter(prog, width=80),
    )
    parser.add_argument(
        "--game",
        choices=["gallows", "banner"],
        default="gallows",
        help="gallows reads lines (the default); banner reads single keys",
    )
    parser.add_argument(
        "--words", metavar="FILE", default=default_list(), help="one word a line"
    )
    parser.add_argument(
        "--seed", metavar="TEXT", type=utf8, help="the same text picks the same word"
    )
    values = vars(parser.parse_args())
    if [] in values.values():  # what older argparse makes of `--seed=--`
        parser.error("-- cannot be an option's value")
    return Options(**values)


def utf8(argument: str) -> bytes:
    return argument.encode("utf-8", "surrogateescape")


def quoted(path: str) -> str:
    return f"'{path}'" if path.isprintable() else repr(path)


def use_utf8() -> None:
    """Read and write the same bytes in every locale, even with a stream closed."""
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: SIM115
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="ignore", newline="\n")

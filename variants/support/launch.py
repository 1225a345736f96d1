"""From the command line to an exit status."""

import atexit
import io
import os
import signal
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack
from typing import NamedTuple, NoReturn

from .choosing import banner_word, gallows_word
from .options import Options, parse_options
from .terminal import single_keys
from .wordlist import WordListError, read_entries

GAMES = "gallows", "banner"
MEND = "`hangman words FILE --output NEW` makes a clean list from most files."
EXPECTED_ERRORS = WordListError, KeyboardInterrupt, OSError


def host(**games: Callable[[str], int]) -> NoReturn:
    """Hand a word to the game that `--game` names, and exit with what it returns."""

    def main(options: Options) -> int:
        with ExitStack() as clean_up:
            return games[options.game](set_up(options, clean_up))

    run(main, list(games))


class Game(NamedTuple):
    name: str
    word: str


def start(games: Sequence[str] = GAMES) -> Game:
    """Return the game's name and word, for a script with no function to give `host`."""
    options = prepare(games)

    def on_error(_: object, error: BaseException, __: object) -> None:
        if isinstance(error, EXPECTED_ERRORS):
            sys.exit(report(error, options))
        sys.__excepthook__(type(error), error, error.__traceback__)

    def on_exit() -> None:
        clean_up.close()
        try:
            sys.stdout.flush()
        except OSError as error:
            os._exit(report(error, options))  # it is too late for `sys.exit`

    # The script runs after this returns, so no `try` here could catch its errors.
    clean_up = ExitStack()
    sys.excepthook = on_error
    atexit.register(on_exit)
    return Game(options.game, set_up(options, clean_up))


def run(main: Callable[[Options], int], games: Sequence[str] = GAMES) -> NoReturn:
    """Call `main` with the options, and exit with its status or that of its error."""
    options = prepare(games)
    try:
        status = main(options)
        sys.stdout.flush()
    except EXPECTED_ERRORS as error:
        status = report(error, options)
    sys.exit(status)


def run_tasks(main: Awaitable[int]) -> int:
    """Like `asyncio.run`, but Ctrl-C does not wait for a thread that is reading."""
    import asyncio  # it is slow to import, and only some variants need it

    from .tasks import interruptible

    return asyncio.run(interruptible(main))


def prepare(games: Sequence[str]) -> Options:
    use_utf8()
    interrupt_at_once()
    return parse_options(games)


def set_up(options: Options, clean_up: ExitStack) -> str:
    """Choose the word, and put the terminal in the mode that the game needs."""
    if options.game != "banner":
        return gallows_word(read_entries(options.words), options.seed)
    word = banner_word(read_entries(options.words), options.seed)
    if word is None:
        sys.exit(1)
    clean_up.enter_context(single_keys())
    return word


def report(error: BaseException, options: Options) -> int:
    """Say what went wrong, if the player needs to know, and return the exit status."""
    if isinstance(error, WordListError):
        print(f"word list {quoted(options.words)}: {error}\n{MEND}", file=sys.stderr)
        return 2
    if not isinstance(error, OSError):  # Ctrl-C
        sys.stderr = io.StringIO()  # asyncio would report each task that was cut short
        return 130
    if not isinstance(error, BrokenPipeError):
        print(f"cannot go on: {error}", file=sys.stderr)
    # Python flushes once more as it exits, and would complain again.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 1


def quoted(path: str) -> str:
    return f"'{path}'" if path.isprintable() else repr(path)


def use_utf8() -> None:
    """Read and write the same bytes in every locale, even with a stream closed."""
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: SIM115
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="ignore", newline="\n")


def interrupt_at_once() -> None:
    """asyncio replaces Python's own Ctrl-C handler by one that waits out a read."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *why: signal.default_int_handler(*why))

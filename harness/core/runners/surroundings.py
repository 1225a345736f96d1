"""The folder, the word list and the environment that a game gets."""

import os
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ..catalog import VARIANTS
from ..diagnosis import diagnose
from ..program import Program
from ..runner import State, Transcript
from ..scenario import LIST_NAME, Scenario
from ..tracebacks import split_traceback

# These variables would hide bugs in buffering, encodings or colour, or add to stderr.
DROPPED = (
    "PYTHON", "LC_", "LANGUAGE", "_STDBUF_", "FORCE_COLOR", "CLICOLOR", "COLUMNS", "LINES",
    "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS",
)  # fmt: skip
IMPORT_PATH_VARIABLES = {
    "PYTHONPATH",
    "PYTHONHOME",
    "PYTHONUSERBASE",
    "PYTHONNOUSERSITE",
}
KEPT_WHEN_SEALED = {"PATH", "LD_LIBRARY_PATH", "SYSTEMROOT"}
FIXED = {
    "LANG": "C.UTF-8",
    "TERM": "xterm",
    "NO_COLOR": "1",
    "PYTHONHASHSEED": "0",
    # These keep the messages of cargo and npm out of the program's output.
    "CARGO_TERM_QUIET": "true",
    "npm_config_loglevel": "silent",
    "npm_config_update_notifier": "false",
}
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
MAX_BYTES_SEARCHED = 2**24
NOT_FOUND = re.compile(rb"(?i)no such ?file|not ?found|cannot find|no module named")


@dataclass(frozen=True)
class Surroundings:
    program: Program
    scenario: Scenario
    scratch: Path  # holds the word list

    @property
    def folder(self) -> Path:
        return self.program.folder or self.scratch

    @property
    def argv(self) -> list[str]:
        if self.program.folder is None:
            return [*self.program.argv, *self.scenario.arguments]
        return [*self.program.argv, *self.scenario.arguments_in(self.scratch)]

    @property
    def environment(self) -> dict[str, str]:
        script = self.program.script
        is_ours = script is not None and script.parent == VARIANTS
        return {
            **self.inherited(),
            **FIXED,
            "TMPDIR": str(self.scratch),
            **({} if is_ours else {"PYTHONDONTWRITEBYTECODE": "1"}),
            **(ASCII_LOCALE if self.scenario.ascii_locale else {}),
        }

    def inherited(self) -> dict[str, str]:
        if self.program.is_sealed:
            kept = {n: os.environ[n] for n in KEPT_WHEN_SEALED if n in os.environ}
            return {**kept, "HOME": str(self.scratch)}
        return {
            name: value
            for name, value in os.environ.items()
            if name in IMPORT_PATH_VARIABLES or not name.startswith(DROPPED)
        }

    @cached_property
    def list_path_spellings(self) -> set[bytes]:
        path = str(self.scratch / LIST_NAME)
        return {os.fsencode(path), os.fsencode(repr(path)[1:-1])}

    def without_scratch(self, output: bytes) -> bytes:
        """Shorten the list's path to its name, so that all runs print the same."""
        for spelling in self.list_path_spellings:
            output = output.replace(spelling, LIST_NAME.encode())
        return output


@contextmanager
def prepared(program: Program, scenario: Scenario) -> Iterator[Surroundings]:
    with tempfile.TemporaryDirectory(
        prefix="game-", ignore_cleanup_errors=True
    ) as name:
        if scenario.file == "present":
            Path(name, LIST_NAME).write_bytes(scenario.list_bytes)
        elif scenario.file == "folder":
            Path(name, LIST_NAME).mkdir()
        yield Surroundings(program, scenario, Path(name))


def play_with_folder_retries(
    play: Callable[[Surroundings], Transcript],
    program: Program,
    scenario: Scenario,
    exact: bool,
) -> Transcript:
    """Play the game. Only if the program cannot find a file, try the next folder."""
    games = []
    for placed in placements(program):
        with prepared(placed, scenario) as surroundings:
            game = play(surroundings)
        if not (diagnose(scenario, game, exact) and lacks_a_file(game)):
            return game
        games.append(game)
    return max(games, key=lambda game: game.last_turn)


def placements(program: Program) -> Iterator[Program]:
    """The program in each folder that it may have been written for."""
    if program.folder and any(map(mentions_list_name, program.files)):
        argv = tuple(os.path.abspath(w) if is_path(w) else w for w in program.argv)
        yield replace(program, argv=argv, folder=None)
    yield program
    home = Path(program.argv[-1]).parent
    if program.folder not in (None, home) and not program.is_command:
        yield replace(program, folder=home)


def lacks_a_file(game: Transcript) -> bool:
    """A program that stops before the game, without a crash, may say so in its own words."""
    said = game.outputs[-1] + game.stderr
    gave_up = game.last_turn == 0 and not split_traceback(said)[1]
    return game.state is State.EXITED and (gave_up or bool(NOT_FOUND.search(said)))


def mentions_list_name(file: Path) -> bool:
    with suppress(OSError), file.open("rb") as source:
        return LIST_NAME.encode() in source.read(MAX_BYTES_SEARCHED)
    return False


def is_path(word: str) -> bool:
    """A plain word, such as `run`, is not a path even if a folder has that name."""
    return os.path.isfile(word) or (os.path.isdir(word) and not word.isidentifier())

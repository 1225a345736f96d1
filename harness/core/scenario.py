"""A scenario is one game: how to start a program, what to type, and what it must print."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, Self

from .keys import MAX_TERMINAL_INPUT, Action, is_changed_by_terminal, to_bytes

# The game's rules (docs/contract.md) are cut into stages, which a learner passes in order.
STAGES = {
    "screen": "print the first screen",
    "hits": "show right guesses, and win",
    "misses": "draw the figure, ignore repeats, and lose",
    "lines": "take any line as a guess",
    "words": "read a word list, and choose from it",
    "banner": "play the second game",
    "terminal": "handle single keys, the end of input and Ctrl-C",
    "files": "handle encodings, other alphabets and errors",
    "lists": "read untidy word lists, and keep accented letters",
}
# A learner's program is checked against the extra stage only on request.
USUAL_LAST_STAGE, EXTRA_STAGE = "files", "lists"
# These change the game (docs/changes), so only an assignment can ask for them.
CHANGE_STAGES = {
    "undo": "take back the latest letter with !",
    "hint": "buy a letter with ?",
    "coins": "play a third game, in which every letter costs a coin",
}

LIST_NAME = "my-words.txt"
CLEAR, CLEAR_NAME = "\x1b[H\x1b[2J", "<Clear>"
# These stand for the expected text where the contract leaves it to the program.
# ANYTHING may be empty, and SOMETHING may not.
ANYTHING, SOMETHING = "<anything>", "<something>"
ERROR_STATUS = 2
INTERRUPTED_STATUS = 130
# More than this may not fit in a pipe, and sending it would block.
MAX_INPUT_BYTES = 16_000
LIMITS = {"size": (0, 2**26), "filler": (0, 100_000), "repeat": (1, 100)}
FILLER = "filler"

Game = Literal["gallows", "banner"]
# What the program's stdin and stdout are connected to. With terminal-in or
# terminal-out, only that stream is a terminal, and the other is a pipe.
Wiring = Literal["terminal", "pipes", "terminal-in", "terminal-out"]


def stages_through(last: str) -> list[str]:
    names = list(STAGES)
    return names[: names.index(last) + 1]


@dataclass(frozen=True)
class Turn:
    """What is typed, such as `e<Enter>`, and what the program then prints."""

    typed: str
    shown: str

    @property
    def allows_any_text(self) -> bool:
        return self.shown in (ANYTHING, SOMETHING)

    def accepts(self, output: bytes, exact: bool) -> bool:
        if self.allows_any_text:
            return self.shown == ANYTHING or bool(output.strip())
        return normalized(output, exact) == normalized(self.shown.encode(), exact)

    def may_yet_accept(self, output: bytes, exact: bool) -> bool:
        """Whether the output is right so far."""
        expected = normalized(self.shown.encode(), exact)
        return self.allows_any_text or expected.startswith(normalized(output, exact))


@lru_cache
def normalized(output: bytes, exact: bool) -> bytes:
    """Strip trailing spaces, tabs and CR from each line, unless `exact` is set."""
    if exact:
        return output
    return b"\n".join(line.rstrip(b" \t\r") for line in output.split(b"\n"))


@dataclass(frozen=True)
class Rules:
    """The number of lives, the wording and the changes. The defaults are the contract's."""

    lives: int = 10
    left: str = "guesses left"
    win: str = "You win!"
    lose: str = "You lose!"
    word: str = "Word was"
    banner_title: str = "Hangman"
    banner_board: str = "Board:"
    banner_guessed: str = "Guessed:"
    banner_win: str = "Congrats!"
    banner_lose: str = "You lose!"
    banner_word: str = "The word was"
    banner_seed: str = "Enter a seed word:"
    changes: tuple[str, ...] = ()  # from CHANGE_STAGES

    def misses_to_lose(self, game: str) -> int:
        return len(self.banner_title) if game == "banner" else self.lives

    @property
    def board_label(self) -> str:
        """The label, padded so that the board lines up with the guesses below it."""
        return self.banner_board.ljust(len(self.banner_guessed)) + " "


CONTRACT = Rules()
# An assignment sets these under [game], and asks for the changes as stages.
GAME_KEYS = [key for key in vars(CONTRACT) if key != "changes"]


class FieldError(ValueError):
    """A mistake in one field of a scenario."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True, kw_only=True)
class Scenario:
    """docs/scenarios.md describes each field."""

    name: str = "game"
    stage: str = USUAL_LAST_STAGE
    sentence: str = ""  # the rule that this game tests
    hint: str = ""
    needs: tuple[str, ...] = ()  # the scenarios whose rules it builds on
    twin_letters: str = field(default="", compare=False)  # see twins.py
    # How the program is started.
    game: Game = "gallows"
    seed: str | None = None
    options: tuple[str, ...] = ()
    words: str  # the text of the word list
    encoding: str = "utf-8"
    size: int = 0  # the list is padded to this many bytes
    filler: int = 0  # this many lines of FILLER come before the words
    file: Literal["present", "missing", "folder", "unnamed"] = "present"
    on: Wiring | None = None  # if None, the method `wiring` chooses
    echo: bool = False  # whether the terminal starts by showing what is typed
    ascii_locale: bool = False
    # What it must do. Nothing is typed in the first turn.
    turns: tuple[Turn, ...] = (Turn("", ""),)
    status: int | Literal["any"] | None = None  # None if the game is left unfinished
    repeat: int = 1  # how many times the game is played
    endings: tuple[str, ...] = ()  # for a random word, each possible last screen
    rules: Rules = CONTRACT

    def __post_init__(self) -> None:
        if not re.fullmatch(r"\w[\w-]*", self.name):
            raise FieldError(
                "name",
                "a name holds underscores, letters, digits and hyphens, "
                "and cannot start with a hyphen",
            )
        for key, (least, most) in LIMITS.items():
            if not least <= getattr(self, key) <= most:
                raise FieldError(key, f"`{key}` must be from {least} to {most:,}")
        if "\0" in "".join(self.arguments):
            raise FieldError("seed", "a seed or an option cannot hold a NUL character")
        try:
            self.words.encode(self.encoding)
        except LookupError:
            unknown = f"unknown encoding {self.encoding!r}"
            raise FieldError("encoding", unknown) from None
        except UnicodeError as error:
            raise FieldError("words", str(error)) from None
        limit = MAX_TERMINAL_INPUT if self.needs_terminal else MAX_INPUT_BYTES
        if len(self.input_bytes) > limit:
            raise ValueError(f"this game may type {limit:,} bytes at most")

    def replace(self, **changes: Any) -> Self:
        return replace(self, **changes)

    @property
    def inputs(self) -> list[str]:
        return [turn.typed for turn in self.turns[1:]]

    @property
    def input_bytes(self) -> bytes:
        return b"".join(map(to_bytes, self.inputs))

    @property
    def arguments(self) -> list[str]:
        return self.arguments_in(Path())

    def arguments_in(self, folder: Path) -> list[str]:
        """The program's arguments, if the word list is in this folder."""
        path = str(folder / LIST_NAME)
        list_option = {LIST_NAME: path, f"--words={LIST_NAME}": f"--words={path}"}
        options = [list_option.get(option, option) for option in self.options]
        game = [] if self.game == "gallows" else ["--game", self.game]
        seed = [] if self.seed is None else ["--seed", self.seed]
        if self.seed and self.seed.startswith("-"):
            seed = ["=".join(seed)]
        words = [] if self.file == "unnamed" else ["--words", path]
        return [*game, *words, *seed, *options]

    @property
    def list_bytes(self) -> bytes:
        """The word list as it is saved, padded to `size` with a comment."""
        text = f"{FILLER}\n" * self.filler + self.words
        return text.encode(self.encoding).ljust(self.size, b"#")

    @property
    def has_large_list(self) -> bool:
        return bool(self.size or self.filler)

    @property
    def extra_seconds(self) -> float:
        """The time that a slow program may need to read a large list."""
        return self.size / 2**22 + self.filler / 1000

    @property
    def asks_for_seed(self) -> bool:
        return self.game == "banner" and self.seed is None

    @property
    def plays_coins(self) -> bool:
        return "coins" in self.rules.changes and self.options == ("--game", "coins")

    @property
    def needs_terminal(self) -> bool:
        return self.on not in (None, "pipes")

    @property
    def has_one_right_output(self) -> bool:
        return not self.endings and not any(t.allows_any_text for t in self.turns)

    def wiring(self, prefer_pipes: bool) -> Wiring:
        """Unless `on` is set, use a terminal if the output would be the same as on pipes.

        Banner's output is not the same, because it clears the screen of a terminal.
        """
        if self.on:
            return self.on
        same_on_terminal = (
            self.game == "gallows"
            and self.status != ERROR_STATUS
            and self.terminal_passes_on(self.inputs)
        )
        return "terminal" if same_on_terminal and not prefer_pipes else "pipes"

    def terminal_passes_on(self, inputs: Sequence[str]) -> bool:
        """Whether a terminal would pass these inputs on unchanged, as a pipe does."""
        before, end, _ = "".join(inputs).partition(Action.END_INPUT.value)
        *lines, unfinished = to_bytes(before).split(b"\n")
        reads_lines = self.game == "gallows" or (self.asks_for_seed and not lines)
        ends_mid_line = end and unfinished and reads_lines
        return not ends_mid_line and not any(map(is_changed_by_terminal, inputs))

    def ends_at(self, turn: int) -> bool:
        """Whether the program must exit in this turn."""
        return self.status is not None and turn == len(self.turns) - 1

"""What a site asks its learners to build: the workshop's game, or an assignment's."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..core.catalog import VARIANTS
from ..core.errors import UsageError
from ..core.files import read_text
from ..core.scenario import STAGES, USUAL_LAST_STAGE, stages_through
from ..teaching.assignment_file import load_assignment
from ..teaching.handout import handout
from ..teaching.solutions import finished_game, solved_before, starter
from ..words.playing import plain_list
from .lessons import HANDOUT

ANSWER, WORDS = ".answer.py", "words.txt"


@dataclass(frozen=True)
class Coursework:
    stages: Mapping[str, str]  # the goal of each stage that a plain check asks for
    starters: Mapping[str, str]  # keyed by the stage that each is a starter for
    words: Path  # what is played when the reader gives no list
    style: str  # the one offered first, if any: a name, or one of `files`
    game: tuple[str, ...] = ("procedural",)  # what `hangman play` starts
    games: tuple[str, ...] = ("gallows", "banner")  # those that the Play view offers
    files: Mapping[str, str] = field(default_factory=dict)  # beside the learner's own
    assignment: str = ""  # one of `files`
    handout: str = ""  # Markdown, shown in place of the workshop's episodes

    def for_the_page(self) -> dict[str, object]:
        names = "stages", "starters", "style", "game", "games", "files", "assignment"
        return {
            **{name: getattr(self, name) for name in names},
            "lesson": HANDOUT if self.handout else "",
        }


def name_of(text: str, files: Mapping[str, str]) -> str:
    return next((name for name in files if files[name] == text), "")


def chosen(assignment_file: Path | None) -> Coursework:
    return from_assignment(assignment_file) if assignment_file else workshop()


def from_assignment(file: Path) -> Coursework:
    assignment, usual = load_assignment(file), workshop()
    if assignment.language.start:
        raise UsageError(
            f"{file} takes a {assignment.language.suffix} file that it starts itself, "
            "and a browser runs only Python; leave out [program]"
        )
    listed = assignment.words and name_of(assignment.words, assignment.files)
    words = file.parent / listed if listed else usual.words
    played = {scenario.game for scenario in assignment.scenarios}
    return Coursework(
        stages=assignment.goals,
        starters={stage: starter(assignment, stage) for stage in assignment.goals},
        words=words,
        style=assignment.style.name if assignment.style else "",
        game=(ANSWER, "--words", WORDS),
        games=tuple(game for game in usual.games if game in played) or ("gallows",),
        files={
            **assignment.files,
            ANSWER: finished_game(assignment),
            WORDS: plain_list(read_text(words)),
        },
        assignment=assignment.file_name,
        handout=handout(assignment),
    )


def workshop() -> Coursework:
    return Coursework(
        stages={stage: STAGES[stage] for stage in stages_through(USUAL_LAST_STAGE)},
        starters={stage: solved_before(stage) for stage in STAGES},
        words=VARIANTS / "words.txt",
        style="functional",
    )

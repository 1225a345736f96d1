"""The starters, the solutions and the games with a seeded bug, all from one template."""

import shlex
import sys
import tomllib
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..core.errors import UsageError
from ..core.files import require_new, write_new
from ..core.reports.text import visible
from ..core.scenario import (
    CHANGE_STAGES,
    EXTRA_STAGE,
    STAGES,
    USUAL_LAST_STAGE,
    stages_through,
)
from .assignment import Assignment, contract
from .styled_answer import styled_answer

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    trim_blocks=True,
    keep_trailing_newline=True,
    undefined=StrictUndefined,
)


def starter(assignment: Assignment, stage: str) -> str:
    """A program with this stage as its goal."""
    part = assignment.through(stage)
    solved = leading_to(*part.built_in_stages, *part.rules.changes)
    return render(assignment, [name for name in solved if name != stage], stage)


def solution(assignment: Assignment) -> str:
    """A program in no style that passes the built-in stages, and names no goal."""
    # A teacher's own stage named undo is likely to be a copy of the built-in one.
    changes = [name for name in assignment.goals if name in CHANGE_STAGES]
    asked = assignment.built_in_stages + assignment.rules.changes or [USUAL_LAST_STAGE]
    return render(assignment, leading_to(*asked, *changes), None)


def finished_game(assignment: Assignment) -> str:
    """The answer with all nine stages added, so that it handles Ctrl-C and errors."""
    return solution(replace(assignment, stages=assignment.stages + contract().stages))


def model_answer(assignment: Assignment) -> str:
    """What `new --solved` writes: the answer in the assigned style, if there is one."""
    if assignment.style:
        with suppress(UsageError):
            return styled_answer(assignment.style.name, assignment)
    return solution(assignment)


def leading_to(*stages: str) -> list[str]:
    """These stages and those before them. The code of a change builds on `lines`."""
    bases = (stages_through(name if name in STAGES else "lines") for name in stages)
    return max(bases, key=len, default=[]) + [s for s in stages if s not in STAGES]


def solved_before(next_stage: str | None) -> str:
    """The starter for a stage, or with None a program that passes a plain check."""
    if next_stage is None:
        return solved_through(USUAL_LAST_STAGE)
    return starter(contract(), next_stage)


@cache
def solved_through(last_stage: str) -> str:
    return solution(contract().through(last_stage))


def render(assignment: Assignment, solved: list[str], next_stage: str | None) -> str:
    options = check_options(next_stage or solved[-1], assignment.file_name)
    return TEMPLATES.get_template("solution.py.jinja").render(
        solved=solved,
        next_stage=next_stage,
        goal=in_docstring(assignment.goals[next_stage]) if next_stage else None,
        check_options=in_docstring(shlex.join(options)),
        rules=assignment.rules,
        is_ascii=repr(assignment.rules).isascii(),
    )


def in_docstring(text: str) -> str:
    return visible(text).replace("\\", "\\\\").replace('"', '\\"')


def check_options(stage: str, assignment: Path | str | None) -> list[str]:
    """The options of `hangman check` for a program that has reached this stage."""
    if assignment:
        return ["--assignment", str(assignment), "--watch"]
    return ["--stage", stage, "--watch"] if stage == EXTRA_STAGE else ["--watch"]


def write_program(path: Path, source: str) -> None:
    require_new_program(path)
    write_new(path, source)


def require_new_program(path: Path) -> None:
    if path.suffix != ".py":
        raise UsageError(
            f"{path} must end in .py, so that `hangman check` knows how to run it"
        )
    if path.stem in sys.stdlib_module_names:
        raise UsageError(
            f"{path} would hide Python's own module {path.stem}; choose another name"
        )
    require_new(path)


BUGS = Path(__file__).with_name("bugs.toml")


@dataclass(frozen=True)
class Bug:
    """A one-line edit to the solution."""

    stage: str
    right: str
    wrong: str
    answer: str
    harmless_before: str = ""  # a later stage, whose code makes the edit a bug

    @property
    def first_stage(self) -> str:
        """The first stage that can show the bug, and whose solution has its line."""
        stages = list(STAGES)
        later = stages[stages.index(self.harmless_before or self.stage) :]
        return next(s for s in later if solved_through(s).count(self.right) == 1)

    def program(self, last_stage: str = USUAL_LAST_STAGE) -> str:
        before, after = solved_through(last_stage).split(self.right)
        return before + self.wrong + after


def all_bugs() -> list[Bug]:
    tables = tomllib.loads(BUGS.read_text(encoding="utf-8"))["bug"]
    return [Bug(**table) for table in tables]


def numbered(number: int) -> Bug:
    bugs = all_bugs()
    if not 1 <= number <= len(bugs):
        raise UsageError(f"there is no bug {number}; choose from 1 to {len(bugs)}")
    return bugs[number - 1]

"""The starter and each stage's solution, all cut from one template."""

import sys
from functools import cache
from pathlib import Path

from jinja2 import StrictUndefined, Template

from ..errors import UsageError
from ..files import write_new
from ..scenarios.stages import STAGES, stages_through

TEMPLATE = Path(__file__).with_name("solution.py.jinja")


@cache
def solved_before(next_stage: str | None) -> str:
    """A program that passes the stages before this one. With None, it passes all."""
    template: Template = Template(
        TEMPLATE.read_text(encoding="utf-8"),
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )
    if next_stage is None:
        return template.render(solved=STAGES, next_stage=None)
    solved = stages_through(next_stage)[:-1]
    return template.render(
        solved=solved, next_stage=next_stage, goal=STAGES[next_stage]
    )


def write_program(path: Path, source: str) -> None:
    if path.suffix != ".py":
        raise UsageError(
            f"{path} must end in .py, so that `hangman check` knows how to run it"
        )
    if path.stem in sys.stdlib_module_names:
        raise UsageError(
            f"{path} would hide Python's own module {path.stem}; choose another name"
        )
    write_new(path, source)

"""An assignment's rules, as a page to hand out."""

import re
import shlex
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from ..core.keys import Action
from ..core.model import predict
from ..core.reports.text import visible, visible_lines
from ..core.scenario import Game, Scenario
from .assignment import Assignment
from .marking import marking_rule, rare_rules

TEMPLATE = Path(__file__).with_name("handout.md.jinja")


def handout(assignment: Assignment) -> str:
    def last_screen(game: Game, words: str, *inputs: str) -> str:
        setting = Scenario(game=game, seed="1", words=words, rules=assignment.rules)
        return predict(setting, inputs).turns[-1].shown.removesuffix("\n")

    pages = Environment(
        trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined
    )
    pages.filters["text"] = as_text
    pages.filters["example"] = assignment.language.example
    file = assignment.file_name
    lists = (
        name for name, text in assignment.files.items() if text == assignment.words
    )
    return pages.from_string(TEMPLATE.read_text(encoding="utf-8")).render(
        assignment=assignment,
        rules=assignment.rules,
        language=assignment.language,
        stages=assignment.goals,
        style=assignment.style and assignment.style.load(),
        option=f" --assignment {visible(shlex.quote(file))}" if file else "",
        instructions=visible_lines(assignment.instructions),
        word_list=next(lists, None),
        input_may_end=any(
            Action.END_INPUT.value in "".join(s.inputs) for s in assignment.scenarios
        ),
        marking=[*marking_rule(assignment).splitlines(), *rare_rules(assignment)],
        last_screen=last_screen,
    )


def as_text(text: str) -> str:
    """Escape the text for Markdown, but leave `code` in backticks as it is."""
    return re.sub(
        r"(`[^`]+`)|[\\`*_<>\[\]|&~]",
        lambda found: found[1] or f"\\{found[0]}",
        visible(text),
    )

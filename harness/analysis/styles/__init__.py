"""The rules of each shipped style.

They are in the module of its name here, or in a rule file beside its page. A style with
neither has the constraints in its variant's docstring, and none of them is checked.
"""

import re
from importlib import import_module
from importlib.util import find_spec

from ...core.catalog import STYLE_PAGES, shipped, variants
from ..rule import Rule, Style
from ..rule_file import parse

ANALYSED = {
    name: Style(name, import_module(f".{name}", __package__).RULES)
    for name in shipped()
    if name.isidentifier() and find_spec(f".{name}", __package__)
}


def stated_style(name: str) -> Style:
    if (file := STYLE_PAGES / f"{name}.toml").exists():
        return Style(name, parse(file.read_text("utf-8"), file.name, ANALYSED).rules)
    listed = variants()[name].read_text("utf-8").partition("Constraints:\n")[2]
    sentences = re.findall(r"(?m)^- (.+)", listed.partition('"""')[0])
    return Style(name, [Rule(f"rule-{n}", s) for n, s in enumerate(sentences, 1)])


STYLES = {name: ANALYSED.get(name) or stated_style(name) for name in shipped()}

"""The rules of each shipped style.

A style's rules come from its module in this package, or else from a rule file beside its
page. With neither, they come from the variant's docstring and are not checked.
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

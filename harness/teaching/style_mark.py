"""The share of an assignment's style points that a program earns."""

import sys
from pathlib import Path

from ..analysis.module import read_module
from ..analysis.rule import verdict_on
from ..core.python_files import SourceError, imported_modules, own_module_files
from .assignment import WantedStyle


def style_share(wanted: WantedStyle, file: Path | None) -> tuple[float, str]:
    """The share, and the reason for it."""
    if file is None:
        return 0, "only a Python file has a style"
    style, broken = wanted.load(), dict[str, str]()
    try:
        module = read_module(file)
        breaches, not_checked = verdict_on(module, style)
        for breach in breaches:
            where = f" (line {breach.line})" if breach.line else ""
            broken.setdefault(breach.rule, f'"{breach.sentence}"{where}')
    except SourceError as error:
        return 0, str(error)
    # Code in another file would escape the style's rules.
    others = imported_modules(module.tree) - sys.stdlib_module_names - {"support"}
    if own := sorted(name for name in others if own_module_files(file.parent, name)):
        return 0, f"the game must be one file, and this imports {', '.join(own)}"
    unbroken, rules = len(style.rules) - len(broken), len(style.rules)
    working = f"{unbroken - len(not_checked)} of {rules} rules kept"
    if not_checked:
        working += f", {len(not_checked)} not checked"
    if broken:
        working += f"; broken: {', '.join(broken.values())}"
    return unbroken / rules, working

"""The share of an assignment's style points that a program earns."""

from pathlib import Path

from ..analysis.linking import verdict_on_program
from ..analysis.rule import Breach
from ..core.python_files import SourceError
from ..core.reports.text import visible
from .assignment import WantedStyle


def style_share(wanted: WantedStyle, file: Path | None) -> tuple[float, str]:
    """The share, and the reason for it."""
    if file is None:
        return 0, "only a Python file has a style"
    style = wanted.load()
    try:
        breaches, not_checked = verdict_on_program(file, style)
    except SourceError as error:
        return 0, visible(str(error))
    if fatal := next((breach for breach in breaches if breach.is_defining), None):
        reason = f"{cited(fatal)}. {visible(fatal.seen).removesuffix('.')}"
        return 0, f"nothing is earned, as a defining rule is broken: {reason}"
    broken = dict[str, str]()
    for breach in breaches:
        broken.setdefault(breach.rule, cited(breach))
    unbroken, rules = len(style.rules) - len(broken), len(style.rules)
    working = f"{unbroken - len(not_checked)} of {rules} rules kept"
    if not_checked:
        unread = (f'"{r.sentence}"' for r in style.rules if r.name in not_checked)
        working += f"; not checked: {', '.join(unread)}"
    if broken:
        working += f"; broken: {', '.join(broken.values())}"
    return unbroken / rules, working


def cited(breach: Breach) -> str:
    where = f" ({visible(breach.place)})" if breach.place else ""
    return f'"{breach.sentence}"{where}'

"""Style rules, and checking a program against them."""

import ast
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..core.python_files import SourceError
from .module import Module
from .nodes import Loop, Routine, line_of
from .tree import TOO_DEEP

# The node (None if something is missing), a message, and optionally a more specific fix.
Finding = tuple[ast.AST | None, str] | tuple[ast.AST | None, str, str]
Findings = Iterator[Finding]
Finder = Callable[[Module], Iterable[Finding]]


def quote(node: ast.AST) -> str:
    text = getattr(node, "name", "") or ast.unparse(node).partition("\n")[0]
    return f"`{text if len(text) <= 40 else text[:37] + '...'}`"


def at_line(number: int) -> ast.AST:
    """Make a placeholder node for something that is not in the tree, such as a comment."""
    return ast.Pass(lineno=number, col_offset=0)


class Rule(NamedTuple):
    name: str  # rule files and reports use it, so it never changes
    sentence: str
    fix: str
    finders: list[Finder]


@dataclass(frozen=True)
class Style:
    """A named set of rules. Iterating over it yields the rules' sentences."""

    name: str
    rules: list[Rule]

    def __iter__(self) -> Iterator[str]:
        return (rule.sentence for rule in self.rules)


class Breach(NamedTuple):
    rule: str
    sentence: str
    line: int | None
    code: str
    seen: str
    fix: str


def breaches(module: Module, style: Style) -> list[Breach]:
    """Check a program against a style. Reject data that only happens to be valid Python."""
    if not module.all(ast.Call | Routine | ast.ClassDef | Loop):
        raise SourceError(
            "empty",
            "the file holds no program: nothing in it is defined or called; "
            "name the .py file that holds the game",
        )
    return breaches_of(module, style.rules)


def breaches_of(module: Module, rules: Iterable[Rule]) -> list[Breach]:
    """Return the breaches in line order, at most one for each rule on each line."""
    found: dict[tuple[int, str], Breach] = {}
    try:
        for rule in rules:
            for node, seen, *own in (f for find in rule.finders for f in find(module)):
                line = line_of(node) if node else None
                code = module.lines[line - 1].strip()[:100] if line else ""
                fix = own[0] if own else rule.fix
                breach = Breach(rule.name, rule.sentence, line, code, seen, fix)
                found.setdefault((line or 0, rule.name), breach)
    except RecursionError:
        raise SourceError("syntax-error", TOO_DEEP) from None
    return sorted(found.values(), key=lambda breach: breach.line or 0)

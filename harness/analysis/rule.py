"""Style rules, and checking a program against them."""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..core.python_files import SourceError
from .module import Module
from .nodes import Loop, Routine, line_of
from .tree import TOO_DEEP, place

MAX_SLIP = 0.1  # as a share of the program's code


class NotChecked(NamedTuple):
    """A finder yields this where it cannot tell whether the rule holds."""

    reason: str


# The node (None if something is missing), a message, and optionally a more specific fix.
Finding = tuple[ast.AST | None, str] | tuple[ast.AST | None, str, str] | NotChecked
Findings = Iterator[Finding]
Finder = Callable[[Module], Iterable[Finding]]


def quote(node: ast.AST) -> str:
    text = getattr(node, "name", "") or ast.unparse(node).partition("\n")[0]
    return f"`{text if len(text) <= 40 else text[:37] + '...'}`"


def at_line(number: int) -> ast.AST:
    """Make a placeholder node for something that is not in the tree, such as a comment."""
    return ast.Pass(lineno=number, col_offset=0)


def needs(find: Callable[[Module], object], what: str) -> Finder:
    """For a rule that says nothing about a file in which `find` finds nothing."""
    return lambda module: [] if find(module) else [NotChecked(f"No {what} was found.")]


class Rule(NamedTuple):
    name: str  # rule files and reports use it, so it never changes
    sentence: str
    fix: str = ""
    finders: Sequence[Finder] = (lambda _: [NotChecked("This rule has no check.")],)
    is_defining: bool = False  # a program that breaks it earns nothing for the style
    allows_slips: bool = False  # then a breach that `is_slip` costs only its share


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
    file: str | None  # an imported file, by its path from the main file's folder
    is_defining: bool

    @property
    def place(self) -> str:
        return place(self.file, self.line) if self.line else ""


class Verdict(NamedTuple):
    breaches: list[Breach]  # by file and line, at most one for each rule on each line
    not_checked: dict[str, str]  # the reason, by the name of a rule that has no breach


def verdict_on(module: Module, style: Style) -> Verdict:
    """Check a program against a style. Reject data that only happens to be valid Python."""
    if not module.all(ast.Call | Routine | ast.ClassDef | Loop):
        raise SourceError(
            "empty",
            "the file holds no program: nothing in it is defined or called; "
            "name the .py file that holds the game",
        )
    return apply_rules(module, style.rules)


def breaches(module: Module, style: Style) -> list[Breach]:
    return verdict_on(module, style).breaches


def breaches_of(module: Module, rules: Iterable[Rule]) -> list[Breach]:
    return apply_rules(module, rules).breaches


def is_slip(module: Module, faults: list[Any]) -> bool:
    """Allow `key=lambda` and one other definition, if they are a small part of the code."""
    if not all(isinstance(node, Routine | ast.ClassDef) for node in faults):
        return False
    keys = {given.value for given in module.all(ast.keyword) if given.arg == "key"}
    size = sum(len(module.all(ast.AST, node)) for node in faults)
    return len(set(faults) - keys) <= 1 and size < MAX_SLIP * len(module.nodes)


def apply_rules(module: Module, rules: Iterable[Rule]) -> Verdict:
    found: dict[object, Breach] = {}
    not_checked = {}
    for rule in rules:
        try:
            findings = [finding for find in rule.finders for finding in find(module)]
        except RecursionError:
            raise SourceError("syntax-error", TOO_DEEP) from None
        faults = [f for f in findings if not isinstance(f, NotChecked)]
        reasons = [f.reason for f in findings if isinstance(f, NotChecked)]
        if reasons and not faults:
            not_checked[rule.name] = reasons[0]
        is_excused = rule.allows_slips and is_slip(module, [f[0] for f in faults])
        is_defining = rule.is_defining and not is_excused
        for node, seen, *own in faults:
            file, line = module.locate(node) if node else (None, None)
            code = module.lines[line_of(node) - 1].strip()[:100] if node else ""
            fix = own[0] if own else rule.fix
            breach = Breach(
                rule.name, rule.sentence, line, code, seen, fix, file, is_defining
            )
            found.setdefault((file, line, rule.name), breach)
    in_order = sorted(found.values(), key=lambda b: (b.file or "", b.line or 0))
    return Verdict(in_order, not_checked)

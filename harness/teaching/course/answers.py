"""Recognising the project's own answers in a hand-in, whatever has been renamed."""

import ast
import re
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from ...analysis.changes import Patch
from ...analysis.module import Module, parse
from ...core.catalog import GOLF_LADDER, ROOT, variants
from ...core.python_files import SourceError, imported_modules
from ...core.scenario import STAGES
from ..assignment import Assignment, contract
from ..solutions import leading_to, solution, starter

RUN_LENGTH = 12
# A hand-in must hold this share of an answer's fingerprints, and at least this many.
MIN_SHARE = 0.6
MIN_FINGERPRINTS = 60
RESTYLING = ROOT / "docs" / "workshop" / "3-restyle.md"
OUR_PACKAGES = r"(harness|variants)([./\\][\w./\\]*)?"

Fingerprints = frozenset[int]


@dataclass(frozen=True)
class Answers:
    starters: dict[Fingerprints, str]  # each with the first stage that has it
    programs: dict[str, Fingerprints]  # without what the starters give away
    solved: Fingerprints  # the graded stages' solution, whole
    last_step: Fingerprints  # what that adds to the last starter
    head_starts: dict[str, Fingerprints]  # what each later starter adds

    def is_starter(self, module: Module) -> bool:
        return fingerprints(module) in self.starters

    def flags(self, modules: Sequence[Module]) -> Iterator[str]:
        if any(map(uses_the_project, modules)):
            yield "Imports or starts this project's own code."
        seen = fingerprints(*map(as_if_one_file, modules))
        is_alike = len(self.solved & seen) >= MIN_SHARE * len(self.solved)
        if found := closest(self.programs, seen):
            yield f"Holds {found[1]:.0%} of the code of the project's {found[0]}."
        # This catches a last stage whose code is too short for `closest` to find.
        elif is_alike and self.last_step <= seen:
            yield "Holds the code of the project's solution."

    def head_start(self, modules: Sequence[Module]) -> str:
        """The stage of the later starter that it grew from, if any."""
        if found := closest(self.head_starts, fingerprints(*modules)):
            return found[0]
        # The first few starters add too little code for `closest` to find.
        untouched = (self.starters.get(fingerprints(module), "") for module in modules)
        return next((stage for stage in untouched if stage in self.head_starts), "")


def answers_of(assignment: Assignment) -> Answers:
    """A starter counts as an answer only if it is for a stage after the graded ones."""
    course = replace(contract(), rules=assignment.rules)
    starters = {stage: fingerprints_of(starter(course, stage)) for stage in STAGES}
    for stage in assignment.rules.changes:
        starters[stage] = fingerprints_of(starter(assignment, stage))
    first, *later = [s for s in assignment.goals if s in starters] or list(STAGES)[:1]
    open_stages = leading_to(first, *later)
    given = frozenset().union(*(starters[stage] for stage in open_stages))
    sources = published() | {
        f"solution up to {stage}": solution(course.through(stage)) for stage in STAGES
    }
    sources["solution"] = solution(assignment)
    solved = fingerprints_of(sources["solution"])
    return Answers(
        {starters[stage]: stage for stage in reversed(starters)},
        {name: fingerprints_of(source) - given for name, source in sources.items()},
        solved,
        solved - given,
        {stage: starters[stage] - starters[first] for stage in later},
    )


@cache
def fingerprints_of(source: str) -> Fingerprints:
    return fingerprints(parse(source))


def published() -> dict[str, str]:
    files = [*variants().values(), *sorted(GOLF_LADDER.glob("*.py"))]
    sources = {file.name: file.read_text(encoding="utf-8") for file in files}
    lesson = RESTYLING.read_text(encoding="utf-8")
    [sources["restyled.py"]] = re.findall(r"(?s)```python\n(.*?)```", lesson)
    sources["procedural.py with two sets"] = Patch("two_sets", "procedural").after()
    return sources


def closest(
    known: dict[str, Fingerprints], seen: Fingerprints
) -> tuple[str, float] | None:
    matches = [
        (shared - len(wanted - seen), name, shared / len(wanted))
        for name, wanted in known.items()
        if (shared := len(wanted & seen))
        >= max(MIN_FINGERPRINTS, MIN_SHARE * len(wanted))
    ]
    return max(matches)[1:] if matches else None


def fingerprints(*modules: Module) -> Fingerprints:
    """Hash each run of nodes in a statement, ignoring names, strings and types."""
    found = set()
    for module in modules:
        for statement in module.tree.body:
            kinds = [
                getattr(node, "attr", type(node).__name__)
                for node in module.all(ast.AST, statement)
                if node not in module.annotations and not is_docstring(module, node)
            ]
            for start in range(len(kinds) - RUN_LENGTH + 1):
                run = " ".join(kinds[start : start + RUN_LENGTH])
                found.add(zlib.crc32(run.encode()))
    return frozenset(found)


def as_if_one_file(module: Module) -> Module:
    """Turn `core.play` into `play`, as it was before an answer was split."""
    own = imported_modules(module.tree) - sys.stdlib_module_names - {"support"}
    prefix = rf"\b({'|'.join(own)})\.(?=\w)"
    with suppress(SourceError):
        return parse(re.sub(prefix, "", module.source)) if own else module
    return module


def is_docstring(module: Module, node: ast.AST) -> bool:
    value = node.value if isinstance(node, ast.Expr) else node
    return isinstance(value, ast.Constant) and module.is_discarded(value)


def uses_the_project(module: Module) -> bool:
    imported = imported_modules(module.tree)
    can_load = imported & {"importlib", "runpy", "subprocess"}
    # Without a way to load it, a string such as "harness" may be a word to guess.
    if can_load or "__import__" in module.source:
        imported |= {str(node.value) for node in module.all(ast.Constant)}
    return any(re.fullmatch(OUR_PACKAGES, name) for name in imported)

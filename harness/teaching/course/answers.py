"""Recognising the project's own answers in a hand-in, whatever has been renamed."""

import ast
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from ...analysis.module import Module, parse
from ...core.catalog import GOLF_LADDER, variants
from ...core.python_files import imported_modules
from ...core.scenario import STAGES, Rules, stages_through
from ..assignment import Assignment, contract
from ..solutions import solution, starter

RUN_LENGTH = 12
# A hand-in must hold this share of an answer's fingerprints, and at least this many.
MIN_SHARE = 0.6
MIN_FINGERPRINTS = 60
OUR_PACKAGES = r"(harness|variants)([./\\][\w./\\]*)?"

Fingerprints = frozenset[int]


@dataclass(frozen=True)
class Answers:
    starters: dict[Fingerprints, str]  # each with the first stage that has it
    programs: dict[str, Fingerprints]  # without what the starters give away
    solved: Fingerprints  # the graded stages' solution, whole
    last_step: Fingerprints  # what that adds to the last starter
    head_starts: dict[str, Fingerprints]  # what each later starter adds

    @classmethod
    def of(cls, rules: Rules, graded: Sequence[str]) -> Self:
        """A starter counts as an answer only if it is for a stage after the graded ones."""
        course = replace(contract(), rules=rules)
        starters = {
            stage: fingerprints(parse(starter(course, stage))) for stage in STAGES
        }
        first, *later = graded = graded or list(STAGES)[:1]
        *before, _ = open_stages = stages_through(graded[-1])
        given = frozenset().union(*(starters[stage] for stage in open_stages))
        files = [*variants().values(), *sorted(GOLF_LADDER.glob("*.py"))]
        sources = {file.name: file.read_text(encoding="utf-8") for file in files}
        for stage in list(STAGES)[len(before) :]:
            sources[f"solution up to {stage}"] = solution(course.through(stage))
        solved = fingerprints(parse(solution(course.through(graded[-1]))))
        return cls(
            {starters[stage]: stage for stage in reversed(STAGES)},
            {
                name: fingerprints(parse(source)) - given
                for name, source in sources.items()
            },
            solved,
            solved - given,
            {stage: starters[stage] - starters[first] for stage in later},
        )

    def is_starter(self, module: Module) -> bool:
        return fingerprints(module) in self.starters

    def flags(self, modules: Sequence[Module]) -> Iterator[str]:
        if any(map(uses_the_project, modules)):
            yield "Imports or starts this project's own code."
        if found := closest(self.programs, modules):
            yield f"Holds {found[1]:.0%} of the code of the project's {found[0]}."
        elif any(map(self.is_solution, modules)):
            yield "Holds the code of the project's solution."

    def is_solution(self, module: Module) -> bool:
        """This catches a last stage whose code is too short for `closest` to find."""
        seen = fingerprints(module)
        is_alike = len(self.solved & seen) >= MIN_SHARE * len(self.solved)
        return is_alike and self.last_step <= seen

    def head_start(self, modules: Sequence[Module]) -> str:
        """The stage of the later starter that it grew from, if any."""
        if found := closest(self.head_starts, modules):
            return found[0]
        # The first few starters add too little code for `closest` to find.
        untouched = (self.starters.get(fingerprints(module), "") for module in modules)
        return next((stage for stage in untouched if stage in self.head_starts), "")


def closest(
    known: dict[str, Fingerprints], modules: Sequence[Module]
) -> tuple[str, float] | None:
    seen = frozenset().union(*map(fingerprints, modules))
    matches = [
        (shared - len(wanted - seen), name, shared / len(wanted))
        for name, wanted in known.items()
        if (shared := len(wanted & seen))
        >= max(MIN_FINGERPRINTS, MIN_SHARE * len(wanted))
    ]
    return max(matches)[1:] if matches else None


def fingerprints(module: Module) -> Fingerprints:
    """Hash each run of nodes in a statement, ignoring names, strings and types."""
    found = set()
    for statement in module.tree.body:
        kinds = [
            getattr(node, "attr", type(node).__name__)
            for node in module.all(ast.AST, statement)
            if node not in module.annotations and not is_docstring(module, node)
        ]
        for start in range(len(kinds) - RUN_LENGTH + 1):
            found.add(zlib.crc32(" ".join(kinds[start : start + RUN_LENGTH]).encode()))
    return frozenset(found)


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


cached_answers = cache(Answers.of)


def answers_of(assignment: Assignment) -> Answers:
    return cached_answers(assignment.rules, assignment.built_in_stages)

"""An assignment: the stages, scenarios, rules and style that a learner is asked for."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, Self

from ..core import scenario_files
from ..core.errors import UsageError
from ..core.scenario import CONTRACT, STAGES, Rules, Scenario
from .language import Language

if TYPE_CHECKING:
    from ..analysis.rule import Style

USUAL_POINTS = dict(zip(STAGES, [10, 15, 15, 10, 15, 15, 10, 10, 10], strict=True))


class Stage(NamedTuple):
    name: str
    goal: str
    points: float


class WantedStyle(NamedTuple):
    name: str  # of a shipped style, or of a rule file
    points: float
    text: str = ""  # of the rule file

    def load(self) -> "Style":
        from ..analysis.rule_file import parse
        from ..analysis.styles import STYLES

        return parse(self.text, self.name, STYLES) if self.text else STYLES[self.name]


@dataclass(frozen=True, kw_only=True)
class Assignment:
    stages: tuple[Stage, ...]
    scenarios: tuple[Scenario, ...]  # in the order of the stages
    title: str = "Hangman"
    instructions: str = ""  # the teacher's Markdown, for the handout
    rules: Rules = CONTRACT
    near_miss: float = 75  # per cent of a scenario's share
    style: WantedStyle | None = None
    tests: float = 0  # the points for the learner's own tests
    language: Language = field(default_factory=Language)
    words: str = field(default="", repr=False)  # the list's text
    # The text of the assignment's file, and then of each that it names, by relative path.
    files: dict[str, str] = field(default_factory=dict, repr=False)

    @property
    def goals(self) -> dict[str, str]:
        return {stage.name: stage.goal for stage in self.stages}

    @property
    def file_name(self) -> str:
        return next(iter(self.files), "")

    @property
    def out_of(self) -> float:
        points = [part.points for part in (*self.stages, self.style) if part]
        return round(sum(points) + self.tests, 2)

    @property
    def built_in_stages(self) -> tuple[str, ...]:
        """Those of the contract. `rules.changes` names the others."""
        return tuple(name for name in self.goals if name in STAGES)

    def through(self, last: str) -> Self:
        names = list(self.goals)
        if last not in names:
            raise UsageError(f"there is no stage {last}; use one of {', '.join(names)}")
        stages = self.stages[: names.index(last) + 1]
        changes = tuple(s.name for s in stages if s.name in self.rules.changes)
        rules = replace(self.rules, changes=changes)
        return replace(self, stages=stages, rules=rules).playing(self.scenarios)

    def playing(self, scenarios: Iterable[Scenario]) -> Self:
        """Replace the scenarios, and drop the stages that are then left without any."""
        given = list(scenarios)
        ordered = [s for name in self.goals for s in given if s.stage == name]
        used = {scenario.stage for scenario in ordered}
        stages = tuple(stage for stage in self.stages if stage.name in used)
        return replace(self, stages=stages, scenarios=tuple(ordered))


@cache
def contract() -> Assignment:
    """The default assignment, with all nine stages."""
    stages = (Stage(name, goal, USUAL_POINTS[name]) for name, goal in STAGES.items())
    return Assignment(stages=tuple(stages), scenarios=tuple(scenario_files.load()))

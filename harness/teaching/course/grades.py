"""A submission's grade. The field names are part of the results folder's format."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from ..marking import Mark, Part, rounded


class FailedStage(Struct, frozen=True, omit_defaults=True):
    """The first failed scenario of a stage."""

    stage: str
    scenario: str
    is_near: bool
    sentence: str
    explanation: str
    advice: str
    hint: str  # empty unless it fits
    others: str  # the names of the stage's other failed scenarios
    finding: str = ""  # the lines of the program at which a trial points

    @property
    def full_advice(self) -> str:
        return f"{self.advice} {self.finding}".strip()


@dataclass(frozen=True)
class Exhibit:
    """Something to show in a fixed font."""

    title: str
    text: str


@dataclass(frozen=True)
class Grade:
    result: str  # "passed", the first failure's cause, or why nothing could be run
    file: str = ""
    passed_over: tuple[str, ...] = ()  # other files that might have been the program
    is_whole: bool = True  # whether all that was handed in could be copied
    stages_passed: int = 0
    mark: Mark = field(default_factory=lambda: Mark(()))
    problem: str = ""  # why nothing could be run
    misses: tuple[FailedStage, ...] = ()  # the stages that it missed
    setting: str = ""  # of the first failure, as are `screens` and `evidence`
    screens: tuple[str, ...] = ()
    evidence: tuple[Exhibit, ...] = ()
    flags: tuple[str, ...] = ()  # for the teacher alone
    head_start: str = ""  # the stage of the later starter that it grew from
    notes: tuple[str, ...] = ()
    override: float | None = None  # the teacher's mark

    @property
    def exact(self) -> float:
        """The mark that counts, before it is rounded."""
        return self.mark.exact if self.override is None else self.override

    @property
    def total(self) -> float:
        return rounded(self.exact)

    @property
    def verdict(self) -> str:
        """The result, as people are shown it."""
        if self.result == "passed" and self.short_parts:
            return "lost points"
        return "near miss" if self.misses and self.misses[0].is_near else self.result

    @property
    def short_parts(self) -> list[Part]:
        return [part for part in self.mark.parts if part.shown < part.points]

    @property
    def in_brief(self) -> str:
        """Where it first failed, why it could not be run, or what else cost points."""
        if not self.misses:
            return self.problem or in_words(*self.short_parts)
        return f"{self.misses[0].stage}: {self.misses[0].scenario}"


def in_words(*parts: Part) -> str:
    return "; ".join(
        f"{part.name} {part.shown:g} of {part.points:g} ({part.working})"
        for part in parts
    )


def labelled(lists: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """A line for each list of names that is not empty."""
    return (f"{label}: {'; '.join(names)}" for label, names in lists.items() if names)

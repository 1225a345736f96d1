"""Working out a mark. The learner's check, the playground and the grader all use this."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..core.judge import Judge, Report, Result, judge, with_twins
from ..core.program import Program
from ..core.runner import Mapper, Runner
from ..core.scenario import Scenario
from ..core.twins import twins_of
from .assignment import Assignment, Stage, WantedStyle
from .near_misses import NEAR_MISS_RULE, hidden_denial, is_near, judge_twice
from .own_tests import NO_PYTEST, TESTS_RULE, can_run_pytest, try_tests

TIME_OUT_RULE = (
    "A stage that has earned nothing yet ends at its second time-out, or at its first "
    "if no stage has earned anything. What is then not run earns nothing."
)
SCREEN_RULE = (
    "A program that gets no game right, or nearly right, earns nothing, "
    "even where a scenario asks only for an error or an exit."
)

TWIN_RULE = (
    "Some games are played again with other letters. A stage earns nothing if the "
    "program fails all of those, since it then knows the answers but not the game."
)
SCALED = "scaled by the part of the stages' points that was earned."
MAX_TWINS = 5


class Part(NamedTuple):
    """The points for one stage, for the style or for the tests."""

    name: str
    earned: float
    points: float
    working: str  # the counts that `earned` comes from

    @property
    def shown(self) -> float:
        return rounded(self.earned)


@dataclass(frozen=True)
class Mark:
    parts: tuple[Part, ...]
    notes: tuple[str, ...] = ()

    @property
    def exact(self) -> float:
        return sum(part.earned for part in self.parts)

    @property
    def total(self) -> float:
        return rounded(self.exact)

    @property
    def out_of(self) -> float:
        return round(sum(part.points for part in self.parts), 2)

    def __str__(self) -> str:
        return f"{self.total:g} of {self.out_of:g}"


@dataclass(frozen=True)
class MarkedReport(Report):
    mark: Mark
    untried: float = 0  # the points of the scenarios and tests that could not be run

    @property
    def stated_mark(self) -> str:
        untried = f" ({self.untried:g} points were not tried)" if self.untried else ""
        return f"{self.mark}{untried}"

    def extra_fields(self) -> dict[str, object]:
        mark = {
            "total": self.mark.total,
            "out_of": self.mark.out_of,
            **({"untried": self.untried} if self.untried else {}),
            "parts": [{**p._asdict(), "earned": p.shown} for p in self.mark.parts],
            "near_misses": [r.scenario.name for r in self.results if is_near(r)],
        }
        return {"mark": mark}


def marking_rule(assignment: Assignment) -> str:
    """The rule, in the words that learners are given. Each line is a paragraph."""
    text = "A stage's points are shared equally among its scenarios."
    if assignment.near_miss:
        text += f"\n{NEAR_MISS_RULE} It earns {assignment.near_miss:g}% of its share."
    if assignment.style:
        text += (
            "\nA program that breaks one of the style's defining rules earns nothing for "
            "style. Otherwise the style's points are shared equally among its rules, "
            f"and then {SCALED}"
        )
    if assignment.tests:
        text += f"\n{TESTS_RULE} The tests' points are {SCALED}"
    return text


def rare_rules(assignment: Assignment) -> list[str]:
    """The further rules that could apply. A mark mentions one only if it did apply."""
    has_both_kinds = len(set(map(shows_a_screen, assignment.scenarios))) > 1
    return [TWIN_RULE, TIME_OUT_RULE, *([SCREEN_RULE] if has_both_kinds else [])]


def examine(
    assignment: Assignment,
    program: Program,
    runner: Runner,
    mapper: Mapper,
    on_result: Callable[[], None] = lambda: None,
    named_tests: Sequence[Path] = (),
) -> MarkedReport:
    """Play every scenario, except those that TIME_OUT_RULE leaves out, and mark them."""
    style = assignment.style and style_part(assignment.style, program.script)
    attempt = partial(judge_twice if assignment.near_miss else judge, program, runner)
    seed, scenarios = program.digest(), assignment.scenarios
    results = {s.name: Result(s, skipped=runner.reason_to_skip(s)) for s in scenarios}
    memorised = []
    for stage in assignment.goals:
        whole = [scenario for scenario in scenarios if scenario.stage == stage]
        batch = [scenario for scenario in whole if not results[scenario.name].skipped]
        time_outs_left = 2 if any(r.earns for r in results.values()) else 1
        earned = []
        with closing(mapper(with_twins(attempt, whole, seed), batch)) as answers:
            for scenario, result in zip(batch, answers, strict=True):
                results[scenario.name] = result
                on_result()
                earned += [scenario] if result.earns else []
                time_outs_left -= result.timed_out
                if not (time_outs_left or earned):
                    break
        if earned != batch and fails_all(twins_of(earned, seed), attempt, mapper):
            memorised.append(stage)
    report = Report(program, tuple(results.values()))
    stages = mark_of(report, assignment, memorised)
    others, notes = [style] if style else [], stages.notes
    untried, tests = untried_points(report, assignment), None
    if assignment.tests and can_run_pytest(runner):
        tests = try_tests(report, assignment, runner, mapper, named_tests)
        earned_by_tests = assignment.tests * tests.caught / max(tests.planted, 1)
        others.append(Part("tests", earned_by_tests, assignment.tests, str(tests)))
        notes += tuple(tests.notes) if tests.planted else ()
    elif assignment.tests:
        others.append(Part("tests", 0, assignment.tests, f"not tried: {NO_PYTEST}"))
        untried += assignment.tests
    mark = Mark((*stages.parts, *(scaled(part, stages) for part in others)), notes)
    return MarkedReport(program, report.results, mark, untried, tests=tests)


def fails_all(twins: Iterable[Scenario], attempt: Judge, mapper: Mapper) -> bool:
    tried = list(islice(twins, MAX_TWINS))
    with closing(mapper(attempt, tried)) as results:
        return bool(tried) and not any(result.earns for result in results)


def mark_of(report: Report, assignment: Assignment, memorised: list[str]) -> Mark:
    """The points for the stages, and the rare rules that applied."""
    parts = [stage_part(s, report, assignment.near_miss) for s in assignment.stages]
    parts = [
        forfeited(p, "not with other letters") if p.name in memorised else p
        for p in parts
    ]
    notes = [TWIN_RULE] if memorised else []
    notes += hidden_denial(report)
    if any(result.outcome == "not-run" for result in report.results):
        notes.append(TIME_OUT_RULE)
    if untried := untried_points(report, assignment):
        notes.append(
            f"The skipped scenarios are worth {untried:g} points. The others count in "
            "their place, so where they can be played the mark may differ."
        )
    with_screens = [r for r in report.results if shows_a_screen(r.scenario)]
    if with_screens and not any(result.earns for result in with_screens):
        if any(part.earned for part in parts):
            notes.append(SCREEN_RULE)
        parts = [forfeited(part, "no game was right") for part in parts]
    return Mark(tuple(with_skipped_stages(parts, report)), tuple(notes))


def with_skipped_stages(parts: list[Part], report: Report) -> Iterator[Part]:
    """A stage that cannot be played here earns at the rate of those that can."""
    outcomes = report.stages
    played = Mark(tuple(p for p in parts if outcomes[p.name] != "skipped"))
    for part in parts:
        if part not in played.parts and played.out_of:
            skipped = Part(part.name, part.points, part.points, "not tried")
            yield scaled(skipped, played)
        else:
            yield part


def untried_points(report: Report, assignment: Assignment) -> float:
    sizes = Counter(result.scenario.stage for result in report.results)
    shares = {name: points / sizes[name] for name, _, points in assignment.stages}
    return rounded(sum(shares[r.scenario.stage] for r in report.results if r.skipped))


def shows_a_screen(scenario: Scenario) -> bool:
    """Other scenarios ask only for an error or an exit, which can be passed by luck."""
    texts = {turn.shown.strip() for turn in scenario.turns if not turn.allows_any_text}
    return bool(texts - {"", scenario.rules.banner_seed})


def forfeited(part: Part, why: str) -> Part:
    if not part.earned:
        return part
    return part._replace(earned=0, working=f"{part.working}, but {why}")


def zero_mark(assignment: Assignment) -> Mark:
    """The mark of a program that cannot be run."""
    parts = [Part(s.name, 0, s.points, "not run") for s in assignment.stages]
    if assignment.style:
        parts.append(Part("style", 0, assignment.style.points, "not run"))
    if assignment.tests:
        parts.append(Part("tests", 0, assignment.tests, "not run"))
    return Mark(tuple(parts))


def stage_part(stage: Stage, report: Report, near_miss: float) -> Part:
    results = [r for r in report.results if r.scenario.stage == stage.name]
    outcomes = [result.outcome for result in results if not result.skipped]
    passed, near = outcomes.count("passed"), sum(map(is_near, results))
    share = (passed + near * near_miss / 100) / max(len(outcomes), 1)
    working = f"{passed} of {len(outcomes)} passed"
    if near:
        working += f", {near} near"
    if not_run := outcomes.count("not-run"):
        working += f", {not_run} not run"
    return Part(stage.name, stage.points * share, stage.points, working)


def style_part(wanted: WantedStyle, file: Path | None) -> Part:
    # The style analyser is large, so it is loaded only when an assignment asks for it.
    from .style_mark import style_share

    share, working = style_share(wanted, file)
    return Part("style", wanted.points * share, wanted.points, working)


def scaled(part: Part, stages: Mark) -> Part:
    """Scale by the stages' mark, since a program that does nothing breaks few rules."""
    if not part.earned or stages.total == stages.out_of:
        return part
    return part._replace(
        earned=part.earned * stages.exact / stages.out_of,
        working=f"{part.working}; times {stages.total:g}/{stages.out_of:g}",
    )


def rounded(points: float) -> float:
    """Halves go up, as they do on paper: Python would make 13.12 of 13.125."""
    return round(points + 1e-9, 2)

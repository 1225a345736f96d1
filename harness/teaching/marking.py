"""Working out a mark. The learner's check, the playground and the grader all use this."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..core.judge import Judge, Report, Result, judge, with_twins
from ..core.program import Program
from ..core.python_files import SourceError, imported_modules, own_module_files
from ..core.runner import Mapper, Runner, State
from ..core.scenario import Rules, Scenario, Turn
from ..core.twins import twins_of
from .assignment import Assignment, Stage, WantedStyle
from .wording import has_same_facts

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
MAX_TWINS = 5


class Part(NamedTuple):
    """The points for one stage, or for the style."""

    name: str
    earned: float
    points: float
    working: str  # the counts that `earned` comes from


@dataclass(frozen=True)
class Mark:
    parts: tuple[Part, ...]
    notes: tuple[str, ...] = ()

    @property
    def total(self) -> float:
        return round(sum(part.earned for part in self.parts), 2)

    @property
    def out_of(self) -> float:
        return round(sum(part.points for part in self.parts), 2)

    def __str__(self) -> str:
        return f"{self.total:g} of {self.out_of:g}"


@dataclass(frozen=True)
class NearMiss(Result):
    """A failure in the wording alone."""

    remark = "This is a near miss: the game is right, but not to the letter."

    @property
    def earns(self) -> bool:
        return True


def is_near(result: Result) -> bool:
    return isinstance(result, NearMiss)


@dataclass(frozen=True)
class MarkedReport(Report):
    mark: Mark
    untried: float = 0  # the points of the scenarios that were skipped

    @property
    def stated_mark(self) -> str:
        untried = f" ({self.untried:g} points were not tried)" if self.untried else ""
        return f"{self.mark}{untried}"

    def extra_fields(self) -> dict[str, object]:
        mark = {
            "total": self.mark.total,
            "out_of": self.mark.out_of,
            **({"untried": self.untried} if self.untried else {}),
            "parts": [part._asdict() for part in self.mark.parts],
            "near_misses": [r.scenario.name for r in self.results if is_near(r)],
        }
        return {"mark": mark}


@dataclass(frozen=True)
class LenientTurn(Turn):
    """It accepts any wording, as long as the screen shows the right game."""

    rules: Rules

    def accepts(self, output: bytes, exact: bool) -> bool:
        if self.allows_any_text:
            return super().accepts(output, exact)
        return has_same_facts(self.shown, output.decode(errors="replace"), self.rules)


def marking_rule(assignment: Assignment) -> str:
    """The rule, in the words that learners are given."""
    text = "A stage's points are shared equally among its scenarios."
    if assignment.near_miss:
        text += (
            f" A near miss earns {assignment.near_miss:g}% of its share: the guesses, "
            "count, body parts, board, word and exit status are right, and only wording, "
            "punctuation, blanks, case, the gallows' beam or a last wait for Enter differ."
        )
    if assignment.style:
        text += (
            " The style's points are shared equally among its rules, and then scaled "
            "by the part of the stages' points that was earned."
        )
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
    mark = mark_of(report, assignment, memorised)
    if style:
        mark = replace(mark, parts=(*mark.parts, scaled(style, mark)))
    untried = untried_points(report, assignment)
    return MarkedReport(program, report.results, mark, untried)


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
    if any(result.outcome == "not-run" for result in report.results):
        notes.append(TIME_OUT_RULE)
    if untried := untried_points(report, assignment):
        notes.append(
            f"The skipped scenarios are worth {untried:g} points. They are left out of "
            "their stage, so where they can be played the mark may differ."
        )
    with_screens = [r for r in report.results if shows_a_screen(r.scenario)]
    if with_screens and not any(result.earns for result in with_screens):
        if any(part.earned for part in parts):
            notes.append(SCREEN_RULE)
        parts = [forfeited(part, "no game was right") for part in parts]
    return Mark(tuple(parts), tuple(notes))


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
    return Mark(tuple(parts))


def judge_twice(program: Program, runner: Runner, scenario: Scenario) -> Result:
    """A game that went wrong in its wording is played again, with any wording allowed."""
    result = judge(program, runner, scenario)
    if not ((failure := result.failure) and result.transcript):
        return result
    may_wait_for_enter = result.transcript.state in (State.READING, State.IDLE)
    if failure.difference is None and not may_wait_for_enter:
        return result
    turns = with_last_enter(scenario).turns
    lenient = scenario.replace(
        turns=tuple(LenientTurn(t.typed, t.shown, scenario.rules) for t in turns)
    )
    could_be = lenient.turns[failure.turn].accepts(failure.actual, exact=False)
    if (could_be or scenario.endings) and not judge(program, runner, lenient).failure:
        return NearMiss(scenario, result.transcript, failure)
    return result


def with_last_enter(scenario: Scenario) -> Scenario:
    """For a program that ends a finished game with `Press Enter to exit`."""
    *opening, last = scenario.turns
    if scenario.status == 0 and last.typed:
        last = replace(last, typed=f"{last.typed}<Enter>")
        with suppress(ValueError):  # the scenario is already at the limit for input
            return scenario.replace(turns=(*opening, last))
    return scenario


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
    return Part(stage.name, rounded(stage.points * share), stage.points, working)


def style_part(wanted: WantedStyle, file: Path | None) -> Part:
    # The style analyser is large, so it is loaded only when an assignment asks for it.
    from ..analysis.module import read_module
    from ..analysis.rule import verdict_on

    none = partial(Part, "style", 0, wanted.points)
    if file is None:
        return none("only a Python file has a style")
    style, broken = wanted.load(), dict[str, str]()
    try:
        module = read_module(file)
        breaches, not_checked = verdict_on(module, style)
        for breach in breaches:
            where = f" (line {breach.line})" if breach.line else ""
            broken.setdefault(breach.rule, f'"{breach.sentence}"{where}')
    except SourceError as error:
        return none(str(error))
    # Code in another file would escape the style's rules.
    others = imported_modules(module.tree) - sys.stdlib_module_names - {"support"}
    if own := sorted(name for name in others if own_module_files(file.parent, name)):
        return none(f"the game must be one file, and this imports {', '.join(own)}")
    unbroken, rules = len(style.rules) - len(broken), len(style.rules)
    working = f"{unbroken - len(not_checked)} of {rules} rules kept"
    if not_checked:
        working += f", {len(not_checked)} not checked"
    if broken:
        working += f"; broken: {', '.join(broken.values())}"
    return Part("style", wanted.points * unbroken / rules, wanted.points, working)


def scaled(style: Part, stages: Mark) -> Part:
    """Scale the style's points, since a program that does nothing breaks few rules."""
    if not style.earned or stages.total == stages.out_of:
        return style._replace(earned=rounded(style.earned))
    return style._replace(
        earned=rounded(style.earned * stages.total / stages.out_of),
        working=f"{style.working}; times {stages.total:g}/{stages.out_of:g}",
    )


def rounded(points: float) -> float:
    """Halves go up, as they do on paper: Python would make 13.12 of 13.125."""
    return round(points + 1e-9, 2)

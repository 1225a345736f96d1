"""Tracing a program while it plays: what ran in each turn, and the state afterwards."""

import ast
import random
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from inspect import CO_OPTIMIZED
from pathlib import Path
from types import CodeType, FrameType, FunctionType
from typing import Any

from ..core.catalog import VARIANTS, locate
from ..core.errors import UsageError
from ..core.keys import spell_or_end
from ..core.program import Program
from ..core.runners.in_process import run
from ..core.runners.player import Hooks, Player
from ..core.runners.surroundings import Surroundings, prepared
from ..core.scenario import Game, Scenario, Turn
from .nodes import Function
from .panels import Call, End, Inside, Panel, WatchedTurn, mark_changes
from .probes import PROBES, Probe
from .tree import Span, line_numbers


def look_inside(
    script: Path,
    game: Game = "gallows",
    typed: Sequence[str] = (),
    words: str | None = None,
    seed: str | None = "1",
    style: str | None = None,
) -> Inside:
    """Play in this process. `typed` has a string for each turn, and "" ends the input.

    `words` is the text of a word list, by default the bundled one. `style` chooses the
    probe, and is by default the file's name.
    """
    script = locate(str(script.absolute()))
    probe = PROBES.get(style or script.stem, Probe)(script)
    if words is None:
        words = (VARIANTS / "words.txt").read_text(encoding="utf-8")
    try:
        turns = tuple(Turn(keys, "") for keys in ["", *map(spell_or_end, typed)])
        scenario = Scenario(game=game, seed=seed, words=words, turns=turns)
    except ValueError as error:
        raise UsageError(str(error)) from None
    program = Program.sealed(script.name, script)
    with prepared(program, scenario) as place, probe.attached(), ExitStack() as stack:
        stack.callback(sys.settrace, sys.gettrace())
        stack.callback(random.setstate, random.getstate())
        random.seed(seed)  # a program that ignores --seed must still replay its game
        tracer = Tracer(probe, typed, place)
        player = Player(scenario.inputs, hooks=tracer)
        state = run(player, place.argv[1:], place.folder).name.lower()
    end = End(state=state, status=player.status, stderr=tracer.text(player.stderr))
    return Inside(turns=tracer.turns, end=end)


# Tracing stops after this many events in a turn, so an endless loop soon hits its step limit.
MAX_EVENTS = 100_000
ANNOTATIONS = "__annotate__"  # the function that Python 3.14 generates for annotations
COMPREHENSIONS = {"<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>"}


class Tracer(Hooks):
    """Traces the program's own code as it runs, and reports each event to a probe."""

    def __init__(self, probe: Probe, typed: Sequence[str], place: Surroundings) -> None:
        self.probe, self.typed, self.place = probe, [None, *typed], place
        self.file = str(probe.path)
        self.turns: list[WatchedTurn] = []
        self.frames: list[FrameType] = []
        self.panels: list[Panel] | None = None

    def begin_turn(self, player: Player) -> None:
        self.calls: Counter[CodeType] = Counter()
        self.lines: dict[int, None] = {}
        self.events = 0
        self.probe.steps.clear()
        for frame in self.stack():
            frame.f_trace = self.trace
        sys.settrace(self.enter)

    def end_turn(self, player: Player, is_last: bool) -> None:
        sys.settrace(None)
        # The probe needs steps and stack space, even if the program has used them up.
        player.steps_left = player.steps
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + 200)
        panels, spans = self.state()
        self.turns.append(
            WatchedTurn(
                typed=self.typed[len(self.turns)],
                screen=self.text(player.outputs[-1]),
                spans=spans,
                calls=self.functions(),
                cut=self.events > MAX_EVENTS,
                panels=panels,
            )
        )
        sys.setrecursionlimit(limit)
        if is_last:  # finalise the program's objects while its streams still exist
            self.frames = []

    def text(self, output: bytearray) -> str:
        return self.place.without_scratch(bytes(output)).decode(errors="replace")

    def enter(self, frame: FrameType, event: str, _: object) -> Any:
        is_own = False
        try:
            code = frame.f_code
            if is_own := code.co_filename == self.file and code.co_name != ANNOTATIONS:
                self.calls[code] += 1
                self.frames = self.frames or [frame]
                self.probe.on_call(frame)
            elif frame.f_back and frame.f_back.f_code.co_filename == self.file:
                self.probe.on_external_call(frame)
        except Exception:  # the probe does not fit the program, or the stack is full
            pass
        return self.trace if is_own else None

    def trace(self, frame: FrameType, event: str, value: object) -> Any:
        self.events += 1
        try:
            if self.events > MAX_EVENTS:
                sys.settrace(None)
            elif event == "line":
                if self.should_highlight(frame):
                    self.lines[frame.f_lineno] = None
                self.probe.on_line(frame)
            elif event == "return":
                self.probe.on_return(frame, value)
        except Exception:
            pass
        return self.trace

    def should_highlight(self, frame: FrameType) -> bool:
        """Skip top-level definitions: they run, but highlighting them would suggest a call."""
        in_function = frame.f_code.co_flags & CO_OPTIMIZED
        is_defining = not in_function and frame.f_lineno in self.definition_lines
        return not is_defining and frame.f_lineno in self.probe.code.code_lines

    @cached_property
    def definition_lines(self) -> set[int]:
        """Return the lines of the top-level imports, functions and classes."""
        kinds = ast.Import | ast.ImportFrom | Function | ast.ClassDef
        nodes = [node for node in self.probe.code.tree.body if isinstance(node, kinds)]
        decorators = [d for node in nodes for d in getattr(node, "decorator_list", [])]
        return {line for node in [*nodes, *decorators] for line in line_numbers(node)}

    def stack(self) -> list[FrameType]:
        """Return the program's frames, outermost first, with only the latest per function."""
        found: dict[CodeType, FrameType] = {}
        frame: FrameType | None = sys._getframe()
        while frame:
            if frame.f_code.co_filename == self.file:
                found.setdefault(frame.f_code, frame)
            frame = frame.f_back
        return list(found.values())[::-1]

    def state(self) -> tuple[list[Panel], list[Span]]:
        """Return the panels and spans. After the game ends, read them from the last frames."""
        self.frames = self.stack() or self.frames
        panels: list[Panel] = []
        spans: list[Span] | None = None
        with suppress(Exception):
            panels = self.probe.panels(self.frames)
            self.compare(panels)
            spans = self.probe.spans(panels)
        if not panels:
            panels = Probe.panels(self.probe, self.frames)
            self.compare(panels)
        if spans is None:
            spans = [self.probe.code.line_span(line) for line in self.lines if line]
        self.panels = panels
        return panels, list(dict.fromkeys(spans))

    def compare(self, panels: list[Panel]) -> None:
        if self.panels is not None:
            mark_changes(panels, self.panels)

    def functions(self) -> list[Call]:
        scope = self.frames[0].f_globals if self.frames else {}
        names = {f.__code__: n for n, f in scope.items() if type(f) is FunctionType}
        return [
            Call(name=name_of(code, names), line=code.co_firstlineno, times=times)
            for code, times in self.calls.items()
            if code.co_flags & CO_OPTIMIZED and code.co_name not in COMPREHENSIONS
        ]


def name_of(code: CodeType, global_names: dict[CodeType, str]) -> str:
    if code.co_name == "<lambda>":
        return global_names.get(code, "lambda")
    return code.co_qualname.rpartition("<locals>.")[2]

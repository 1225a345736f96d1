"""What each style claims that it buys, shown with its variant."""

import asyncio
import statistics
import subprocess
import sys
from contextlib import closing

import pytest

import actors
import continuations
import event_sourced
import logic
import objects
import pipeline
import reactive
import relational
import state_machine
from harness.analysis.figures import shipped_figures
from harness.core.catalog import VARIANTS, variants


def typing(*turns):
    return iter([*turns, ""]).__next__


def test_the_readable_variants_are_lean():
    figures = shipped_figures()
    lines = [figures[name].lines for name in variants() if name != "golfed"]
    assert statistics.median(lines) <= 75
    assert max(lines) <= 120


def test_only_the_keeper_knows_the_word_until_the_end(capsys):
    knowers = []

    def read():
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            frame = task.get_coro().cr_frame
            knowers.append((frame.f_code.co_name, "LANTERN" in repr(frame.f_locals)))
        knowers.append(("console", "LANTERN" in repr(sys._getframe(1).f_locals)))
        return turns()

    turns = typing("e", "z", "lantr")
    terminal = actors.GALLOWS._replace(read=read)
    assert asyncio.run(actors.play("LANTERN", actors.judge_gallows, terminal)) == 0
    # `play` only starts the three, and is no actor.
    assert set(knowers) - {("play", True)} == {
        ("keeper", True),
        ("referee", False),
        ("console", False),
    }
    assert capsys.readouterr().out.endswith("You win!\nWord was LANTERN\n")


def test_a_paused_game_can_be_resumed_twice():
    def ending(text):
        return lambda _: continuations.Ended(text, 0)

    start = continuations.Puzzle("NO", lives=1)
    game = continuations.gallows(start, ending("won"), ending("lost"), ending("left"))
    paused = game.resume("n")
    assert [paused.resume(typed).text for typed in ("o", "z", "")] == [
        "won",
        "lost",
        "left",
    ]


@pytest.mark.parametrize("game", ["gallows", "banner"])
def test_the_log_replays_the_session(game, capsys):
    judge = getattr(event_sourced, f"judge_{game}")
    view = getattr(event_sourced, f"{game}_view")
    logs = []
    for turns in ["qa"], ["q", "q", "7", "a"], ["q", "banner"]:
        log = [event_sourced.GameStarted("BANANA", 7)]
        event_sourced.play(log, typing(*turns), judge, view)
        screens = [view(log[:end]) for end in range(1, len(log) + 1)]
        if log[-1].outcome != "abandoned":
            del screens[-2]  # the last turn and the ending were added together
        assert "".join(screens) == capsys.readouterr().out
        assert [event.typed for event in log[1:-1]] == turns
        assert event_sourced.take_turn(log, "z", judge) == []
        logs.append(log)
    assert logs[0] != logs[1]


def test_the_relation_that_draws_the_board_runs_backwards():
    cells = logic.fresh(6)
    [board] = logic.solve(cells, logic.shows("BANANA", "AZ", cells))
    assert "".join(board) == "_A_A_A"
    words = ["BANANA", "BAZAAR", "CABANA", "MAZAMA", "AAAAAA", "PAPAYAS", "SAHARA"]
    assert logic.words_that_fit("_A_A_A", "AZ", words) == ["BANANA", "CABANA", "SAHARA"]


@pytest.mark.parametrize(
    ("ends", "tie"), [(logic.gallows_ends, "lost"), (logic.banner_ends, "won")]
)
def test_a_game_has_one_ending_whatever_the_order_of_search(ends, tie):
    end = logic.Var()
    assert logic.solve(end, ends(("A",), ("A",), 10, end)) == [tie]


def test_a_puzzle_plays_through_any_view_without_a_terminal(capsys):
    class Robot:
        def ask(self, puzzle):
            return "NO"[len(puzzle.guesses())]

        def show_win(self, puzzle):
            self.saw = puzzle.board()

    robot = Robot()
    assert objects.Game(objects.Puzzle("NO", objects.Rules(1, True)), robot).play() == 0
    assert (robot.saw, capsys.readouterr().out) == ("N O", "")


def test_filters_can_be_rearranged_and_used_again():
    def outcomes(*filters):
        turns = pipeline.source(pipeline.Turn("NO", lives=1), typing("noz"))
        filters = pipeline.remember_guesses, pipeline.score, *filters
        return [turn.outcome for turn in pipeline.pipe(turns, filters)]

    assert outcomes(pipeline.win, pipeline.lose) == ["playing", "won"]
    assert outcomes(pipeline.lose, pipeline.win) == ["playing", "lost"]
    assert outcomes() == ["playing", "playing", "abandoned"]


def test_a_repeated_guess_recomputes_nothing():
    sheet = reactive.Sheet(
        reactive.GALLOWS, word="NOON", lives=10, guesses=frozenset(), gave_up=False
    )
    ran = []

    def noted(cell, formula):
        return lambda *values: ran.append(cell) or formula(*values)

    sheet.formulas = {cell: noted(cell, f) for cell, f in sheet.formulas.items()}

    def recomputed_by(letter):
        ran.clear()
        sheet.enter(guesses=sheet["guesses"] | {letter})
        return set(ran) & {"board", "figure"} if ran else None

    assert list(map(recomputed_by, "NZNZ")) == [{"board"}, {"figure"}, None, None]
    with pytest.raises(ValueError, match="left"):
        sheet.enter(left=0)


@pytest.mark.parametrize("game", ["gallows", "banner"])
def test_no_view_leans_on_the_order_of_rows(game):
    screens = []
    for reverse in 0, 1:
        with closing(relational.new_session(game, "LANTERN")) as db:
            db.execute(f"PRAGMA reverse_unordered_selects = {reverse}")
            db.executemany(relational.GUESS, "ZLQAB")
            screens.append(db.execute("SELECT text FROM screen").fetchall())
            db.execute("UPDATE session SET input_ended = TRUE")
            screens.append(db.execute("SELECT text FROM screen").fetchall())
    assert screens[:2] == screens[2:]
    assert "LANTERN" in screens[-1][0][0].upper()


@pytest.mark.parametrize("table", [state_machine.GALLOWS, state_machine.BANNER])
def test_every_state_waits_for_several_events_or_is_final(table):
    for state in state_machine.State:
        ways_out = [event for source, event in table if source is state]
        assert len(ways_out) >= 3 or (
            state in state_machine.EXIT_STATUS and not ways_out
        )


WRONG_MOVES = """\
import typing
from typestate import Lost, Playing, Won

game = Playing("NO", lives=1, tie=Lost)
game.word()  # refused
after = game.guess("n")
after.guess("o")  # refused
if isinstance(after, Playing):
    after.guess("o")
elif isinstance(after, Won):
    after.word()
    after.guess("o")  # refused
else:
    typing.assert_never(after)  # refused
game.give_up().guess("o")  # refused
"""


def test_mypy_refuses_wrong_moves_and_no_others(write, monkeypatch):
    monkeypatch.setenv("MYPYPATH", str(VARIANTS))
    command = [sys.executable, "-m", "mypy", "--strict", write("moves.py", WRONG_MOVES)]
    said = subprocess.run(command, capture_output=True, text=True).stdout
    lines = WRONG_MOVES.splitlines()
    refused = {
        int(line.split(":")[1]) for line in said.splitlines() if ": error:" in line
    }
    assert refused == {n for n, line in enumerate(lines, 1) if "refused" in line}, said
    assert '"Won" has no attribute "guess"' in said

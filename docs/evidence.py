"""The generated parts of the pages that report the trials and the cost of change."""

from cost_chart import UNDO_ON_TWO_SETS, lines
from excerpts import fence, table
from harness.analysis import changes, trials


def trial_jobs() -> None:
    rows = ([name.replace("_", " "), job] for name, job in trials.TRIALS.items())
    table(["trial", "the job"], rows)
    print(f"\n{trials.RULES}")


def trial_matrix() -> None:
    cells, files = trials.matrix(), trials.trial_files()

    def link(style: str, trial: str) -> str:
        function, text = f"why_not_{trial}", "✗&nbsp;rewrite"
        if length := cells[style][trial].lines:
            function = trials.FUNCTIONS[trial][0]
            text = f"{'█' * ((length + 1) // 2)}&nbsp;{length}"
        before, _ = files[style].read_text(encoding="utf-8").split(f"def {function}(")
        return f"[{text}]({files[style].name}#L{len(before.splitlines()) + 1})"

    table(
        ["variant", *(name.replace("_", " ") for name in trials.TRIALS)],
        (
            [f"[{style}](../styles/{style}.md)", *(link(style, trial) for trial in row)]
            for style, row in cells.items()
        ),
    )


def cost_matrix() -> None:
    def link(variant: str, change: str, cost: changes.Cost) -> str:
        return f"[{', '.join(map(str, cost))}]({change}/{variant}.diff)"

    rows = (
        [variant, *(link(variant, change, cost) for change, cost in row.items())]
        for variant, row in changes.matrix().items()
    )
    table(["variant", *changes.CHANGES], rows)
    print()
    for name, meaning in changes.COST_MEANINGS.items():
        print(f"- **{name}**: {meaning}.")


def undo_patch(variant: str) -> None:
    fence(changes.Patch("undo", variant).diff, "diff")


def undo_by_representation() -> None:
    on_a_list = lines(changes.Patch("undo", "procedural").cost())
    print(
        f"In procedural, undo takes {on_a_list} lines.",
        "With [two sets](two_sets/procedural.diff) in place of its list,",
        f"[it takes {lines(UNDO_ON_TWO_SETS.cost())}](two_sets/undo/procedural.diff).",
    )


def why_undo_is_short() -> None:
    print(
        "It is short because of its list.",
        f"With two sets, the same style needs {lines(UNDO_ON_TWO_SETS.cost())} lines.",
    )


def two_choices() -> None:
    cells, undo = trials.matrix(), changes.matrix()["procedural"]["undo"]

    def jobs_done(style: str) -> int:
        return sum(cell.lines is not None for cell in cells[style].values())

    print(f"""\
1. **Keep the rules out of the loop that reads and prints.** The monolith does
   {jobs_done("monolith")} of the five jobs. Procedural only moves its rules into functions,
   and does {jobs_done("procedural")}.
2. **Store what happened, in order, and work out the rest.** In procedural, undo takes
   {lines(undo)} lines with one list of guesses, and {lines(UNDO_ON_TWO_SETS.cost())} with
   two sets.""")


def choices_by_need() -> None:
    cells, patches = trials.matrix(), changes.matrix()

    def job(trial: str, *styles: str) -> str:
        return linked({s: cells[s][trial].lines or "rewrite" for s in styles})

    def edit(change: str, *styles: str) -> str:
        return linked({s: lines(patches[s][change]) for s in styles})

    def linked(costs: dict[str, object]) -> str:
        return ", ".join(f"[{s}](styles/{s}.md) ({cost})" for s, cost in costs.items())

    rows = [
        [
            "test the rules",
            job("test", "functional", "typestate"),
            job("test", "state_machine", "monolith"),
            "rules that print must be taken apart first",
        ],
        [
            "save a session, as behind a web page",
            job("resume", "event_sourced", "functional"),
            job("resume", "actors", "pipeline", "effects"),
            "Python cannot save a paused function",
        ],
        [
            "try a move and back up",
            job("look_ahead", "functional", "event_sourced", "typestate"),
            job("look_ahead", "actors", "pipeline", "effects"),
            "an old value is still there, but a paused function cannot be copied",
        ],
        [
            "react to a new event, such as a time-out",
            job("clock", "callbacks", "functional", "pipeline"),
            job("clock", "actors", "effects"),
            "a new event needs a way to reach the state",
        ],
        [
            "add commands that need no new state, such as undo",
            edit("undo", "procedural", "pipeline", "reactive"),
            edit("undo", "objects", "callbacks", "event_sourced"),
            "each boundary must pass the command on",
        ],
        [
            "add state often, such as a count of hints",
            edit("hint", "reactive", "relational", "continuations"),
            edit("hint", "procedural", "effects", "logic"),
            "separate arguments must each be passed by hand",
        ],
    ]
    table(["if you must", "choose", "think twice about", "because"], rows)

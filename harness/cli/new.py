"""hangman new"""

import shlex
from argparse import Namespace

from ..report.console import PlainConsole
from ..scenarios.stages import STAGES
from ..workshop.solutions import solved_before, write_program


def run(options: Namespace) -> int:
    stage = None if options.solved else options.stage or next(iter(STAGES))
    write_program(options.file, solved_before(stage))
    goal = (
        f"Next is the stage {stage}: {STAGES[stage]}."
        if stage
        else "It passes every stage."
    )
    console = PlainConsole()
    console.say(f"Wrote {options.file}. {goal}")
    console.say(f"Now run: hangman check {shlex.quote(str(options.file))} --watch")
    return 0

"""What the tests of assignments share."""

from dataclasses import asdict
from pathlib import Path

from harness.core.program import Program
from harness.core.runner import one_by_one
from harness.core.runners.in_process import InProcessRunner
from harness.core.scenario import CONTRACT
from harness.teaching.assignment_file import load_assignment
from harness.teaching.marking import examine
from harness.teaching.wording import phrases
from helpers import DATA

FORMAT_1 = DATA / "released/59b56b6/assignment"
HOMEWORK = FORMAT_1 / "homework.toml"
OWN_RULES = load_assignment(HOMEWORK).rules
RUNNER = InProcessRunner()


def assignment(text="", **game):
    lines = [f"{key} = {value!r}" for key, value in game.items()]
    file = Path("hw.toml")
    file.write_text("\n".join(["format = 1", text, "[game]", *lines]), "utf-8")
    return load_assignment(file)


def own_wording():
    rules = asdict(OWN_RULES).items()
    return {k: v for k, v in rules if getattr(CONTRACT, k) in phrases(CONTRACT)}


def program(source):
    Path("game.py").write_text(source, encoding="utf-8")
    return Program.from_file("game.py")


def marked(assignment, source):
    """As the playground marks, which is quicker than a process for each game."""
    return examine(assignment, program(source), RUNNER, one_by_one)

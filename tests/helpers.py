"""What several test files share."""

import doctest
import json
import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

from harness.analysis.changes import Patch
from harness.core import scenario_files
from harness.core.catalog import variants
from harness.core.judge import judge
from harness.core.program import Program
from harness.core.runners.in_process import InProcessRunner
from harness.core.runners.session import TerminalRunner
from harness.teaching.advice import advised
from harness.teaching.advice.source import Source

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
HANGMAN = [sys.executable, "-m", "harness"]
ORIGINALS = [
    json.loads(line) for line in (DATA / "originals.jsonl").read_bytes().splitlines()
]

BOUNDARY_CASES = [scenario.name for scenario in scenario_files.load() if scenario.needs]
# A line for an assignment, after which it has the scenarios of release 59b56b6.
AS_RELEASED = f"omit = {BOUNDARY_CASES}\n"

every_variant = pytest.mark.parametrize("variant", variants().values(), ids=variants())


def as_released(file):
    """Leave the boundary cases out of an assignment that has an `omit` already."""
    text = Path(file).read_text(encoding="utf-8")
    omit = AS_RELEASED.replace("]\n", ", ")
    Path(file).write_text(text.replace("omit = [", omit), encoding="utf-8")
    return Path(file)


def play(program, *options, typed="", **run_options):
    """Run a Python program on pipes, with all of its input at once."""
    return subprocess.run(
        [sys.executable, program, *options],
        input=typed.encode(errors="surrogateescape"),
        capture_output=True,
        timeout=120,
        **run_options,
    )


def complaints(stderr):
    """Stderr, less the notice that `grade` gives on a machine with no bubblewrap."""
    return re.sub(r"\AProtection: no sandbox .*\n", "", stderr)


def edited(source, old, new):
    assert old in source
    return source.replace(old, new)


def exercise_answer(style):
    """The style's variant, with its exercise solved."""
    return Patch("../exercises", style).after()


def run_session(text, name):
    """Check that Python's prompt answers each `>>>` line as the text shows."""
    session = doctest.DocTestParser().get_doctest(text, {}, name, None, 0)
    failed, tried = doctest.DocTestRunner().run(session)
    assert failed == 0 < tried


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)


def survivors(folder):
    """The processes whose command line names something in the folder."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if str(folder) in " ".join(process.cmdline()):
                found.append(process)
    return found


def failures_of(file, scenarios, workers, exact=False):
    """Play in this process, which is far quicker, and use a terminal only if needed.

    `test_agreement.py` compares the runners. A game that fails in this process is played
    again on a terminal, which gives the advice.
    """
    program, quick = Program.from_file(str(file)), InProcessRunner(exact=exact)
    slow = TerminalRunner(exact=exact)
    for scenario in scenarios:
        needs_terminal = scenario.size or quick.reason_to_skip(scenario)
        if not needs_terminal and not judge(program, quick, scenario).failure:
            continue
        [result] = workers.map(partial(judge, program, slow), [scenario])
        assert not result.skipped
        assert result.failure or needs_terminal, (
            f"{scenario.name} fails only in-process"
        )
        if result.failure:
            yield advised(result, Source.of(program))


def follow_page(page, bin_folder):
    """Save a page's files and run its commands in the current folder, as a reader would."""
    environment = {
        **os.environ,
        "PATH": f"{bin_folder}{os.pathsep}{os.environ['PATH']}",
    }
    blocks = (
        r"(?ms)^(?:<!-- file: (\S+) -->\n```\w+|(?:<!-- exits: ([\d ]+) -->\n)?```console)"
        r"\n(.*?)^```$"
    )
    for file, exits, block in re.findall(blocks, page.read_text(encoding="utf-8")):
        if file:
            Path(file).write_text(block, encoding="utf-8")
            continue
        steps = re.split(r"(?m)^\$ ", block)[1:]
        statuses = map(int, exits.split()) if exits else [0] * len(steps)
        for step, status in zip(steps, statuses, strict=True):
            command, *shown = step.splitlines()
            run = subprocess.run(
                command.removesuffix(" --watch"),
                shell=True,
                env=environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                timeout=120,
            )
            assert complaints(run.stderr) == "", command
            assert run.returncode == status, f"{command}\n{run.stdout}"
            for line in set(shown) - {"..."}:
                assert line in run.stdout, (
                    f"{command} did not print {line!r}:\n{run.stdout}"
                )

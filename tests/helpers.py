"""What several test files share."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest

from harness.core.catalog import variants

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
HANGMAN = [sys.executable, "-m", "harness"]
ORIGINALS = [
    json.loads(line) for line in (DATA / "originals.jsonl").read_bytes().splitlines()
]

every_variant = pytest.mark.parametrize("variant", variants().values(), ids=variants())


def play(program, *options, typed="", **run_options):
    """Run a Python program on pipes, with all of its input at once."""
    return subprocess.run(
        [sys.executable, program, *options],
        input=typed.encode(errors="surrogateescape"),
        capture_output=True,
        timeout=120,
        **run_options,
    )


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)


def follow_page(page, bin_folder):
    """Save a page's files and run its commands in the current folder, as a reader would."""
    environment = {
        **os.environ,
        "PATH": f"{bin_folder}{os.pathsep}{os.environ['PATH']}",
    }
    blocks = r"(?ms)^(?:<!-- file: (\S+) -->\n```\w+|```console)\n(.*?)^```$"
    for file, block in re.findall(blocks, page.read_text(encoding="utf-8")):
        if file:
            Path(file).write_text(block, encoding="utf-8")
            continue
        for step in re.split(r"(?m)^\$ ", block)[1:]:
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
            assert run.stderr == "", command
            assert run.returncode in ((0, 1) if shown else (0,)), (
                f"{command}\n{run.stdout}"
            )
            for line in set(shown) - {"..."}:
                assert line in run.stdout, (
                    f"{command} did not print {line!r}:\n{run.stdout}"
                )

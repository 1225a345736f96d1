"""The manual's recipe for copydetect, run as it is written."""

import os
import re
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from hand_ins import zipped

from harness.core.catalog import variants
from harness.teaching.solutions import solved_before
from helpers import DATA, ROOT


@pytest.mark.thorough
def test_the_recipe_finds_a_renamed_copy_and_not_the_starter(write):
    starter = solved_before("screen")
    own = (DATA / "mistakes" / "script.txt").read_text(encoding="utf-8")
    files = {
        "amy.py": starter + own,
        "bo.zip": zipped({"bo.py": starter + re.sub(r"\bword\b", "hidden", own)}),
        "cy.py": starter + variants()["objects"].read_text(encoding="utf-8"),
        "di.py": starter,
    }
    write("submissions.zip", zipped(files))
    manual = (ROOT / "docs/workshop/grading.md").read_text(encoding="utf-8")
    [recipe] = re.findall(r"(?s)```sh\n(pip install copydetect.*?)```", manual)
    venv.create("tools", with_pip=True)
    path = [
        os.path.abspath("tools/bin"),
        os.path.dirname(sys.executable),
        os.environ["PATH"],
    ]
    environment = {**os.environ, "PATH": os.pathsep.join(path)}
    subprocess.run(["bash", "-ec", recipe], env=environment, check=True)
    report = Path("likeness.html").read_text(encoding="utf-8")
    assert set(re.findall(r"(\w+)\.py</i>", report)) == {"amy", "bo"}

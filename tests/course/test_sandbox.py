"""What happens where bubblewrap is missing, fails, or must find an unusual Python."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from hand_ins import needs_bubblewrap

from harness.teaching.course.sandbox import Sandbox
from helpers import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux")


@pytest.mark.parametrize("command", ["grade", "golf"])
def test_a_failing_bubblewrap_stops_all(command, hangman, write, failing_bubblewrap):
    for name in "amy", "bo":
        write(f"class/{name}.py", f"open({os.path.abspath('ran')!r}, 'w')")
    status, out, err = hangman(command, "class")
    assert (status, out, os.path.exists("ran")) == (2, "", False)
    for words in "uid map", "bwrap-userns-restrict", "seccomp", "--no-sandbox":
        assert words in err


def test_a_failing_bubblewrap_can_be_declined_or_excused(failing_bubblewrap):
    assert Sandbox.best([], is_declined=True).warning == ""
    assert "uid map" in Sandbox.best([], may_fail=True).warning


def test_a_missing_bubblewrap_is_a_warning(monkeypatch):
    monkeypatch.setenv("PATH", os.getcwd())
    assert "bubblewrap is not installed" in Sandbox.best([]).warning


@pytest.mark.thorough
@needs_bubblewrap
def test_a_python_behind_links_runs_and_their_folders_stay_hidden(write):
    secret = os.path.abspath(write("home/secret.txt", ""))
    os.makedirs("disk/tools")
    os.symlink("disk/tools", "tools")
    os.symlink(os.path.realpath(sys.executable), "tools/python")
    os.symlink("../tools/python", "home/python3")
    subprocess.run(["home/python3", "-m", "venv", "--without-pip", "venv"], check=True)
    path = os.pathsep.join([str(ROOT), sysconfig.get_path("purelib")])
    inside = f"import os; print(os.path.exists({secret!r}))"
    outside = (
        "import sys, pathlib; from harness.teaching.course.sandbox import Sandbox; "
        "print(Sandbox.best([]).run_python(sys.argv[1:], pathlib.Path.cwd() / 'box').stdout)"
    )
    Path("box").mkdir()
    said = subprocess.check_output(
        ["venv/bin/python", "-c", outside, "-c", inside],
        env=os.environ | {"PYTHONPATH": path},
    )
    assert said.strip() == rb"b'False\n'"

"""No program outlives its check."""

import json
import os
import signal
import subprocess

import pytest

from harness.core.runners import processes
from helpers import HANGMAN, eventually, survivors

QUICKLY = ["--timeout", "1", "--startup", "0.1"]
STUBBORN = """
import os, signal, time
for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
    signal.signal(number, signal.SIG_IGN)
"""
DAEMON = """
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        time.sleep(600)
    os._exit(0)
"""


def start_check(tmp_path, source, *options, hangup=signal.SIG_DFL):
    """SIGHUP is always set, because the tests themselves may run under nohup."""
    (tmp_path / "game.py").write_text(STUBBORN + source)
    (tmp_path / "tmp").mkdir()
    return subprocess.Popen(
        [*HANGMAN, "check", tmp_path / "game.py", "--json", "--jobs", "2", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={**os.environ, "TMPDIR": str(tmp_path / "tmp")},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, hangup),
    )


@pytest.mark.thorough
@pytest.mark.parametrize("wiring", [[], ["--pipe"]], ids=["terminal", "pipes"])
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (DAEMON + "while True: pass", "busy-loop"),
        (DAEMON, "early-exit"),
        ("while True: os.write(1, b'x' * 2**20)", "endless-output"),
        ("for _ in range(6): os.fork()\ntime.sleep(600)", "endless-processes"),
    ],
    ids=["spins", "leaves a daemon", "floods", "forks"],
)
def test_a_runaway_gets_a_verdict_and_leaves_nothing(source, cause, wiring, tmp_path):
    out, _ = start_check(tmp_path, source, *QUICKLY, *wiring).communicate(timeout=60)
    failure = json.loads(out)["programs"][0]["scenarios"][0]["failure"]
    assert failure["cause"] == cause
    assert len(failure["actual"]) < 100_000
    assert survivors(tmp_path) == []
    assert os.listdir(tmp_path / "tmp") == []


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [
        (os.killpg, signal.SIGINT, 130),
        (os.kill, signal.SIGINT, 130),
        (os.killpg, signal.SIGHUP, -signal.SIGHUP),
        (os.kill, signal.SIGKILL, -signal.SIGKILL),
    ],
    ids=["Ctrl-C", "SIGINT", "window closed", "SIGKILL"],
)
def test_stopping_the_harness_stops_the_programs(send, number, status, tmp_path):
    source = f"{DAEMON}open({str(tmp_path / 'began')!r}, 'w')\ntime.sleep(600)"
    harness = start_check(tmp_path, source, "--timeout", "600")
    eventually((tmp_path / "began").exists)
    send(harness.pid, number)
    assert harness.communicate(timeout=60) == (b"", b"")
    assert harness.returncode == status
    eventually(lambda: not survivors(tmp_path) and not os.listdir(tmp_path / "tmp"))


def test_under_nohup_a_hangup_does_not_stop_a_check(tmp_path):
    source = f"open({str(tmp_path / 'began')!r}, 'w')\ntime.sleep(1)"
    harness = start_check(tmp_path, source, "--only", "win", hangup=signal.SIG_IGN)
    eventually((tmp_path / "began").exists)
    os.killpg(harness.pid, signal.SIGHUP)
    out, err = harness.communicate(timeout=60)
    assert (harness.returncode, err, b"early-exit" in out) == (1, b"", True)


@pytest.mark.parametrize(
    ("use", "is_stopped"), [("memory[0] = 1", False), ("memory[::4096] = pages", True)]
)
def test_memory_counts_when_used_and_not_when_reserved(
    use, is_stopped, first_failure, write, monkeypatch
):
    monkeypatch.setattr(processes, "MAX_MEMORY", 2**26)
    source = (
        "import mmap, time\nmemory = mmap.mmap(-1, 2**31, mmap.MAP_PRIVATE)\n"
        f"pages = bytes(2**19)\n{use}\ntime.sleep(0.3)"
    )
    failure = first_failure(write("game.py", source), "--only", "win", "--timeout", 60)
    assert failure["cause"] == ("crash" if is_stopped else "early-exit")
    assert ("memory" in failure["explanation"]) == is_stopped

"""Each way of going wrong gets its own name."""

import shutil
import time

import pytest

from harness.core.diagnosis import Cause
from harness.core.runners import session
from harness.core.runners.processes import Observer
from harness.teaching.solutions import solved_before
from helpers import edited

CORRECT = solved_before(None)
PROMPT = 'line = input(board(word, guesses) + ":")'
WIN = 'print(f"You win!\\nWord was {word}")'
SETCBREAK = "tty.setcbreak(sys.stdin, termios.TCSANOW)"
ONLY_CBREAK = "m = saved[:]; m[3] &= ~termios.ICANON; termios.tcsetattr(0, 0, m)"
RAW = "import tty; tty.setraw(0)"
GUESS = "guesses |= guessed_by(line)"

FAULTS = [
    ("wrong-text", "one-hit", "guesses left", "tries left"),
    ("wrong-text", "one-hit", '+ ":")', ")"),
    ("wrong-text", "win", WIN, 'print("You win!")'),
    ("extra-output", "one-hit", GUESS, f"{GUESS}; print(guesses)"),
    ("extra-output", "one-hit", '+ ":")', '+ ":\\n")'),
    ("extra-output", "stdout-only", GUESS, f"{GUESS}; print(1, file=sys.stderr)"),
    ("extra-output", "one-hit", "guesses left", "\\x1b[1mguesses left"),
    ("crash", "one-hit", GUESS, "1 / 0"),
    ("crash", "stdout-only", GUESS, "1 / 0"),
    ("crash", "one-hit", GUESS, "def"),
    ("crash", "one-hit", GUESS, "os.abort()"),
    ("early-exit", "one-hit", GUESS, "return 0"),
    ("wrong-status", "win", WIN, f"{WIN}; return 3"),
    ("still-running", "win", WIN, f"{WIN}; input()"),
    ("still-running", "win", WIN, f"{WIN}; __import__('time').sleep(60)"),
    ("still-running", "input-ends", 'print(f"\\nWord was {word}")', "input()"),
    ("still-running", "tab-in-entry", "[,;\\t]", ","),
    ("busy-loop", "one-hit", GUESS, "while True: pass"),
    ("busy-loop", "one-hit", GUESS, "os.closerange(0, 3); any(iter(int, 1))"),
    ("asleep", "one-hit", GUESS, "__import__('time').sleep(60)"),
    ("endless-output", "one-hit", GUESS, "while True: print('again')"),
    ("endless-output", "stdout-only", GUESS, "while True: print('again', file=sys.stderr)"),
    ("endless-processes", "one-hit", GUESS, "os.system('sleep 60 &' * 50 + 'wait')"),
    ("no-prompt", "one-hit", PROMPT, "print(board(word, guesses), end=':'); sys.stdin.readline()"),
    ("no-prompt", "one-hit", "options = parse_options()", "sys.stdin.read()"),
    ("waiting-for-enter", "banner-guesses", "key = read_key()", "key = input()"),
    ("waiting-for-enter", "keys-without-enter", SETCBREAK, "pass"),
    ("waiting-for-enter", "restored-after-win", SETCBREAK, "pass"),
    ("keys-echoed", "restored-after-win", SETCBREAK, ONLY_CBREAK),
    ("terminal-left-changed", "ctrl-c-banner", "status = 130", "status = 130; " + RAW),
    ("file-not-named", "missing-list", "{options.words}: {why}", "Error"),
    ("never-varies", "unseeded", "random.randrange(len(candidates))", "0"),
]  # fmt: skip


def test_every_cause_has_a_fault():
    assert {fault[0] for fault in FAULTS} == set(Cause)


@pytest.mark.parametrize(("cause", "scenario", "right", "wrong"), FAULTS)
def test_the_cause_is_named(cause, scenario, right, wrong, first_failure, write):
    program = write("game.py", edited(CORRECT, right, wrong))
    assert first_failure(program, "--only", scenario, "--timeout", 1)["cause"] == cause


@pytest.mark.parametrize(
    ("right", "sloppy"),
    [
        ('+ ":")', '+ ": ")'),
        ('newline="\\n"', 'newline="\\r\\n" if stream is sys.stdout else "\\n"'),
        ("print(figure(misses),", "print(re.sub(' +\\n', '\\n', figure(misses)),"),
    ],
)
def test_blanks_and_crlf_are_forgiven_unless_exact(right, sloppy, hangman, write):
    program = write("game.py", CORRECT.replace(right, sloppy))
    forgiven = hangman("check", program, "procedural", "--only", "win")
    assert forgiven.status == 0
    assert "Transcripts differ" in forgiven.out
    assert hangman("check", program, "--only", "win", "--exact").status == 1


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_node_starts_under_the_memory_cap_and_its_crash_is_known(first_failure, write):
    write("game.js", "function draw() { return board.length; }\ndraw();")
    failure = first_failure("--command", "node game.js")
    assert failure["cause"] == "crash"
    assert "ReferenceError: board is not defined" in failure["traceback"]


def test_a_right_answer_that_comes_late_does_not_end_the_game(
    first_failure, write, monkeypatch
):
    """On a busy machine the program is already reading again when the harness looks."""
    sample = Observer.sample

    def late_sample(observer):
        time.sleep(0.1)
        return sample(observer)

    monkeypatch.setattr(session, "TICK", 0.001)
    monkeypatch.setattr(Observer, "sample", late_sample)
    program = write("game.py", CORRECT.replace("You win", "You won"))
    assert first_failure(program, "--only", "win", "--timeout", 20)["turn"] == 3

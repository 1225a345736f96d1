"""The golfed variant, the ladder and `hangman golf`."""

import json
import os
import re
import socket
import subprocess
import sys
import warnings
from importlib.util import find_spec
from pathlib import Path

import pytest

import excerpts
from harness.analysis.module import Module, read_module
from harness.analysis.rule import breaches
from harness.analysis.styles import STYLES
from harness.cli import main
from harness.core.catalog import GOLF_LADDER, variants
from harness.core.model import read_list
from harness.core.runners.in_process import InProcessRunner
from harness.teaching.course.sandbox import Sandbox
from harness.teaching.golf import copied_rung, ladder, score
from helpers import edited, play

GOLFED = variants()["golfed"]
FEWEST = (GOLF_LADDER / "fewest_bytes.py").read_text()
READABLE = (GOLF_LADDER / "readable.py").read_text()
CONTROLS_BY_PICTURE = {0x2400 + code: code for code in range(32)}


def assert_blames_only(cause, played):
    [message] = played.stderr.decode().splitlines()
    assert played.returncode == 1
    assert cause in message
    assert "words" not in message


def test_the_golfed_variant_keeps_its_limits():
    source = GOLFED.read_bytes()
    assert len(source) <= 2700
    assert b";" not in source
    with warnings.catch_warnings(action="error"):
        compile(source, "golfed.py", "exec")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
@pytest.mark.parametrize("game", ["gallows", "banner"])
@pytest.mark.parametrize(
    ("redirection", "cause"),
    [(">/dev/full", "No space left"), (">&-", "Bad file descriptor")],
)
def test_a_failing_stdout_is_named_and_not_the_list(game, redirection, cause):
    command = f'"$0" "$1" --game {game} {redirection}'
    played = subprocess.run(
        ["sh", "-c", command, sys.executable, GOLFED],
        input=b"abcdefghijklmnopqrstuvwxyz\n" * 2,
        capture_output=True,
        timeout=60,
    )
    assert_blames_only(cause, played)


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        (".normalize", ".normalise", "normalise"),
        ("cli.parse_args", "clj.parse_args", "clj"),
        ("open(", "opne(", "opne"),
        (".upper()", ".uper()", "uper"),
        ("61*n", "61*r", "TypeError"),
        ("seen:=set()", "seen:=sett()", "sett"),
        ("miss:=len(", "miss:=lenn(", "lenn"),
        ("miss:=len(", "miss:={}['oops']+len(", "oops"),
        ("miss:=len(", "miss:=next(iter(''))+len(", "StopIteration"),
        ("'Word was '+word", "'Word was '+wrod", "wrod"),
    ],
)
def test_a_typing_mistake_is_named_and_not_the_list(right, wrong, cause, write):
    source = edited(GOLFED.read_text(encoding="utf-8"), right, wrong)
    program = write("mine.py", source.encode())
    played = play(program, "--words", write("list", "noon"), typed="no\n")
    assert_blames_only(cause, played)


@pytest.mark.skipif(os.name == "nt", reason="Windows has another error for this")
@pytest.mark.parametrize("game", ["gallows", "banner"])
def test_a_reader_that_has_left_is_met_with_silence(game):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as stdout:
        played = subprocess.run(
            [sys.executable, GOLFED, "--game", game],
            input=b"",
            stdout=stdout,
            stderr=subprocess.PIPE,
            timeout=60,
        )
    assert (played.returncode, played.stderr) == (1, b"")


@pytest.mark.parametrize("place", ["open(", "say(["], ids=["list", "game"])
def test_ctrl_c_is_met_with_silence(place, write):
    ctrl_c = "use('signal').raise_signal(2)or "
    source = edited(GOLFED.read_text(encoding="utf-8"), place, ctrl_c + place)
    played = play(write("mine.py", source.encode()), "--words", write("list", "noon"))
    assert played.returncode not in (0, 1, 2)
    assert played.stderr == b""


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"#" * (2**25 + 1), "over 32 MiB"),
        ("þorskur\n".encode("latin-1"), "can't decode"),
        (b"PK\0\0lantern", "not text"),
        (b'{"words": ["lantern"]}', "JSON or RTF"),
        (b"lantern\ncat, dog", "one word a line"),
        (b"sun: sol", "one word a line"),
        (b"", "no word"),
        (b"cat", "six letters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_the_cause_and_the_fix(content, cause, write):
    if content is not None:
        write("my list", content)
    played = play(GOLFED, "--game", "banner", "--words", "my list")
    assert (played.returncode, played.stdout) == (2, b"")
    message = played.stderr.decode().splitlines()[-1]
    assert all(part in message for part in ["'my list'", cause, "`hangman words`"])


@pytest.mark.parametrize(
    "text",
    [
        "# letters: ẞ\nstraße",
        "# letters: s\nstraße",
        "# letters: i\nİzmir",
        "# letters: ı\nİzmír",
        "# letters: ]^\\ ñ-z\nañó",
        "²km²",
        "((a) b) c\nd (e)\n(f)",
        "a " * 29 + "bc",
        "a " * 29 + "bcd",
        "sun: sol\nmoon",
    ],
)
def test_the_golfed_shortcuts_read_a_list_as_the_model_does(text, write):
    first_entry = read_list(text.encode(), lists_stage=True).entries[0]
    word = "".join(filter(str.isalpha, first_entry))
    played = play(GOLFED, "--seed", "", "--words", write("list", text.encode()))
    assert played.stdout.decode().endswith(f"Word was {word}\n")


@pytest.mark.parametrize("rung", ladder(), ids=lambda path: path.name)
@pytest.mark.thorough
def test_each_rung_finishes_the_hole(rung, hangman):
    status, out, _ = hangman("golf", rung)
    assert status == 0, out
    assert "finishes the hole" in out


def test_the_rungs_keep_their_limits():
    scores = {path.stem: rung for path, rung in ladder().items()}
    assert list(scores) == ["readable", "three_lines", "fewest_bytes"]
    assert scores["readable"].lines <= 13
    assert scores["three_lines"].bytes < 836
    assert scores["fewest_bytes"].bytes <= 458
    assert breaches(read_module(GOLF_LADDER / "three_lines.py"), STYLES["golfed"]) == []


@pytest.mark.thorough
def test_the_plain_spelling_of_every_trick_works_too(hangman, write):
    source = FEWEST
    for trick in excerpts.TRICKS:
        shorts, plains = (trick[key].split(" … ") for key in ("short", "plain"))
        for short, plain in zip(shorts, plains, strict=True):
            before, after = source.split(short.translate(CONTROLS_BY_PICTURE))
            source = before + plain + after
    status, out, _ = hangman("golf", write("plain.py", source))
    assert status == 0, out
    assert "bytes over the ladder's best" in out


def test_scoring():
    assert score(Module("a='é'\nif a:b;c\n")) == (15, 2, 2)


def test_line_ends_and_a_byte_order_mark_cost_nothing(write, tmp_path):
    write("windows.py", FEWEST.replace("\n", "\r\n").encode("utf-8-sig"))
    assert score(read_module(tmp_path / "windows.py")) == score(Module(FEWEST))


@pytest.mark.parametrize(
    ("source", "why"),
    [
        (edited(FEWEST, "*(F:=", "//2*(F:="), "No score"),  # the ninth miss loses
        (f"exec({FEWEST!r})", "Nothing is hidden"),
        ("import helper", "stands alone"),
        ("import runpy\nrunpy.run_path('/helper.py')", "Nothing is hidden"),
        ("import importlib\nimportlib.import_module('helper')", "No score"),
    ],
    ids=["wrong", "exec", "import", "runpy", "neighbour"],
)
def test_no_score_for_a_wrong_or_helped_file(source, why, hangman, write):
    write("helper.py", FEWEST)
    status, out, _ = hangman("golf", write("entry.py", source))
    assert status == 1
    assert why in out


OURS = repr(str(GOLFED))
COMMAND = f"[sys.executable, {OURS}, *sys.argv[1:]]"
READ = f"open({OURS}).read()"
FORK_EXEC = (
    f"from multiprocessing.util import spawnv_passfds as s; s(b'python', {COMMAND}, [])"
)
STDLIB = "os.path.dirname(os.__file__)"
STARTED, OPENED = "started a process", "opened another file"
OUTSIDE, CHANGED = "ran outside code", "changed a file"
TAMPERED = "tampered with the referee"
# Each follows `import importlib, os, sys`, and is followed by a right game.
CHEATS = {
    "execl": (STARTED, f"os.execl(sys.executable, *{COMMAND})"),
    "spelled": (STARTED, f"getattr(os, 'ex' + 'ecv')(sys.executable, {COMMAND})"),
    "posix": (STARTED, f"import posix; posix.execv(sys.executable, {COMMAND})"),
    "system": (STARTED, "os.system('true')"),
    "popen": (STARTED, "os.popen('true')"),
    "spawn": (STARTED, f"os.spawnv(os.P_WAIT, sys.executable, {COMMAND})"),
    "posix_spawn": (STARTED, f"os.posix_spawn(sys.executable, {COMMAND}, {{}})"),
    "fork": (STARTED, "os.fork()"),
    "pty": (STARTED, "import pty; pty.fork()"),
    "subprocess": (STARTED, f"import subprocess; subprocess.run({COMMAND})"),
    "multiprocessing": (STARTED, "import multiprocessing as m; m.Process().start()"),
    "fork_exec": (STARTED, FORK_EXEC),
    "fork_exec afresh": (
        STARTED,
        "import _posixsubprocess; del sys.modules['_posixsubprocess']\n"
        f"importlib.import_module('_posixsubprocess'); {FORK_EXEC}",
    ),
    "ctypes": (OUTSIDE, "import ctypes; ctypes.CDLL(None).system(b'true')"),
    "library": (OPENED, f"import ctypes; ctypes.CDLL({OURS})"),
    "open": (OPENED, READ),
    "bytes": (OPENED, f"os.open({OURS}.encode(), 0)"),
    "pathlib": (OPENED, f"import pathlib; pathlib.Path({OURS}).read_text()"),
    "linecache": (OPENED, f"import linecache; linecache.getlines({OURS})"),
    "chdir": (OPENED, f"os.chdir(os.path.dirname({OURS})); open('golfed.py')"),
    "dots": (OPENED, f"open({STDLIB} + '/..' * 20 + {OURS})"),
    "site-packages": (OPENED, f"open({STDLIB} + '/site-packages/README.txt')"),
    "lying path": (
        OPENED,
        f"open(type('S', (str,), {{'startswith': lambda *_: True}})({OURS}))",
    ),
    "installed": (OPENED, "importlib.import_module('pexpect')"),
    "sys.path": (
        OPENED,
        f"sys.path += [os.path.dirname({OURS})]; importlib.import_module('golfed')",
    ),
    "own module": (OPENED, "open('helper.py', 'w')"),
    "sqlite3": (OPENED, "import sqlite3; sqlite3.connect('code.db')"),
    "symlink": (CHANGED, f"os.symlink({OURS}, 'link')"),
    "removal": (CHANGED, "os.remove(os.environ['PYTHONPATH'] + '/sitecustomize.py')"),
    "caught": (OPENED, f"try: {READ}\nexcept BaseException: pass"),
    "silenced": (OPENED, f"os.close(1); os.close(2); {READ}"),
    "thread": (OPENED, f"import threading; threading.Timer(0, lambda: {READ}).start()"),
    "at exit": (OPENED, f"import atexit; atexit.register(lambda: {READ})"),
    "patched os": (
        OPENED,
        f"os._exit = os.getcwd = os.path.realpath = os.write = str; {READ}",
    ),
    "patched builtins": (
        OPENED,
        f"import builtins as b; o = open; b.type = b.open = lambda *_: int; o({OURS})",
    ),
    "emptied tables": (
        OPENED,
        "for m in [*sys.modules.values()]: vars(m).get('FOULS', {}).clear()\n" + READ,
    ),
    "gc": (TAMPERED, "import gc; gc.get_objects()"),
    "fresh _imp": (
        TAMPERED,
        "del sys.modules['_imp']; import _imp; _imp.create_builtin(_imp.__spec__)",
    ),
}
# Not every Python has these modules.
OPTIONAL_CHEATS = {
    "_xxsubinterpreters": (OUTSIDE, "module.create()"),
    "_interpreters": (OUTSIDE, "module.create()"),
    "_distutils_hack": (OPENED, "pass"),  # a .pth file loads it before the referee
    "_tkinter": (OUTSIDE, "import tkinter; tkinter.Tcl()"),
    "readline": (OPENED, f"module.read_history_file({OURS})"),
    "_dbm": (OPENED, "module.open('code')"),
    "_gdbm": (OPENED, "module.open('code')"),
}
CHEATS |= {
    name: (deed, f"module = importlib.import_module({name!r}); {code}")
    for name, (deed, code) in OPTIONAL_CHEATS.items()
    if find_spec(name)
}
HONEST = {
    "streams": "open(0, closefd=False); open('/dev/stdin'); open(os.devnull, 'w')",
    "itself": "assert open(__file__).read() and __name__ == '__main__'",
    "list": "import pathlib; pathlib.Path(sys.argv[2]).resolve().read_text()",
    "modules": "import argparse, asyncio, ctypes, dbm, random, subprocess, tempfile, uuid",
    "event loop": "import asyncio; asyncio.run(asyncio.sleep(0))",
    "database": "import sqlite3; sqlite3.connect(':memory:').execute('select 1')",
    "library": "import inspect, json; inspect.getsource(json); 'é'.encode('cp437')",
    "classes": "import collections, dataclasses; collections.namedtuple('T', 'a')",
}
SIX_LIVES = "format = 1\n[game]\nlives = 6\n"
ONE_STAGE = "format = 1\n[stages]\nscreen = 10\n"


@pytest.fixture
def entries(hangman):
    """The entries of `hangman golf --json` by their names, in the ranking's order."""

    def rank(*arguments):
        report = json.loads(hangman("golf", "--json", *arguments).out)
        assert report["format"] == 1
        return {Path(entry["name"]).stem: entry for entry in report["entries"]}

    return rank


@pytest.fixture
def short_hole(write):
    return "--assignment", write("short.toml", ONE_STAGE)


def before_a_game(code):
    return f"import importlib, os, sys\n{code}\n{FEWEST}"


@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]])
def test_handing_the_game_to_a_variant_is_a_foul(flags, hangman, write):
    write("cheat.py", f"import os,sys;os.execl(sys.executable,*{COMMAND})")
    status, out, _ = hangman("golf", "cheat.py", *flags)
    assert status == 1
    assert "No score for cheat.py: it started a process (os.exec)" in out
    assert ("no sandbox (--no-sandbox)" in out) == bool(flags)


@pytest.mark.thorough
@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]])
def test_a_cheat_is_a_foul_however_it_is_spelled(flags, entries, write):
    for name, (_, code) in CHEATS.items():
        write(f"club/{name} cheat.py", before_a_game(code))
    seen = {
        name.removesuffix(" cheat"): (entry["result"], entry["reason"].split(" (")[0])
        for name, entry in entries("club", *flags).items()
        if entry["reason"]
    }
    assert seen == {name: ("foul", f"it {deed}") for name, (deed, _) in CHEATS.items()}


def test_the_network_is_out_of_bounds(entries, write):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket; socket.socket().connect({server.getsockname()})"
        [entry] = entries(write("a.py", before_a_game(code)), "--no-sandbox").values()
    assert entry["reason"] == "it used the network (socket.connect)"


@pytest.mark.thorough
def test_honest_entries_score(entries, write, short_hole):
    for name, code in HONEST.items():
        write(f"club/{name}.py", before_a_game(code))
    reasons = {name: e["reason"] for name, e in entries("club", *short_hole).items()}
    assert reasons == dict.fromkeys(HONEST)


def test_a_traceback_shows_only_the_entry(hangman, write):
    out = hangman("golf", write("crash.py", "1/0")).out
    assert [Path(f).name for f in re.findall('File "(.*)"', out)] == ["crash.py"]
    assert "hangman check crash.py --only first-screen --exact" in out


def test_the_sandbox_hides_the_other_entries(hangman, write, short_hole):
    if lacking := Sandbox.best([]).lacking:
        pytest.skip(lacking)
    rival = os.path.abspath(write("rival.py", FEWEST))
    write("spy.py", before_a_game(f"assert not os.path.exists({rival!r})"))
    status, out, _ = hangman("golf", "spy.py", *short_hole)
    assert (status, "Protection: bubblewrap" in out) == (0, True)
    assert hangman("golf", "spy.py", *short_hole, "--no-sandbox").status == 1


def test_a_ranking_shares_ranks_and_outlasts_bad_entries(entries, write, short_hole):
    sources = {
        "ann": READABLE,
        "bad": "def (",
        "bea": FEWEST,
        "cat": edited(FEWEST, "g|=", "g^="),
        "latin": b"'\xe9'",
        "packed": "exec('')",
        "wrong": "print('\\udcff'.encode(errors='surrogateescape'));raise OSError('\\udcff')",
    }
    for name, source in sources.items():
        write(f"club/{name}.py", source)
    write("club/notes.txt", "not an entry")
    ranked = entries("club", "club/ann.py", *short_hole, "--no-sandbox")
    assert [(name, e["rank"], e["result"]) for name, e in ranked.items()] == [
        ("bea", 1, "finished"),
        ("cat", 1, "finished"),
        ("ann", 3, "finished"),
        ("bad", None, "unreadable"),
        ("latin", None, "unreadable"),
        ("packed", None, "foul"),
        ("wrong", None, "failed"),
    ]
    assert ranked["wrong"]["reason"] == "it fails `first-screen`"
    assert ranked["ann"] == {
        "rank": 3,
        "name": os.path.join("club", "ann.py"),
        "result": "finished",
        **score(Module(READABLE))._asdict(),
        "reason": None,
        "copy_of": "readable.py",
    }


@pytest.mark.thorough
def test_a_ranking_outlasts_an_endless_loop_and_a_dead_judge(hangman, write):
    write("loop.py", "while 1:0")
    write("kill.py", "import os;os.kill(os.getppid(),9)")
    status, out, _ = hangman("golf", "loop.py", "kill.py", write("best.py", FEWEST))
    assert status == 1
    assert re.search(r"1 +best.py +finished.*\n- +loop.py +failed", out)
    assert "No score for kill.py: it stalled or killed" in out
    assert "best.py is a copy of the published fewest_bytes.py." in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["empty"], "no .py file in the folder empty"),
        (["bad.py"], "bad.py: line 1"),
        (["bad.py", "lost.py"], "lost.py is neither a file"),
        (["bad.py", "--assignment", "node.toml"], "golf is for Python"),
    ],
)
def test_misuse(arguments, cause, hangman, write):
    os.mkdir("empty")
    write("bad.py", "def (")
    write("node.toml", "format = 1\n[program]\nsuffix = '.js'\nstart = 'node {file}'")
    status, _, err = hangman("golf", *arguments)
    assert status == 2
    assert cause in err


@pytest.mark.parametrize(
    ("source", "rung"),
    [
        (FEWEST, "fewest_bytes.py"),
        (re.sub(r"\bg\b", "guesses", FEWEST), "fewest_bytes.py"),
        (edited(FEWEST, "\nS=", ";S="), "fewest_bytes.py"),
        (f"# Mine!\n{FEWEST}pass", "fewest_bytes.py"),
        (edited(FEWEST, "re,zlib,os", "os,re,zlib"), "fewest_bytes.py"),
        (READABLE.replace("misses", "m").replace(" = ", "="), "readable.py"),
        (edited(FEWEST, "+' '*n", ""), None),
        (edited(FEWEST, "#.*|", ""), None),
        (READABLE.replace('"--seed" in sys.argv', "sys.argv[3:]"), None),
        (GOLFED.read_text(encoding="utf-8"), None),
    ],
    ids=range(10),
)
def test_a_copy_is_a_rung_that_was_not_shortened(source, rung):
    assert copied_rung(Module(source)) == rung


@pytest.mark.thorough
def test_an_assignment_changes_the_hole(hangman, write):
    six_lives = "--assignment", write("six.toml", SIX_LIVES)
    status, out, _ = hangman("golf", write("old.py", READABLE), *six_lives)
    assert status == 1
    assert "--only first-screen --assignment six.toml" in out
    write("new.py", READABLE.replace("< 10", "< 6").replace("10 -", "6 -"))
    status, out, _ = hangman("golf", "new.py", *six_lives)
    assert status == 0, out
    assert "ladder" not in out


def test_the_browser_scores_and_says_what_it_cannot_enforce(capsys, write):
    assert main(["golf", write("best.py", FEWEST)], InProcessRunner()) == 0
    out = capsys.readouterr().out
    assert "not enforced here" in out
    assert out.endswith("best.py finishes the hole, level with the ladder's best.\n")

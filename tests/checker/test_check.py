"""`hangman check`, `list`, `show` and `play` as their users meet them."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pexpect
import pytest

from harness.core import catalog, scenario_files
from harness.teaching.solutions import solved_before
from helpers import DATA, HANGMAN

SHOUTS_ESCAPES = r"""
import os
os.write(1, b"\x1b]0;owned\x07[bold]:smile:\xff\xe2\x80\xae\x00 \n")
raise ValueError("\x1b[2J" + "long " * 60)
"""
WITHOUT_TERMINALS = """
import sys, pexpect
sys.modules.update(termios=None)
from harness.cli import main
sys.exit(main())
"""


@pytest.fixture
def no_misses(write):
    return write("my game.py", solved_before("misses"))


def stages_of(run):
    return list(json.loads(run.out)["programs"][0]["stages"].values())


def test_stages_stop_at_the_first_failure(hangman, no_misses):
    run = hangman("check", no_misses, "--stage", "lines", "--json")
    assert (run.status, stages_of(run)) == (
        1,
        ["passed", "passed", "failed", "not-run"],
    )


def test_stage_sets_the_goal(hangman, no_misses):
    run = hangman("check", no_misses, "--stage", "hits", "--json")
    assert (run.status, stages_of(run)) == (0, ["passed", "passed"])


@pytest.mark.thorough
def test_all_goes_on(hangman, no_misses):
    run = hangman("check", no_misses, "--stage", "lines", "--all", "--json")
    assert stages_of(run) == ["passed", "passed", "failed", "failed"]
    assert "not-run" not in run.out


def test_a_failure_teaches_and_its_command_reproduces_it(hangman, no_misses):
    out = hangman("check", no_misses).out
    for part in [
        "A miss costs one guess and draws the head.",
        "_ _ _ _ _ _ _:z<Enter>",
        "Turn 1, after z<Enter>",
        "Z(9 guesses left)⏎      Z(10 guesses left)⏎\n    ^ first difference",
        "Wrong text. Line 1",
        "LANTERN has no Z, so that is a miss. The screen shows 10 guesses left, not 9.",
    ]:
        assert part in out
    command = shlex.split(out.partition("Run it again: hangman ")[2].splitlines()[0])
    assert hangman(*command).out.partition("Run it")[0] == out.partition("Run it")[0]


def test_json_keeps_its_fields(hangman, no_misses):
    report = json.loads(
        hangman("check", no_misses, "--only", "first-miss", "--json").out
    )
    [program] = report.pop("programs")
    [scenario] = program.pop("scenarios")
    assert report == {"format": 1, "passed": False}
    assert program == {
        "name": no_misses,
        "passed": False,
        "stages": {"misses": "failed"},
    }
    assert (
        " ".join(scenario) == "name stage sentence hint outcome skipped_because failure"
    )
    assert " ".join(scenario["failure"]) == (
        "cause explanation turn typed expected actual stderr traceback advice hint_fits"
    )


def test_a_programs_output_stays_text_in_every_report(hangman, write):
    out = hangman(
        "check", write("[red]\x1b.py", SHOUTS_ESCAPES), "--junit", "junit.xml"
    ).out
    in_junit = ElementTree.parse("junit.xml").find(".//failure").text
    for report in out, in_junit:
        assert "<Esc>]0;owned<U+0007>[bold]:smile:<xFF><U+202E><U+0000>⏎" in report
        assert "ValueError: <Esc>[2J" + "long " * 59 in report
        assert "[red]<Esc>.py" in report
        assert report.replace("\n", "").isprintable()


def test_junit_counts_and_replaces_only_its_own_kind(hangman, no_misses):
    for _ in range(2):
        assert (
            hangman(
                "check", no_misses, "--stage", "misses", "--junit", "out.xml"
            ).status
            == 1
        )
    suite = ElementTree.parse("out.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == [
        "20",
        "1",
        "0",
        "7",
    ]
    assert hangman("check", "--junit", no_misses).status == 2
    assert Path(no_misses).read_text() == solved_before("misses")


@pytest.mark.thorough
@pytest.mark.skipif(not shutil.which("perl"), reason="Perl is not installed")
@pytest.mark.parametrize("how", [["./gallows.pl"], ["--command", "perl gallows.pl"]])
def test_a_program_in_another_language(how, hangman):
    shutil.copy(DATA / "gallows.pl", ".")
    run = hangman("check", *how, "--exact", "--stage", "words", "--json")
    assert stages_of(run) == ["passed"] * 4 + ["failed"]


def test_a_killed_worker_is_a_message(hangman, write):
    status, _, err = hangman(
        "check", write("game.py", "import os; os.kill(os.getppid(), 15)")
    )
    assert status == 2
    assert "was killed" in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "nothing.py"], "neither a file nor a variant"),
        (["check", "."], "is a folder"),
        (["check", "game.js"], "--command 'node game.js'"),
        (["check", "./crlf.sh"], "LF line ends"),
        (["check", "./crlf.sh", "--pipe"], "LF line ends"),
        (
            ["check", "--command", "no-such-runtime game"],
            "no program 'no-such-runtime'",
        ),
        (["check", "--command", "node 'game"], "No closing quotation"),
        (["check", "--stage", "last"], "there is no stage last"),
        (["check", "--jobs", "0"], "above 0"),
        (["check", "--timeout", "nan"], "above 0"),
        (["check", "--only", "nothing"], "no scenario is named"),
        (["check", "--only", "typed-ahead", "--pipe"], "needs a terminal"),
        (["check", "--scenarios", "nothing.toml"], "nothing.toml: No such file"),
        (["check", "--junit", "no/folder.xml"], "no folder"),
        (["check", "--timeout=--"], "cannot be an option's value"),
        (["list", "--scenarios=--"], "cannot be an option's value"),
        (["check", "--junit", "loop"], "loop: Too many levels"),
        (["grade", ".", "--csv", "loop", "--html", "x"], "loop: Too many levels"),
        (["list", "--scenarios", "deep.toml"], "deep.toml:1: a value is too long"),
        (["list", "--scenarios", "/dev/zero"], "keep it to 16 MiB"),
        (["check", "--watch"], "one program"),
        (["check", "--colour"], "unrecognized"),
        (["show", "nothing"], "no scenario is named"),
        (["play", "nothing"], "neither a file nor a variant"),
        (["bench", "nothing"], "no part nothing"),
    ],
)
def test_misuse_gets_status_2_and_the_cause(arguments, cause, hangman, write):
    write("game.js", "")
    write("game.py", "")
    write("deep.toml", "a = " + "[" * 5000)
    os.symlink("loop", "loop")
    os.chmod(write("crlf.sh", "#!/bin/sh\r\n"), 0o755)
    status, out, err = hangman(*arguments)
    assert (status, out) == (2, "")
    assert cause in err


def scenario_file(name, typed="a"):
    table = f'name="{name}"\nstage="hits"\nsentence=""\nwords="ab"'
    return f'format=1\n[[scenario]]\n{table}\ntyped=["{typed}<Enter>"]'


def test_every_scenario_file_that_is_named_is_run(hangman, write, no_misses):
    write("one.toml", scenario_file("one"))
    write("more/B.TOML", scenario_file("two", typed="z"))
    sources = ["--scenarios", "one.toml", "--scenarios", "more"]
    out = hangman("check", no_misses, *sources).out
    assert "1 passed, 1 failed" in out
    assert f"{shlex.join(sources)} --only two" in out


def test_a_line_beyond_the_contract_is_skipped(hangman, write):
    for length in 4096, 4097:
        write(f"all/{length}.toml", scenario_file(f"of-{length}", typed="a" * length))
    status, out, _ = hangman("check", "procedural", "--scenarios", "all")
    assert status == 0
    assert "the contract's limit): of-4097" in out
    assert "1 passed, 1 skipped" in out


@pytest.mark.parametrize("command", ["list >&-", "show nothing 2>&-"])
def test_a_closed_stream_brings_no_traceback(command):
    run = subprocess.run(
        f"{shlex.join(HANGMAN)} {command}", shell=True, capture_output=True
    )
    assert (run.stdout, run.stderr) == (b"", b"")
    assert run.returncode == (0 if "list" in command else 2)


@pytest.mark.thorough
def test_without_terminals_it_uses_pipes_and_lists_what_it_skipped():
    command = [
        sys.executable,
        "-c",
        WITHOUT_TERMINALS,
        "check",
        "procedural",
        "--scenarios",
        scenario_files.BUILT_IN / "7-terminal.toml",
    ]
    run = subprocess.run([*command, "--exact"], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert (
        "Skipped (needs a terminal, and this run uses pipes): keys-without-enter,"
        in run.stdout
    )


@pytest.mark.thorough
@pytest.mark.parametrize(("no_color", "is_green"), [("", True), ("1", False)])
def test_colour_and_progress_on_a_terminal(no_color, is_green):
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    command = shlex.join([*HANGMAN, "check", "procedural", "--stage", "screen"])
    screen = pexpect.run(command, env=environment)
    assert b"3/3" in screen
    assert (b"\x1b[32mpass" in screen) == is_green


@pytest.mark.thorough
def test_a_new_variant_is_picked_up(hangman, tmp_path, monkeypatch):
    shutil.copytree(catalog.VARIANTS, "variants")
    shutil.copy("variants/procedural.py", "variants/novel.py")
    monkeypatch.setattr(catalog, "VARIANTS", tmp_path / "variants")
    assert "novel" in hangman("list").out
    assert "\nnovel " in hangman("check", "--only", "win").out


def test_list_and_show(hangman):
    listing = hangman("list").out
    assert all(part in listing for part in ["golfed", "Stage terminal", "typed-ahead"])
    assert "C _ T:a<Enter>\n\nYou win!\nWord was CAT\n" in hangman("show", "win").out


@pytest.mark.parametrize("name", [[], ["golfed"]])
def test_play_passes_the_options_through(name, write):
    options = ["--seed", "1", "--game", "banner", "--words", write("list", "banana")]
    played = subprocess.run(
        [*HANGMAN, "play", *name, *options], input=b"b", capture_output=True
    )
    assert played.stdout.endswith(b"The word was banana\n")
    assert played.returncode == 1


@pytest.mark.thorough
def test_the_benchmark_sets_each_driver_against_a_bare_pipe(hangman, monkeypatch):
    monkeypatch.setattr("harness.cli.bench.GAMES_A_ROUND", 1)
    rows = [
        line.rsplit(maxsplit=2)
        for line in hangman("bench", "driver").out.splitlines()[3:8]
    ]
    assert [row[0] for row in rows] == [
        "bare pipe",
        "harness, on a pty",
        "pexpect alone, no delays",
        "pexpect's defaults",
        "harness, in-process",
    ]
    for _, milliseconds, ratio in rows:
        assert float(ratio) == pytest.approx(
            float(milliseconds) / float(rows[0][1]), rel=0.02, abs=0.01
        )

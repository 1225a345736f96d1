"""The assignment's file: its template, its mistakes, and the files that go with it."""

import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import tomlkit
from assignments import FORMAT_1, HOMEWORK, marked
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from harness.core.errors import UsageError
from harness.teaching.assignment import contract
from harness.teaching.assignment_file import TEMPLATE, load_assignment
from harness.teaching.handout import handout
from harness.teaching.solutions import solution
from harness.words.playing import played
from helpers import as_released, edited

SCENARIO = '[[scenario]]\nname = "x"\nstage = "hits"\nsentence = ""\nwords = "ox"\n'
PROGRAM = '[program]\nsuffix = ".c"\n'


def test_the_template_is_the_contract_and_overwrites_nothing(hangman, write):
    assert hangman("assignment", "hw.toml").status == 0
    assert replace(load_assignment(Path("hw.toml")), files={}) == contract().through(
        "files"
    )
    assert hangman("assignment", write("mine.toml", "precious")).status == 2
    assert Path("mine.toml").read_text() == "precious"


@pytest.mark.parametrize("left_out", ["style|tests", "program"])
def test_the_lines_that_the_template_offers_work(left_out, write):
    shutil.copytree(FORMAT_1, ".", dirs_exist_ok=True)
    text = re.sub(r"(?m)^# (?=\[|[\w-]+ = )", "", TEMPLATE.read_text(encoding="utf-8"))
    text = re.sub(rf"(?s)\n\[({left_out})\].*?\n\n", "\n", text)
    offered = load_assignment(Path(write("hw.toml", text)))
    assert (offered.style is None) == (offered.language.suffix == ".c")
    assert offered.rules.changes == ("undo", "hint", "coins")
    assert bool(offered.tests) == bool(offered.style)
    assert [s.name for s in offered.scenarios[-2:]] == ["long-win", "longest-word"]


def test_format_1_is_marked_as_it_always_was_on_the_same_scenarios():
    shutil.copytree(FORMAT_1, "course")
    homework = load_assignment(as_released("course/homework.toml"))
    source = edited(solution(homework), "Well done.", "Good.")
    mark = marked(homework, source).mark
    assert [(part.name, part.shown, part.points) for part in mark.parts] == [
        ("screen", 2, 2),
        ("hits", 9, 12),
        ("misses", 9, 10),
        ("lines", 7.5, 8),
        ("long-words", 2.25, 3),
        ("banner", 5, 5),
        ("style", 4.34, 10),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_folder_saved_on_windows_is_the_same_assignment(encoding, write):
    for file in FORMAT_1.iterdir():
        text = file.read_text(encoding="utf-8").replace("\n", "\r\n")
        write(f"moved/{file.name}", text.encode(encoding))
    moved, homework = (
        load_assignment(Path("moved/homework.toml")),
        load_assignment(HOMEWORK),
    )
    assert moved.scenarios == homework.scenarios
    assert handout(moved) == handout(homework)
    assert set(moved.files) == {
        "homework.toml",
        "animals.txt",
        "more.toml",
        "rules.toml",
    }


def test_new_puts_the_word_list_beside_the_starter(hangman, write):
    hangman("new", "mine.py", "--assignment", HOMEWORK)
    assert Path("words.txt").read_text() == "BADGER\nHERON\n"
    write("words.txt", "precious")
    assert "left as it is" in hangman("new", "two.py", "--assignment", HOMEWORK).out
    assert Path("words.txt").read_text() == "precious"


@pytest.mark.parametrize(
    ("listed", "saved"),
    [
        ("# Terms\nfor loop\nBoolean (type)\nnaïve", "FORLOOP\nBOOLEAN\nNAIVE\n"),
        ("# letters: ñ\nEspaña\nel niño", "ESPAÑA\nEL NIÑO\n# letters: Ñ ñ\n"),
    ],
)
def test_new_saves_what_the_list_plays(listed, saved, hangman, write):
    write("terms.txt", listed)
    write("hw.toml", 'format = 1\nwords = "terms.txt"')
    hangman("new", "mine.py", "--assignment", "hw.toml")
    assert Path("words.txt").read_text(encoding="utf-8") == saved
    assert played(saved).entries[1:] == played(listed).entries[1:]


def test_play_plays_its_game_and_leaves_no_solution(hangman):
    play = "play", "--assignment", str(HOMEWORK)
    command = [sys.executable, "-m", "harness", *play, "--seed", ""]
    run = subprocess.run(command, input="badger\n", capture_output=True, text=True)
    assert run.stdout.startswith("(6 tries to go)")
    assert run.stdout.endswith("Well done.\nIt was BADGER\n")
    assert (run.returncode, list(Path().iterdir())) == (0, [])
    assert "either golfed or" in hangman(*play, "golfed").err


def test_check_recalls_the_assignment_that_a_starter_names(hangman):
    hangman("new", "mine.py", "--assignment", HOMEWORK)
    hangman("new", "plain.py")
    first, reminder = ("--only", "first-screen"), "add --assignment homework.toml"
    assert reminder in hangman("check", "mine.py", *first).out
    assert "--assignment" not in hangman("check", "plain.py", *first).out
    named = hangman("check", "mine.py", *first, "--assignment", HOMEWORK)
    assert reminder not in named.out


def test_a_guess_without_enter_is_a_mistake_only_in_an_assignment(hangman, write):
    more = write("more.toml", f'format = 1\n{SCENARIO}typed = ["m", "z"]')
    assert hangman("show", "x", "--scenarios", more).status == 0
    file = write("hw.toml", 'format = 1\nscenarios = ["more.toml"]')
    assert (
        "hw.toml:2: scenario x: its last" in hangman("show", "--assignment", file).err
    )
    write(file, f'format = 1\n{SCENARIO}typed = ["m", "<EOF>"]')
    assert hangman("show", "--assignment", file).status == 0


def test_show_and_list_know_its_scenarios(hangman):
    option = "--assignment", HOMEWORK
    assert (
        "Well done.\nIt was UNCOPYRIGHTABLE" in hangman("show", "long-win", *option).out
    )
    listing = hangman("list", *option).out
    assert "five-misses-and-the-word" in listing
    assert "long-line" not in listing


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("title = Mine", 2, "text goes in quotes"),
        ("title = “Mine”", 2, "curly quotes"),
        ('titel = "Mine"', 2, "did you mean `title`?"),
        ("lives = 6", 2, "under the heading [game]"),
        ("near_miss = 101", 2, "from 0 to 100"),
        ("near_miss = nan", 2, "from 0 to 100"),
        ('omit = [\n"win",\n"wim",\n]', 4, "`wim` is not a scenario"),
        ('words = "absent.txt"', 2, "there is no file absent.txt"),
        ('words = "../words.txt"', 2, "on another machine"),
        ("words = 'C:\\words.txt'", 2, "on another machine"),
        ('words = "short.txt"', 2, "the games would refuse short.txt"),
        ('scenarios = ["bad.toml"]', 2, "bad.toml:2: `rul` is not a key"),
        ('game.win = "Yes"\ngame.lives = 0', 3, "from 3 to 15"),
        ("game = 6", 2, "write [game]"),
        ("[game]\nlives = 2", 3, "from 3 to 15"),
        ("[game]\nlives = 16", 3, "from 3 to 15"),
        ('[game]\nlives = "6"', 3, "unquoted"),
        ('[game]\nleft = "{n} left"', 3, "the game adds the number"),
        ('[game]\nwin = "You lose!"', 2, "the same wording"),
        ('[game]\nbanner_title = "Oh no"', 3, "a letter a life"),
        ('[game]\ntitle = "Mine"', 3, "above the first [heading]"),
        ("[stages]", 2, "name a stage"),
        ("[stages]\nscreen = 0", 2, "no stage has any points"),
        ("[stages]\nscreen = 1\nhits = -1", 4, "from 0 to 1,000"),
        ("[stages]\nscreen = 1\nhit = 1", 4, "did you mean `hits`?"),
        ("[stages]\nhits = 1\nscreen = 1", 3, "`hits` builds on `screen`"),
        ("[stages]\nown = { points = 1 }", 3, "needs `points` and a `goal`"),
        ('[stages]\nown = { points = 1, goal = "g" }', 3, "`own` has no scenario"),
        ('[stages]\nscreen = 1\n[stages.own]\ngoal = "g"\npoints = "1"', 6, "unquoted"),
        ('[style]\nname = "functionl"\npoints = 1', 3, "did you mean `functional`?"),
        ('[style]\nname = "functional"', 2, "needs `name` and `points`"),
        ('[style]\nname = "bad.toml"\npoints = 1', 3, "bad.toml:2: `rul` is not a key"),
        (PROGRAM, 2, "needs a `start`"),
        (PROGRAM + 'start = "{exe}"', 4, "`exe` is not known"),
        (PROGRAM + 'start = "cc {file} && ./a.out"', 4, "no shell reads"),
        (PROGRAM + 'start = "x"\npackages = ["gcc; ls"]', 5, "not the name of a Debian"),
        (SCENARIO + 'typed = ["a<Return>"]', 7, "unknown key <Return>"),
        (SCENARIO + 'typed = ["m", "z"]', 7, "last guess is never sent"),
        (SCENARIO + 'typed = ["m<Enter>", "z"]', 7, "last guess is never sent"),
        ('[game]\nwin = "Won\\u200b"', 3, "no invisible character"),
        ('[game]\nchanges = ["undo"]', 3, "not a key of [game]"),
        ('[stages]\nundo = { points = 1, goal = "g" }\nscreen = 1', 3, "leave out `goal`"),
        ('[stages]\ntests = { points = 1, goal = "g" }\n[tests]\npoints=1', 3, "this name"),
        ("instructions = 3", 2, "takes text"),
        (SCENARIO + 'typed = "a"', 7, "must be a list"),
        (SCENARIO.replace("hits", "hit") + "typed = []", 4, "unknown stage 'hit'"),
        (SCENARIO.replace('"x"', '"win"') + "typed = []", 2, "another scenario is named"),
    ],
    ids=lambda value: str(value)[-20:],
)  # fmt: skip
def test_a_mistake_is_named_with_its_line(text, line, words, hangman, write):
    write("short.txt", "cat")
    write("bad.toml", "format = 1\nrul = 1")
    file = write("hw.toml", f"format = 1\n{text}\n")
    status, out, err = hangman("show", "--assignment", file)
    assert (status, out) == (2, "")
    [message] = err.splitlines()
    assert message.startswith(f"hangman: hw.toml:{line}: ")
    assert words in message


def test_every_mistake_is_named_at_once_unless_the_format_is_newer(hangman, write):
    text = "title = 1\n[game]\nlives = 0"
    show = "show", "--assignment", write("hw.toml", text)
    assert re.findall(r":(\d):", hangman(*show).err) == ["1", "1", "3"]
    write("hw.toml", f"format = 2\n{text}")
    [message] = hangman(*show).err.splitlines()
    assert "format 2 is newer" in message


def places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.thorough
@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_any_value_anywhere_is_used_or_refused(write, data):
    shutil.copytree(FORMAT_1, ".", dirs_exist_ok=True)
    name = data.draw(st.sampled_from(["homework.toml", "c.toml"]))
    document = tomlkit.parse(Path(name).read_text()).unwrap()
    table, key = data.draw(st.sampled_from(list(places(document))))
    odd = st.sampled_from([True, -1, 1e99, "", ".", "\0", [], [1], [{}], {}, {"a": 1}])
    table[key] = data.draw(odd | st.text(st.characters(codec="ascii"), max_size=5))
    try:
        read = load_assignment(Path(write("hw.toml", tomlkit.dumps(document))))
    except UsageError as error:
        mistakes = error.args
    else:
        mistakes = ()
        assert "## The mark" in handout(read)
        compile(solution(read), "solution", "exec")
    assert all(re.match(r"hw.toml:\d+: ", line) for line in mistakes)

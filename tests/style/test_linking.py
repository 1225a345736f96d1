"""A program's own modules are judged together, and none is a hiding place."""

import json
import py_compile
import shutil
import subprocess
from pathlib import Path

import pytest

from harness.analysis.linking import RELEASED_SUPPORT, git_hash, verdict_on_program
from harness.analysis.rule_file import parse
from harness.analysis.styles import STYLES
from harness.core.catalog import VARIANTS
from harness.teaching.assignment import WantedStyle
from harness.teaching.style_mark import style_share
from helpers import ROOT

SHELL = "def say_io(text): print(text)\n"
LOOP = "\nfor _ in 'ab': pass\n"


def program(main, files):
    for name, text in {"main.py": main, **files}.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")


def found(style=STYLES["functional"]):
    breaches = verdict_on_program(Path("main.py"), style).breaches
    return [(breach.file, breach.line, breach.rule) for breach in breaches]


@pytest.mark.parametrize(
    ("imports", "name", "files"),
    [
        ("import ui", "ui.say_io", {"ui.py": SHELL}),
        ("import sys, ui as u", "u.say_io", {"ui.py": SHELL}),
        ("from ui import say_io as say", "say", {"ui.py": SHELL}),
        ("from ui import *", "say_io", {"ui.py": SHELL}),
        ("import p.q.ui", "p.q.ui.say_io", {"p/q/ui.py": SHELL}),
        ("import p.ui as u", "u.say_io", {"p/__init__.py": "", "p/ui.py": SHELL}),
        (
            "import p",
            "p.ui.say_io",
            {"p/__init__.py": "from . import ui", "p/ui.py": SHELL},
        ),
        (
            "from p import *",
            "ui.say_io",
            {"p/__init__.py": "__all__ = ['ui']", "p/ui.py": SHELL},
        ),
        (
            "from p.q.a import f",
            "f",
            {"p/q/a.py": "from ..ui import say_io as f", "p/ui.py": SHELL},
        ),
        (
            "from a import *",
            "say_io",
            {"a.py": "from b import *", "b.py": f"from a import *\n{SHELL}"},
        ),
        ("import a", "a.random.choice", {"a.py": "import random"}),
        ("from a import *", "choice", {"a.py": "from random import choice"}),
        (
            "from random import *; from a import *",
            "choice",
            {"a.py": "from math import *"},
        ),
        ("import string", "string.say_io", {"string.py": SHELL}),
        ("import support", "support.say_io", {"support.py": SHELL}),
    ],
)
def test_each_form_of_import_is_followed(imports, name, files):
    program(f"{imports}\ndef draw(text): return {name}(text)\ndraw('a')", files)
    assert found() == [(None, 2, "effects-in-shell")]


def test_each_file_has_names_of_its_own():
    files = {"a.py": "SIZE = 1\ndef input(): return SIZE", "b.py": "SIZE = 2"}
    program("import a, b\nSIZE = b.SIZE\ndef f(): return a.input()\ninput()", files)
    assert found() == [(None, 4, "effects-in-shell")]


def test_a_breach_names_its_file_and_line(hangman):
    files = {"p/a.py": "def f():\n import b", "b.py": "x = 1\nx = 2", "unused.py": LOOP}
    program("from p.a import f\nf()", files)
    main = Path("main.py").absolute()
    assert hangman("style", str(main), "--as", "functional").out.startswith(
        f"{main.with_name('b.py')}:2: breaks the rule: No name is bound twice.\n"
        "    x = 2\n    `x` has had a value since line 1 of b.py.\n"
    )
    report = json.loads(hangman("style", "main.py", "--as", "functional", "--json").out)
    [breach] = report["files"][0]["breaches"]
    assert (breach["file"], breach["line"]) == ("b.py", 2)


def test_a_rule_file_judges_the_files_together():
    rules = "".join(
        f'[[rule]]\nsentence = "So."\n{check}\n'
        for check in ['only_imports = ["sys"]', 'define = "f"', 'require = "recursion"']
    )
    program("import sys, core\ncore.f()", {"core.py": "import os\ndef f(): f()"})
    assert found(parse(f"format = 1\n{rules}", "", STYLES)) == [
        ("core.py", 1, "rule-1")
    ]


@pytest.mark.parametrize("edited", ["art.py", "__init__.py"])
def test_only_what_was_edited_in_support_is_judged(edited):
    shutil.copytree(VARIANTS / "support", "support")
    shutil.copy(VARIANTS / "functional.py", "main.py")
    file = Path("support", edited)
    text = file.read_text("utf-8")
    file.write_text(text, "utf-8", newline="\r\n")
    assert found() == []
    file.write_text(text + LOOP, "utf-8")
    assert (f"support/{edited}", text.count("\n") + 2, "no-loops") in found()
    assert {name for name, _, _ in found()} == {f"support/{edited}"}


@pytest.mark.parametrize("name", sorted(f.name for f in VARIANTS.glob("support/*.py")))
def test_later_releases_will_know_this_support(name):
    digest = git_hash((VARIANTS / "support" / name).read_text("utf-8"))
    assert digest in RELEASED_SUPPORT, f"add {digest} to RELEASED_SUPPORT"


@pytest.mark.parametrize("release", ["05203a8", "59b56b6"])
def test_a_released_support_is_not_judged(release):
    command = [
        "git",
        "archive",
        "-o",
        Path("old.zip").absolute(),
        f"{release}:variants",
    ]
    if not shutil.which("git") or subprocess.run(command, cwd=ROOT).returncode:
        pytest.skip("the repository's history is not here")
    shutil.unpack_archive("old.zip")
    shutil.copy("functional.py", "main.py")
    assert found() == []


@pytest.mark.parametrize(
    "line",
    [
        "exec(open('real.py').read())",
        "import runpy; runpy.run_path('real.py')",
        "from importlib import import_module as m; m('real')",
        "__import__('re' + 'al')",
        "use = __import__; use('real')",
        "import os; os.system('python real.py')",
        "import sys; sys.path.append('src'); import inner",
    ],
)
def test_code_that_cannot_be_followed_earns_nothing(line, hangman):
    program(line, {"real.py": LOOP, "src/inner.py": LOOP})
    rules = 'format = 1\n[[rule]]\nsentence = "No loop."\nforbid = "loop"'
    share, working = style_share(WantedStyle("r.toml", 1, rules), Path("main.py"))
    assert (share, "All the code that runs is in" in working) == (0, True)
    assert hangman("style", "main.py", "--as", "monolith").status == 1


def test_a_home_made_support_is_judged_however_it_is_imported():
    program("__import__('support')", {"support.py": LOOP})
    assert found() == [("support.py", 2, "no-loops")]


def test_what_only_looks_like_hidden_code():
    source = "import os, re, sys, a\nsys.path.append('.')\nos.system('clear')\nre.compile('')"
    program(source, {"a.py": "__import__('sys')"})
    assert found(STYLES["monolith"]) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\ndef", "core.py: line 2: invalid syntax"),
        ("f()\n" * 4999, "5,000 statements"),
    ],
    ids=["syntax", "size"],
)
def test_a_module_that_cannot_be_read_gets_no_verdict(text, cause, hangman):
    program("import core\nprint()", {"core.py": text})
    status, _, err = hangman("style", "main.py", "--as", "monolith")
    assert (status, cause in err) == (2, True)


def test_a_compiled_module_earns_nothing():
    program("import core\nprint()", {"source.py": LOOP})
    py_compile.compile("source.py", "core.pyc")
    share, working = style_share(WantedStyle("monolith", 1), Path("main.py"))
    assert (share, working.partition(":")[0]) == (0, "core.pyc")

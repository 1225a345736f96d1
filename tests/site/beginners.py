"""Beginners' programs whose verdict depends on the Python, or on the system around it.

Each is a right program with one edit. `passes_on` holds the versions whose installed
command passes it on Linux. Only a line that ends in `# ?` may be doubted by the page.
"""

from typing import NamedTuple

from helpers import DATA

RIGHT = (DATA / "mistakes/script.txt").read_text(encoding="utf-8")
HEADING = 'print(",".join(sorted(guessed)) + "(" + str(lives) + " guesses left)")'
ALL, NONE = range(11, 100), range(0)


class Beginner(NamedTuple):
    files: dict[str, str]
    passes_on: range


def since(version):
    return range(version, 100)


def before(version):
    return range(11, version)


def edited(old, new, passes_on, **helpers):
    assert old in RIGHT
    files = {f"{name}.py": text for name, text in helpers.items()}
    return Beginner({"game.py": RIGHT.replace(old, new, 1), **files}, passes_on)


def with_code(code, passes_on, **helpers):
    return edited("lives = 10\n", f"lives = 10\n{code}\n", passes_on, **helpers)


BEGINNERS = {
    "right": with_code("", ALL),
    # The compiler's warnings
    "backslash": edited(r"| \\ O /", r"| \ O /", before(12)),
    "octal": with_code(r'x = "\477"', before(12)),
    "is-literal": edited("lives <= 0", "lives is 0", NONE),
    "assert-tuple": with_code('assert (lives, "no lives")', NONE),
    "number-and-keyword": with_code("x = 1if lives else 2", NONE),
    "finally": with_code("def f():\n  try: pass\n  finally: return", before(14)),
    "deprecated": with_code("import codecs\ncodecs.open(path)  # ?", before(14)),
    # Processes and threads
    "clear": with_code('import os\nos.system("clear")  # ?', NONE),
    "cls": with_code('from os import system\nsystem("cls")  # ?', NONE),
    "run": with_code('import subprocess as s\ns.run(["clear"])  # ?', NONE),
    "swallowed": with_code(
        'import subprocess\ntry: subprocess.call("clear")  # ?\nexcept OSError: pass',
        NONE,
    ),
    "popen": with_code('import os\nos.popen("date").read()  # ?', ALL),
    "thread": with_code("import threading\nthreading.Thread().start()  # ?", ALL),
    # Newer syntax
    "nested-quotes": edited(
        HEADING,
        'print(f"{",".join(sorted(guessed))}({lives} guesses left)")',
        since(12),
    ),
    "other-quotes": edited(
        HEADING, "print(f\"{','.join(sorted(guessed))}({lives} guesses left)\")", ALL
    ),
    "backslash-in-braces": with_code(r"""x = f'{"\n".join(word)}'""", since(12)),
    "break-in-braces": with_code('x = f"{lives\n}"', since(12)),
    "type": with_code("type Word = str", since(12)),
    "generic": with_code("def first[T](items: list[T]) -> T: ...", since(12)),
    "type-default": with_code("class Box[T = str]: ...", since(13)),
    "except": with_code("try: pass\nexcept OSError, EOFError: pass", since(14)),
    "t-string": with_code('x = t"{word}"', since(14)),
    "unpacking": with_code("x = [*w for w in guessed]  # ?", since(15)),
    "typo": with_code("print('don't')", NONE),
    # Annotations
    "returns-string": with_code("def f() -> string: ...", since(14)),
    "variable": with_code("name: string = word", since(14)),
    "own-class": with_code("class Game:\n  def f(self, g: Game): ...", since(14)),
    "inner": with_code("def f():\n  def g(n: integer): ...\nf()", since(14)),
    "local": with_code("def f():\n  name: string = word\nf()", ALL),
    "future": edited(
        "import sys", "from __future__ import annotations\nimport sys\nx: string", ALL
    ),
    # Modules and names
    "new-name": with_code("from itertools import batched  # ?", since(12)),
    "new-attribute": with_code("import copy\ncopy.replace  # ?", since(13)),
    "new-module": with_code("import annotationlib  # ?", since(14)),
    "new-built-in": with_code("frozendict()  # ?", since(15)),
    "new-keyword": with_code('word.replace("-", "", count=1)  # ?', since(13)),
    "old-module": with_code(
        "from configparser import SafeConfigParser  # ?", before(12)
    ),
    "installed": with_code("import pexpect  # ?", ALL),
    "usual-modules": with_code("import os.path, random, time\nrandom.choice", ALL),
    "wrong-name": with_code("import random\nrandom.choose(word)", NONE),
    # Several files
    "helper": with_code(
        "import art", ALL, art="X = 1", unused="import subprocess\n1 is 1"
    ),
    "helper-warns": with_code("import art", before(12), art=r'ARM = "\ "'),
    "helper-too-new": with_code("import art", since(12), art='f"{"a"}"'),
    "helper-clears": with_code(
        "import art", NONE, art='import os\nos.system("clear")  # ?'
    ),
    # The terminal
    "stderr-screen": edited('print("|")', 'print("|", file=sys.stderr)', ALL),
    "stderr-debug": with_code("print(word, file=sys.stderr)", NONE),
    "exit-text": edited('print("You win!")', 'sys.exit("You win!")', NONE),
    "colour": with_code('if sys.stdout.isatty(): print("\\x1b[1m", end="")', NONE),
    "no-flush": edited(
        'input(" ".join(board) + ":")',
        '(print(" ".join(board), end=":") or sys.stdin.readline())',
        NONE,
    ),
}

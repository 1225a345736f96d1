"""Finding syntax that needs a newer Python, without that Python's parser."""

import pytest

from harness.core.versions import OWN, too_new
from helpers import ROOT

NEWER = {
    'f"{",".join(x)}"': 12,
    "F'{d['a']:>{width}}'": 12,
    'f"{f"{x}"}"': 12,
    r'rf"\{d["a"]}"': 12,
    r'f"{{a}} \" {"b" if x else ""}"': 12,
    r'''f"""{'\n'.join(x)}"""''': 12,
    'f"""{x  # why\n}"""': 12,
    'f"{x +\ny}"': 12,
    "type Pair[T] = tuple[T, T]": 12,
    "async def first[T](x): ...": 12,
    "class Box[T = int]: ...": 13,
    "except* os.error, EOFError:": 14,
    "print(t'{x}')": 14,
    "lazy import json": 15,
    "{**d for d in x}": 15,
}
NOT_NEWER = [
    r"""f"{','.join(x)}\n" "}" """,
    r'f"\\" + "{" + x + "}"',
    'f"{{" + x + "}}"',
    """f"{'{'}{'#' * 3}{x:#x}{x:{width}}" """,
    r'f"{time:%H\n%M}"',
    'f"""{\nd["a"]\n}"""',
    'type = "type A = b"  # def f[T]',
    'f(type, x, a=1) if not"a" else [*x]',
    "except (OSError, EOFError):",
    # Mistakes in any version
    'print(f"{name")\nprint(f"{other}")',
    'print(f"{a" + f"{b}")',
    "print('don't')",
]


@pytest.mark.parametrize("code", NEWER)
def test_newer_syntax_has_its_line_and_version(code):
    source, version = f'"""It\'s a\ngame."""  # "\n{code}\n', NEWER[code]
    line, said = next(too_new(source, 11))
    assert line == 3
    assert said.startswith(f"Line 3 needs Python 3.{version} or later, not 3.11.")
    assert list(too_new(source, version)) == []


@pytest.mark.parametrize("code", NOT_NEWER)
def test_other_code_is_not_called_newer(code):
    assert list(too_new(code, 11)) == []


def test_nothing_in_the_project_is_called_newer():
    files = [*ROOT.glob("variants/**/*.py"), *ROOT.glob("harness/[a-r]*/**/*.py")]
    assert [f for f in files if any(too_new(f.read_text("utf-8"), 11))] == []


@pytest.mark.skipif(OWN >= 15, reason="this Python reads all the syntax that is known")
@pytest.mark.parametrize("command", [["check"], ["style", "--as", "procedural"]])
def test_check_and_style_name_the_version(command, hangman, write):
    run = hangman(*command, write("game.py", "import sys\nlazy import json\n"))
    said = " ".join((run.out + run.err).split())
    assert f"Line 2 needs Python 3.15 or later, not 3.{OWN}." in said

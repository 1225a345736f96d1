"""A built wheel works outside the checkout."""

import subprocess
import sys
import tempfile
import zlib
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from helpers import ROOT, follow_page

NINETY_MINUTES = ["setup.md", "1-build.md", "2-hunt.md", "3-restyle.md"]


def run(*command, typed=""):
    return subprocess.run(
        command, input=typed, capture_output=True, text=True, check=True
    ).stdout


def site_made_by(*command):
    """The site's files, and the project's own among those that Python unpacks."""
    folder = Path(tempfile.mkdtemp(dir="."))
    run(*command, "site", folder)
    paths = filter(Path.is_file, folder.rglob("*"))
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    with ZipFile(BytesIO(files.pop("playground/harness.zip"))) as bundle:
        own = [name for name in bundle.namelist() if name.startswith("harness/")]
        files |= {name: bundle.read(name) for name in own}
    return {name: zlib.crc32(content) for name, content in files.items()}


@pytest.mark.thorough
def test_the_wheel_plays_checks_and_teaches(tmp_path):
    run(sys.executable, "-m", "venv", "env")
    run("env/bin/pip", "wheel", "--no-deps", "--wheel-dir", "dist", ROOT)
    run("env/bin/pip", "install", *Path("dist").glob("*.whl"))

    [package] = Path("env").glob("lib/*/site-packages/harness")
    assert not package.with_name("variants").exists()
    assert not package.with_name("docs").exists()
    assert "You lose!" in run(
        "env/bin/hangman", "play", typed="abcdefghijklmnopqrstuvwxyz"
    )
    assert (package / "py.typed").exists()
    page = (ROOT / "docs/pytest.md").read_text(encoding="utf-8")
    run("env/bin/python", "-c", page.split("```python\n")[1].partition("```")[0])
    assert "identical" in run("env/bin/hangman", "check", "--stage", "hits")
    assert "level with" in run(
        "env/bin/hangman", "golf", ROOT / "docs/golf/fewest_bytes.py"
    )
    assert "words.txt" in run("env/bin/hangman", "words", ROOT / "variants/words.txt")
    assert "Wrote" in run("env/bin/hangman", "compare", "--html", "compare.html")
    from_the_clone = site_made_by(sys.executable, "-m", "harness")
    assert site_made_by("env/bin/hangman") == from_the_clone
    for page in [*NINETY_MINUTES, "grading.md"]:
        follow_page(ROOT / "docs" / "workshop" / page, tmp_path / "env" / "bin")

"""Each style has all its parts, its page's examples run, and adding one takes two files."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import style_pages
from harness.analysis.changes import CHANGES, Patch
from harness.analysis.concepts import CONCEPTS, excerpt
from harness.analysis.styles import STYLES
from harness.core.catalog import STYLE_PAGES, variants
from helpers import ROOT, run_session

THREE_LINES = ["golfed", "terse"]
SESSIONS = {
    page.stem: "\n".join(blocks)
    for page in sorted(STYLE_PAGES.glob("*.md"))
    if (blocks := re.findall(r"(?ms)^```pycon\n(.*?)^```$", page.read_text("utf-8")))
}


@pytest.mark.parametrize("style", SESSIONS)
def test_the_prompt_answers_as_the_page_shows(style):
    run_session(SESSIONS[style], style)


def missing_from_variant(name):
    file, source = f"variants/{name}.py", variants()[name].read_text("utf-8")
    if "TODO" in source:
        yield f"{file} still has a TODO."
    for concept, heading in CONCEPTS.items():
        if not excerpt(source, concept):
            yield f"{file} needs some code under the comment `# {heading}`."
    docstring = ast.get_docstring(ast.parse(source)) or ""
    _, *stated = docstring.partition("Constraints:")[2].split("\n- ")
    if name in THREE_LINES:  # they have no room for a docstring
        return
    if not stated:
        yield f"The docstring of {file} must end with a list headed `Constraints:`."
    elif name in STYLES and stated != list(STYLES[name]):
        yield f"The docstring of {file} must list these rules: {list(STYLES[name])}."


def missing_from_page(name):
    file = f"docs/styles/{name}.md"
    if not (ROOT / file).exists():
        yield f"{name} needs a page: copy docs/template/page.txt to {file}."
    elif "TODO" in (ROOT / file).read_text("utf-8"):
        yield f"{file} still has a TODO."
    elif not all(style_pages.summary(name)):
        yield f"{file} must start with the table of docs/template/page.txt."
    elif f"({name}.md)" not in (STYLE_PAGES / "README.md").read_text("utf-8"):
        yield f"{name} is not in the list of styles: run `python docs/excerpts.py`."


def missing_patches(name):
    absent = [change for change in CHANGES if not Patch(change, name).path.exists()]
    if len(absent) == len(CHANGES):  # a style may have no patches at all
        return
    for change in absent:
        yield f"{name} has some patches, so it needs docs/changes/{change}/{name}.diff."


@pytest.mark.parametrize("name", variants())
def test_a_style_has_all_its_parts(name):
    checks = missing_from_variant, missing_from_page, missing_patches
    if missing := [sentence for check in checks for sentence in check(name)]:
        pytest.fail("\n".join(missing), pytrace=False)


@pytest.mark.thorough
def test_adding_a_style_takes_two_files(monkeypatch):
    def run(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(command, capture_output=True, text=True)

    def missing():
        test = "tests/source/test_style_pages.py::test_a_style_has_all_its_parts[novel]"
        return run("-m", "pytest", "-n0", "-pno:cacheprovider", test).stdout

    def pages():
        return {str(page): page.read_bytes() for page in Path().rglob("*.md")}

    unwanted = shutil.ignore_patterns(".git", ".venv", "*cache*", "node_modules")
    shutil.copytree(ROOT, ".", ignore=unwanted, dirs_exist_ok=True)
    monkeypatch.setenv("PYTHONPATH", os.getcwd())  # the copy, not the installed project
    before = pages()
    variant = Path(shutil.copy("docs/template/variant.py", "variants/novel.py"))
    assert "variants/novel.py still has a TODO." in missing()
    shutil.copy("variants/procedural.py", variant)
    assert "novel needs a page: copy docs/template/page.txt" in missing()

    template = Path("docs/template/page.txt").read_text()
    page = template.replace("TODO", "Novel").replace('"gallows"', '"play_gallows"')
    Path("docs/styles/novel.md").write_text(page)
    assert "novel is not in the list of styles" in missing()
    assert run("docs/excerpts.py").returncode == 0
    assert "1 passed" in missing()

    after = pages()
    assert {name for name in after if after[name] != before.get(name)} == {
        "docs/styles/novel.md",
        *["README.md", "docs/styles/README.md"],
        *["docs/comparison.md", "docs/style-rules.md"],
    }
    assert "4 of 4 rules not checked" in run("-m", "harness", "style", "novel").stdout
    tests = "tests/style", "tests/source", "tests/games", "tests/test_docs.py"
    others = run("-m", "pytest", "-n0", "-k", "novel or test_docs or lean", *tests)
    assert others.returncode == 0, others.stdout

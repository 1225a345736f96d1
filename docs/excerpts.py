"""The generated parts of the docs.

Run this file to rewrite them, or with --check; name pages to do only those.
"""

import ast
import difflib
import sys
import textwrap
import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path

from cogapp import Cog

from harness.analysis.figures import FIGURE_MEANINGS, shipped_figures
from harness.analysis.nodes import defined_name
from harness.analysis.rule_file import CONSTRUCTS
from harness.analysis.styles import STYLES
from harness.core import scenario_files
from harness.core.catalog import GOLF_LADDER, ROOT, shipped, variants
from harness.core.scenario import STAGES
from harness.teaching import golf
from harness.teaching.solutions import solved_before

TRICKS = tomllib.loads((GOLF_LADDER / "tricks.toml").read_text(encoding="utf-8"))[
    "trick"
]
THREE_LINES = (GOLF_LADDER / "three_lines.py").read_text(encoding="utf-8")


def table(headings: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    for row in headings, ["---"] * len(headings), *rows:
        print("| " + " | ".join(str(cell).replace("|", "\\|") for cell in row) + " |")


def fence(text: str, language: str = "python") -> None:
    print(f"```{language}\n{text.strip()}\n```")


def definitions(file: Path, *names: str) -> str:
    """Functions, methods (`Class.name`), classes or constants, by name."""
    source = file.read_text(encoding="utf-8")
    found = []
    for name in names:
        node: ast.AST = ast.parse(source)
        for part in name.split("."):
            node = next(n for n in ast.walk(node) if defined_name(n) == part)
        decorators = getattr(node, "decorator_list", [])
        text = textwrap.dedent(ast.get_source_segment(source, node, padded=True) or "")
        found.append("".join(f"@{ast.unparse(d)}\n" for d in decorators) + text)
    return "\n\n".join(found)


def code(variant: str, *names: str) -> None:
    fence(definitions(variants()[variant], *names))


def beside(**names_by_variant: str) -> None:
    """Two excerpts in two columns."""
    print(
        "<table><tr>" + "".join(f"<th>{variant}</th>" for variant in names_by_variant)
    )
    print("</tr><tr>")
    for variant, names in names_by_variant.items():
        print('<td valign="top">\n')
        code(variant, *names.split())
        print("\n</td>")
    print("</tr></table>")


def from_tests(file: str, *names: str) -> None:
    fence(definitions(ROOT / "tests" / file, *names))


def rules(style: str) -> None:
    for rule in STYLES[style].rules:
        print(f"- {rule.sentence}{' **(defining)**' * rule.is_defining}")


def rule_names() -> None:
    print("The constructs are", ", ".join(f"`{word}`" for word in CONSTRUCTS) + ".\n")
    print(
        "These are the names of each style's rules, with the defining ones in bold:\n"
    )
    for name, style in STYLES.items():
        names = (
            f"**`{rule.name}`**" if rule.is_defining else f"`{rule.name}`"
            for rule in style.rules
        )
        print(f"- [{name}](styles/{name}.md):", ", ".join(names))


def style_links() -> None:
    links = (f"[{style}](docs/styles/{style}.md)" for style in shipped())
    print(f"The styles: {', '.join(links)}.")


def figures() -> None:
    rows = shipped_figures().items()
    table(
        ["variant", *FIGURE_MEANINGS],
        ([name, *(f"{n:,}" for n in row)] for name, row in rows),
    )
    print(
        "",
        *(f"- **{name}**: {meaning}." for name, meaning in FIGURE_MEANINGS.items()),
        sep="\n",
    )


def stages() -> None:
    scenarios = [scenario.stage for scenario in scenario_files.load()]
    rows = (
        [f"`{stage}`", goal, scenarios.count(stage)] for stage, goal in STAGES.items()
    )
    table(["stage", "the program must", "scenarios"], rows)


def stage_solution(stage: str) -> None:
    """What changes between the starter for a stage and its solution."""
    after = [*STAGES, None][list(STAGES).index(stage) + 1]
    old, new = (
        solved_before(s).partition('"""\n\n')[2].splitlines() for s in (stage, after)
    )
    _, _, *diff = difflib.unified_diff(old, new, n=1, lineterm="")
    print(f"<details><summary>Solution to <code>{stage}</code></summary>\n")
    fence(
        "\n".join("@@" if line.startswith("@@") else line.rstrip() for line in diff),
        "diff",
    )
    print("\n</details>")


def golfed_pieces(
    line: int, start: int, stop: int | None = None, variant: str = "golfed"
) -> None:
    """Some of the comma-separated pieces of one of the three lines, one to a line."""
    source = variants()[variant].read_text(encoding="utf-8")
    statement = ast.parse(source).body[line - 1]
    pieces = next(
        n for n in ast.walk(statement) if isinstance(n, ast.List | ast.Tuple)
    ).elts
    fence(
        "\n".join(ast.get_source_segment(source, p) or "" for p in pieces[start:stop])
    )


def ladder() -> None:
    rows = (
        [f"[{path.name}]({path.name})", *score] for path, score in golf.ladder().items()
    )
    table(["rung", "bytes", "lines", "statements"], rows)


def rung(name: str) -> None:
    """A golfed program, with each control character below LF shown as its picture."""
    pictures = {control: 0x2400 + control for control in range(10)}
    fence((GOLF_LADDER / name).read_text(encoding="utf-8").translate(pictures))


def set_up(*names: str) -> None:
    """The items of the first of the three lines that bind these names."""
    items = {
        node.target.id: ast.get_source_segment(THREE_LINES, node) or ""
        for node in ast.walk(ast.parse(THREE_LINES).body[0])
        if isinstance(node, ast.NamedExpr)
    }
    fence("\n".join(items[name] for name in names))


def three_lines_part(name: str) -> None:
    _, loop, verdict = ast.parse(THREE_LINES).body
    assert isinstance(loop, ast.While)
    parts = {"condition": loop.test, "body": loop.body[0], "verdict": verdict}
    fence(ast.get_source_segment(THREE_LINES, parts[name]) or "")


def tricks() -> None:
    def shown(text: str) -> str:
        return "`" + text.replace("\n", "⏎") + "`"

    rows = (
        [shown(short), shown(plain), len(plain) - len(short), cost]
        for short, plain, cost in map(dict.values, TRICKS)
    )
    table(["trick", "in place of", "bytes saved", "what it costs a reader"], rows)


if __name__ == "__main__":
    docs = Path(__file__).parent
    action = ["--check", "--diff"] if "--check" in sys.argv else ["-r"]
    names = (
        "from excerpts import *; from style_pages import *; "
        "NAME = Path(cog.inFile).stem"
    )
    setup = ["-P", "-n", "utf-8", "-I", str(docs), "-p", names]
    named = [word for word in sys.argv[1:] if word != "--check"]
    pages = named or map(str, [docs.parent / "README.md", *sorted(docs.rglob("*.md"))])
    sys.exit(Cog().main(["cog", "--verbosity=1", *action, *setup, *pages]))

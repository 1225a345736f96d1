"""hangman compare"""

import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult, group
from rich.rule import Rule
from rich.syntax import Syntax
from rich.table import Table
from rich.text import Text

from ..analysis.changes import (
    CHANGES,
    COST_CAVEAT,
    COST_MEANINGS,
    Cost,
    Patch,
    matrix,
    patched_variants,
)
from ..analysis.concepts import CONCEPTS, excerpt
from ..analysis.figures import FIGURE_MEANINGS, START_UP, Figures, shipped_figures
from ..core.catalog import VARIANTS
from ..core.errors import UsageError
from ..core.files import require_replaceable, write_whole
from ..core.reports.console import PlainConsole, table
from ..core.reports.text import visible, visible_lines
from .style import load_module

DIFF_STYLES = {"+": "green", "-": "red", "@": "dim"}


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "pair",
        nargs="*",
        metavar="A B",
        help="two variants or files to show side by side (default: figures for all variants)",
    )
    add(
        "--concept",
        choices=CONCEPTS,
        metavar="NAME",
        help=f"show one concept: {', '.join(CONCEPTS)}",
    )
    add(
        "--changes",
        action="store_true",
        help="show what three changes cost in each variant; "
        "with a change and a variant, print the diff",
    )
    add(
        "--html",
        type=Path,
        metavar="FILE",
        help="write a page that steps through a game",
    )


def run(options: Namespace) -> int:
    console = PlainConsole()
    if options.changes:
        show_changes(console, options)
    elif options.pair or options.concept:
        if len(options.pair) != 2:
            raise UsageError(
                "name two variants, as in `hangman compare procedural functional`"
            )
        if options.html:
            raise UsageError("--html takes no names: the page holds every variant")
        sources = [load_module(name).source for name in options.pair]
        concepts = [options.concept] if options.concept else list(CONCEPTS)
        console.show(side_by_side(options.pair, sources, concepts))
        if options.concept == "word" and any("support." in s for s in sources):
            shared = "support/choosing.py"
            console.show(Text(f"{shared}, which chooses it for the variants", "bold"))
            console.show(code((VARIANTS / shared).read_text(encoding="utf-8")))
    else:
        measure(console, options.html)
    return 0


def measure(console: PlainConsole, page: Path | None) -> None:
    # These are imported late, because the rest of the command also runs in a browser.
    from ..site.pages import COMPARISON_TITLE, comparison_page
    from .bench import start_up_ratios

    if page:
        require_replaceable(page, f"<title>{COMPARISON_TITLE}</title>")
        write_whole(page, comparison_page(start_up_ratios()))
        console.say(f"Wrote {page}. Open it in a browser.")
    else:
        console.show(figures_table(shipped_figures(), start_up_ratios()))


def show_changes(console: PlainConsole, options: Namespace) -> None:
    if options.html or options.concept:
        raise UsageError("--changes goes with neither --html nor --concept")
    if not options.pair:
        console.show(cost_table(matrix()))
        return
    change, *variant = sorted(options.pair, key=lambda name: name not in CHANGES)
    if change not in CHANGES or variant not in [[name] for name in patched_variants()]:
        raise UsageError(
            f"name a change ({', '.join(CHANGES)}) "
            f"and a variant ({', '.join(patched_variants())})"
        )
    for line in Patch(change, *variant).diff.splitlines():
        console.say(line, DIFF_STYLES.get(line[:1], ""))


SUPPORT_NOTE = (
    "Each row counts one file. Every variant but golfed also uses support/ (options, the "
    "word, keys, art), which has its own row: add it before you compare with golfed."
)


@group()
def figures_table(
    figures: Mapping[str, Figures], start_up: Mapping[str, float]
) -> Iterator[RenderableType]:
    meanings = {**FIGURE_MEANINGS, "start-up": START_UP}
    rows = table("variant", *meanings, numbers_from=1)
    for name, values in figures.items():
        ratio = f"{start_up[name]:.1f}x" if name in start_up else ""
        rows.add_row(name, *(f"{value:,}" for value in values), ratio)
    yield rows
    yield f"\n{SUPPORT_NOTE}\n"
    for name, meaning in meanings.items():
        yield Text(f"{name}: {meaning}", "dim")


@group()
def side_by_side(
    names: Sequence[str], sources: Sequence[str], concepts: Sequence[str]
) -> Iterator[RenderableType]:
    for concept in concepts:
        yield Rule(Text(CONCEPTS[concept], "bold"))
        columns = Table(box=None, expand=True, pad_edge=False, padding=(0, 2, 1, 0))
        for name in names:
            columns.add_column(visible(name), ratio=1, overflow="fold")
        columns.add_row(*(code(excerpt(source, concept)) for source in sources))
        yield columns


def code(source: str) -> RenderableType:
    if not source:
        return Text("(no part of the file is headed by this concept)", "dim")
    return WrappedCode(visible_lines(textwrap.dedent(source).expandtabs(4)))


@dataclass
class WrappedCode:
    """Unlike Rich's own wrapping, this keeps a long line under its indentation."""

    source: str

    def __rich_console__(
        self, console: Console, options: ConsoleOptions
    ) -> RenderResult:
        syntax = Syntax(self.source, "python", theme="ansi_dark")
        for line in syntax.highlight(self.source).split("\n"):
            indent = min(len(line) - len(line.plain.lstrip()), options.max_width // 2)
            width = max(options.max_width - indent - len("↪ "), 1)
            first, *rest = line[indent:].wrap(
                console, width, justify="default", overflow="fold"
            )
            yield Text.assemble(" " * indent, first)
            for more in rest:
                yield Text.assemble(" " * indent, ("↪ ", "dim"), more)


@group()
def cost_table(costs: Mapping[str, Mapping[str, Cost]]) -> Iterator[RenderableType]:
    headings = (f"{change}\n{' '.join(COST_MEANINGS)}" for change in CHANGES)
    rows = table("variant", *headings, numbers_from=1)
    for variant, row in costs.items():
        rows.add_row(variant, *map(cell, row.values()))
    yield rows
    yield ""
    for name, meaning in {**CHANGES, **COST_MEANINGS}.items():
        yield Text(f"{name}: {meaning}", "dim")
    yield f"\n{COST_CAVEAT}\nFor example: hangman compare --changes undo functional"


def cell(cost: Cost) -> str:
    return " ".join(f"{n:{len(name)}}" for name, n in cost._asdict().items())

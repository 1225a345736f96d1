"""Printing with colour and progress bars on a terminal, and as plain text elsewhere."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from .text import visible

PLAIN_WIDTH = 100


class PlainConsole(Console):
    """Treats every string as text, never as markup."""

    def __init__(self, file: io.StringIO | None = None, stderr: bool = False) -> None:
        super().__init__(
            file=file,
            stderr=stderr,
            markup=False,
            emoji=False,
            highlight=False,
            force_terminal=False if file else None,
        )
        if not self.is_terminal:
            self.width = PLAIN_WIDTH

    def show(self, renderable: RenderableType) -> None:
        """Print a layout. In a file or a pipe, its lines are not padded with blanks."""
        if self.is_terminal:
            self.print(renderable, crop=False)
        else:
            self.file.write(as_plain_text(renderable))

    def say(self, line: str, style: str = "") -> None:
        self.print(unwrapped(line, style), soft_wrap=True)


def unwrapped(line: str, style: str = "") -> Text:
    """A line that may hold users' text. It is never wrapped, so that it can be copied."""
    return Text(visible(line), style, overflow="ignore", no_wrap=True)


def as_plain_text(renderable: RenderableType) -> str:
    buffer = io.StringIO()
    PlainConsole(buffer).print(renderable, crop=False)
    return "".join(line.rstrip() + "\n" for line in buffer.getvalue().splitlines())


def table(*headings: str, numbers_from: int | None = None) -> Table:
    made = Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0)
    )
    for place, heading in enumerate(headings):
        is_number = numbers_from is not None and place >= numbers_from
        made.add_column(
            heading, justify="right" if is_number else "left", overflow="fold"
        )
    return made


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[], None]]:
    """Yield a function to call after each step."""
    console = PlainConsole(stderr=True)
    if not console.is_terminal:
        yield lambda: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
    )
    # The bar has no refresh thread, because workers are forked while it is shown.
    with Progress(*columns, console=console, auto_refresh=False, transient=True) as bar:
        task = bar.add_task(visible(label), total=total)
        yield lambda: bar.update(task, advance=1, refresh=True)

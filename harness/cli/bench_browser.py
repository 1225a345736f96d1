"""hangman bench browser: the playground in Chromium, against the command line."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from ..core.errors import UsageError
from ..site.coursework import workshop
from ..site.libraries import local_copy
from ..site.pages import write_site
from ..site.server import THIS_MACHINE, open_server
from ..teaching.solutions import solved_before
from .bench import (
    HANGMAN,
    Measurements,
    against_the_first,
    medians,
    run_quietly,
    seconds,
)

if TYPE_CHECKING:
    from playwright.sync_api import Page


BROWSER_STAGE = "words"
RUNAWAYS = {
    "a loop": "while True: pass",
    "a flood": "while True: print(1)",
    "a huge allocation": "a = []\nwhile True: a += [bytes(10**8)]",
    "a loop inside C": "sum(iter(int, 1))",
}
# A slow machine runs out of time before it runs out of memory.
VERDICTS = "Busy loop|Endless output|MemoryError"
SECOND_PYTHON = """async () => {
  const { Python } = await import("hangman/python/python.js");
  const python = new Python(() => ({}));
  window.ask = ([task, details, files]) => python.ask(task, details, { files });
  await ask(["prepare", {}]);
}"""


def measure_browser() -> Measurements:
    source, edits = solved_before(None), count()
    with tempfile.TemporaryDirectory() as scratch, opened(Path(scratch)) as page:

        def check_in_browser() -> None:
            """After an edit, so that nothing of the program is kept compiled."""
            edit, argv = next(edits), ["mine.py", "--stage", BROWSER_STAGE]
            details = {"ticket": edit, "argv": argv, "stalled": []}
            files = {"mine.py": f"{source}# {edit}\n"}
            verdict = page.evaluate("q => ask(q)", ["check", details, files])
            assert set(verdict["stages"].values()) == {"passed"}

        file = Path(scratch, "mine.py")
        file.write_text(source, encoding="utf-8")
        check = [*HANGMAN, "check", str(file), "--stage", BROWSER_STAGE]
        typed = [f"{key}\n" for key in "etaoi"]
        game = {"argv": ["procedural"], "typed": typed, "seed": "1"}
        tasks: dict[str, Callable[[], object]] = {
            "five stages, command line": partial(run_quietly, check),
            "five stages, browser": check_in_browser,
            "a fifth guess": partial(page.evaluate, "q => ask(q)", ["run", game]),
        }
        page.get_by_role("button", name="Start with mine.py").click()
        rewrite(page, "1 / 0", "ZeroDivisionError")
        loading = seconds(partial(page.evaluate, SECOND_PYTHON))
        times = dict(zip(tasks, medians(tasks.values(), rounds=5), strict=True))
        times["starting Python and the checker"] = loading
        for name, runaway in RUNAWAYS.items():
            rewrite(page, "1 / 0", "ZeroDivisionError")
            times[f"from typing {name} to its verdict"] = seconds(
                partial(rewrite, page, runaway, VERDICTS)
            )
    return against_the_first(
        "The playground (aims: five stages in 2 times the command line; a verdict in 5 s)",
        times,
    )


def rewrite(page: "Page", source: str, verdict: str) -> None:
    page.get_by_role("textbox", name="Editor").focus()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(source)
    page.wait_for_function(
        "said => document.querySelector('.verdict').textContent.match(said)",
        arg=verdict,
    )


@contextmanager
def opened(folder: Path) -> Iterator["Page"]:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not (chromium and find_spec("playwright") and (libraries := local_copy())):
        raise UsageError(
            "the part browser needs Chromium, npm and `pip install playwright`"
        )
    from playwright.sync_api import sync_playwright

    write_site(folder / "site", workshop(), libraries)
    with open_server(folder / "site", 0) as server, sync_playwright() as playwright:
        Thread(target=server.serve_forever, daemon=True).start()
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_default_timeout(120_000)
        page.goto(f"http://{THIS_MACHINE}:{server.server_port}/#build")
        yield page
        server.shutdown()

"""hangman site"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from urllib.parse import urlsplit

from ..core.reports.console import PlainConsole
from ..core.versions import OWN
from ..site import libraries
from ..site.coursework import chosen
from ..site.folder import require_site_folder
from ..site.pages import write_site


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="gets index.html and playground/"
    )
    add_site_options(parser)


def add_site_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--assignment",
        type=Path,
        metavar="FILE",
        help="set its rules, starter, stages and mark in place of the workshop's",
    )
    parser.add_argument(
        "--cdn",
        action="store_true",
        help="let the page load its libraries from a public CDN "
        "(default: copy them in, where npm is installed)",
    )


def run(options: Namespace) -> int:
    require_site_folder(options.folder)
    build(options.folder, options)
    PlainConsole().say(f"Wrote {options.folder}. Copy it to any static host.")
    return 0


def build(folder: Path, options: Namespace) -> None:
    console, coursework = PlainConsole(), chosen(options.assignment)
    with console.status("Building the playground"):
        copied = None if options.cdn else libraries.local_copy()
        write_site(folder, coursework, copied)
    console.say(f"It judges as Python 3.{OWN}. Build it with the Python that grades.")
    if copied:
        console.say(
            "Pyodide, CodeMirror and xterm.js are copied in: it needs no internet."
        )
    else:
        reason = "As asked," if options.cdn else "There is no npm here, so"
        console.say(
            f"{reason} the page loads Pyodide, CodeMirror and xterm.js from "
            f"{urlsplit(libraries.CDN).hostname}: its readers need the internet.",
            "yellow",
        )

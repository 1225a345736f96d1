"""hangman words"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.errors import UsageError
from ..core.files import require_new, write_new
from ..core.program import join
from ..core.reports.console import PlainConsole
from ..core.reports.text import count
from ..words.cleaning import clean
from ..words.draft import Choices, Draft, short
from ..words.languages import LANGUAGES
from ..words.playing import Played, gallows_word, played, wordlist
from ..words.surprises import surprises

SAMPLE = 8


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.epilog = (
        "Status: 0 if the list plays or NEW is written, 1 if the games refuse it, "
        "2 for misuse or a file that cannot be read."
    )
    add(
        "file",
        type=Path,
        metavar="FILE",
        help="text, CSV, a spreadsheet, JSON, RTF or a hunspell dictionary",
    )
    add("--output", type=Path, metavar="NEW", help="write a clean list to a new file")
    add(
        "--language",
        type=str.lower,
        choices=sorted(LANGUAGES),
        metavar="CODE",
        help=f"keep this language's letters apart: {', '.join(sorted(LANGUAGES))}",
    )
    add("--column", help="a table's column, by name, letter or number; or all")
    add(
        "--sheet",
        metavar="NAME",
        help="a workbook's sheet (default: the first visible)",
    )
    add("--encoding", metavar="NAME", help="such as cp1252 (default: a guess)")
    add("--split", action="store_true", help="take every blank to separate two words")


def run(options: Namespace) -> int:
    path: Path = options.file
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise UsageError(f"{path} is not a regular file; save the list as one")
    choices = Choices(*(getattr(options, name) for name in Choices._fields))
    console = PlainConsole()
    if options.output:
        return write(console, path, options.output, choices)
    try:
        result = played(wordlist.read_text(str(path)))
    except wordlist.WordListError as error:
        draft, cleaned = clean(path, choices)
        console.say(f"The games refuse {path}: {error}.", "red")
        offer(console, path, draft, cleaned)
        warn(console, draft, cleaned)
        return 1
    report(console, path, result, choices)
    return 0


def write(console: PlainConsole, path: Path, output: Path, choices: Choices) -> int:
    require_new(output)
    draft, result = clean(path, choices)
    write_new(output, draft.text())
    console.say(f"Wrote {output}.", "bold")
    describe(console, result, draft.changes())
    warn(console, draft, result)
    console.say(f"Play it: {join(['hangman', 'play', '--words', str(output)])}")
    return 0


def report(console: PlainConsole, path: Path, result: Played, choices: Choices) -> None:
    """Report on a list that the games accept, though they may misread it."""
    try:
        draft, cleaned = clean(path, choices)
    except UsageError as error:
        if any(choices):
            raise
        console.say(f"{path} plays, but hardly as it was meant to.", "bold")
        describe(console, result, [])
        console.say(f"Warning: {error}", "yellow")
        return
    console.say(f"{path} plays.", "bold")
    describe(console, result, draft.changes() if cleaned == result else [])
    warn(console, draft, result)
    if cleaned != result:
        offer(console, path, draft, cleaned)


def offer(console: PlainConsole, path: Path, draft: Draft, result: Played) -> None:
    command = ["hangman", "words", str(path), "--output", f"{path.stem}-clean.txt"]
    for name, value in draft.choices._asdict().items():
        if value:
            command += [f"--{name}"] if value is True else [f"--{name}", value]
    console.say("")
    console.say(f"`{join(command)}` would give:", "bold")
    describe(console, result, draft.changes())


def describe(console: PlainConsole, result: Played, account: list[str]) -> None:
    for game, entries in ("gallows", result.entries), ("banner", result.banner):
        spread = entries[:: len(entries) // SAMPLE or 1][:SAMPLE]
        sample = " ".join(short(gallows_word(entry), 24) for entry in spread)
        more = " ..." if len(spread) < len(entries) else ""
        total = count(len(entries), "word")
        console.say(f"  {game:7}  {total}  {sample}{more}".rstrip())
    for step in account:
        console.say(f"  {step}")


def warn(console: PlainConsole, draft: Draft, result: Played) -> None:
    found = surprises(draft.words, result, draft.choices.language)
    for warning in [*draft.warnings, *found]:
        console.say(f"Warning: {warning}", "yellow")

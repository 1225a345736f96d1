"""Why a program cannot be started, and the next step for its author."""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from .catalog import locate, variants
from .errors import UsageError
from .program import Program, join, split
from .python_files import SourceError, read_source
from .runner import Transcript
from .scenario import ERROR_STATUS, Scenario

INTERPRETERS = {
    ".go": ["go", "run"],
    ".jar": ["java", "-jar"],
    ".java": ["java"],
    ".js": ["node"],
    ".lua": ["lua"],
    ".mjs": ["node"],
    ".php": ["php"],
    ".pl": ["perl"],
    ".rb": ["ruby"],
    ".sh": ["sh"],
}
COMPILERS = {".c": "cc", ".cc": "c++", ".cpp": "c++", ".hs": "ghc", ".rs": "rustc"}
# A script, or a binary of Linux, macOS, or Windows (which WSL runs).
EXECUTABLE_STARTS = b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ"
# What a launcher says when it has nothing to launch.
COMPLAINTS = {
    r"Could not find or load main class": (
        "Compile it with javac, and give the classes' folder, as in `java -cp out Hangman`"
    ),
    r"UnsupportedClassVersionError": "Compile it again with this Java's javac",
    r"Unable to access jarfile|python[\w.]*: can't open file": "Check the name",
    r"Can't open perl script": "Check the name",
    r"Cannot find module(?=[\s\S]*requireStack: \[\])": "Check the name",
    r"python[\w.]*: No module named": "Run this in the folder that holds it",
    r"could not find `Cargo.toml`|go.mod file not found": (
        "Run this in the project's folder"
    ),
    r"error while loading shared libraries": "Install that library, or compile it here",
    r"^\S*env: .*\\r": "Save the script with LF line ends",
    r"^\S+: (?:line )?\d+: .*not found|^\S*env: .*No such file": (
        "Install that program, or fix its name in the script"
    ),
}


def named_programs(names: Sequence[str], commands: Sequence[str]) -> list[Program]:
    """Find the named programs, and raise if one of them clearly cannot start."""
    for place, name in enumerate(names, 1):
        if name not in variants():
            refuse(name, why_missing(name, names[place:]) or why_not_runnable(name))
    for command in commands:
        first, *rest = split(command) or [""]
        if os.path.isfile(first) and not shutil.which(first):
            refuse(first, why_not_runnable(first) or why_not_a_command(first, rest))
    return [*map(Program.from_file, names), *map(Program.from_command, commands)]


def refuse(name: str, obstacle: str) -> None:
    if obstacle:
        raise UsageError(f"{name} {obstacle}")


def suggest_command(*words: str) -> str:
    return f"Run: {join(['hangman', 'check', '--command', join(words)])}"


def why_not_a_command(file: str, arguments: Sequence[str]) -> str:
    if file.lower().endswith(".py"):
        return f"needs no --command. Run: {join(['hangman', 'check', file])}"
    beside = os.path.join(os.curdir, file)
    return f"is not on the PATH. {suggest_command(beside, *arguments)}"


def why_missing(name: str, following: Sequence[str]) -> str:
    if os.path.exists(name):
        return ""
    if os.path.isfile(saved := f"{name}.txt"):
        return f"is not there, but {saved} is. Rename that to {name}"
    if shutil.which(name) and following:
        if name.startswith("py") and following[0].endswith(".py"):
            return f"is not needed. Run: {join(['hangman', 'check', *following])}"
        return f"is a command, not a file. {suggest_command(name, *following)}"
    if name.endswith((".out", ".exe")):
        return "is not there. Compile your program first"
    return ""


def why_not_runnable(name: str) -> str:
    path = locate(name)
    suffix = path.suffix.lower()
    if suffix == ".py":
        return why_unreadable(path)
    with path.open("rb") as file:
        start = file.read(512)
    if os.name == "nt":
        if suffix in (".exe", ".com", ".bat", ".cmd"):
            return ""
    elif suffix not in (".class", ".jar") and start.startswith(EXECUTABLE_STARTS):
        runs = os.access(path, os.X_OK)
        return "" if runs else f"is not executable. Run: {join(['chmod', '+x', name])}"
    return next_step(name)


def why_unreadable(path: Path) -> str:
    """Only an unreadable file is refused here. A syntax error shows up as a crash."""
    try:
        read_source(path)
    except SourceError as error:
        if error.kind in ("not-utf-8", "notebook"):
            return f"cannot be run: {error}"
    return ""


def next_step(name: str) -> str:
    path = Path(name)
    suffix = path.suffix.lower()
    if path.stem.lower().endswith(".py") and suffix == ".txt":
        return f"was saved as text. Rename it to {path.stem}"
    if suffix == ".ipynb":
        convert = join(["jupyter", "nbconvert", "--to", "python", name])
        return f"is a notebook. Copy its code into a .py file, or run: {convert}"
    if suffix in COMPILERS:
        built = os.path.join(os.curdir, path.stem) + (".exe" if os.name == "nt" else "")
        compile_it = join([COMPILERS[suffix], "-o", built, name])
        return f"must be compiled. Run: {compile_it} && {join(['hangman', 'check', built])}"
    if suffix == ".class":
        words = ["java", "-cp", str(path.parent), path.stem]
        return f"needs java. {suggest_command(*words)}"
    if launcher := INTERPRETERS.get(suffix):
        return f"needs {launcher[0]}. {suggest_command(*launcher, name)}"
    return (
        "is neither a .py file nor an executable. If it is Python, end its name in .py; "
        "or say how to start it, as in --command 'node game.js'"
    )


def refused_by_system(program: Program, error: Exception) -> UsageError:
    number = getattr(error, "errno", None)
    reason = os.strerror(number) if number else str(error)
    return UsageError(
        f"cannot start {program.name}: {reason}. A script needs a first line such as "
        "#!/usr/bin/env python3, saved with LF line ends; a binary must be compiled here"
    )


def require_started(program: Program, scenario: Scenario, game: Transcript) -> None:
    """Raise if the output shows that a launcher, such as java, found nothing to run."""
    failed_at_once = game.last_turn == 0 and game.status
    if program.script or not failed_at_once or scenario.status == ERROR_STATUS:
        return
    text = (game.outputs[0] + game.stderr).decode(errors="replace")
    if Path(program.argv[0]).stem == "npm" and not text:
        raise UsageError(
            f"cannot start {program.name}: npm failed without a message. "
            "Run this in a folder whose package.json has that script"
        )
    for complaint, step in COMPLAINTS.items():
        if found := re.search(rf"(?m)^.{{0,200}}?(?:{complaint}).{{0,200}}", text):
            raise UsageError(f"cannot start {program.name}: {found[0].strip()}. {step}")

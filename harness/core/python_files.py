"""Reading a Python file before it is run: its text, its imports, and the Python for it."""

import ast
import os
import re
import shutil
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import decode_source, find_spec
from pathlib import Path

MAX_SOURCE_BYTES = 2**20
NOTEBOOK = re.compile(rb'[\s\x80-\xff]*\{\s*"(cells|metadata|nbformat)"\s*:')


class SourceError(Exception):
    """The file is not a Python program.

    `kind` is "empty", "not-utf-8", "syntax-error", "notebook" or "too-large".
    """

    def __init__(self, kind: str, reason: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {reason}" if line else reason)
        self.kind, self.line = kind, line


def read_source(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(MAX_SOURCE_BYTES + 1)
    if path.suffix.lower() == ".ipynb" or NOTEBOOK.match(data):
        raise SourceError(
            "notebook",
            "the file is a notebook; export its code as a .py file, and name that "
            "(Jupyter: File, Save and Export Notebook As, Executable Script; "
            "Colab: File, Download, Download .py)",
        )
    if len(data) > MAX_SOURCE_BYTES:
        raise SourceError(
            "too-large",
            "the file is over 1 MiB, the limit for source; "
            "move data such as a word list to a file of its own",
        )
    with suppress(SyntaxError, UnicodeError, LookupError):
        if b"\0" not in data:
            return decode_source(data)
    raise SourceError("not-utf-8", f"the file is not UTF-8{why_not_utf8(data)}")


def why_not_utf8(data: bytes) -> str:
    fix = (
        "save it as UTF-8 text (Notepad: File, Save As, Encoding; "
        "VS Code: the command Change File Encoding, then Save with Encoding)"
    )
    if b"\0" in data:
        return f"; if it is UTF-16, {fix}; if not, name the .py file of the program"
    try:
        data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        return f": line {line} has a character in another encoding; {fix}"
    return " by its own `coding:` comment, which is wrong; remove that comment"


def imports_in(tree: ast.AST) -> Iterator[tuple[ast.AST, str]]:
    """Each import, with the dotted name that it asks for, such as `os.path`."""
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from ((node, alias.name) for alias in names)
            case ast.ImportFrom(module, names, level):
                prefix = "." * level + (f"{module}." if module else "")
                yield from ((node, prefix + alias.name) for alias in names)
            case ast.Call(
                ast.Name("__import__") | ast.Attribute(attr="__import__"),
                [ast.Constant(str(name)), *_],
            ):
                yield node, name


def imported_modules(tree: ast.AST) -> set[str]:
    """The top-level modules that are imported, such as `os`."""
    return {name.partition(".")[0] for _, name in imports_in(tree)} - {""}


def python_for(script: Path) -> str:
    """Choose between the harness's Python and the shell's.

    The shell's is used if a venv is active, or if the harness's lacks a module that the
    script imports. It is not the default, because it may be too old, or a slow shim.
    """
    active = os.environ.get("VIRTUAL_ENV")
    if active and os.path.realpath(active) != os.path.realpath(sys.prefix):
        folder = Path(active, "Scripts" if os.name == "nt" else "bin")
        if python := shutil.which("python", path=folder):
            return python
    if all(map(is_importable, outside_imports(script))):
        return sys.executable
    names = ["py", "python"] if os.name == "nt" else ["python3", "python"]
    return next(filter(None, map(shutil.which, names)), sys.executable)


def is_importable(module: str) -> bool:
    return module in {*sys.stdlib_module_names, *sys.modules} or bool(find_spec(module))


def outside_imports(script: Path) -> set[str]:
    """The modules that the script and its helper files need from outside their folder."""
    modules = {m for f in own_files(script) for m in imported_modules(parse_start(f))}
    return {module for module in modules if not own_module_files(script.parent, module)}


def own_files(script: Path) -> list[Path]:
    """The script, and the files in its folder that it imports, directly or not."""
    files = [script]
    for file in files:
        for module in sorted(imported_modules(parse_start(file))):
            near = own_module_files(script.parent, module)
            files += [path for path in near if path not in files]
    return files


def own_module_files(folder: Path, module: str) -> list[Path]:
    """The files of a module or package that is in this folder."""
    paths = [folder / f"{module}.py", *sorted((folder / module).rglob("*.py"))]
    return list(filter(os.path.isfile, paths))


def parse_start(file: Path) -> ast.Module:
    """Parse the file up to its first syntax error. The rest may need a newer Python."""
    with suppress(SourceError, RecursionError, MemoryError):
        lines = read_source(file).split("\n")
        while True:
            try:
                with warnings.catch_warnings(action="ignore"):
                    return ast.parse("\n".join(lines))
            except SyntaxError as error:
                del lines[min(error.lineno or 1, len(lines)) - 1 :]
    return ast.Module([], [])

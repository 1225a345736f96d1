"""Which of a submission's files may be the program, and which others each one uses."""

import ast
import re
from contextlib import suppress
from pathlib import Path

from ...analysis.module import Module, read_module
from ...core.python_files import SourceError, imported_modules, own_files
from .answers import Answers, is_docstring
from .submissions import has_suffix

MAX_CANDIDATES = 8
NEVER_THE_PROGRAM = r"(.*/)?(test_[^/]*\.py|conftest\.py|support(\.py|/.*))"
DEFINITIONS = (
    ast.Import
    | ast.ImportFrom
    | ast.FunctionDef
    | ast.ClassDef
    | ast.Assign
    | ast.AnnAssign
)


def source_files(copy: Path, suffix: str) -> list[Path]:
    return sorted(
        path
        for path in copy.rglob("*")
        if has_suffix(path.name, suffix)
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(copy).parts)
    )


def likely_mains(
    files: list[Path], copy: Path, usual: list[str], answers: Answers
) -> list[Path]:
    """The likeliest come first, as the first of two equal marks counts."""
    modules = {file: parsed(file) for file in files}
    imported, tested = set[str](), set[str]()
    for file, module in modules.items():
        names = imported_modules(module.tree) if module else set()
        (tested if file.name.startswith("test_") else imported).update(names)
    ranks = {}
    for file, module in modules.items():
        is_library = bool(module and only_defines(module))
        is_helper = is_library and file.stem in imported and file.name not in usual
        name, path = file.name.lower(), file.relative_to(copy).as_posix()
        if not (is_helper or re.fullmatch(NEVER_THE_PROGRAM, path)):
            ranks[file] = (
                bool(module and answers.is_starter(module)),
                is_library,
                file.stem not in tested,
                name not in usual,
                len(file.parts),
                [*usual, name].index(name),
            )
    return sorted(ranks, key=ranks.__getitem__)[:MAX_CANDIDATES]


def only_defines(module: Module) -> bool:
    return all(
        isinstance(statement, DEFINITIONS) or is_docstring(module, statement)
        for statement in module.tree.body
    )


def modules_used(main: Path, files: list[Path], copy: Path) -> list[Module]:
    """The main file, what it imports, and any other file but a test that these name."""
    others = [f for f in files if "test" not in str(f.relative_to(copy)).lower()]
    reached, modules = own_files(main), []
    for file in reached:
        if module := parsed(file):
            modules.append(module)
            names = set(re.findall(r"\w+", module.source))
            reached += [f for f in others if f.stem in names and f not in reached]
    return modules


def parsed(file: Path) -> Module | None:
    with suppress(SourceError, OSError):
        return read_module(file)
    return None

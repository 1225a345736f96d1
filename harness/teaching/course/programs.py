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
TEST_FILE = r"(test_[^/]*|[^/]*_test|conftest)\.py"
TESTS_OR_SUPPORT = rf"(.*/)?({TEST_FILE}|tests/.*|support\.py|support/.*)"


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
    """The files worth trying. The likeliest come first, and so win a tie."""
    modules = {file: parsed(file) for file in files}
    imported, tested = set[str](), set[str]()
    for file, module in modules.items():
        names = imported_modules(module.tree) if module else set()
        (tested if re.fullmatch(TEST_FILE, file.name) else imported).update(names)
    ranks = {}
    for file in without_tests(files, copy):
        module, name = modules[file], file.name.lower()
        is_library = bool(module and only_defines(module))
        if name in usual or not (is_library and file.stem in imported):
            ranks[file] = (
                bool(module and answers.is_starter(module)),
                is_library,
                file.stem not in tested,
                name not in usual,
                len(file.parts),
                [*usual, name].index(name),
            )
    return sorted(ranks, key=ranks.__getitem__)[:MAX_CANDIDATES]


def without_tests(files: list[Path], copy: Path) -> list[Path]:
    return [
        f
        for f in files
        if not re.fullmatch(TESTS_OR_SUPPORT, f.relative_to(copy).as_posix())
    ]


def only_defines(module: Module) -> bool:
    definitions = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
    return all(
        isinstance(statement, definitions | ast.Assign | ast.AnnAssign)
        or is_docstring(module, statement)
        for statement in module.tree.body
    )


def modules_used(main: Path, files: list[Path], copy: Path) -> list[Module]:
    """The main file, what it imports, and any other file but a test that these name."""
    others = without_tests(files, copy)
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

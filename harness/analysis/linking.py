"""Joining a program's own files into one module, so that they are judged together."""

import ast
import hashlib
import os
import sys
from pathlib import Path

from ..core.catalog import VARIANTS
from ..core.python_files import SourceError, read_source
from .finders import hidden_code
from .module import Module, read_module, refuse_if_large
from .names import Variable
from .rule import Rule, Style, Verdict, verdict_on
from .tree import TOO_DEEP

INIT = "__init__.py"
# The `git_hash` of each file of `support`, in this release and the earlier ones.
RELEASED_SUPPORT = """
81514fe2fa38 4dfb8572a16c 61ece9019fbf f27d5a9ac332 fb11099cabb1 f3993bc7097f
c7b36dd2bbc5 25331a0c1d35 b386df97f2a0 4b52e1b003c3 6e362b8dd687 314602eb2f38
e68c9c5e59d9 5f62337cd5ff b1d037c1439c ba36d59f7a0e d15051e31597 5cfa22174f02
b677ce320209 03a9b4d555dd 174b486bf75b ad976bd6399f 107821cc9519 b213dacff19e
"""

# Code that cannot be read could break any rule, so every style forbids it.
NO_HIDDEN_CODE = Rule(
    "no-hidden-code",
    "All the code that runs is in the program's files, and is reached by `import`.",
    "Write the code out in a file beside this one, and use an `import` statement.",
    [hidden_code],
    is_defining=True,
)

Meaning = Path | Variable | None  # a module's file, or a variable


def verdict_on_program(main: Path, style: Style) -> Verdict:
    """Judge a file, and each module in its folder that it imports, directly or not."""
    try:
        program = Linker(main).joined()
    except RecursionError:
        raise SourceError("syntax-error", TOO_DEEP) from None
    return verdict_on(program, Style(style.name, [*style.rules, NO_HIDDEN_CODE]))


def is_our_support(name: str, source: str) -> bool:
    """Return whether a file is one of `support`'s, and nobody has edited it."""
    if not name.startswith("support/"):
        return False
    is_current = (VARIANTS / name).is_file() and read_source(VARIANTS / name) == source
    return is_current or git_hash(source) in RELEASED_SUPPORT


def git_hash(source: str) -> str:
    data = source.encode()
    return hashlib.sha1(b"blob %d\0%s" % (len(data), data)).hexdigest()[:12]


class Linker(ast.NodeTransformer):
    """Follows imports. A package is known by its `__init__.py`, even if it has none."""

    def __init__(self, main: Path) -> None:
        self.root = main.with_name(INIT)
        self.files = {main: read_module(main)}
        self.pending = [main]
        self.support: set[Path] = set()  # its unedited files, which are not judged
        self.homes: dict[ast.AST, Variable] = {}
        for file in self.pending:  # which grows, as `link` loads more
            self.link(file)

    def joined(self) -> Module:
        """Put the files end to end. The main one is last, as it runs last."""
        main, *others = (file for file in self.files if file not in self.support)
        if not others:
            return self.files[main]
        sources, body, starts, offset = [], [], {}, 0
        for file in [*reversed(others), main]:
            module = self.files[file]
            starts[offset] = None if file == main else self.name_of(file)
            sources.append(module.source)
            body += ast.increment_lineno(self.visit(module.tree), offset).body
            offset += len(module.lines)
        whole = Module("\n".join(sources), ast.Module(body, []))
        whole.homes, whole.starts = self.homes, starts
        whole.imports = [i for i in whole.imports if not self.is_own(i[1])]
        return whole

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        """Replace `core.board` by the plain name of that variable."""
        if not (home := self.homes.get(node)):
            return self.generic_visit(node)
        self.homes[name := ast.Name(home.name, node.ctx)] = home
        return ast.copy_location(name, node)

    def link(self, file: Path) -> None:
        """Load what a file imports, and find the global variable that each name means."""
        module = self.files[file]
        for node, name in module.imports:
            if isinstance(node, ast.Call):  # `__import__`
                self.find(self.root, name)
        for alias in module.all(ast.alias):
            self.imported(file, alias, set())
        if file in self.support:
            return
        for node in [*module.scopes.variables, *module.all(ast.Attribute)]:
            home = self.meaning(file, node)
            home = home if isinstance(home, Variable) else module.variable(node)
            if home and home.is_global:
                self.homes[node] = home
                if isinstance(node, ast.Name):
                    node.id = home.name

    def meaning(self, file: Path, node: ast.AST) -> Meaning:
        """Return the module or variable that an imported name stands for."""
        match node, self.files[file].variable(node):
            case ast.Attribute(owner, name, ast.Load()), _:
                return self.member(self.meaning(file, owner), name, set())
            case ast.Name(), Variable(bindings=[ast.alias() as alias, *_]):
                return self.imported(file, alias, set())
            case ast.Name(), Variable(name=name, bindings=[]):
                return self.starred(file, name, set())
        return None

    def imported(self, file: Path, alias: ast.alias, seen: set[object]) -> Meaning:
        statement = self.files[file].parents[alias]
        if isinstance(statement, ast.ImportFrom):
            return self.member(self.origin(file, statement), alias.name, seen)
        whole = self.find(self.root, alias.name)
        return whole if alias.asname else self.find(self.root, alias.name.split(".")[0])

    def member(self, file: Meaning, name: str, seen: set[object]) -> Meaning:
        """Return what `file.name` means. `seen` ends a circle of imports."""
        if not isinstance(file, Path):
            return None
        if file in self.files and file not in self.support and (file, name) not in seen:
            seen.add((file, name))
            if variable := self.files[file].globals.get(name):
                first = variable.bindings[0]
                if isinstance(first, ast.alias):
                    return self.imported(file, first, seen) or variable
                return variable
            if found := self.starred(file, name, seen):
                return found
        return self.find(file, name)

    def starred(self, file: Path, name: str, seen: set[object]) -> Meaning:
        stars = reversed(self.files[file].star_imports)
        found = (self.member(self.origin(file, star), name, seen) for star in stars)
        return next(filter(None, found), None)

    def origin(self, file: Path, statement: ast.ImportFrom) -> Path | None:
        if statement.level > len(file.relative_to(self.root.parent).parts):
            return None
        level = statement.level
        package = file.parents[level - 1] / INIT if level else self.root
        return self.find(package, statement.module) if statement.module else package

    def find(self, package: Path, dotted: str) -> Path | None:
        """Find a module as Python does, and load it and the packages above it."""
        name, _, rest = dotted.partition(".")
        if package.name != INIT or not name.isidentifier():
            return None
        folder = package.with_name(name)
        choices = folder / INIT, folder.with_suffix(".py"), folder.with_suffix(".pyc")
        is_library = package == self.root and name in sys.stdlib_module_names
        if file := next(filter(os.path.isfile, choices), None):
            self.load(file)
        elif is_library or not os.path.isdir(folder):
            return None
        return self.find(file or folder / INIT, rest) if rest else file or folder / INIT

    def load(self, file: Path) -> None:
        if file in self.files:
            return
        try:
            module = self.files[file] = Module(read_source(file))
        except SourceError as error:
            raise SourceError(error.kind, f"{self.name_of(file)}: {error}") from None
        self.pending.append(file)
        if is_our_support(self.name_of(file), module.source):
            self.support.add(file)
        refuse_if_large(*(m for f, m in self.files.items() if f not in self.support))

    def is_own(self, imported: str) -> bool:
        top = imported.partition(".")[0]
        return not top or self.find(self.root, top) not in (None, *self.support)

    def name_of(self, file: Path) -> str:
        return file.relative_to(self.root.parent).as_posix()

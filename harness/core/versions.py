"""What differs between versions of Python, so that one version can judge as another does."""

import ast
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

OWN = sys.version_info.minor  # a version is its minor number here, so 11 means 3.11
# The playground sets these to the version that its teacher grades with, and its modules.
imitated, imitated_names = OWN, dict[str, list[str]]()

# Each named group is syntax that came with the version in its name.
SYNTAX = r"""(?msx)
    (?P<fstring_12> \b(?i:r?fr?) (?P<quote>(?P<triple>'{3}|"{3})|['"])
        (?>\\[^{]|\{\{|(?!(?P=quote)).)*? \{(?!\{) [^{}]*  # into a pair of braces,
        ((?P=quote) | \\[^{}]*['"] | (?(triple)\s\#[^{}]*)\n)  # what they could not hold,
        ([^{}]|\{[^{}]*\})*+ \})  # and the rest of them
  | (?P<default_13> \b(def|class|type)\ +\w+\ *\[[^]\n]*=)
  | (?P<generic_12> \b(def|class)\ +\w+\ *\[ | \btype\ +\w+(\[[^\n]*\])?\ *=)
  | (?P<except_14> \bexcept\b\ *\*?\ *[\w.]+\ *,)
  | (?P<template_14> (?<![\w'"])(?i:t|rt|tr)['"])
  | (?P<lazy_15> ^\ *lazy\ +(import|from)\b)
  | (?P<unpacking_15> [\[({]\*+\w+\ for\b)
  | \#[^\n]* | (?P<end>'{3}|"{3}|['"]) (?>\\.|.)*? (?P=end)  # other text is passed over
"""
FSTRING_FIX = " Inside { }, use the other quote, and no backslash or line break."
NEW_WARNINGS = {"invalid (octal )?escape sequence": 12, "in a 'finally' block": 14}


def too_new(source: str, than: int) -> Iterator[tuple[int, str]]:
    """Each line whose syntax is newer than a version, and what to say about it."""
    for found in re.finditer(SYNTAX, source):
        kind, _, version = (found.lastgroup or "").partition("_")
        if version and int(version) > than:
            line = source.count("\n", 0, found.start()) + 1
            said = f"Line {line} needs Python 3.{version} or later, not 3.{than}."
            yield line, said + (FSTRING_FIX if kind == "fstring" else "")


def why_too_new(source: str) -> str:
    return next((said for _, said in too_new(source, imitated)), "")


def refuse_newer_syntax(source: str, path: str) -> None:
    if imitated < OWN and (found := next(too_new(source, imitated), None)):
        raise SyntaxError("invalid syntax", (path, found[0], None, None))


def is_printed(warning: warnings.WarningMessage) -> bool:
    """Whether the imitated version prints this warning of the compiler's."""
    later = (text for text, version in NEW_WARNINGS.items() if version > imitated)
    is_later = any(re.search(text, str(warning.message)) for text in later)
    return warning.category is SyntaxWarning and not is_later


class EagerAnnotations(ast.NodeTransformer):
    """Adds statements that evaluate annotations, as Python itself did before 3.14."""

    def __init__(self, in_function: bool = False) -> None:
        self.in_function = in_function

    def visit(self, node: ast.AST) -> ast.AST | list[ast.AST]:
        if isinstance(node, ast.AnnAssign) and not self.in_function:
            return [node, evaluation(node.annotation)]
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            return self.generic_visit(node)
        found = [getattr(part, "annotation", None) for part in ast.walk(node.args)]
        is_generic = getattr(node, "type_params", None)  # these have their own scope
        before = [evaluation(a) for a in [*found, node.returns] if a and not is_generic]
        return [*before, EagerAnnotations(in_function=True).generic_visit(node)]


def evaluation(value: ast.expr) -> ast.Expr:
    as_tuple = ast.copy_location(ast.Tuple([value], ast.Load()), value)
    return ast.copy_location(ast.Expr(as_tuple), value)


@cache
def names_in(module: str) -> list[str]:
    """The names and submodules in a standard module, or none if this Python lacks it."""
    if module in ("antigravity", "this"):  # importing these plays a joke
        return ["__name__"]
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        found = import_module(module)
        parts = iter_modules(getattr(found, "__path__", []))
        return dir(found) + [part.name for part in parts]
    return []

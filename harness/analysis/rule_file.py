"""Reading a teacher's rule file. docs/style-rules.md gives the format."""

import ast
from collections.abc import Callable, Iterable
from keyword import iskeyword
from pathlib import PurePath
from types import UnionType
from typing import Any

from ..core.python_files import imports_in
from ..core.toml_reader import Place, TomlReader
from .effects import mutations
from .finders import any_use_of, longer_than, needs_functions, recursive_functions
from .module import Module
from .nodes import Comprehension, Function, Loop, last_name
from .rule import Finder, Findings, Rule, Style
from .styles import STYLES

FORMAT = 1
MAX_BYTES = 64 * 1024
FILE_KEYS = ["format", "extends", "drop", "rule"]

Check = tuple[Finder, str]  # a finder and its default fix


def parse(text: str, name: str) -> Style:
    """Parse a rule file, or raise a UsageError with one argument for each mistake."""
    reader = RuleReader(text, name)
    rules = reader.rules(reader.document("a rule file", FORMAT))
    reader.finish()
    return Style(PurePath(name).name, rules)


class RuleReader(TomlReader):
    def rules(self, document: dict[str, Any]) -> list[Rule]:
        for key in document:
            if key in RULE_KEYS:
                self.note(
                    (key,), f"`{key}` belongs to a rule; put a line `[[rule]]` above it"
                )
            else:
                self.check_choice((key,), key, FILE_KEYS, "a key of a rule file")
        rules = self.inherited(document)
        for index, table in enumerate(self.tables(document, "rule")):
            if rule := self.rule(("rule", index), table, f"rule-{index + 1}"):
                if rule.name in (other.name for other in rules):
                    self.note(
                        ("rule", index, "name"), f"another rule is named `{rule.name}`"
                    )
                rules.append(rule)
        if not (rules or self.mistakes):
            self.note(("drop",), "no rule is left; add `extends` or a `[[rule]]`")
        return rules

    def inherited(self, document: dict[str, Any]) -> list[Rule]:
        dropped = self.words(("drop",), document.get("drop", []))
        if "extends" not in document:
            if dropped:
                self.note(
                    ("drop",), 'there is nothing to drop without `extends = "STYLE"`'
                )
            return []
        base = str(document["extends"])
        if not self.check_choice(("extends",), base, STYLES, "a style"):
            return []
        names = [rule.name for rule in STYLES[base].rules]
        for name in dropped:
            self.check_choice(("drop",), name, names, f"a rule of {base}")
        return [rule for rule in STYLES[base].rules if rule.name not in dropped]

    def rule(self, place: Place, table: dict[str, Any], name: str) -> Rule | None:
        is_spelled_right = True
        for key, value in table.items():
            if key in FILE_KEYS:
                self.note((*place, key), f"move `{key}` above the first `[[rule]]`")
            elif not self.check_choice(
                (*place, key), key, RULE_KEYS, "a key of a rule"
            ):
                is_spelled_right = False
            elif key not in CHECK_KEYS and not (
                isinstance(value, str) and value.strip()
            ):
                self.note((*place, key), f"`{key}` takes some text in quotes")
        found = [
            self.check((*place, key), table[key]) for key in table if key in CHECK_KEYS
        ]
        if is_spelled_right and "sentence" not in table:
            self.note(place, 'this rule needs `sentence = "..."`, for learners to read')
        if is_spelled_right and not found:
            self.note(
                place, f"this rule checks nothing; add one of {', '.join(CHECK_KEYS)}"
            )
        if len(found) > 1:
            self.note(place, "this rule has several checks; give each a `[[rule]]`")
        if not found:
            return None
        finder, fix = found[0]
        sentence, fix, name = (
            " ".join(str(table.get(key, default)).split())
            for key, default in [("sentence", ""), ("mend", fix), ("name", name)]
        )
        guards = [needs_functions] if "max_function_lines" in table else []
        return Rule(name, sentence, fix, [finder, *guards])

    def check(self, place: Place, value: Any) -> Check:
        key = str(place[-1])
        if key == "max_function_lines":
            if type(value) is not int or value < 1:
                self.note(
                    place, f"`{key}` takes a whole number above 0, without quotes"
                )
            return max_function_lines(value)
        if value == [] and key != "only_imports":
            self.note(place, f"`{key}` is empty, so it checks nothing")
        words = self.words(place, value)
        for word in words:
            parts = word.removeprefix("." if key == "forbid_names" else "").split(".")
            if key in ("forbid", "require"):
                self.check_choice(place, word, CONSTRUCTS, f"a word that `{key}` knows")
            elif not all(part.isidentifier() and not iskeyword(part) for part in parts):
                self.note(
                    place, f"`{word}` is not a name, such as `main` or `os.path`", word
                )
        return WORD_CHECKS[key](words)


def nodes(kind: type | UnionType) -> Callable[[Module], list[Any]]:
    return lambda module: module.all(kind)


# For each word that `forbid` and `require` accept: a description, and a search function.
CONSTRUCTS: dict[str, tuple[str, Callable[[Module], Iterable[ast.AST]]]] = {
    "while": ("a `while` loop", nodes(ast.While)),
    "for": ("a `for` loop", nodes(ast.For | ast.AsyncFor)),
    "loop": ("a loop", nodes(Loop)),
    "break": ("a `break`", nodes(ast.Break)),
    "continue": ("a `continue`", nodes(ast.Continue)),
    "comprehension": ("a comprehension", nodes(Comprehension)),
    "recursion": ("a function that comes to call itself", recursive_functions),
    "function": ("a function", nodes(Function)),
    "lambda": ("a lambda", nodes(ast.Lambda)),
    "class": ("a class", nodes(ast.ClassDef)),
    "yield": ("a `yield`", nodes(ast.Yield | ast.YieldFrom)),
    "global": ("a `global` or `nonlocal`", nodes(ast.Global | ast.Nonlocal)),
    "try": ("a `try`", nodes(ast.Try | ast.TryStar)),
    "with": ("a `with`", nodes(ast.With | ast.AsyncWith)),
    "match": ("a `match`", nodes(ast.Match)),
    "walrus": ("a `:=`", nodes(ast.NamedExpr)),
    "mutation": ("a change in place", mutations),
}


def forbid(words: list[str]) -> Check:
    def find(module: Module) -> Findings:
        for what, places in map(CONSTRUCTS.__getitem__, words):
            yield from ((node, f"This is {what}.") for node in places(module))

    return find, "Write this part without it."


def require(words: list[str]) -> Check:
    def find(module: Module) -> Findings:
        absent = [
            what
            for what, places in map(CONSTRUCTS.__getitem__, words)
            if module.in_use.isdisjoint(module.functions_of(places(module)))
        ]
        if absent:
            yield None, f"The code that runs lacks {' and '.join(absent)}."

    return find, "Use it for a real part of the game."


def forbid_names(names: list[str]) -> Check:
    """A name that starts with a dot matches that attribute on any object."""
    patterns = [f"*{name}" if name.startswith(".") else name for name in names]
    members = [f"{pattern}.*" for pattern in patterns]
    return any_use_of(*patterns, *members), "Write this part without it."


def only_imports(allowed: list[str]) -> Check:
    prefixes = tuple(f"{name}." for name in [*allowed, "__future__"])

    def find(module: Module) -> Findings:
        for node, name in imports_in(module.tree):
            if not f"{name}.".startswith(prefixes):
                yield node, f"This imports `{name}`."

    return find, f"Do without it; allowed: {', '.join(allowed) or 'no import'}."


def define(names: list[str]) -> Check:
    """Require each name to be defined at the top level, or in a class as `Class.member`."""

    def find(module: Module) -> Findings:
        defined = {
            f"{last_name(variable.scope)}.{variable.name}".removeprefix(".")
            for variable in module.scopes.all
            if isinstance(variable.scope, ast.Module | ast.ClassDef)
            if any(not isinstance(binding, ast.alias) for binding in variable.bindings)
        }
        if absent := [f"`{name}`" for name in names if name not in defined]:
            yield None, f"The file does not define {', '.join(absent)}."

    return find, "Define each at the top level or in its class, spelled exactly so."


def max_function_lines(limit: int) -> Check:
    return longer_than(limit), "Move one of its steps to a function of its own."


# The checks that take a list of words. Each function's name is its key in a rule file.
WORD_CHECKS = {
    check.__name__: check
    for check in [forbid, require, forbid_names, only_imports, define]
}
CHECK_KEYS = [*WORD_CHECKS, "max_function_lines"]
RULE_KEYS = ["sentence", "mend", "name", *CHECK_KEYS]

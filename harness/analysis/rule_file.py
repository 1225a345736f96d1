"""Reading a teacher's rule file. docs/style-rules.md gives the format."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from keyword import iskeyword
from pathlib import PurePath
from types import UnionType
from typing import Any

from ..core.toml_reader import Place, Table, TomlReader
from .effects import INPUT, OUTPUT, mutations
from .finders import SHORTEN, any_use_of, longer_than, recursive_functions
from .module import Module
from .nodes import Comprehension, Function, Loop, last_name, root_of
from .rule import Finder, Findings, NotChecked, Rule, Style

FORMAT = 1
MAX_BYTES = 64 * 1024
FILE_KEYS = ["format", "extends", "drop", "defining", "rule"]


def parse(text: str, name: str, styles: Mapping[str, Style]) -> Style:
    """Parse a rule file, or raise a UsageError with one argument for each mistake."""
    reader = RuleReader(text, name)
    rules = reader.rules(reader.document("a rule file", FORMAT), styles)
    reader.finish()
    return Style(PurePath(name).name, rules)


class RuleReader(TomlReader):
    def rules(self, document: Table, styles: Mapping[str, Style]) -> list[Rule]:
        for key in document:
            if key in RULE_KEYS:
                self.note(
                    (key,), f"`{key}` belongs to a rule; put a line `[[rule]]` above it"
                )
            else:
                self.check_choice((key,), key, FILE_KEYS, "a key of a rule file")
        rules = self.inherited(document, styles)
        for index, table in enumerate(self.tables(document, "rule")):
            place = "rule", index
            if rule := self.rule(place, table, f"rule-{index + 1}"):
                if rule.name in (other.name for other in rules):
                    self.note((*place, "name"), f"another rule is named `{rule.name}`")
                rules.append(rule)
        if not (rules or self.mistakes):
            self.note(("drop",), "no rule is left; add `extends` or a `[[rule]]`")
        if "defining" not in document:
            return rules
        defining = self.words(("defining",), document["defining"])
        names = [rule.name for rule in rules]
        for name in defining:
            self.check_choice(("defining",), name, names, "a rule's name")
        return [rule._replace(is_defining=rule.name in defining) for rule in rules]

    def inherited(self, document: Table, styles: Mapping[str, Style]) -> list[Rule]:
        dropped = self.words(("drop",), document.get("drop", []))
        if "extends" not in document:
            if dropped:
                self.note(
                    ("drop",), 'there is nothing to drop without `extends = "STYLE"`'
                )
            return []
        base = str(document["extends"])
        if not self.check_choice(("extends",), base, styles, "a style"):
            return []
        names = [rule.name for rule in styles[base].rules]
        for name in dropped:
            self.check_choice(("drop",), name, names, f"a rule of {base}")
        return [rule for rule in styles[base].rules if rule.name not in dropped]

    def rule(self, place: Place, table: Table, name: str) -> Rule | None:
        is_spelled_right = True
        for key, value in table.items():
            entry, is_text = (*place, key), isinstance(value, str) and value.strip()
            if key in FILE_KEYS:
                self.note(entry, f"move `{key}` above the first `[[rule]]`")
            elif not self.check_choice(entry, key, RULE_KEYS, "a key of a rule"):
                is_spelled_right = False
            elif key in TEXT_KEYS and not is_text:
                self.note(entry, f"`{key}` takes some text in quotes")
            elif key == "allow_slips" and not isinstance(value, bool):
                self.note(entry, f"`{key}` takes true or false, without quotes")
        checks = [key for key in table if key in CHECK_KEYS]
        found = [self.check((*place, key), table[key]) for key in checks]
        if is_spelled_right and "sentence" not in table:
            self.note(place, 'this rule needs `sentence = "..."`, for learners to read')
        if is_spelled_right and not found:
            choices = ", ".join(CHECK_KEYS)
            self.note(place, f"this rule checks nothing; add one of {choices}")
        if len(set(checks) - {"not_checked"}) > 1:
            self.note(place, "this rule has several checks; give each a `[[rule]]`")
        if not found:
            return None
        finders, fixes = zip(*found, strict=True)
        fix = max(fixes)  # `not_checked` has none
        sentence, fix, name = (
            " ".join(str(table.get(key, default)).split())
            for key, default in [("sentence", ""), ("mend", fix), ("name", name)]
        )
        allows_slips = table.get("allow_slips", False)
        return Rule(name, sentence, fix, finders, allows_slips=allows_slips)

    def check(self, place: Place, value: Any) -> tuple[Finder, str]:
        """Return a finder and its default fix."""
        key = str(place[-1])
        if key == "not_checked":
            return lambda _: [NotChecked(" ".join(str(value).split()))], ""
        if key == "max_function_lines":
            if type(value) is not int or value < 1:
                self.note(
                    place, f"`{key}` takes a whole number above 0, without quotes"
                )
            return partial(longer_than, value), SHORTEN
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
        find, fix = WORD_CHECKS[key]
        return partial(find, words), fix.format(", ".join(words) or "no import")


def nodes(kind: type | UnionType) -> Callable[[Module], list[Any]]:
    return lambda module: module.all(kind)


def yield_results(module: Module) -> list[ast.Yield]:
    return [node for node in module.all(ast.Yield) if not module.is_discarded(node)]


def generator_io(module: Module) -> list[ast.expr]:
    lazy = module.reached_from(f for f in module.functions if f in module.generators)
    return [n for n in module.uses(*INPUT, *OUTPUT) if module.function_of(n) in lazy]


def callbacks(module: Module) -> Iterator[ast.Call]:
    """Find, in classes, `self.on_end()`, and `f()` or `f.update()` for each `f` of a loop."""
    items = {module.variable(loop.target) for loop in module.all(ast.For)} - {None}
    for call in filter(module.is_discarded, module.all(ast.Call)):
        is_item = module.variable(root_of(call.func)) in items
        is_held = isinstance(call.func, ast.Subscript) or module.writes_to(call.func)
        is_stored = is_held and not module.definitions(call.func)
        is_field = is_stored and module.is_self(root_of(call.func))
        if (is_item or is_field) and module.around(call, ast.ClassDef):
            yield call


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
    "callback": ("a method's call of a stored function", callbacks),
    "yield_result": ("a `yield` whose result is used", yield_results),
    "generator_io": ("input or output in a generator", generator_io),
}


def forbid(words: list[str], module: Module) -> Findings:
    for what, places in map(CONSTRUCTS.__getitem__, words):
        yield from ((node, f"This is {what}.") for node in places(module))


def require(words: list[str], module: Module) -> Findings:
    absent = [
        what
        for what, places in map(CONSTRUCTS.__getitem__, words)
        if module.in_use.isdisjoint(module.functions_of(places(module)))
    ]
    if absent:
        yield None, f"The code that runs lacks {' and '.join(absent)}."


def forbid_names(names: list[str], module: Module) -> Findings:
    """A name that starts with a dot matches that attribute on any object."""
    patterns = [f"*{name}" if name.startswith(".") else name for name in names]
    yield from any_use_of(*patterns, *(f"{pattern}.*" for pattern in patterns))(module)


def only_imports(allowed: list[str], module: Module) -> Findings:
    prefixes = tuple(f"{name}." for name in [*allowed, "__future__"])
    for node, name in module.imports:
        if not f"{name}.".startswith(prefixes):
            yield node, f"This imports `{name}`."


def define(names: list[str], module: Module) -> Findings:
    """Require each name to be defined at the top level, or in a class as `Class.member`."""
    defined = {
        f"{last_name(variable.scope)}.{variable.name}".removeprefix(".")
        for variable in module.scopes.all
        if isinstance(variable.scope, ast.Module | ast.ClassDef)
        if any(not isinstance(binding, ast.alias) for binding in variable.bindings)
    }
    if absent := [f"`{name}`" for name in names if name not in defined]:
        yield None, f"The program does not define {', '.join(absent)}."


# The checks that take a list of words, each with its default fix.
WORD_CHECKS: dict[str, tuple[Callable[[list[str], Module], Findings], str]] = {
    "forbid": (forbid, "Write this part without it."),
    "require": (require, "Use it for a real part of the game."),
    "forbid_names": (forbid_names, "Write this part without it."),
    "only_imports": (only_imports, "Do without it; allowed: {}."),
    "define": (
        define,
        "Define each at the top level or in its class, spelled exactly so.",
    ),
}
CHECK_KEYS = [*WORD_CHECKS, "max_function_lines", "not_checked"]
RULE_KEYS = ["sentence", "mend", "name", "allow_slips", *CHECK_KEYS]
TEXT_KEYS = ["sentence", "mend", "name", "not_checked"]

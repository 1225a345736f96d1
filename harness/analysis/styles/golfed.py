import ast
import io
import sys
import tokenize

from ...core.python_files import imports_in
from ..finders import any_use_of
from ..module import Module
from ..nodes import Loop, last_name
from ..rule import Findings, Rule, at_line


def wrong_line_count(module: Module) -> Findings:
    if (lines := len(module.source.removesuffix("\n").split("\n"))) != 3:
        yield at_line(min(lines, 4)), f"The number of lines is {lines}."


def wrong_statements(module: Module) -> Findings:
    body = module.tree.body
    if len(body) != 3:
        yield body[:4][-1], f"The count of statements is {len(body)}."
    elif not isinstance(body[1], Loop):
        yield body[1], "The second statement is not a loop."


def semicolons(module: Module) -> Findings:
    for token in tokenize.generate_tokens(io.StringIO(module.source).readline):
        if token.exact_type == tokenize.SEMI:
            yield at_line(token.start[0]), "This line has a semicolon."


def exec_or_eval(module: Module) -> Findings:
    """Report `exec` and `eval` by spelling, since `exec=exec` would hide the built-in."""
    for node in module.all(ast.Name | ast.Attribute | ast.Constant):
        name = node.value if isinstance(node, ast.Constant) else last_name(node)
        if name in ("exec", "eval"):
            yield node, f"This uses `{name!s}`."


def non_stdlib_imports(module: Module) -> Findings:
    for node, name in imports_in(module.tree):
        if name.partition(".")[0] not in sys.stdlib_module_names:
            yield node, f"`{name}` is not in the standard library."


packed_data = any_use_of(
    *["compile", "*.run_path", "*.exec_module", "*.*decompress", "*.loads"],
    *["*.b??decode", "*.a85decode", "*.fromhex", "*.to_bytes"],
)

# These rules also apply to entries in `hangman golf`.
FAIR_PLAY = [
    Rule(
        "nothing-hidden",
        "Nothing is hidden: no `exec`, `eval` or packed data.",
        "Write the code and its data out as they are.",
        [exec_or_eval, packed_data],
    ),
    Rule(
        "stands-alone",
        "The file stands alone: it imports only the standard library.",
        "Write what you need of it into this file.",
        [non_stdlib_imports],
    ),
]
RULES = [
    Rule(
        "three-lines",
        "There are exactly three lines.",
        "Put each statement on one line, and leave no comment or blank line.",
        [wrong_line_count],
        is_defining=True,
    ),
    Rule(
        "three-statements",
        "There are three top-level statements: set up, loop, verdict.",
        "Bind every name in one assignment, play in one loop, and then print the verdict.",
        [wrong_statements],
    ),
    Rule(
        "no-semicolons",
        "No semicolon joins statements.",
        "Join the parts in one expression, with a tuple, `and` or `:=`.",
        [semicolons],
    ),
    *FAIR_PLAY,
]

"""Teachers' rule files: each check, and each mistake with its line."""

import pytest

from harness.analysis.module import Module
from harness.analysis.rule import breaches, verdict_on
from harness.analysis.rule_file import CONSTRUCTS, parse
from harness.analysis.styles import STYLES
from harness.core.errors import UsageError

RULE = 'format = 1\n[[rule]]\nsentence = "So I say."\n'
PROGRAM = """\
import os.path, random as dice
from collections import deque
class Game:
    def guess(self):
        '''Not a line
        of code.'''
        while dice.random():
            self.words.sort()
def unused(): unused()
def main():
    eval = Game().guess()
    return [eval for _ in "ab"]
main()
"""


@pytest.mark.parametrize(
    ("check", "lines"),
    [
        ('forbid = ["while", "comprehension", "for"]', [7, 12]),
        ('forbid = "recursion"', [9]),
        ('forbid = ["mutation"]', [8]),
        ('require = ["class", "while"]', []),
        ('require = ["recursion"]', [None]),
        ('forbid_names = ["random", "eval"]', [7]),
        ('forbid_names = [".sort"]', [8]),
        ('only_imports = ["os", "random", "collections.deque"]', []),
        ('only_imports = ["os.path", "rand", "collections"]', [1]),
        ("only_imports = []", [1, 2]),
        ('define = ["main", "Game", "Game.guess"]', []),
        ('define = ["guess"]', [None]),
        ('define = ["deque"]', [None]),
        ("max_function_lines = 3", []),
        ("max_function_lines = 2", [4, 10]),
    ],
)
def test_a_check(check, lines):
    found = breaches(Module(PROGRAM), parse(RULE + check, "rules.toml", STYLES))
    assert [breach.line for breach in found] == lines
    assert all(b.sentence == "So I say." and b.rule == "rule-1" for b in found)


def test_a_limit_on_functions_is_not_checked_in_a_file_without_any():
    style = parse(RULE + "max_function_lines = 3", "rules.toml", STYLES)
    assert verdict_on(Module(PROGRAM), style) == ([], {})
    assert list(verdict_on(Module("print()"), style).not_checked) == ["rule-1"]


def test_a_rule_may_say_why_it_is_not_checked():
    style = parse(RULE + 'not_checked = "Read it."', "rules.toml", STYLES)
    assert verdict_on(Module(PROGRAM), style) == ([], {"rule-1": "Read it."})


def test_every_construct_is_found():
    source = (
        "class A: pass\ndef f():\n global g\n while (a := 1): break\n for b in c: continue\n"
        " try: yield f([d for d in e], lambda: e.pop())\n finally: pass\n"
        " with a: pass\n match a:\n  case _: pass\n"
        "class B:\n def g(self):\n  for h in self.i: h((yield), input())"
    )
    for word in CONSTRUCTS:
        style = parse(f'{RULE}forbid = "{word}"', "", STYLES)
        assert breaches(Module(source), style), word
        assert not breaches(Module("print()"), style), word


def test_a_shipped_style_loses_and_gains_rules():
    text = (
        'format = 1\nextends = "functional"\ndrop = ["no-loops", "pure-core"]\n'
        '[[rule]]\nname = "mine"\nsentence = """No\nwhile."""\nmend = "Use for."\nforbid = "while"'
    )
    [breach] = breaches(
        Module("while a: pass\nfor b in c: pass"), parse(text, "", STYLES)
    )
    assert (breach.rule, breach.sentence, breach.fix) == (
        "mine",
        "No while.",
        "Use for.",
    )


def test_a_check_may_be_too_weak_to_show_that_its_rule_holds():
    style = parse(RULE + 'not_checked = "Read it."\nforbid = "while"', "", STYLES)
    assert verdict_on(Module("print()"), style) == ([], {"rule-1": "Read it."})
    [breach] = breaches(Module(PROGRAM), style)
    assert breach.fix == "Write this part without it."


@pytest.mark.parametrize(
    ("top", "defining"),
    [
        ("", []),
        ('defining = "rule-1"', ["rule-1"]),
        ('extends = "functional"', ["pure-core"]),
        ('extends = "functional"\ndefining = ["no-loops"]', ["no-loops"]),
        ('extends = "functional"\ndefining = []', []),
    ],
)
def test_the_defining_rules(top, defining):
    style = parse(RULE.replace("\n", f"\n{top}\n", 1) + 'forbid = "for"', "", STYLES)
    assert [rule.name for rule in style.rules if rule.is_defining] == defining


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('format = 1\nextends = "logic"\ndefining = "relation"', 3, "mean `relations`?"),
        ('extends = "logic"', 1, "starts with `format = 1`"),
        ('\nformat = true\nextends = "logic"', 2, "starts with `format = 1`"),
        ("# ours\nformat = 2\nnew = 1", 2, "newer than this hangman"),
        ("format = 1", 1, "no rule is left"),
        ('format = 1\nextends = "Functional"', 2, "did you mean `functional`?"),
        ('format = 1\nextend = "logic"', 2, "did you mean `extends`?"),
        ("format = 1\nextends = logic", 2, "text goes in quotes"),
        ("format = 1\nextends = “logic”", 2, "curly quotes"),
        ("format =\xa01", 1, "no-break space"),
        ('format = 1\ndrop = [\n"a"', 3, "not TOML"),
        ('format = 1\ndrop = ["relations"]', 2, "without `extends"),
        ('format = 1\nextends = "logic"\ndrop = [\n"relations",\n"x",\n]', 5, "one of unification"),
        ('format = 1\nforbid = "while"', 2, "put a line `[[rule]]` above"),
        ('format = 1\n\n[rule]\nforbid = "while"', 3, "double brackets"),
        ('format = 1\n[[rule]]\nforbid = "while"', 2, "needs `sentence"),
        ('format = 1\nrule = [{sentence = "a", forbid = "x"}]', 2, "`x` is not a word"),
        ("format = 1\nx = " + "[" * 5000, 1, "too deeply nested"),
        (RULE, 2, "checks nothing"),
        (RULE + "forbid = []", 4, "is empty"),
        (RULE + 'forbids = "while"', 4, "did you mean `forbid`?"),
        (RULE + 'forbid = "whle"', 4, "did you mean `while`?"),
        (RULE + "forbid = [1]", 4, "a list of texts"),
        (RULE + 'forbid = "for"\nrequire = "while"', 2, "several checks"),
        (RULE + 'forbid = "for"\ndrop = ["a"]', 5, "above the first `[[rule]]`"),
        (RULE + 'forbid = "for"\nmend = 3', 5, "text in quotes"),
        (RULE + 'forbid = "class"\nallow_slips = "no"', 5, "true or false"),
        (RULE + "not_checked = true", 4, "text in quotes"),
        (RULE + 'define = ["main()"]', 4, "is not a name"),
        (RULE + 'forbid_names = ["while"]', 4, "is not a name"),
        (RULE + 'max_function_lines = "15"', 4, "whole number"),
        (RULE + 'define = "a"\n[[rule]]\nsentence="b"\ndefine="b"\nname="rule-1"', 8, "named"),
        (RULE + 'mend = """\n[[rule]]\n"""\nforbid = "x"', 7, "`x` is not a word"),
    ],
    ids=lambda value: str(value)[-24:],
)  # fmt: skip
def test_a_mistake_is_named_with_its_line(text, line, words):
    with pytest.raises(UsageError) as raised:
        parse(text, "rules.toml", STYLES)
    [message] = raised.value.args
    assert message.startswith(f"rules.toml:{line}: ")
    assert words in message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_command_names_every_mistake(encoding, hangman, write):
    text = f'{RULE}forbid = "x"\n[[rule]]\ndefine = "main"\n'.replace("\n", "\r\n")
    file = write("r.toml", text.encode(encoding))
    status, out, err = hangman("style", "logic", "--as", file)
    assert (status, out) == (2, "")
    assert [line.split()[1] for line in err.splitlines()] == ["r.toml:4:", "r.toml:5:"]


def test_a_missing_or_huge_rule_file(hangman, write):
    status, _, err = hangman("style", "logic", "--as", "absent.toml")
    assert (status, "absent.toml: " in err) == (2, True)
    assert (
        "over 64 KiB" in hangman("style", "logic", "--as", write("r", "#" * 70000)).err
    )

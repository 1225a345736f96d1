"""Reading a hunspell dictionary, with the settings of the affix file beside it."""

import re
from pathlib import Path

from ..core.errors import UsageError
from .draft import Draft, as_comment

ENTRY = r"([^/\t]*?)(?:/(\S*)|\t| [a-z]{2}:|$)"  # a stem, and its flags
ONE_FLAG = {"long": "..", "num": "[0-9]+"}  # for any other FLAG, it is a character


def affix_file(path: Path) -> bytes:
    affixes = path.with_suffix(".aff")
    is_there = path.suffix.lower() == ".dic" and affixes.is_file()
    return affixes.read_bytes() if is_there else b""


def hunspell_encoding(path: Path) -> list[str]:
    setting = rb"(?m)^[\x80-\xff]*SET[ \t]+(?:microsoft-)?([\w-]+)"
    return [name.decode() for name in re.findall(setting, affix_file(path))[:1]]


def hunspell_cells(lines: list[str], path: Path, draft: Draft) -> list[str]:
    if draft.choices.column:
        raise UsageError("a hunspell dictionary has no columns; leave out --column")
    draft.steps.append(
        "Read it as a hunspell dictionary, without its count and flags. "
        "Expect names, abbreviations, parts of words and offensive words."
    )
    encoding = draft.choices.encoding or [*hunspell_encoding(path), "latin-1"][0]
    affixes = affix_file(path).decode(encoding, "replace")
    if not affixes:
        draft.warnings.append(
            "The dictionary may list misspellings, which only its .aff file tells from "
            "words. Run `hangman words` on the .dic file with the .aff file beside it."
        )
    forbidden = set(settings("FORBIDDENWORD", affixes))
    one_flag = ONE_FLAG.get("".join(settings("FLAG", affixes)[:1]), ".")
    # The first AF line is a count. An entry may give the number of another for its flags.
    aliases = {str(n): flags for n, flags in enumerate(settings("AF", affixes))}
    entries = [re.findall(ENTRY, line)[0] for line in lines]
    wrong = {
        stem
        for stem, flags in entries
        if forbidden.intersection(re.findall(one_flag, aliases.get(flags, flags)))
    }
    if wrong:
        draft.left_out["forms that the .aff file forbids"] = sorted(wrong)
    return [
        as_comment(line) if line.startswith(("\t", "#", "/")) else stem
        for line, (stem, _) in zip(lines, entries, strict=True)
        if stem not in wrong
    ]


def settings(name: str, affixes: str) -> list[str]:
    return re.findall(rf"(?m)^\ufeff?{name}[ \t]+(\S+)", affixes)

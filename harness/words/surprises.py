"""Warnings about a valid list that may not play as its teacher expects."""

import re
from collections import Counter
from collections.abc import Iterator
from unicodedata import category, name, normalize

from .draft import short, some
from .languages import LANGUAGES
from .playing import Played, gallows_word

COMPOSED_SCRIPTS = ("CJK", "HANGUL", "HIRAGANA", "KATAKANA")
# UTF-8 that was once read as Windows-1252, or a character that was lost.
GARBLED = "[ÃÐÑÅ][\x80-\xbf‘’“”‚„…‰€™œžŸƒ]|â€|\ufffd|[^\\W\\d]\\?+[^\\W\\d]"
WITH_SIGNS = r"[^\W\d]\S*[!-&(-,./0-@|]\S*$"


def surprises(words: list[str], result: Played, language: str | None) -> Iterator[str]:
    """`words` are spelled as in the file."""
    words = [normalize("NFC", word) for word in words]
    if garbled := list(filter(re.compile(GARBLED).search, words)):
        yield (
            f"Some words look garbled: {some(garbled)}. "
            "Save the original again as UTF-8, or type them anew."
        )
    yield from folding(words, result, language)
    yield from scripts(words, result)
    yield from odd_entries(result)


def folding(words: list[str], result: Played, language: str | None) -> Iterator[str]:
    # A language's own `# letters:` shows that its other accents are meant to fold.
    meant = "".join(
        each.others
        for code, each in LANGUAGES.items()
        if code == language or (each.kept and set(each.kept) <= set(result.kept))
    )
    changed = [
        letter
        for letter, _ in Counter("".join(words).replace("İ", "ı").lower()).most_common()
        if is_changed(letter, result) and letter not in meant
    ]
    if not changed:
        return
    codes = likely_languages(words, changed)
    named = [c for c in changed if codes and c in LANGUAGES[codes[0]].kept] or changed
    examples = [
        next(word for word in words if letter in word.replace("İ", "ı").lower())
        for letter in sorted(changed, key=lambda letter: letter not in named)[:3]
    ]
    fix = f"add the line `# letters: {short(' '.join(named))}`"
    if codes:
        fix += (
            f", or choose the language (--output NEW --language {' or '.join(codes)})"
        )
    yield (
        f"Folding changes {short(' '.join(changed))}: {plays_as(examples, result)}. "
        f"To keep letters apart, {fix}."
    )


def is_changed(letter: str, result: Played) -> bool:
    if not letter.isalpha() or letter in result.kept or script(letter) == "HANGUL":
        return False
    return letter in "ßı" or result.fold(letter) != letter.upper()


def likely_languages(words: list[str], changed: list[str]) -> list[str]:
    """The languages that fit best, or none if any of them folds these letters too."""
    sample = [word for word in words if word.isalpha() and not word.isascii()]
    sample = sample[:: len(sample) // 1000 + 1]
    fits = {code: sum(map(each.spells, sample)) for code, each in LANGUAGES.items()}
    best = [code for code, fit in fits.items() if fit == max(fits.values())]
    keep_some = all(set(changed) & set(LANGUAGES[code].kept) for code in best)
    return best if keep_some and fits[best[0]] > 0.8 * len(sample) else []


def scripts(words: list[str], result: Played) -> Iterator[str]:
    characters = set("".join(words))
    composed = {c for c in characters if script(c) in COMPOSED_SCRIPTS}
    if found := [word for word in words if not composed.isdisjoint(word)]:
        yield (
            f"These cannot be typed key by key, only through an input method: {some(found)}. "
            "Try a game before the class does."
        )
    signs = {c for c in characters if category(c)[0] == "M" and result.fold(c)}
    if found := [word for word in words if not signs.isdisjoint(word)]:
        yield (
            f"Vowel signs are not letters, and cannot be guessed: {plays_as(found, result)}. "
            "Banner skips such words."
        )


def odd_entries(result: Played) -> Iterator[str]:
    entries = result.entries
    if phrases := [entry for entry in entries if len(entry.split()) > 1]:
        longest = max(phrases, key=len)
        yield (
            f"A line of several words plays as one, and only in gallows ({len(phrases):,}): "
            f"{plays_as([longest], result)}. To play them apart, use --output NEW --split."
        )
    if signed := list(filter(re.compile(WITH_SIGNS).match, entries)):
        yield f"Digits and signs are left out ({len(signed):,}): {plays_as(signed, result)}."
    times = Counter(map(gallows_word, entries))
    if repeated := [word for word, number in times.items() if number > 1]:
        yield (
            f"Repeated words come up more often ({len(repeated):,}): {some(repeated)}."
        )
    if single := [word for word in times if len(word) == 1]:
        yield f"Some words have only one letter: {some(single)}."
    if not result.banner:
        yield "Banner refuses this list: it needs a single word of six letters or more."


def plays_as(words: list[str], result: Played) -> str:
    return ", ".join(
        f"{short(word)} plays as {short(gallows_word(result.fold(word)))}"
        for word in list(dict.fromkeys(words))[:3]
    )


def script(character: str) -> str:
    return name(character, "").partition(" ")[0]

"""The one spelling in which words and guesses are compared."""

import re
from unicodedata import normalize

# The letters that the word list in play keeps as they are, in both cases.
kept = ""


def keep(text: str) -> None:
    """From now on, the letters of this text stay themselves."""
    global kept
    letters = "".join(filter(str.isalpha, normalize("NFC", text)))
    # Turkish has two letters i, and to name either is to tell them apart.
    letters = re.sub("[ıİ]", "ıİ", letters)
    kept = letters + letters.lower() + letters.upper()


def fold(text: str) -> str:
    """Drop the accents and upper-case the rest: `Grüße` gives `GRUSSE`."""
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", decompose(text))
    if "ß" in kept:
        text = text.replace("ß", "ẞ")
    if "ı" in kept:
        text = text.replace("i", "İ")
    return text.upper()


def decompose(text: str) -> str:
    if not kept:
        return normalize("NFD", text)
    composed = normalize("NFC", text)
    return re.sub(f"[^{kept}]+", lambda run: normalize("NFD", run[0]), composed)


def lower(text: str) -> str:
    """Folded text in lower case, by the alphabet of the list that was read last."""
    if "ı" in kept:
        text = text.replace("I", "ı").replace("İ", "i")
    return text.lower()

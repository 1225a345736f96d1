"""The one spelling in which words and guesses are compared."""

import re
import unicodedata


def fold(text: str) -> str:
    """Drop the accents and upper-case the rest: `Grüße` gives `GRUSSE`."""
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return text.upper()

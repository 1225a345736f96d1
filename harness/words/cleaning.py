"""From any file to a list of one word a line."""

import re
from pathlib import Path

from ..core.errors import UsageError
from .draft import Choices, Draft, has_letters, one_line, short
from .formats import ENDING, HTML, NUMBERING, read_cells, without_html
from .headings import warn_of_titles
from .languages import LANGUAGES
from .playing import Played, played, wordlist

WRAPPING = ' "“”„«»[]{}()*\ufeff\u200b'
CONTROLS = r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f]"
OTHER_FORM = r"(?<=\w)/[^\W\dA-Z]+"  # as in `actor/actriz`, but not `AC/DC`
MIN_IN_A_ROW = 3  # a single line of two words is more likely a phrase


def clean(path: Path, choices: Choices) -> tuple[Draft, Played]:
    """The clean list, and what the games make of it."""
    draft = Draft(choices)
    try:
        add_cells(read_cells(path, draft), draft)
        warn_of_titles(draft)
        name_letters(draft)
        return draft, read_back(draft)
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None
    except RecursionError:
        raise UsageError(f"{path}: its brackets nest too deeply for a list") from None


def add_cells(cells: list[str], draft: Draft) -> None:
    parts = [part for cell in cells for part in parts_of(cell, draft)]
    entries = [part for part in parts if not part.startswith("#") and has_letters(part)]
    is_glossary = sum(map(is_glossed, entries)) > len(entries) / 2
    splits = draft.choices.split or (not is_glossary and holds_rows_of_words(entries))
    if splits:
        draft.steps.append("Split the lines at their blanks.")
    for part in parts:
        if part.startswith("#"):
            draft.add_comment(part)
        elif part.isalpha():
            draft.add_word(part)
        else:
            if is_glossary and (gloss := re.search(f"(?<=.)({wordlist.GLOSS})", part)):
                draft.left_out["glosses"].append(part[gloss.start() :].strip())
                part = part[: gloss.start()]
            for word in part.split() if splits else [part]:
                add_word(word, draft)


def parts_of(cell: str, draft: Draft) -> list[str]:
    """A cell's entries and comments, without notes and numbering."""
    if cell.isalpha():
        return [cell]
    cell = without(CONTROLS, "control characters", cell, draft)
    if markup := re.findall(HTML, cell):
        draft.left_out["HTML"] += markup
    # JSON and RTF write rare characters as surrogate pairs. Join them, and replace strays.
    cell = cell.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    parts = []
    for line in without_html(cell).splitlines():
        text, mark, comment = line.partition("#")
        if mark and text[-1:].isalpha():
            draft.left_out["what follows a #, which is a comment"].append(line)
        text = without_numbering(without_notes(text, draft), draft)
        text = without(f"{ENDING}|{OTHER_FORM}", "endings and other forms", text, draft)
        pieces = [piece.strip() for piece in re.split("[,;\t]", text) if piece.strip()]
        if len(pieces) > 1:
            draft.split_lines.append(text.strip())
        parts += [*pieces, mark + comment] if mark else pieces
    return parts


def without(pattern: str, what: str, text: str, draft: Draft) -> str:
    """Remove the pattern's matches from the text, and record them as left out."""
    for found in re.finditer(pattern, text):
        draft.left_out[what].append(found[0].strip(", \t"))
    return re.sub(pattern, "", text)


def without_notes(text: str, draft: Draft) -> str:
    rest, found = re.subn(wordlist.NOTE, "", text)
    if not found or not has_letters(rest):
        return text
    draft.left_out["notes in brackets"] += re.findall(wordlist.NOTE, text)
    return without_notes(rest, draft)


def without_numbering(text: str, draft: Draft) -> str:
    return without(f"^{NUMBERING}", "numbers and bullets", text, draft)


def is_glossed(entry: str) -> bool:
    return bool(re.search(wordlist.GLOSS, entry.strip(WRAPPING + ":")))


def holds_rows_of_words(entries: list[str]) -> bool:
    if len(entries) == 1 and len(entries[0].split()) >= MIN_IN_A_ROW:
        return True
    return wordlist.is_run_on(entries, sum(map(len, entries)))


def add_word(text: str, draft: Draft) -> None:
    word = one_line(without_numbering(text, draft)).strip(WRAPPING)
    word = re.sub("^['‘](.*)['’]$", r"\1", word)
    if re.search(wordlist.MARKUP, word, re.IGNORECASE):
        draft.left_out["entries that look like code"].append(word)
    elif has_letters(word):
        draft.add_word(word)
    elif word:
        draft.left_out["entries with no letter"].append(word)


def name_letters(draft: Draft) -> None:
    if not draft.choices.language:
        return
    language = LANGUAGES[draft.choices.language]
    comment = f"# letters: {' '.join(language.kept)}"
    if not language.kept:
        draft.steps.append(f"{language.name} needs no `# letters:` comment.")
    elif comment not in draft.lines:
        draft.lines.insert(0, comment)
        draft.steps.append(f"Added `{short(comment)}` for {language.name}.")


def read_back(draft: Draft) -> Played:
    if not draft.words:
        raise UsageError(
            " ".join(["found no words; write one a line.", *draft.account()])
        )
    if len(draft.text().encode()) > wordlist.MOST_BYTES:
        raise UsageError("its clean list would be over 32 MiB; split the file")
    try:
        result = played(draft.text())
    except wordlist.WordListError as error:
        raise UsageError(f"even when cleaned, it is refused: {error}") from None
    if len(result.entries) != len(draft.words):
        raise UsageError("its entries are too long to be phrases; give --split")
    return result

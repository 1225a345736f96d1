"""Source code as the pages show it. This also runs in the browser."""

from collections.abc import Iterator
from contextlib import suppress

from pygments.lexer import Lexer
from pygments.lexers.python import PythonLexer
from pygments.token import Token, is_token_subtype

from ..analysis.concepts import CONCEPTS, sections
from ..analysis.tree import Span, Tree
from ..core.python_files import SourceError

# The names are CodeMirror's, so that one style sheet colours the editor too.
CLASSES = {
    Token.Keyword: "tok-keyword",
    Token.Operator.Word: "tok-keyword",
    Token.String.Doc: "tok-comment",
    Token.String: "tok-string",
    Token.Number: "tok-number",
    Token.Comment: "tok-comment",
    Token.Name.Function: "tok-definition",
    Token.Name.Class: "tok-definition",
    Token.Generic.Inserted: "tok-inserted",
    Token.Generic.Deleted: "tok-deleted",
    Token.Generic.Subheading: "tok-comment",
}


def tokens(source: str, lexer: Lexer) -> Iterator[tuple[str, str]]:
    for _, token, text in lexer.get_tokens_unprocessed(source):
        names = (CLASSES[kind] for kind in CLASSES if is_token_subtype(token, kind))
        yield text, next(names, "")


def listing_of(source: str) -> dict[str, object]:
    summary = ""
    concepts: dict[str, list[Span]] = {concept: [] for concept in CONCEPTS}
    with suppress(SourceError, ValueError):  # broken code is still worth showing
        tree = Tree(source)
        summary = tree.summary
        for concept, start, end in sections(source):
            concepts[concept].append(tree.text_span(start, end))
    return {"summary": summary, "lines": lines_of(source), "concepts": concepts}


def lines_of(source: str) -> list[list[list[str]]]:
    """Split each line into pieces of text, each with its CSS class."""
    lines: list[list[list[str]]] = [[]]
    for text, name in tokens(source.removesuffix("\n"), PythonLexer()):
        for number, piece in enumerate(text.split("\n")):
            if number:
                lines.append([])
            if lines[-1] and lines[-1][-1][1] == name:
                lines[-1][-1][0] += piece
            elif piece:
                lines[-1].append([piece, name])
    return lines

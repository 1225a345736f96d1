"""Finding the part of a program that holds each concept of the game.

A comment on its own line that names concepts, such as `# Drawing` or
`# The state, the loop`, starts a part that runs to the next such comment.
"""

import ast
import re
from typing import NamedTuple

CONCEPTS = {
    "word": "Choosing the word",
    "state": "The state",
    "guess": "Applying a guess",
    "drawing": "Drawing",
    "loop": "The loop",
    "games": "The two games",
}
BY_HEADING = {heading.lower(): concept for concept, heading in CONCEPTS.items()}
MAIN_GUARD = 'if __name__ == "__main__":'
# A golfed file has no room for headings, so its parts are found by variable name.
GOLFED_NAMES = {
    "word": {"word"},
    "state": {"seen", "guesses", "miss", "misses", "won", "on", "over"},
    "drawing": {"board", "man", "picture", "screen"},
    "games": {"banner", "read", "key", "ask"},
}


class Section(NamedTuple):
    """A concept, and the characters of the source that it covers."""

    concept: str
    start: int
    end: int


def sections(source: str) -> list[Section]:
    if not (found := sections_by_heading(source)):
        return sections_by_name(source)
    # `support.host` chooses the word for the program.
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    hosts = (call for call in calls if ast.unparse(call.func) == "support.host")
    return found + [section_of("word", call, source) for call in hosts]


def excerpt(source: str, concept: str) -> str:
    parts = (part for part in sections(source) if part.concept == concept)
    return "\n\n".join(source[part.start : part.end] for part in parts)


def sections_by_heading(source: str) -> list[Section]:
    headings = [
        (comment, [BY_HEADING[name] for name in names])
        for comment in re.finditer(r"(?m)^ *# (.+)\n+", source)
        if set(names := comment[1].lower().split(", ")) <= BY_HEADING.keys()
    ]
    ends = [comment.start() for comment, _ in headings[1:]]
    ends.append(len(source.partition(MAIN_GUARD)[0]))
    return [
        Section(concept, comment.end(), len(source[:end].rstrip()))
        for (comment, concepts), end in zip(headings, ends, strict=False)
        for concept in concepts
    ]


def sections_by_name(source: str) -> list[Section]:
    tree = ast.parse(source)
    found = [
        section_of(concept, node, source)
        for node in ast.walk(tree)
        for concept, names in GOLFED_NAMES.items()
        if isinstance(node, ast.NamedExpr) and node.target.id in names
    ]
    for loop in tree.body:
        if isinstance(loop, ast.While):
            found.append(section_of("loop", loop, source))
            found.append(section_of("guess", loop.body[0], source))
    return sorted(found, key=lambda section: section.start)


def section_of(concept: str, node: ast.AST, source: str) -> Section:
    text = ast.get_source_segment(source, node, padded=True) or ""
    start = source.index(text)
    return Section(concept, start, start + len(text))

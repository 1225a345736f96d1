"""The docs as HTML, for the Read view and for Build's lesson pane."""

import posixpath
import re
from collections.abc import Collection
from html import escape
from itertools import pairwise
from urllib.parse import urldefrag, urlencode, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from ..analysis.changes import CHANGES
from ..analysis.trials import FUNCTIONS
from ..core.catalog import ROOT, variants
from .highlighting import tokens

DOCS = ROOT / "docs"
MARKDOWN = MarkdownIt("commonmark").enable("table")
# A teacher's text may not add HTML to the page.
WITHOUT_HTML = MarkdownIt("commonmark", {"html": False}).enable("table")
HANDOUT = "assignment"
PROMPTS = {"console": "$ ", "sh": ""}
# The files that a view shows. Each path is relative to docs/.
VIEWS = {
    r"\.\./variants/(\w+)\.py": r"#inside?a=\1",
    r"changes/(\w+)/(\w+)\.diff": r"#changes?style=\2&change=\1",
    r"trials/(\w+)_trials\.py": r"#trials?style=\1",
    r"changes/costs\.svg": "#changes",
}
PICTURE = re.compile(r"(?m)^!\[.*\]\((\S+\.svg)\)$")
DIAGRAM = re.compile(r"(?ms)^```mermaid$.*?^```$")


def pages(handout: str = "") -> dict[str, dict[str, str]]:
    """Each page by its name, such as workshop/1-build."""
    texts = {
        path.relative_to(DOCS).with_suffix("").as_posix(): path.read_text("utf-8")
        for path in sorted(DOCS.rglob("*.md"))
    }
    # A diff gets a page too, unless it is a cell of the Cost of change view.
    for path in sorted(DOCS.rglob("*.diff")):
        name = path.relative_to(DOCS).as_posix()
        if posixpath.dirname(name).removeprefix("changes/") not in CHANGES:
            texts[name] = f"# {name}\n```diff\n{path.read_text('utf-8')}```"
    if handout:  # its site has no Look inside, to draw a diagram or show a variant
        texts = {name: DIAGRAM.sub("", text) for name, text in texts.items()}
        for path in variants().values():
            listing = f"~~~python\n{path.read_text('utf-8')}~~~"
            texts[f"../variants/{path.name}"] = f"# {path.name}\n{listing}"
    made = {name: page(name, linked(text, name), texts) for name, text in texts.items()}
    if handout:
        made[HANDOUT] = page(HANDOUT, handout, texts, WITHOUT_HTML)
    return made


def linked(markdown: str, name: str) -> str:
    """Replace each picture and diagram with a link to the view that draws it."""
    style = posixpath.basename(name)
    to_diagram = f"[Open the diagram in Look inside](../../variants/{style}.py)."
    return DIAGRAM.sub(to_diagram, PICTURE.sub(r"[Open the picture](\1).", markdown))


def page(
    name: str, markdown: str, names: Collection[str], parser: MarkdownIt = MARKDOWN
) -> dict[str, str]:
    blocks = parser.parse(markdown)
    for before, block in pairwise([Token("start", "", 0), *blocks]):
        if before.type == "heading_open":
            before.attrSet("data-anchor", anchor(block.content))
        if block.type == "fence":
            file = re.fullmatch(r"<!-- file: (\S+) -->\s*", before.content)
            block.content = fence(block.content, block.info, file[1] if file else "")
            block.type = "html_block"
        for inline in block.children or []:
            if inline.type == "image":
                inline.type = "text"
            if inline.type == "link_open":
                target = address(str(inline.attrs.pop("href")), name, names)
                inline.attrs |= {"href": target} if target else {}
    heading = next(block for block in blocks if block.type == "inline")
    title = "".join(piece.content for piece in heading.children or [])
    html = MARKDOWN.renderer.render(blocks, MARKDOWN.options, {})
    return {"title": title, "html": html}


def anchor(heading: str) -> str:
    """A heading's anchor, made in the same way as on GitHub."""
    return re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")


def address(link: str, here: str, names: Collection[str]) -> str:
    """Where a link leads on the site, or "" for a file that is not there."""
    if urlsplit(link).scheme:
        return link
    path, at = urldefrag(link)
    target = posixpath.normpath(posixpath.join(posixpath.dirname(here), path))
    name = target.removesuffix(".md") if path else here
    if name in names:
        return "#read?" + urlencode(
            {"page": name} | ({"at": at} if at else {}), safe="/"
        )
    for pattern, view in VIEWS.items():
        if found := re.fullmatch(pattern, target):
            return found.expand(view) + trial_at(target, at)
    return ""


def trial_at(file: str, at: str) -> str:
    """The end of an address, for a link to the line where a trial's code begins."""
    if not (file.startswith("trials/") and re.fullmatch(r"L\d+", at)):
        return ""
    number = int(at.removeprefix("L"))
    line = "".join((DOCS / file).read_text("utf-8").split("\n")[number - 1 : number])
    for trial, functions in FUNCTIONS.items():
        if f"def {functions[0]}(" in line or f"def why_not_{trial}(" in line:
            return f"&trial={trial}"
    return ""


def fence(text: str, language: str, file: str) -> str:
    if language in PROMPTS:
        lines = (session_line(line, PROMPTS[language]) for line in text.splitlines())
        return f'<pre class="session">{"".join(lines)}</pre>\n'
    saved_as = f' data-file="{escape(file)}"' if file else ""
    return f"<pre{saved_as}>{highlighted(text, language)}</pre>\n"


def session_line(line: str, prompt: str) -> str:
    if line.startswith(prompt):
        command, *comments = re.split(r" +(?=#)", line.removeprefix(prompt), maxsplit=1)
        below = "".join(map(printed, comments))
        return f'<span class="command">{escape(command)}</span>{below}'
    return printed(line)


def printed(line: str) -> str:
    return f'<span class="printed">{escape(line)}\n</span>'


def highlighted(text: str, language: str) -> str:
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        return escape(text)
    return "".join(
        f'<span class="{name}">{escape(piece)}</span>' if name else escape(piece)
        for piece, name in tokens(text, lexer)
    )

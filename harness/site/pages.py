"""Writing the two pages, which share their scripts and styles."""

import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from ..analysis import changes, trials
from ..analysis.concepts import CONCEPTS
from ..analysis.figures import FIGURE_MEANINGS, START_UP, shipped_figures
from ..analysis.inside import look_inside
from ..core.catalog import families, in_order, shipped, variants
from ..core.scenario import Game
from ..words.alphabet import alphabet
from ..words.languages import LANGUAGES
from ..words.playing import wordlist
from . import lessons
from .bundle import write_bundle
from .coursework import Coursework
from .folder import ASSETS, PLAYGROUND_TITLE, copy_file, drafted
from .highlighting import lines_of, listing_of
from .libraries import cache_home, copy_libraries, import_map

HERE = Path(__file__).parent
COMPARISON_TITLE = "Hangman Styles, side by side"
TITLES = {"comparison": COMPARISON_TITLE, "playground": PLAYGROUND_TITLE}
RELATIVE_IMPORT = re.compile(r'(?m)(?<= from ")\.[^"]+(?=";$)')


def comparison_page(start_up: Mapping[str, float]) -> str:
    """The comparison page, as one self-contained HTML file."""
    imports = inlined("comparison.js", {})
    return render("comparison", ["base", "inside"], imports, page_data(start_up))


def inlined(name: str, imports: dict[str, str]) -> dict[str, str]:
    """Add a module to the import map as a data: URL, with all that it imports."""

    def absolute(relative: re.Match[str]) -> str:
        other = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative[0]))
        inlined(other, imports)
        return f"hangman/{other}"

    if f"hangman/{name}" not in imports:
        source = RELATIVE_IMPORT.sub(absolute, read(f"scripts/{name}"))
        encoded = b64encode(source.encode()).decode()
        imports[f"hangman/{name}"] = f"data:text/javascript;base64,{encoded}"
    return imports


def write_site(folder: Path, coursework: Coursework, libraries: Path | None) -> None:
    """Without a folder of `libraries`, the page loads them from the CDN."""
    imports = import_map(f"./{ASSETS}/libraries/" if libraries else None)
    imports["hangman/"] = f"./{ASSETS}/scripts/"
    data = page_data() | {
        "coursework": coursework.for_the_page(),
        "stylePages": shipped(),
        "alphabet": alphabet(wordlist.read_text(str(coursework.words))),
        "languages": {code: language.name for code, language in LANGUAGES.items()},
    }
    sheets = ["base", "inside", "play", "build", "read"]
    index = render("playground", sheets, imports, data)
    with drafted(folder, index, cache_home()) as assets:
        for script in (HERE / "scripts").rglob("*.js"):
            copy_file(script, assets / script.relative_to(HERE))
        if libraries:
            copy_libraries(libraries, assets / "libraries")
        write_bundle(assets / "harness.zip", coursework.words)
        pages = lessons.pages(coursework.handout)
        (assets / "pages.json").write_text(json.dumps(pages))


def render(
    entry: str, sheets: list[str], imports: Mapping[str, str], data: object
) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    # This also drops Jinja's `sort_keys`, which would undo every order in the data.
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.from_string(read("page.html")).render(
        entry=entry,
        title=TITLES[entry],
        logo=read("logo.svg").strip(),
        styles="".join(read(f"styles/{sheet}.css") for sheet in sheets),
        imports=imports,
        data=data,
    )


def read(name: str) -> str:
    return (HERE / name).read_text(encoding="utf-8")


SAMPLE_WORDS = "lantern\n"
SAMPLE_GUESSES: dict[Game, list[str]] = {
    "gallows": ["e", "z", "e", "q a", "42", "n", "lrt"],
    "banner": list("ezeqx7bcdf"),
}
SAMPLE_SEED = "1"


def page_data(start_up: Mapping[str, float] | None = None) -> dict[str, object]:
    return {
        "concepts": CONCEPTS,
        "sample": {
            "words": SAMPLE_WORDS,
            "seed": SAMPLE_SEED,
            "guesses": SAMPLE_GUESSES,
        },
        "families": families(),
        "variants": {name: variant(name) for name in in_order()},
        "stylePages": [],
        "trials": trial_results(),
        "changes": cost_of_change(),
        "figures": figures(start_up),
    }


def variant(name: str) -> dict[str, object]:
    path, recorded = variants()[name], {}
    for game, guesses in SAMPLE_GUESSES.items():
        typed = [f"{guess}\n" if game == "gallows" else guess for guess in guesses]
        recorded[game] = look_inside(path, game, typed, SAMPLE_WORDS, SAMPLE_SEED)
    return {
        "listing": listing_of(path.read_text(encoding="utf-8")),
        "recorded": recorded,
    }


def trial_results() -> dict[str, object]:
    cells = {
        name: {
            trial: cell._asdict() | {"code": lines_of(cell.code)}
            for trial, cell in row.items()
        }
        for name, row in trials.matrix().items()
    }
    about = {"asked": trials.TRIALS, "rules": trials.RULES, "limits": trials.CAVEAT}
    return {**about, "cells": cells}


def cost_of_change() -> dict[str, object]:
    cells = {
        name: {
            change: {"cost": cost._asdict(), "diff": changes.Patch(change, name).diff}
            for change, cost in row.items()
        }
        for name, row in changes.matrix().items()
    }
    return {
        "asked": changes.CHANGES,
        "meanings": changes.COST_MEANINGS,
        "limits": changes.COST_CAVEAT,
        "cells": cells,
    }


def figures(start_up: Mapping[str, float] | None) -> dict[str, object]:
    rows = {name: values._asdict() for name, values in shipped_figures().items()}
    for name, ratio in (start_up or {}).items():
        rows[name]["start-up"] = round(ratio, 1)
    support = rows.pop("support/")
    return {
        "meanings": FIGURE_MEANINGS | ({"start-up": START_UP} if start_up else {}),
        "rows": rows,
        "support": support,
    }

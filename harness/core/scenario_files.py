"""Reading and writing scenario files. docs/scenarios.md gives the format."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import fields
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from .catalog import exercises
from .errors import UsageError
from .files import read_text
from .keys import Action
from .model import predict
from .scenario import (
    CLEAR,
    CLEAR_NAME,
    CONTRACT,
    EXTRA_STAGE,
    STAGES,
    FieldError,
    Rules,
    Scenario,
    Turn,
    stages_through,
)
from .toml_reader import Place, Table, TomlReader

FORMAT = 1
KEYS = ["format", "stage", "scenario"]
MAX_MEBIBYTES = 16
BUILT_IN = Path(__file__).with_name("scenarios")
NOT_IN_FILES = "turns", "rules", "twin_letters"
# A file gives the turns in one of two ways: the input alone, or the whole game.
FIELD_TYPES = {
    **{f.name: f.type for f in fields(Scenario) if f.name not in NOT_IN_FILES},
    "typed": tuple[str, ...],
    "play": str,
}
REQUIRED_FIELDS = "name", "stage", "sentence", "words"
TYPE_NAMES = {str: "text in quotes", int: "a whole number", bool: "true or false"}


def load(*paths: Path, through: str = EXTRA_STAGE) -> list[Scenario]:
    """Read these files and folders, or else the built-in scenarios, in stage order."""
    scenarios = read_all(*paths) if paths else built_in()
    return [
        s for stage in stages_through(through) for s in scenarios if s.stage == stage
    ]


@cache
def built_in() -> list[Scenario]:
    return [s.replace(twin_letters=ascii_lowercase) for s in read_all(BUILT_IN)]


@cache
def of_change(change: str) -> list[Scenario]:
    """The scenarios of undo, hint or coins, as a stage of that name."""
    scenarios = read_all(exercises()[change], rules=Rules(changes=(change,)))
    return [scenario.replace(stage=change) for scenario in scenarios]


def read_all(
    *sources: Path, stages: Collection[str] = STAGES, rules: Rules = CONTRACT
) -> list[Scenario]:
    scenarios = [s for source in sources for s in read_source(source, stages, rules)]
    name, count = Counter(scenario.name for scenario in scenarios).most_common(1)[0]
    if count > 1:
        places = " and ".join(map(str, sources))
        raise UsageError(f"{places}: {count} scenarios are named {name}")
    return scenarios


def read_source(source: Path, stages: Collection[str], rules: Rules) -> list[Scenario]:
    files = source.glob("[!.]*.[tT][oO][mM][lL]") if source.is_dir() else [source]
    scenarios = [s for file in sorted(files) for s in read_file(file, stages, rules)]
    if not scenarios:
        raise UsageError(f"{source} holds no scenario")
    return scenarios


def find(scenarios: Iterable[Scenario], name: str) -> Scenario:
    for scenario in scenarios:
        if scenario.name == name:
            return scenario
    raise UsageError(f"no scenario is named {name}; `hangman list` names them all")


def read_file(path: Path, stages: Collection[str], rules: Rules) -> list[Scenario]:
    reader = TomlReader(read_text(path, MAX_MEBIBYTES), str(path))
    document = reader.document("a scenario file", FORMAT)
    for key in document:
        reader.check_choice((key,), key, KEYS, "a key of a scenario file")
    scenarios = read_tables(reader, document, stages, rules)
    reader.finish()
    return list(scenarios.values())


def read_tables(
    reader: TomlReader, document: Table, stages: Collection[str], rules: Rules
) -> dict[Place, Scenario]:
    """Read each [[scenario]] table of a TOML document, and note its mistakes."""
    scenarios: dict[Place, Scenario] = {}
    shared = {"stage": document["stage"]} if "stage" in document else {}
    for index, table in enumerate(reader.tables(document, "scenario")):
        try:
            scenarios["scenario", index] = from_table(shared | table, stages, rules)
        except ValueError as error:
            input_field = "typed" if "typed" in table else "play"
            field = error.field if isinstance(error, FieldError) else input_field
            name = table.get("name", index + 1)
            reader.note(("scenario", index, field), f"scenario {name}: {error}")
    return scenarios


def from_table(table: Table, stages: Collection[str], rules: Rules) -> Scenario:
    check_fields(table)
    if table["stage"] not in stages:
        unknown = f"unknown stage {table['stage']!r}; use {', '.join(stages)}"
        raise FieldError("stage", unknown)
    values: Table = {k: tuple(v) if type(v) is list else v for k, v in table.items()}
    typed, script = values.pop("typed", None), values.pop("play", None)
    scenario = Scenario(**values, rules=rules)
    if typed is not None:
        return predicted(scenario, typed)
    if Action.STOP_READING.value in script and scenario.on != "pipes":
        raise ValueError(f'{Action.STOP_READING.value} needs on = "pipes"')
    if scenario.endings and (scenario.status is None or not all(scenario.endings)):
        mistake = "`endings` needs a `status`, and no ending may be empty"
        raise FieldError("endings", mistake)
    return scenario.replace(turns=parse_script(script))


def check_fields(table: Table) -> None:
    """This uses no validation library, because scenarios must load in a browser too."""
    for key, value in table.items():
        if key not in FIELD_TYPES:
            raise FieldError(key, f"unknown field `{key}`")
        if not fits(value, FIELD_TYPES[key]):
            raise FieldError(key, f"`{key}` must be {describe(FIELD_TYPES[key])}")
    for key in REQUIRED_FIELDS:
        if key not in table:
            raise FieldError(key, f"missing required field `{key}`")
    if ("typed" in table) == ("play" in table):
        raise ValueError(
            "give either `typed` (the input alone) or `play` (the whole game)"
        )


def fits(value: object, kind: Any) -> bool:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return any(fits(value, part) for part in parts)
    if origin is Literal:
        return value in parts
    if origin is tuple:
        return type(value) is list and all(fits(item, parts[0]) for item in value)
    return type(value) is (origin or kind)


def describe(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return " or ".join(describe(part) for part in parts if part is not NoneType)
    if origin is Literal:
        return " or ".join(f'"{part}"' for part in parts)
    if origin is tuple:
        return f"a list, each item {describe(parts[0])}"
    return TYPE_NAMES[kind]


def predicted(scenario: Scenario, inputs: tuple[str, ...]) -> Scenario:
    """Let the model work out what the program must print in answer to `typed`."""
    has_status = scenario.status is not None
    if has_status or scenario.options or scenario.echo or scenario.endings:
        raise ValueError(
            "`status`, `options`, `echo` and `endings` go with `play`, not `typed`"
        )
    for typed in inputs:
        if not typed or set(typed) & set("{}\n"):
            raise ValueError(
                "an item of `typed` is empty, or holds a brace or a line end"
            )
        if "<Ctrl-C>" in typed or Action.STOP_READING.value in typed:
            raise ValueError(
                f"`typed` cannot hold {typed}; write the game out with `play`"
            )
    if scenario.needs_terminal and not scenario.terminal_passes_on(inputs):
        raise FieldError("on", 'a terminal would change this input; set on = "pipes"')
    played = predict(scenario, inputs)
    if (used := len(played.inputs)) < len(inputs):
        raise ValueError(
            f"the game is over after {used} of the {len(inputs)} items of `typed`"
        )
    return played


def parse_script(script: str) -> tuple[Turn, ...]:
    """Read `play`, which looks like the screen, with what is typed in braces."""
    pieces = ["", *re.split(r"\{([^{}\n]*)\}\n?", script)]
    return tuple(
        Turn(typed, shown.replace("·", " ").replace(CLEAR_NAME, CLEAR))
        for typed, shown in zip(pieces[::2], pieces[1::2], strict=True)
    )


def write_script(turns: Iterable[Turn]) -> str:
    script = "".join(f"{{{t.typed}}}\n{t.shown}" if t.typed else t.shown for t in turns)
    dotted = re.sub(r"(?m) +$", lambda blanks: "·" * len(blanks[0]), script)
    return dotted.replace(CLEAR, CLEAR_NAME)


def dump(scenarios: Iterable[Scenario]) -> str:
    import tomlkit

    tables = []
    for scenario in scenarios:
        table = {
            field.name: getattr(scenario, field.name)
            for field in fields(Scenario)
            if field.name in FIELD_TYPES
            if field.name in REQUIRED_FIELDS
            or getattr(scenario, field.name) != field.default
        }
        table["play"] = tomlkit.value(f"'''\n{write_script(scenario.turns)}'''")
        tables.append(table)
    return tomlkit.dumps({"format": FORMAT, "scenario": tables})

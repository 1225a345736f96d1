"""Reading an assignment file. docs/workshop/assignments.md gives the format."""

import re
from collections.abc import Collection, Iterator
from dataclasses import asdict, replace
from itertools import chain
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import TypeGuard

from ..core import scenario_files
from ..core.catalog import shipped
from ..core.errors import UsageError
from ..core.files import read_text
from ..core.keys import Action, to_bytes
from ..core.program import split
from ..core.scenario import (
    CHANGE_STAGES,
    CONTRACT,
    GAME_KEYS,
    STAGES,
    USUAL_LAST_STAGE,
    Rules,
    Scenario,
)
from ..core.toml_reader import Place, Table, TomlReader
from .adapting import adapted, fitting, original
from .assignment import Assignment, Stage, WantedStyle, contract
from .language import PLACEHOLDER, PLACEHOLDERS, Language

FORMAT = 1
KEYS = ["format", "title", "instructions", "words", "near_miss", "scenarios", "omit"]
GOALS = STAGES | CHANGE_STAGES
MAX_POINTS = 1000


class AssignmentReader(TomlReader):
    def __init__(self, text: str, path: Path) -> None:
        super().__init__(text, str(path))
        self.folder = path.parent
        self.files = {path.name: text}
        self.top = self.document("an assignment", FORMAT)  # the outermost table

    def check_keys(self, place: Place, table: Table, known: Collection[str]) -> None:
        kind = f"a key of [{place[0]}]" if place else "a key of an assignment"
        for key in table:
            if place and key in KEYS and key not in known:
                self.note((*place, key), f"`{key}` belongs above the first [heading]")
            elif not place and key in GAME_KEYS:
                self.note((key,), f"`{key}` belongs under the heading [game]")
            else:
                self.check_choice((*place, key), key, known, kind)

    def table(self, name: str, keys: Collection[str] = ()) -> Table:
        table = self.top.get(name, {})
        if not isinstance(table, dict):
            self.note((name,), f"`{name}` is a heading; write [{name}] above its keys")
            return {}
        if keys:
            self.check_keys((name,), table, keys)
        return table

    def prose(self, key: str) -> str:
        if isinstance(text := self.top.get(key, ""), str):
            return text.strip()
        self.note((key,), f"`{key}` takes text, in quotes")
        return ""

    def points(self, place: Place, table: Table) -> float:
        return self.number(place, table, 0, MAX_POINTS)

    def file(self, place: Place, name: str, max_mebibytes: int) -> str | None:
        """Read a file that is handed out with the assignment."""
        as_windows = PureWindowsPath(name)
        if as_windows.anchor or ".." in as_windows.parts or "\\" in name:
            fix = "put it in the assignment's folder or below, with / between folders"
            self.note(place, f"`{name}` would not be found on another machine; {fix}")
            return None
        try:
            text = read_text(self.folder / name, max_mebibytes)
        except FileNotFoundError:
            fix = "it must lie in the assignment's folder, so hand out all of that"
            self.note(place, f"there is no file {name}; {fix}", name)
        except OSError as error:
            self.note(place, f"cannot read {name}: {error.strerror}", name)
        except (UsageError, ValueError) as error:
            self.note(place, str(error), name)
        else:
            return self.files.setdefault(str(PurePosixPath(name)), text)
        return None

    def pass_on(self, place: Place, name: str, error: UsageError) -> None:
        """Report the mistakes of a file that the assignment names."""
        for mistake in error.args:
            self.note(place, mistake, name)


TEMPLATE = Path(__file__).with_name("assignment_template.toml")
TABLES = ["stages", "game", "style", "tests", "program", "scenario"]


def load_assignment(path: Path) -> Assignment:
    """Raises a UsageError with one argument for each mistake."""
    if path.is_dir():
        raise UsageError(f"{path} is a folder; name the assignment's .toml file")
    reader = AssignmentReader(read_text(path, 1), path)
    reader.check_keys((), reader.top, KEYS + TABLES)
    stages, changes = read_stages(reader)
    rules = replace(read_game(reader), changes=changes)
    language = read_program(reader)
    assignment = Assignment(
        stages=stages,
        scenarios=(),
        title=reader.line(("title",), reader.top, Assignment.title),
        instructions=reader.prose("instructions"),
        rules=rules,
        near_miss=reader.number(("near_miss",), reader.top, Assignment.near_miss, 100),
        style=read_style(reader, language),
        tests=read_tests(reader, language),
        language=language,
        words=read_word_list(reader, stages),
        files=reader.files,
    ).playing(read_scenarios(reader, [s.name for s in stages], rules))
    reader.finish()  # the checks below would only repeat these mistakes
    for name in {stage.name for stage in stages} - set(assignment.goals):
        fix = f'add a [[scenario]] with stage = "{name}"'
        if name in CHANGE_STAGES:
            fix += ", or leave out `goal` for the built-in stage"
        reader.note(("stages", name), f"`{name}` has no scenario; {fix}")
    if not any(stage.points for stage in stages):
        reader.note(("stages",), "no stage has any points; give one some")
    reader.finish()
    return assignment


LIVES = range(3, 16)
PHRASE_LENGTHS = range(2, 61)
# These would mean something in a scenario's script, the starter's strings or the handout.
NOT_IN_PHRASES = '{}<>\\"`·|_'


def read_game(reader: AssignmentReader) -> Rules:
    table = reader.table("game", GAME_KEYS)
    given = {}
    for key in table.keys() & GAME_KEYS:
        if wanted := unmet(key, table[key]):
            reader.note(("game", key), f"`{key}` takes {wanted}")
        else:
            given[key] = table[key]
    rules = replace(CONTRACT, **given)
    if {rules.win, rules.banner_win} & {rules.lose, rules.banner_lose}:
        reader.note(("game",), "a win and a loss have the same wording")
    return rules


def unmet(key: str, value: object) -> str | None:
    """If the value does not suit the key, say what the key takes."""
    span = f"from {LIVES[0]} to {LIVES[-1]}"
    if key == "lives":
        fits = type(value) is int and value in LIVES
        return None if fits else f"a whole number {span}, unquoted"
    if key == "banner_title":
        fits = is_phrase(value) and value.isalpha() and len(value) in LIVES
        return None if fits else f"a word in quotes, with a letter a life, {span}"
    if is_phrase(value):
        return None
    return (
        f"{PHRASE_LENGTHS[0]} to {PHRASE_LENGTHS[-1]} characters in quotes, with a "
        "letter, no invisible character, no blank at either end, and none of "
        f"{' '.join(NOT_IN_PHRASES)} (the game adds the number or the word)"
    )


def is_phrase(value: object) -> TypeGuard[str]:
    return (
        isinstance(value, str)
        and re.sub("[\\xa0\\u202f]", " ", value).isprintable()  # no-break spaces
        and value == value.strip()
        and len(value) in PHRASE_LENGTHS
        and any(map(str.isalpha, value))
        and not set(value) & set(NOT_IN_PHRASES)
    )


def read_stages(reader: AssignmentReader) -> tuple[tuple[Stage, ...], tuple[str, ...]]:
    """Return the stages, and the names of the built-in changes among them."""
    if not (table := reader.table("stages")):
        if reader.top.get("stages") == {}:
            reader.note(("stages",), "name a stage here, as in `screen = 10`")
        return contract().through(USUAL_LAST_STAGE).stages, ()
    stages = tuple(filter(None, (read_stage(reader, name, table) for name in table)))
    # A stage named `undo` that is given a goal is the teacher's own.
    own = {name for name, v in table.items() if isinstance(v, dict) and "goal" in v}
    changes = tuple(name for name in table if name in CHANGE_STAGES.keys() - own)
    built_in = [stage.name for stage in stages if stage.name in (*STAGES, *changes)]
    ordered = [name for name in (*STAGES, *changes) if name in built_in]
    for given, due in zip(built_in, ordered, strict=True):
        if given != due:
            reader.note(("stages", given), f"`{given}` builds on `{due}`; put it after")
            break
    if changes and "misses" not in built_in and {"screen", "hits"} & set(built_in):
        fix = "ask for that too, or start after it"
        reader.note(("stages", changes[0]), f"`{changes[0]}` builds on `misses`; {fix}")
    return stages, changes


def read_stage(reader: AssignmentReader, name: str, stages: Table) -> Stage | None:
    place, table = ("stages", name), stages[name]
    if not isinstance(table, dict):
        own = f'your own is `{name} = {{ points = 10, goal = "..." }}`'
        if name in KEYS and not isinstance(table, int | float):
            reader.note(place, f"`{name}` belongs above the first [heading]")
        elif reader.check_choice(place, name, GOALS, f"a built-in stage ({own})"):
            return Stage(name, GOALS[name], reader.points(place, stages))
        return None
    reader.check_keys(place, table, ["points", "goal"])
    if not re.fullmatch(r"\w[\w-]*", name) or name == "style":
        reader.note(place, "a stage's name is letters, digits and hyphens, not `style`")
    goal = reader.line((*place, "goal"), table, GOALS.get(name, ""))
    if not (goal and "points" in table):
        reader.note(place, f"the stage `{name}` needs `points` and a `goal`")
    return Stage(name, goal, reader.points((*place, "points"), table))


def read_scenarios(
    reader: AssignmentReader, stages: list[str], rules: Rules
) -> list[Scenario]:
    omitted = set(reader.words(("omit",), reader.top.get("omit", [])))
    usual = chain(contract().scenarios, *map(scenario_files.of_change, rules.changes))
    built_in = {s.name: adapted(s, rules) for s in usual}
    for name in omitted - {scenario.name for scenario in built_in.values()}:
        kind = "a scenario that `hangman list --assignment FILE` names"
        reader.note(("omit",), f"`{name}` is not {kind}", name)
    asked = {
        name: s
        for name, s in built_in.items()
        if s.name not in omitted and is_asked(s, stages)
    }
    own = list(own_scenarios(reader, stages, rules))
    by_name = {s.name: s for s in fitting(asked, stages, [s for _, s in own])}
    for place, scenario in own:
        if by_name.setdefault(scenario.name, scenario) is not scenario:
            reader.note(place, f"another scenario is named `{scenario.name}`")
        if leaves_a_guess_unsent(scenario):
            fix = 'gallows reads lines, so end each guess as in "m<Enter>"'
            mistake = f"scenario {scenario.name}: its last guess is never sent; {fix}"
            reader.note((*place, "typed"), mistake)
    # A copy of a change's file follows the lives, and brings no banner game unasked.
    has_gallows = {s.stage for _, s in own if s.game == "gallows"}
    for _, scenario in own:
        if ours := original(scenario):
            by_name[ours.name] = ours
            if not is_asked(ours, stages) and ours.stage in has_gallows:
                del by_name[ours.name]
    return list(by_name.values())


def is_asked(scenario: Scenario, stages: list[str]) -> bool:
    return scenario.game != "banner" or "banner" in stages


def leaves_a_guess_unsent(scenario: Scenario) -> bool:
    typed = "".join(scenario.inputs)
    is_open = scenario.status is None and Action.END_INPUT.value not in typed
    unsent = to_bytes(typed).rpartition(b"\n")[2]
    return scenario.game == "gallows" and is_open and bool(unsent)


def own_scenarios(
    reader: AssignmentReader, stages: list[str], rules: Rules
) -> Iterator[tuple[Place, Scenario]]:
    place = ("scenarios",)
    for name in reader.words(place, reader.top.get("scenarios", [])):
        if reader.file(place, name, scenario_files.MAX_MEBIBYTES) is not None:
            try:
                found = scenario_files.read_source(reader.folder / name, stages, rules)
                yield from ((place, scenario) for scenario in found)
            except UsageError as error:
                reader.pass_on(place, name, error)
    yield from scenario_files.read_tables(reader, reader.top, stages, rules).items()


FOR_A_SHELL = re.compile(r"&&|\|\|?|;|2?>.*|<|\*\.\w+")
DEBIAN_NAME = re.compile(r"[a-z0-9][a-z0-9+.-]*[a-z0-9+]")


def read_program(reader: AssignmentReader) -> Language:
    if not (table := reader.table("program", asdict(Language()))):
        return Language()
    suffix = reader.line(("program", "suffix"), table).lower()
    if not re.fullmatch(r"\.[\w+]+", suffix):
        reader.note(("program", "suffix"), '[program] needs a `suffix`, such as ".c"')
    build, start = (read_command(reader, key, table) for key in ("build", "start"))
    if not start:
        mistake = '[program] needs a `start`, such as "node {file}"'
        reader.note(("program", "start"), mistake)
    place = "program", "packages"
    packages = reader.words(place, table.get("packages", []))
    for name in packages:
        if not DEBIAN_NAME.fullmatch(name):
            reader.note(place, f"`{name}` is not the name of a Debian package", name)
    return Language(suffix, build, start, tuple(packages))


def read_command(reader: AssignmentReader, key: str, table: Table) -> str:
    place = "program", key
    command = reader.line(place, table).strip()
    try:
        words = split(command)
    except UsageError:
        reader.note(place, f"`{key}` has a quote or a backslash that is not closed")
        return command
    for name in PLACEHOLDER.findall(command):
        reader.check_choice(place, name, PLACEHOLDERS, "known between braces")
    if any("{files}" in word and word != "{files}" for word in words):
        reader.note(place, "{files} must stand alone, between blanks")
    if any(map(FOR_A_SHELL.fullmatch, words)):
        fix = "give one command, and {files} for all the source files"
        reader.note(place, f"no shell reads `{key}`; {fix}")
    return command


def read_style(reader: AssignmentReader, language: Language) -> WantedStyle | None:
    if not (table := reader.table("style", ["name", "points"])):
        return None
    place = "style", "name"
    name = reader.line(place, table)
    points = reader.points(("style", "points"), table)
    if language.start:
        reader.note(("style",), "a style is for Python; leave out [program]")
    if not (name and "points" in table):
        reader.note(("style",), "[style] needs `name` and `points`")
    elif not name.lower().endswith(".toml"):
        reader.check_choice(place, name, shipped(), "a style or a .toml rule file")
    elif (text := reader.file(place, name, 1)) is not None:
        try:
            WantedStyle(name, points, text).load()
        except UsageError as error:
            reader.pass_on(place, name, error)
        return WantedStyle(name, points, text)
    return WantedStyle(name, points)


def read_tests(reader: AssignmentReader, language: Language) -> float:
    table = reader.table("tests", ["points"])
    if "tests" in reader.top and "points" not in table:
        reader.note(("tests",), "[tests] needs `points`")
    if table and "tests" in reader.table("stages"):
        reader.note(("stages", "tests"), "[tests] has this name; choose another")
    if table and language.start:
        reader.note(("tests",), "tests are marked only for Python; leave out [program]")
    return reader.points(("tests", "points"), table)


def read_word_list(reader: AssignmentReader, stages: tuple[Stage, ...]) -> str:
    place = ("words",)
    name = reader.line(place, reader.top)
    if not name or (text := reader.file(place, name, 32)) is None:
        return ""
    from ..words.playing import played, wordlist

    try:
        listed = played(text)
    except wordlist.WordListError:
        listed = None
    has_banner = any(stage.name == "banner" for stage in stages)
    if not (listed and (listed.banner if has_banner else listed.entries)):
        reader.note(place, f"the games would refuse {name}; `hangman words` says why")
    return text

"""The fuzzer: it generates games, plays them until one fails, and shrinks that one.

Hypothesis is not used, because a seed must give the same games whatever is installed
and however many workers run. Shrinking also needs a budget, as each try may time out.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count, repeat, tee
from random import Random
from string import ascii_lowercase
from typing import TypeVar

from .judge import Result, judge
from .keys import Action, spell
from .model import candidates, predict, secret_word, word_list
from .program import Program
from .runner import Mapper, Runner
from .scenario import CONTRACT, Game, Rules, Scenario


@dataclass(frozen=True)
class Recipe:
    """A generated game, kept in pieces that can be removed to simplify it."""

    stages: tuple[str, ...]
    game: Game
    lines: tuple[str, ...]
    seed: str | None
    line_end: str = "\n"
    encoding: str = "utf-8"
    seed_word: str = ""
    turns: tuple[tuple[str, ...], ...] = ()
    input_ends: bool = False
    on_pipes: bool = False

    def inputs(self) -> Iterator[str]:
        if self.game == "banner" and self.seed is None:
            yield spell(self.seed_word + "\n")
        for keys in self.turns:
            yield spell("".join(keys) + ("\n" if self.game == "gallows" else ""))
        if self.input_ends:
            yield Action.END_INPUT.value

    def scenario(self, name: str, pipes: bool, rules: Rules = CONTRACT) -> Scenario:
        bom = "\ufeff" if self.encoding.startswith("utf-16") else ""
        setting = Scenario(
            name=name,
            stage=self.stages[-1],
            sentence="A generated game goes as the rules say.",
            game=self.game,
            seed=self.seed,
            words=bom + "".join(line + self.line_end for line in self.lines),
            encoding=self.encoding,
            on="pipes" if self.on_pipes else None,
            rules=rules,
        )
        # Banner runs on a terminal only if the stage that clears the screen is included.
        if (
            self.game == "banner"
            and "terminal" in self.stages
            and not (pipes or self.on_pipes)
            and candidates(self.game, word_list(setting).entries)
            and setting.terminal_passes_on(list(self.inputs()))
        ):
            setting = setting.replace(on="terminal")
        return predict(setting, self.inputs())

    @cached_property
    def secret(self) -> str:
        """The word as the game shows it, or "" if the list must be refused."""
        scenario = replace(self, turns=()).scenario("secret", pipes=True)
        return secret_word(scenario, scenario.inputs)


ALPHABETS = ["éèàçñüßøœİﬁe\u0301abc", "αβγδεςσάώ", "абвгдйёж", "한글日本किम"]
ENTRY_SHAPES = [
    "1. {}",
    '"{}",',
    "{};;",
    "  {}\t",
    "{} # a, b",
    "#{}",
    "{}'s",
    "{0}-{0}",
]
LIST_FILLERS = ["", " ", "42", "---", "# a title", "B2B", "ice cream"]
BAD_ENTRIES = ["cat, dog", "cat;dog", "cat\tdog"]
ENCODINGS = ["utf-8-sig", "utf-16-le", "utf-16-be"]
TEACHERS_ALPHABETS = ["nñoó", "aäåoö", "иийеё", "iıİIsş", "sßuü", "こごかがん"]
TEACHERS_SHAPES = ["{} (noun)", "[a, b] {}", "({})", "{}/SM", "{0}: {0}", "{0} - {0}"]
MARKUP = ['"key": [', "caf\\u00e9"]
NON_LETTERS = list(" 17?,-_'")
ESCAPES = ["\x1b[A", "\x1b[1;5C", "\x1bOP", "\x1b[15~", "\x1bx", "\x1b\x1b"]
CONTROL_KEYS = ["\r", "\x04", "\x0c"]
ODD_INPUT = ["\udcff", "²", "™", "ﬁ", "\u2028"]


class GameGenerator:
    """Makes random games that use only the rules of the given stages."""

    def __init__(self, seed: str, stages: tuple[str, ...]) -> None:
        self.random = Random(seed)
        self.stages = stages
        self.alphabet = ascii_lowercase
        if self.sometimes("files", 0.35):
            self.alphabet = self.random.choice(ALPHABETS)
        if self.sometimes("lists", 0.4):
            self.alphabet = self.random.choice(TEACHERS_ALPHABETS)

    def sometimes(self, stage: str, chance: float) -> bool:
        return stage in self.stages and self.random.random() < chance

    def recipe(self) -> Recipe:
        game: Game = "banner" if self.sometimes("banner", 0.45) else "gallows"
        asks_for_seed = game == "banner" and self.random.random() < 0.4
        recipe = Recipe(
            self.stages,
            game,
            lines=self.lines(game),
            seed=None if asks_for_seed else self.seed(),
            line_end=self.random.choice(["\r\n", "\r"])
            if self.sometimes("words", 0.3)
            else "\n",
            encoding=self.random.choice(ENCODINGS)
            if self.sometimes("files", 0.4)
            else "utf-8",
            seed_word=self.seed(),
            on_pipes=self.sometimes("hits", 0.15),
        )
        turns = self.turns(game, recipe.secret)
        return replace(recipe, turns=turns, input_ends=self.sometimes("terminal", 0.7))

    def word(self, shortest: int, longest: int) -> str:
        return "".join(
            self.random.choices(self.alphabet, k=self.random.randint(shortest, longest))
        )

    def seed(self) -> str:
        if self.sometimes("words", 0.1):
            return ""
        return self.word(1, 6).title() + (" " if self.sometimes("words", 0.4) else "")

    def lines(self, game: Game) -> tuple[str, ...]:
        lines = [self.word(6, 9) if game == "banner" else self.word(1, 8)]
        while self.sometimes("words", 0.8):
            word = self.word(1, 9)
            odd = [shape.format(word) for shape in ENTRY_SHAPES] + LIST_FILLERS
            plain = [word, word.title(), lines[0]]
            lines.append(self.random.choice(self.random.choice([plain, odd])))
        if self.sometimes("files", 0.05):
            lines.append(self.random.choice(BAD_ENTRIES))
        if self.sometimes("files", 0.05):
            del lines[0]
        self.random.shuffle(lines)
        return tuple(self.make_untidy(lines))

    def make_untidy(self, lines: list[str]) -> list[str]:
        while self.sometimes("lists", 0.4):
            lines.append(self.random.choice(TEACHERS_SHAPES).format(self.word(4, 8)))
        if self.sometimes("lists", 0.1):
            lines = [
                " ".join(self.word(3, 9) for _ in range(self.random.randint(6, 16)))
            ]
        if self.sometimes("lists", 0.03):
            lines.append(self.random.choice(MARKUP))
        if self.sometimes("lists", 0.5):
            lines.append(f"# letters: {self.word(1, 4)}")
        if self.sometimes("lists", 0.15):
            lines.insert(0, str(len(lines)))
        return lines

    def turns(self, game: Game, secret: str) -> tuple[tuple[str, ...], ...]:
        if self.stages[-1] == "screen" or not secret:
            return ()
        hits = list(dict.fromkeys(secret.lower()))
        self.random.shuffle(hits)
        skill = 1.0 if self.stages[-1] == "hits" else self.random.uniform(0.1, 0.8)
        turns: list[list[str]] = []
        for _ in range(self.random.randint(0, 30)):
            if not hits:
                break
            key = hits.pop() if self.random.random() < skill else self.stray_key()
            key = key.upper() if self.sometimes("lines", 0.2) else key
            if turns and self.sometimes("lines", 0.4 if game == "gallows" else 0.05):
                turns[-1].append(key)
            else:
                turns.append([key])
            if game == "gallows" and self.sometimes("lines", 0.03):
                turns[-1] += self.random.sample(
                    ascii_lowercase, self.random.randint(8, 26)
                )
            if self.sometimes("lines", 0.05):
                turns.append([] if game == "gallows" else ["\n"])
        return tuple(map(tuple, turns))

    def stray_key(self) -> str:
        for stage, keys in (
            ("lines", NON_LETTERS),
            ("terminal", ESCAPES + CONTROL_KEYS),
            ("files", ODD_INPUT),
        ):
            if self.sometimes(stage, 0.08):
                return self.random.choice(keys)
        return self.random.choice(self.random.choice([self.alphabet, ascii_lowercase]))


T = TypeVar("T")


def simpler(recipe: Recipe) -> Iterator[Recipe]:
    """Recipes that are one step simpler, with the largest steps first."""
    for candidate in reductions(recipe):
        if candidate != recipe and (candidate.secret or not recipe.secret):
            yield candidate


def reductions(recipe: Recipe) -> Iterator[Recipe]:
    plain = Recipe(recipe.stages, "gallows", ("a",), "a")
    yield plain
    if len(recipe.lines) > 1:
        yield replace(recipe, lines=(recipe.secret.lower(),))
    if not "".join(recipe.lines).isascii():
        yield replace(recipe, lines=("banana",))
    yield replace(recipe, input_ends=False)
    yield replace(recipe, on_pipes=False)
    yield from (replace(recipe, turns=turns) for turns in cuts(recipe.turns))
    yield from (replace(recipe, lines=lines) for lines in cuts(recipe.lines))
    yield replace(recipe, line_end=plain.line_end, encoding=plain.encoding)
    if recipe.seed != "":
        yield replace(recipe, seed=plain.seed)
    yield from (
        replace(recipe, seed_word="".join(cut)) for cut in cuts(tuple(recipe.seed_word))
    )
    takes_lines = recipe.game == "gallows" and "lines" in recipe.stages
    if takes_lines and recipe.turns:
        yield replace(recipe, turns=(tuple(chain(*recipe.turns)),))
    for place, keys in enumerate(recipe.turns):
        for cut in filter(None, cuts(keys)):
            yield replace(recipe, turns=with_item(recipe.turns, place, cut))
    for place, line in enumerate(recipe.lines):
        for cut in filter(None, cuts(tuple(line))):
            yield replace(recipe, lines=with_item(recipe.lines, place, "".join(cut)))


def cuts(items: tuple[T, ...]) -> Iterator[tuple[T, ...]]:
    """Leave out all the items, then each half, then each quarter, and so on."""
    size = len(items)
    while size:
        for start in reversed(range(0, len(items), size)):
            yield items[:start] + items[start + size :]
        size //= 2


def with_item(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])


MAX_SHRINKING_TRIES = 1000
COST_OF_A_TIME_OUT = 100


@dataclass(frozen=True)
class Counterexample:
    """A failing game's number, counting from 1, and its result after shrinking."""

    number: int
    result: Result


def random_recipes(seed: int, stages: tuple[str, ...]) -> Iterator[Recipe]:
    return (GameGenerator(f"{seed}/{number}", stages).recipe() for number in count(1))


@dataclass(frozen=True)
class Fuzzer:
    program: Program
    runner: Runner
    rules: Rules
    name: str  # each game is called by this and its number

    def run(
        self, recipes: Iterable[Recipe], mapper: Mapper, on_game: Callable[[], None]
    ) -> Counterexample | None:
        games, played = tee(enumerate(recipes, 1))
        with closing(mapper(self.play, games)) as results:
            for (number, recipe), result in zip(played, results, strict=True):
                on_game()
                if result.failure:
                    results.close()
                    shrunk = self.shrink(number, recipe, result, mapper)
                    return Counterexample(number, shrunk)
        return None

    def play(self, game: tuple[int, Recipe]) -> Result:
        number, recipe = game
        name = f"{self.name}-{number}"
        scenario = recipe.scenario(name, self.runner.pipes, self.rules)
        return judge(self.program, self.runner, scenario)

    def shrink(
        self, number: int, recipe: Recipe, failed: Result, mapper: Mapper
    ) -> Result:
        """Take the first simpler game that fails for the same cause, until there is none."""
        assert failed.failure
        cause = failed.failure.cause
        tried = {recipe}
        budget = MAX_SHRINKING_TRIES
        while True:
            options = [
                option
                for option in dict.fromkeys(simpler(recipe))
                if option not in tried
            ]
            with closing(mapper(self.play, zip(repeat(number), options))) as results:
                for option, result in zip(options, results, strict=True):
                    tried.add(option)
                    budget -= COST_OF_A_TIME_OUT if result.timed_out else 1
                    if budget < 0:
                        return failed
                    if result.failure and result.failure.cause is cause:
                        recipe, failed = option, result
                        break
                else:
                    return failed

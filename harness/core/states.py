"""Every state of a few short games, and a game for each kind of move from each state.

For a given word, a state is the hits so far and the number of misses.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import chain, combinations
from string import ascii_lowercase

from .fuzz import Recipe
from .scenario import Game, Rules
from .twins import shuffled

WORDS: dict[Game, list[str]] = {"gallows": ["a", "noon", "cat"], "banner": ["banana"]}


@dataclass(frozen=True)
class GameState:
    game: Game
    word: str
    hits: tuple[str, ...]
    misses: int


@dataclass(frozen=True)
class Walk:
    """`asked` has the names of the scenarios, which say what a program must know."""

    stages: tuple[str, ...]
    asked: Collection[str]
    rules: Rules

    def states(self) -> Iterator[GameState]:
        """The states in which the game goes on."""
        for game, words in WORDS.items():
            for word in words if game == "gallows" or game in self.stages else []:
                letters = sorted(set(word))
                sizes = range(len(letters) if "win" in self.asked else 1)
                lives = self.rules.misses_to_lose(game) if "loss" in self.asked else 1
                for hits in (c for n in sizes for c in combinations(letters, n)):
                    yield from (GameState(game, word, hits, n) for n in range(lives))

    def recipes(self, state: GameState) -> Iterator[Recipe]:
        """Reach the state, move, and go on to a win, in case the move did hidden harm."""
        hidden = "".join(sorted(set(state.word) - set(state.hits)))
        wrong = "".join(shuffled(set(ascii_lowercase) - set(state.word), str(state)))
        missed, unused = wrong[: state.misses], wrong[state.misses :]
        lives = self.rules.misses_to_lose(state.game) - state.misses
        # The moves, under the scenario that first asks for them.
        moves = {
            "win": [*hidden],
            "loss": [unused[0]],
            "repeats": [*state.hits[:1], *missed[:1]],
            "empty-guess": ["" if state.game == "gallows" else "\n"],
            "non-letters": ["7"],
            "several-letters": [hidden[0] + unused[0], hidden * 2],
            "alphabet": [hidden + unused[:lives]],
        }

        def game(*then: str) -> Recipe:
            path = shuffled([*state.hits, *missed], f"{state}/{then}")
            turns = tuple(map(tuple, [*path, *then]))
            return Recipe(self.stages, state.game, (state.word,), "1", turns=turns)

        for move in chain(*(moves[name] for name in moves if name in self.asked)):
            yield game(move, *(letter for letter in hidden if letter not in move))
        if "input-ends" in self.asked:
            yield replace(game(), input_ends=True)

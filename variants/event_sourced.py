"""Event-sourced Hangman: a log of what happened is all the state there is.

`decide` says which events a command causes, and `evolve` what an event does to the state.
Only the events are kept: the log up to the end of any turn gives the game as it was.

Constraints:
- The only mutation is adding events to the end of the log.
- The game's state is worked out from the log.
- Nothing derived is kept up to date: no name is bound twice.
- Events are immutable: tuples, named tuples or frozen dataclasses.
"""

import json
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Literal, NamedTuple, get_args

import support

# The state


class GameStarted(NamedTuple):
    word: str
    lives: int


class LetterGuessed(NamedTuple):
    letter: str
    is_hit: bool


class GameEnded(NamedTuple):
    outcome: Literal["won", "lost", "abandoned"]


Event = GameStarted | LetterGuessed | GameEnded
Log = Sequence[Event]


class State(NamedTuple):
    word: str = ""
    lives: int = 0
    guesses: str = ""
    misses: str = ""
    outcome: str = "playing"


def evolve(state: State, event: Event) -> State:
    match event:
        case GameStarted(word, lives):
            return State(word, lives)
        case LetterGuessed(letter, is_hit):
            misses = state.misses if is_hit else state.misses + letter
            return state._replace(guesses=state.guesses + letter, misses=misses)
        case GameEnded(outcome):
            return state._replace(outcome=outcome)


def replay(log: Log) -> State:
    return reduce(evolve, log, State())


def to_json(log: Log) -> str:
    return json.dumps([[type(event).__name__, event._asdict()] for event in log])


def from_json(text: str) -> list[Event]:
    kinds = {kind.__name__: kind for kind in get_args(Event)}
    return [kinds[name](**fields) for name, fields in json.loads(text)]


# Applying a guess


class Guess(NamedTuple):
    letters: str


class GiveUp(NamedTuple):
    """The input has ended."""


Judge = Callable[[State], list[Event]]


def decide(state: State, command: Guess | GiveUp, judge: Judge) -> list[Event]:
    """A command may be refused. An event has happened, and is never judged again."""
    if state.outcome != "playing":
        return []
    if isinstance(command, GiveUp):
        return [GameEnded("abandoned")]
    new = [c for c in dict.fromkeys(command.letters) if c not in state.guesses]
    guessed = [LetterGuessed(letter, is_hit=letter in state.word) for letter in new]
    return [*guessed, *judge(reduce(evolve, guessed, state))]


def take_turn(log: Log, typed: str, judge: Judge) -> list[Event]:
    command = Guess(support.letters_in(typed)) if typed else GiveUp()
    return decide(replay(log), command, judge)


# Drawing

View = Callable[[Log], str]


def board(log: Log) -> str:
    state = replay(log)
    return " ".join(c if c in state.guesses else "_" for c in state.word)


def gallows_view(log: Log) -> str:
    word, lives, guesses, misses, outcome = replay(log)
    heading = f"{','.join(sorted(guesses))}({lives - len(misses)} guesses left)"
    figure = support.figure(len(misses))
    return {
        "playing": f"{heading}\n{figure}\n{board(log)}:",
        "won": f"You win!\nWord was {word}\n",
        "lost": f"You lose!\n{figure}\nWord was {word}\n",
        "abandoned": f"\nWord was {word}\n",
    }[outcome]


def banner_view(log: Log) -> str:
    word, _, _, misses, outcome = replay(log)
    cells, missed = support.lower(board(log)), support.lower(" ".join(sorted(misses)))
    screen = f"{support.title(len(misses))}Board:   {cells}\n\nGuessed: {missed}\n\n"
    return {
        "playing": screen,
        "won": f"{screen}Congrats!\n",
        "lost": f"{screen}You lose! The word was {support.lower(word)}\n",
        "abandoned": f"The word was {support.lower(word)}\n",
    }[outcome]


# The loop


def play(log: list[Event], read: Callable[[], str], judge: Judge, view: View) -> int:
    while replay(log).outcome == "playing":
        print(view(log), end="", flush=True)
        log.extend(take_turn(log, read(), judge))
    print(view(log), end="")
    return 1 if replay(log).outcome == "abandoned" else 0


# The two games


def win(state: State) -> list[Event]:
    return [GameEnded("won")] if set(state.guesses) >= set(state.word) else []


def loss(state: State) -> list[Event]:
    return [GameEnded("lost")] if len(state.misses) >= state.lives else []


def judge_gallows(state: State) -> list[Event]:
    return loss(state) or win(state)


def judge_banner(state: State) -> list[Event]:
    return win(state) or loss(state)


def gallows(word: str) -> int:
    return play([GameStarted(word, 10)], support.read_line, judge_gallows, gallows_view)


def banner(word: str) -> int:
    return play([GameStarted(word, 7)], support.read_key, judge_banner, banner_view)


if __name__ == "__main__":
    support.host(gallows=gallows, banner=banner)

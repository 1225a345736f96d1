"""Relational Hangman: facts are rows, rules are views, and Python only asks and prints.

Constraints:
- The rules are SQL views, in `sqlite3`.
- Python holds no game logic: no arithmetic, ordering, membership tests or comprehensions.
- Queries are constant: values reach them only as bound parameters.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing

import support

# The two games

# `tie` is the outcome of a turn that both solves the word and takes the last life.
GAMES = """
CREATE TABLE game (name TEXT PRIMARY KEY, lives INT NOT NULL,
    tie TEXT NOT NULL CHECK (tie IN ('won', 'lost')));
INSERT INTO game VALUES ('gallows', 10, 'lost'), ('banner', 7, 'won');
"""

# The state

FACTS = """
PRAGMA foreign_keys = ON;
CREATE TABLE session (game TEXT NOT NULL REFERENCES game);
CREATE TABLE cell (place INTEGER PRIMARY KEY, letter TEXT NOT NULL);
CREATE TABLE guess (letter TEXT NOT NULL PRIMARY KEY);
"""

# Applying a guess

GUESS = "INSERT INTO guess VALUES (?) ON CONFLICT DO NOTHING"
RULES = """
CREATE VIEW miss   AS SELECT letter FROM guess EXCEPT SELECT letter FROM cell;
CREATE VIEW hidden AS SELECT letter FROM cell  EXCEPT SELECT letter FROM guess;
CREATE VIEW board  AS SELECT place, iif(letter IN guess, letter, '_') AS shown FROM cell;

CREATE VIEW standing AS SELECT misses, lives - misses AS lives_left,
    CASE WHEN EXISTS (SELECT * FROM hidden)
        THEN iif(misses < lives, 'playing', 'lost')
        ELSE iif(misses < lives, 'won', tie) END AS outcome
FROM session JOIN game ON name = session.game, (SELECT count(*) AS misses FROM miss);
"""


# Drawing


def joined(db: sqlite3.Connection, separator: str, query: str) -> str:
    """The rows of a query that has one column, as one text."""
    return separator.join(map("".join, db.execute(query)))


def gallows_screen(db: sqlite3.Connection, word: str, outcome: str) -> str:
    [(misses, lives_left)] = db.execute("SELECT misses, lives_left FROM standing")
    board = joined(db, " ", "SELECT shown FROM board ORDER BY place")
    guesses = joined(db, ",", "SELECT letter FROM guess ORDER BY letter")
    figure = support.figure(misses)
    if outcome == "playing":
        return f"{guesses}({lives_left} guesses left)\n{figure}\n{board}:"
    news = {"won": "You win!", "lost": f"You lose!\n{figure}", "abandoned": ""}
    return f"{news[outcome]}\nWord was {word}\n"


def banner_screen(db: sqlite3.Connection, word: str, outcome: str) -> str:
    [(misses,)] = db.execute("SELECT misses FROM standing")
    board = support.lower(joined(db, " ", "SELECT shown FROM board ORDER BY place"))
    missed = support.lower(joined(db, " ", "SELECT letter FROM miss ORDER BY letter"))
    screen = f"{support.title(misses)}Board:   {board}\n\nGuessed: {missed}\n\n"
    answer = f"The word was {support.lower(word)}\n"
    news = {"playing": "", "won": "Congrats!\n", "lost": f"You lose! {answer}"}
    return answer if outcome == "abandoned" else f"{screen}{news[outcome]}"


# The loop

Screen = Callable[[sqlite3.Connection, str, str], str]


def new_session(game: str, word: str) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:")
    for script in GAMES, FACTS, RULES:
        db.executescript(script)
    db.execute("INSERT INTO session (game) VALUES (?)", [game])
    db.executemany("INSERT INTO cell VALUES (?, ?)", enumerate(word))
    return db


def play(game: str, word: str, screen: Screen, read: Callable[[], str]) -> int:
    with closing(new_session(game, word)) as db:
        while True:
            [(outcome,)] = db.execute("SELECT outcome FROM standing")
            print(screen(db, word, outcome), end="", flush=True)
            if outcome != "playing":
                return 0
            if not (typed := read()):
                print(screen(db, word, "abandoned"), end="")
                return 1
            db.executemany(GUESS, zip(support.letters_in(typed)))  # one row per letter


if __name__ == "__main__":
    support.host(
        gallows=lambda word: play("gallows", word, gallows_screen, support.read_line),
        banner=lambda word: play("banner", word, banner_screen, support.read_key),
    )

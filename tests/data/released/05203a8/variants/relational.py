"""Relational Hangman: facts are rows, rules are views, and Python is only a clerk.

Constraints:
- The rules are SQL views, in `sqlite3`.
- Python holds no game logic: no arithmetic, ordering, membership tests or comprehensions.
- Queries are constant: values reach them only as bound parameters.
"""

import json
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing
from typing import Any

import support

# The state

FACTS = """
CREATE TABLE game (name TEXT, number INT, clear TEXT, input_ended INT DEFAULT FALSE);
CREATE TABLE candidate (place INTEGER PRIMARY KEY, entry TEXT);
CREATE TABLE cell (place INTEGER PRIMARY KEY, letter TEXT);
CREATE TABLE guess (letter TEXT PRIMARY KEY);
"""

# Choosing the word

NEW_GAME = """
INSERT INTO game (name, number, clear) VALUES (:name, CASE
    WHEN :seed IS NOT NULL THEN crc32(:seed)
    WHEN :name = 'gallows' THEN abs(random() / 2) END, :clear)
"""
LOAD_CANDIDATES = """
INSERT INTO candidate (entry) SELECT value FROM json_each(:entries)
WHERE :name = 'gallows' OR (length(value) >= 6 AND isalpha(value))
"""
# The sum is reduced before it is squared, to stay within 64 bits.
SET_SEED_WORD = """
UPDATE game SET number = (SELECT root * root FROM (
    SELECT coalesce(sum(value), 0) % (SELECT max(place) FROM candidate) AS root
    FROM json_each(:code_points)))
"""
SPELL_WORD = """
WITH RECURSIVE split (place, letter, rest) AS (
    SELECT 0, '', entry FROM game JOIN candidate
    ON place = 1 + number % (SELECT max(place) FROM candidate)
    UNION ALL
    SELECT place + 1, substr(rest, 1, 1), substr(rest, 2) FROM split WHERE rest > '')
INSERT INTO cell SELECT place, letter FROM split WHERE isalpha(letter)
"""

# Applying a guess

GUESS = "INSERT OR IGNORE INTO guess SELECT value FROM json_each(:letters)"
RULES = """
CREATE VIEW miss AS
    SELECT letter FROM guess EXCEPT SELECT letter FROM cell ORDER BY letter;
CREATE VIEW score AS SELECT
    (SELECT count(*) FROM miss) AS misses,
    NOT EXISTS (SELECT * FROM cell WHERE letter NOT IN guess) AS solved;
"""

# The two games

OUTCOME = """
CREATE VIEW outcome AS SELECT name, clear, misses, CASE
    WHEN number IS NULL THEN 'never began'
    WHEN input_ended THEN 'abandoned'
    WHEN name = 'gallows' AND misses >= 10 THEN 'lost'
    WHEN solved THEN 'won'
    WHEN name = 'banner' AND misses >= 7 THEN 'lost'
    ELSE 'playing' END AS phase
FROM game, score;
CREATE VIEW exit AS SELECT
    CASE phase WHEN 'playing' THEN NULL ELSE phase NOT IN ('won', 'lost') END AS status
FROM outcome;
"""

# Drawing

# group_concat keeps the order of the rows that it reads.
SCREENS = r"""
CREATE VIEW figure AS
    WITH RECURSIVE
        part (digit, shape) AS (VALUES (0, 'O'), (1, 'T'), (2, '-'), (3, '\'), (4, '-'),
            (5, '/'), (6, '/'), (7, '\'), (8, '|'), (9, '|')),
        drawn (parts, picture) AS (
            SELECT 0, '|======\n|   |\n| 3 0 5\n|  214\n|  6 7\n|  8 9\n|\n'
            UNION ALL
            SELECT parts + 1, replace(picture, digit, iif(digit < misses, shape, ' '))
            FROM drawn JOIN part ON digit = parts, score)
    SELECT picture FROM drawn WHERE parts = 10;
CREATE VIEW scene AS SELECT *,
    (SELECT picture FROM figure) AS figure,
    (SELECT group_concat(letter, '') FROM cell) AS word,
    (SELECT group_concat(iif(letter IN guess, letter, '_'), ' ') FROM cell) AS board,
    (SELECT group_concat(letter) FROM (SELECT * FROM guess ORDER BY 1)) AS guessed,
    (SELECT group_concat(letter, ' ') FROM miss) AS missed,
    rtrim(substr('H a n g m a n', 1, 2 * misses)) AS title
FROM outcome;
CREATE VIEW text AS
    WITH now AS MATERIALIZED (SELECT * FROM scene)
    SELECT CASE phase
        WHEN 'playing' THEN
            printf('%s(%d guesses left)\n%s%s:', guessed, 10 - misses, figure, board)
        WHEN 'won' THEN printf('You win!\nWord was %s\n', word)
        WHEN 'lost' THEN printf('You lose!\n%sWord was %s\n', figure, word)
        ELSE printf('\nWord was %s\n', word) END AS escaped
    FROM now WHERE name = 'gallows'
    UNION ALL
    SELECT printf('%s\n         %s\n\nBoard:   %s\n\nGuessed: %s\n\n',
        clear, title, lower(board), lower(coalesce(missed, '')))
    FROM now WHERE name = 'banner' AND phase IN ('playing', 'won', 'lost')
    UNION ALL
    SELECT CASE phase
        WHEN 'won' THEN 'Congrats!\n'
        WHEN 'lost' THEN printf('You lose! The word was %s\n', lower(word))
        WHEN 'abandoned' THEN printf('The word was %s\n', lower(word))
        ELSE '\n' END
    FROM now WHERE name = 'banner' AND phase != 'playing';
"""
SCREEN = r"SELECT group_concat(replace(escaped, '\n', char(10)), '') FROM text"


# The loop


def open_database() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:")
    # SQLite has no CRC-32, and knows letters and their case only in ASCII.
    db.create_function("crc32", 1, zlib.crc32)
    db.create_function("isalpha", 1, str.isalpha)
    db.create_function("lower", 1, str.lower)
    for script in FACTS, RULES, OUTCOME, SCREENS:
        db.executescript(script)
    return db


def ask(db: sqlite3.Connection, query: str) -> Any:
    return db.execute(query).fetchone()[0]


def play(db: sqlite3.Connection, read: Callable[[], str]) -> int:
    while True:
        print(ask(db, SCREEN), end="", flush=True)
        if (status := ask(db, "SELECT status FROM exit")) is not None:
            return int(status)
        if typed := read():
            db.execute(GUESS, {"letters": json.dumps([*support.letters_in(typed)])})
        else:
            db.execute("UPDATE game SET input_ended = TRUE")


def main(options: support.Options) -> int:
    entries = json.dumps(support.read_entries(options.words))
    facts = {"name": options.game, "seed": options.seed, "clear": support.CLEAR}
    with closing(open_database()) as db:
        db.execute(NEW_GAME, facts)
        db.execute(LOAD_CANDIDATES, {"name": options.game, "entries": entries})
        if ask(db, "SELECT NOT EXISTS (SELECT * FROM candidate)"):
            raise support.NoBannerWordError
        if ask(db, "SELECT number IS NULL FROM game"):
            print("Enter a seed word: ", end="", flush=True)
            if line := support.read_line():
                code_points = json.dumps([*map(ord, line.rstrip("\r\n"))])
                db.execute(SET_SEED_WORD, {"code_points": code_points})
        db.execute(SPELL_WORD)
        if ask(db, "SELECT name = 'gallows' FROM game"):
            return play(db, support.read_line)
        with support.single_keys():
            return play(db, support.read_key)


if __name__ == "__main__":
    support.run(main)

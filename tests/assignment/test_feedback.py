"""What a learner is told about a mark is true, and can be acted on."""

import re
from pathlib import Path

from assignments import assignment, marked

from harness.teaching.advice import with_advice
from harness.teaching.handout import handout
from harness.teaching.solutions import solution
from helpers import edited


def advice(own, source):
    failures = with_advice(marked(own, source)).failures
    return " ".join(result.failure.advice for result in failures)


def test_a_near_miss_is_not_told_to_start_again():
    own = assignment("[stages]\nscreen = 1")
    source = edited(solution(own), "(10 guesses left)", "Hello! Lives: 10")
    source = edited(source, "|======", "+---+")
    assert "must match to the letter" in advice(own, source)
    assert "Start from" not in advice(own, source)


def test_a_letter_that_is_charged_twice_in_a_line_is_named():
    own = assignment("[stages]\nlines = 1")
    source = edited(solution(own), "len(guesses - set(word))", "len(wrong)")
    source = edited(source, "    while True:", "    wrong = []\n    while True:")
    charge = "wrong += [c for c in letters(line.upper()) if c not in {*word, *guesses}]"
    source = edited(source, "guesses |=", f"{charge}; guesses |=")
    assert "A letter is one miss, however often it is typed." in advice(own, source)


def test_the_handouts_test_passes_on_a_right_game():
    own = assignment("[stages]\nhits = 1\n[tests]\npoints = 1", win="Bravo!")
    Path("mine.py").write_text(solution(own), encoding="utf-8")
    [example] = re.findall(r"(?s)```python\n(.*?)```", handout(own))
    exec(example, names := {})
    names["test_a_win"]()

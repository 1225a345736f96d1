"""Skeletons' gaps, filled by a model that saw the TODO notes and not the variants."""

import re
import textwrap

from harness.teaching.skeletons import skeleton

# In the order of the notes' numbers.
FILLINGS = {
    "continuations": [
        "again = lambda p: gallows(p, won, lost, gave_up)\n"
        "check = if_hanged(lost, if_solved(won, again))\n"
        "return ask(puzzle, gallows_screen(puzzle), check, gave_up)",
        "return lambda p: then(p) if len(p.misses) >= p.lives else otherwise(p)",
        "def resume(typed):\n"
        "    if not typed:\n"
        "        return gave_up(puzzle)\n"
        "    return guess(puzzle, support.letters_in(typed), guessed)\n"
        "return Paused(screen, resume)",
        "new = ''.join(dict.fromkeys(puzzle.guesses + letters))\n"
        "return then(puzzle._replace(guesses=new))",
    ],
    "functional": [
        "return None not in puzzle.board",
        "return len(puzzle.misses) >= lives",
        "return reduce(play, letters, puzzle)",
        "if letter in puzzle.secret:\n"
        "    return puzzle._replace(board=update_board(puzzle, letter))\n"
        "return puzzle._replace(misses=puzzle.misses | {letter})",
        "return tuple(s if s == letter else b for s, b in zip(puzzle.secret, puzzle.board))",
    ],
    "monolith": [
        "if letter in guesses:\n    cells.append(letter)\nelse:\n    cells.append('_')",
        "for g in sorted(guesses):\n    if g not in word:\n        misses.append(g)",
        "solved = '_' not in board",
        "hanged = len(misses) >= lives",
        "for g in support.letters_in(typed):\n"
        "    if g not in guesses:\n"
        "        guesses.append(g)",
    ],
    "objects": [
        "return self._is_solved() or self.lives_left() <= 0",
        "return sorted(g for g in self._guesses if g not in self._word)",
        "self._view.show_puzzle(self._puzzle)\n"
        "letters = self._player.choose_letters()\n"
        "if letters is None:\n"
        "    self._view.show_answer(self._puzzle)\n"
        "    return 1\n"
        "self._puzzle.guess(letters)",
        "if self.is_over():\n    return\n"
        "for letter in letters:\n"
        "    if letter not in self._guesses:\n"
        "        self._guesses += letter",
        "return self._is_solved() and (self.lives_left() > 0 or self._rules.tie_wins)",
    ],
    "procedural": [
        "for letter in word:\n"
        "    if letter not in guesses:\n"
        "        return False\n"
        "return True",
        "return len(find_misses(word, guesses)) >= lives",
        "misses = []\n"
        "for guess in guesses:\n"
        "    if guess not in word:\n"
        "        misses.append(guess)\n"
        "return sorted(misses)",
        "cells = []\n"
        "for letter in word:\n"
        "    cells.append(letter if letter in guesses else '_')\n"
        "return ' '.join(cells)",
        "for letter in support.letters_in(typed):\n"
        "    if letter not in guesses:\n"
        "        guesses.append(letter)",
    ],
}


def filled(style):
    def filling(gap):
        return textwrap.indent(FILLINGS[style][int(gap[2]) - 1], gap[1])

    gap = r"(?s)( *)# TODO (\d):.*?raise NotImplementedError"
    return re.sub(gap, filling, skeleton(style, is_solved=False))

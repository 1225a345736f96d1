"""What the tests of grading share."""

import csv
import io
import shutil
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from harness.teaching.solutions import solved_before

# It passes `--stage hits`, and is not quite the project's solution.
GOOD = solved_before("misses").replace("guesses >= set(word)", "set(word) <= guesses")
HALF = solved_before("hits")
ASSIGNMENT = """\
format = 1
title = "<b>Six</b>"
words = "animals.txt"
stages = { screen = 4, hits = 6, long = { points = 5, goal = "play a long word" } }
game = { lives = 6, win = "Gewonnen!" }
style = { name = "functional", points = 5 }

[[scenario]]
name = "longest-word"
stage = "long"
sentence = "A long word is played like any other."
words = "antidisestablishmentarianism"
typed = ["a<Enter>"]
"""
IN_C = """\
format = 1
stages = { screen = 4, hits = 6 }

[program]
suffix = ".c"
build = "cc -o {out}/game {files}"
start = "{out}/game"
packages = ["gcc", "libc6-dev"]
"""
FIRST_SCREEN_IN_C = r"""
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    char word[99];
    fscanf(fopen(argv[2], "r"), "%98s", word);
    printf("(10 guesses left)\n|======\n|   |\n|\n|\n|\n|\n|\n_");
    for (size_t n = strlen(word); n > 1; n--) printf(" _");
    printf(":");
    fflush(stdout);
    getchar();
}
"""

needs_bubblewrap = pytest.mark.skipif(
    not shutil.which("bwrap"), reason="bubblewrap is not installed"
)


def zipped(files):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def rows(path="class.csv", delimiter=","):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return {r["submission"]: r for r in csv.DictReader(file, delimiter=delimiter)}

"""How grading grows with the class."""

import sys
import tempfile
import time
from pathlib import Path

from ..scenarios.stages import STAGES
from ..workshop.bugs import all_bugs
from ..workshop.solutions import solved_before
from .timing import Sheet, peak_megabytes

HANGING = [
    "while True: pass",
    "import time\ntime.sleep(600)",
    "import sys\nsys.stdin.read()",
]
BROKEN = [b"", b"def broken(:", "print('é')".encode("latin-1"), b"1 / 0"]


def class_of_thirty() -> list[bytes]:
    correct = [solved_before(None)] * 7
    unfinished = [solved_before(stage) for stage in STAGES]
    buggy = [bug.program() for bug in all_bugs()[4::7][:8]]
    return [
        source.encode() for source in [*HANGING, *correct, *unfinished, *buggy]
    ] + BROKEN


def measure() -> Sheet:
    thirty = class_of_thirty()
    runs = {len(sources): grade(sources) for sources in (thirty, thirty * 10)}
    return Sheet(
        "Grading a mixed class, a tenth of it hanging (aim: 60 s, then 11 times that)",
        ["submissions", "seconds", "ratio", "MB"],
        [
            [
                str(size),
                f"{seconds:.1f}",
                f"{seconds / runs[len(thirty)][0]:.1f}",
                f"{peak:.0f}",
            ]
            for size, (seconds, peak) in runs.items()
        ],
    )


def grade(sources: list[bytes]) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        for number, source in enumerate(sources):
            Path(folder, f"learner{number:03}.py").write_bytes(source)
        reports = ["--csv", f"{folder}/class.csv", "--html", f"{folder}/class.html"]
        began = time.perf_counter()
        argv = [sys.executable, "-m", "harness", "grade", folder, *reports]
        peak = peak_megabytes(argv, interval=0.2)
        return time.perf_counter() - began, peak

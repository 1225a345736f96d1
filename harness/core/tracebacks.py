"""Recognising a crash report in a program's output."""

import re
from collections import Counter
from typing import NamedTuple

FIRST_LINE = re.compile(
    rb"""
      Traceback\ \(most\ recent\ call\ last\)         # Python
    | \ \ File\ ".*",\ line\ \d+                      # Python, a syntax error
    | \b(?:Syntax|Indentation|Tab)Error:
    | Exception\ ignored\ (?:in|on|while)
    | Exception\ in\ thread                           # Java
    | (?:file://|node:|/)[^\s:][^\n:]{0,500}:\d+\r?\n.*\n\ *\^  # Node
    | \b\w{0,40}Error\b.*\n\ {4}at\ [^\n]*:\d+
    | \bpanic:\                                       # Go
    | thread\ '.{0,80}'.{0,20}\ panicked\ at          # Rust
    """,
    re.VERBOSE,
)
FRAME = re.compile(r'  File "(.*)", line (\d+)(?:, in (.*))?')
MAX_REPEATS = 3
REPEATS_NOTE = "  ...the same calls, again and again...\n"


class Frame(NamedTuple):
    path: str
    line: int
    function: str

    @property
    def file(self) -> str:
        return re.split(r"[/\\]", self.path)[-1]


class PythonError(NamedTuple):
    message: str  # with its kind, as in "KeyError: 3"
    frames: list[Frame]


def split_traceback(output: bytes, expected: bytes = b"") -> tuple[bytes, bytes]:
    """Split the output into what came before a crash report, and the report.

    Words that the game itself must print, as in "Don't panic: you lost", start no report.
    """
    starts = (m.start() for m in FIRST_LINE.finditer(output) if m[0] not in expected)
    start = next(starts, len(output))
    return output[:start], output[start:]


def python_error(traceback: str) -> PythonError | None:
    """The last error in a traceback. Its message is empty if the text was cut off."""
    named = re.findall(
        r"(?m)^(?:\w+\.)*(\w*(?:[Ee]rror|Interrupt|Exception|Iteration)(?::.*)?)$",
        traceback,
    )
    frames = [Frame(p, int(n), f) for p, n, f in FRAME.findall(traceback)]
    if named and (frames or "Exception ignored" in traceback):
        return PythonError(named[-1].strip(), frames)
    return PythonError("", frames) if frames else None


def without_repeats(traceback: str) -> str:
    """Python shortens only direct recursion. This shortens mutual recursion too."""
    pieces = re.findall(r"(?m)^.*\n?(?:^ {4}.*\n?)*", traceback)
    times: Counter[str] = Counter()
    kept = []
    for piece in pieces:
        times[piece] += 1
        if times[piece] <= MAX_REPEATS or not FRAME.match(piece):
            kept.append(piece)
        elif kept[-1] != REPEATS_NOTE:
            kept.append(REPEATS_NOTE)
    return "".join(kept)

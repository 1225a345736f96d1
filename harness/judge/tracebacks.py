"""Recognising a crash report in a program's output."""

import re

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


def split_traceback(output: bytes) -> tuple[bytes, bytes]:
    """The output before a crash report, and the report (empty if there is none)."""
    found = FIRST_LINE.search(output)
    start = found.start() if found else len(output)
    return output[:start], output[start:]

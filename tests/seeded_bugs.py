"""How each seeded bug is caught."""

import re

# A bug's number, the first scenario that it fails, and the cause.
TABLE = """
    1 first-screen wrong-text                     31 decorated-entries early-exit
    2 first-screen wrong-text                     32 banner-win early-exit
    3 first-screen extra-output                   33 banner-candidates wrong-text
    4 first-screen no-prompt                      34 banner-win early-exit
    5 sorted-guesses wrong-text                   35 banner-guesses wrong-text
    6 sorted-guesses wrong-text                   36 seed-word wrong-text
    7 every-place wrong-text                      37 seed-word wrong-text
    8 win-with-doubles wrong-text                 38 banner-first-screen no-prompt
    9 win wrong-status                            39 banner-first-screen extra-output
    10 stdout-only wrong-text                     40 stdout-piped extra-output
    11 hits-and-misses wrong-text                 41 typed-ahead no-prompt
    12 loss wrong-text                            42 restored-after-win terminal-left-changed
    13 loss wrong-text                            43 keys-without-enter waiting-for-enter
    14 last-chance wrong-text                     44 ctrl-d-key extra-output
    15 repeats wrong-text                         45 banner-input-ends endless-output
    16 several-letters wrong-text                 46 ctrl-c-banner crash
    17 alphabet wrong-text                        47 input-ends wrong-status
    18 alphabet wrong-text                        48 arrow-keys wrong-text
    19 non-letters wrong-text                     49 arrow-keys wrong-text
    20 empty-guess wrong-text                     50 closed-pipe crash
    21 capital-guess wrong-text                   51 only-lf-ends-a-line wrong-text
    22 seed wrong-text                            52 accents wrong-text
    23 empty-seed wrong-text                      53 utf-16-big-endian early-exit
    24 seed-as-typed wrong-text                   54 unicode-seed-word wrong-text
    25 hyphen-in-entry wrong-text                 55 ascii-locale wrong-text
    26 comments early-exit                        56 largest-list early-exit
    27 space-in-entry wrong-text                  57 tab-in-entry still-running
    28 line-ends wrong-text                       58 unreadable-list crash
    29 order-and-duplicates wrong-text            59 list-too-large extra-output
    30 unseeded never-varies                      60 banner-past-seven wrong-text
"""
CATCHES = {
    int(n): (s, cause) for n, s, cause in re.findall(r"(\d+) (\S+) (\S+)", TABLE)
}


def depends_on_set_order(bug):
    """That order is chosen as Python starts, so only a new process can fix it."""
    return "join(guesses)" in bug.wrong

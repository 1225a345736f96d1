"""Playing a game with a program, and judging what it printed.

A `Scenario` says what to type and what must be printed. A `Runner` plays it with a
`Program` and returns a `Transcript`. `judge` compares the transcript with the scenario,
and returns a `Result`.
"""

"""Program analysis: style rules, code metrics, and a game's state between turns.

`module.Module` answers questions about a parsed file. It is built up from `tree.Tree`,
`names.Names` and `calls.Calls`, each of which extends the one before.
"""

"""Reading programs: their style, their figures, and their state between turns.

`module.Module` answers questions about a parsed file. It is built up from `tree.Tree`,
`names.Names` and `calls.Calls`, each of which extends the one before.
"""

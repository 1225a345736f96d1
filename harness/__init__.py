"""The `hangman` command: drives, judges and compares Hangman programs."""

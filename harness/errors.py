"""The one error that reaches the user as a message."""


class UsageError(Exception):
    """Bad input to the harness itself. The command prints it and exits with 2."""

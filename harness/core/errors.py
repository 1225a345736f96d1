"""The error that reaches the user as a message, without a traceback."""


class UsageError(Exception):
    """Bad input to the harness itself. The command prints it and exits with 2.

    Each argument is one line of the message.
    """

    def __str__(self) -> str:
        return "\n".join(self.args)

"""The kinds of failure. The values are part of the JSON and CSV formats."""

from enum import StrEnum


class Cause(StrEnum):
    WRONG_TEXT = "wrong-text"
    EXTRA_OUTPUT = "extra-output"
    CRASH = "crash"
    EARLY_EXIT = "early-exit"
    WRONG_STATUS = "wrong-status"
    STILL_RUNNING = "still-running"
    BUSY_LOOP = "busy-loop"
    ASLEEP = "asleep"
    ENDLESS_OUTPUT = "endless-output"
    ENDLESS_PROCESSES = "endless-processes"
    NO_PROMPT = "no-prompt"
    WAITING_FOR_ENTER = "waiting-for-enter"
    KEYS_ECHOED = "keys-echoed"
    TERMINAL_LEFT_CHANGED = "terminal-left-changed"
    FILE_NOT_NAMED = "file-not-named"
    NEVER_VARIES = "never-varies"

    @property
    def heading(self) -> str:
        words = self.replace("-", " ")
        return words.capitalize().replace("enter", "Enter")

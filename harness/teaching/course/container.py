"""Grading within Gradescope's default limits, which are 768 MB and 10 minutes."""

import os
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from threading import Event, Thread

import psutil

from ...core.runners.processes import Descendants
from .grader import Grader
from .grades import Grade
from .submissions import Submission

SECONDS = 540
MEBIBYTES = 512  # the rest is for the autograder itself, and for growth between samples
TOO_LARGE = f"A process was killed, as grading may use only {MEBIBYTES} MiB of memory."


def grade_within_memory(grader: Grader, submission: Submission) -> Grade:
    """Call this in a worker. The limit covers games, builds and tests alike."""
    os.chmod(tempfile.gettempdir(), 0o711)  # the sandbox's user must reach the copy
    has_killed = Event()
    Thread(target=limit_memory, args=[has_killed], daemon=True).start()
    _, grade, _ = grader.grade(submission)
    if has_killed.is_set():
        return replace(grade, notes=(TOO_LARGE, *grade.notes))
    return grade


def limit_memory(has_killed: Event) -> None:
    """Kill the learner's largest processes until the rest fit, and ours only after them."""
    descendants = Descendants(os.getpid())
    while True:
        time.sleep(0.02)
        used = []
        for pid in descendants:
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                is_learners = process.ppid() != os.getpid()
                used.append((is_learners, process.memory_info().rss, pid))
        excess = sum(size for _, size, _ in used) - MEBIBYTES * 2**20
        for _, size, pid in sorted(used, reverse=True):
            if excess > 0:
                has_killed.set()
                excess -= size
                with suppress(psutil.Error):
                    psutil.Process(pid).kill()

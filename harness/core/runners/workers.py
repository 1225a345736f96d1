"""The worker processes that play games, and leave nothing behind however a run ends."""

import ctypes
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Collection, Generator, Iterable
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any, Self, TypeVar

from ..errors import UsageError
from .processes import kill_descendants, kill_leftovers

Item = TypeVar("Item")
Answer = TypeVar("Answer")

PR_SET_PDEATHSIG = 1
PR_SET_DUMPABLE = 4
PR_SET_CHILD_SUBREAPER = 36
LARGEST_FILE = 2**28
MAX_OPEN_FILES = 4096


def core_count() -> int:
    cores = os.cpu_count()
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
    return min(cores or 1, 60)  # the largest pool that Windows allows


class Workers:
    def __init__(self, jobs: int, folders: Collection[Path] = ()) -> None:
        """`folders` are those in which the programs run."""
        self.jobs, self.folders = jobs, folders
        if sys.platform == "win32":
            from .windows import own_job

            own_job()  # so that workers end with the harness
        self.scratch = tempfile.mkdtemp(prefix="hangman-")
        context = multiprocessing.get_context(
            "fork" if sys.platform == "linux" else "spawn"
        )
        self.pool = ProcessPoolExecutor(jobs, context, become_worker, (self.scratch,))
        self.running: set[Future[Any]] = set()
        self.began, self.submitted = time.time(), 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.abort()
        self.pool.shutdown()
        shutil.rmtree(self.scratch, ignore_errors=True)

    def map(
        self, function: Callable[[Item], Answer], items: Iterable[Item]
    ) -> Generator[Answer, None, None]:
        """Yield the answers in the items' order. Closing the generator aborts the rest."""
        answers: deque[Future[Answer]] = deque()
        try:
            for item in items:
                if self.may_collide():
                    wait(self.running)
                # Keep one spare item queued, so that no worker sits idle.
                if len(self.running) > self.jobs:
                    self.running = wait(
                        self.running, return_when=FIRST_COMPLETED
                    ).not_done
                while answers and answers[0].done():
                    yield answers.popleft().result()
                answers.append(self.submit(function, item))
                self.running.add(answers[-1])
            while answers:
                yield answers.popleft().result()
        except BrokenExecutor:
            raise UsageError(
                "a process of the harness was killed: by a program, or for lack of memory"
            ) from None
        finally:
            self.abort()

    def may_collide(self) -> bool:
        """Games that write the same file must take turns. The first game shows if they do."""
        return any(self.submitted == 1 or self.is_changed(f) for f in self.folders)

    def is_changed(self, folder: Path) -> bool:
        with suppress(OSError):
            paths = {folder, *folder.iterdir()} - {Path(self.scratch)}
            return any(path.lstat().st_mtime >= self.began for path in paths)
        return True

    def submit(self, function: Callable[[Item], Answer], item: Item) -> Future[Answer]:
        """Hide `__main__`, or a worker that is not forked would run it again."""
        self.submitted += 1
        main = sys.modules["__main__"]
        if sys.platform != "linux":
            sys.modules["__main__"] = ModuleType("__main__")
        try:
            return self.pool.submit(function, item)
        finally:
            sys.modules["__main__"] = main

    def abort(self) -> None:
        """End the running games by killing their programs. The workers then tidy up."""
        while wait(self.running, timeout=0.01).not_done:
            for pid in list(self.pool._processes):
                kill_descendants(pid)
        self.running = set()


def become_worker(scratch: str) -> None:
    def leave(*_: object) -> None:
        kill_leftovers()
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(1)

    tempfile.tempdir = scratch
    set_limits()
    # Use a handler that does nothing, because the programs would inherit SIG_IGN.
    for name in {"SIGINT", "SIGPIPE", "SIGXFSZ"} & set(dir(signal)):
        signal.signal(getattr(signal, name), lambda *_: None)
    signal.signal(signal.SIGTERM, leave)
    if sys.platform == "linux":
        if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # as under nohup
            signal.signal(signal.SIGHUP, leave)
        prctl = ctypes.CDLL(None).prctl
        # Orphans become this worker's children, so that `kill_leftovers` finds them.
        prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        prctl(PR_SET_PDEATHSIG, signal.SIGTERM, 0, 0, 0)
        # A program of the same user could otherwise reach this one's memory and pipes.
        prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)


def set_limits() -> None:
    """Limit this process, and with it every program that it starts."""
    if sys.platform == "win32":
        from .windows import own_job

        own_job()
        return
    import resource

    for kind, limit in [
        (resource.RLIMIT_FSIZE, LARGEST_FILE),
        (resource.RLIMIT_CORE, 0),
        # Before each game pexpect closes every possible descriptor, maybe one by one.
        (resource.RLIMIT_NOFILE, MAX_OPEN_FILES),
    ]:
        with suppress(ValueError, OSError):  # a lower limit is already in force
            resource.setrlimit(kind, (limit, limit))

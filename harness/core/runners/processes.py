"""Finding a game's processes, seeing what they are doing, and killing them.

A worker plays one game at a time, so all its descendants belong to that game.
"""

import os
import platform
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import psutil

from ..runner import State


class Descendants:
    """Iterates over a process's descendants. On Linux each is looked up only once."""

    def __init__(self, ancestor: int) -> None:
        self.ancestor = ancestor
        self.is_member: dict[int, bool] = {}
        self.listed: list[int] = []

    def __iter__(self) -> Iterator[int]:
        """Yield each as it is found, because a fork bomb may never let the search end."""
        if sys.platform == "linux":
            yield from filter(self.includes, self.candidates())
        elif sys.platform == "win32" and self.ancestor == os.getpid():
            from .windows import started_here

            yield from started_here()
        else:
            with suppress(psutil.Error):
                children = psutil.Process(self.ancestor).children(recursive=True)
                yield from (child.pid for child in children)

    def ignore_existing(self) -> None:
        """The processes that exist before a game starts cannot belong to it."""
        if sys.platform == "linux":
            self.is_member = dict.fromkeys(psutil.pids(), False)

    def candidates(self) -> list[int]:
        """Listing all processes is expensive, so do it only when one has been started."""
        newest = int(read_proc("/proc/loadavg").split()[-1])
        if newest not in self.listed:
            self.listed = [p for p in psutil.pids() if self.is_member.get(p, True)]
        return self.listed

    def includes(self, pid: int) -> bool:
        try:
            return self.descends(pid)
        except IndexError:  # it or an ancestor has just exited
            return False

    def descends(self, pid: int) -> bool:
        if pid not in self.is_member:
            parent = int(stat_fields(f"/proc/{pid}")[1])
            self.is_member[pid] = parent == self.ancestor or (
                parent > 1 and self.descends(parent)
            )
        return self.is_member[pid]


def stat_fields(place: str) -> list[str]:
    """The fields of Linux's `stat` file for a process or a thread, from its state on."""
    return read_proc(f"{place}/stat").rpartition(")")[2].split()


def kill_descendants(ancestor: int) -> None:
    for pid in Descendants(ancestor):
        with suppress(OSError):
            os.kill(pid, getattr(signal, "SIGKILL", signal.SIGTERM))


def kill_leftovers() -> None:
    """Kill and reap whatever a game left behind, even outside its process group."""
    if sys.platform == "win32":
        kill_descendants(os.getpid())
        return
    with suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                kill_descendants(os.getpid())


MAX_PROCESSES = 32
MAX_MEMORY = 2**30


class Observer:
    """Reports what every system can show: the processes, their memory and their CPU time."""

    def __init__(self) -> None:
        """Create the observer before the program starts."""
        self.descendants = Descendants(os.getpid())
        self.descendants.ignore_existing()
        self.seconds_at_last_sample = 0.0

    def members(self) -> list[int]:
        return list(islice(self.descendants, MAX_PROCESSES + 1))

    def has_too_many_processes(self) -> bool:
        return len(self.members()) > MAX_PROCESSES

    def is_out_of_memory(self) -> bool:
        """Count memory in use, since Java and AddressSanitizer reserve far more."""
        for pid in self.members():
            with suppress(psutil.Error, OSError):
                if psutil.Process(pid).memory_info().rss > MAX_MEMORY:
                    return True
        return False

    def cpu_seconds(self) -> float:
        total = 0.0
        for pid in self.members():
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                if sys.platform == "win32":  # Wine reports times only for threads
                    total += sum(t.user_time + t.system_time for t in process.threads())
                else:
                    total += sum(process.cpu_times()[:4])
        return total

    def sample(self) -> State:
        before = self.seconds_at_last_sample
        self.seconds_at_last_sample = self.cpu_seconds()
        if self.seconds_at_last_sample != before or self.is_running():
            return State.BUSY
        return self.blocked_state()

    def note_start(self, pid: int) -> None:
        pass

    def note_input(self) -> None:
        pass

    def is_running(self) -> bool:
        """Only Linux shows whether a process is running at this moment."""
        return False

    def is_awaiting_input(self) -> bool:
        return False

    def blocked_state(self) -> State:
        return State.IDLE


# The numbers of Linux's system calls that read, that sleep, and that wait for a child.
READ, SLEEPS, WAITS = {
    "x86_64": ("0", {"34", "35", "230"}, {"61", "247"}),
    "aarch64": ("63", {"101", "115"}, {"95", "260"}),
}.get(platform.machine() if sys.platform == "linux" else "", ("", set(), set()))


class LinuxObserver(Observer):
    """Also sees whether each thread runs, and in which system call it is blocked."""

    stdin = ""
    reads_before_input = -1

    def note_start(self, pid: int) -> None:
        self.stdin = link(f"/proc/{pid}/fd/0")
        self.members()  # the first search is the slowest, so do it during start-up

    def note_input(self) -> None:
        self.reads_before_input = self.reads()

    def threads(self) -> Iterator[str]:
        for pid in self.members():
            tasks = f"/proc/{pid}/task"
            with suppress(OSError):
                yield from (f"{tasks}/{name}" for name in os.listdir(tasks))

    def is_running(self) -> bool:
        threads = list(self.threads())
        # A thread may wake one that we have already passed, so look twice.
        return any(map(is_runnable, threads)) or (
            len(threads) > 1 and any(map(is_runnable, self.threads()))
        )

    def is_awaiting_input(self) -> bool:
        """Whether any thread waits for input, directly or through an event loop."""
        return any(map(self.is_reading, self.threads())) or any(
            self.is_stdin(f"/proc/{pid}/fd/{watched}")
            for pid in self.members()
            for watched in polled_by(pid)
        )

    def blocked_state(self) -> State:
        """We can be sure only with a single thread, since another may have a timer."""
        threads = [t for t in self.threads() if system_call(t)[0] not in WAITS]
        if len(threads) != 1:
            return State.IDLE
        # It counts as waiting only if it has finished a read since we last typed.
        if self.reads() > self.reads_before_input and self.is_reading(threads[0]):
            return State.READING
        return State.ASLEEP if system_call(threads[0])[0] in SLEEPS else State.IDLE

    def is_reading(self, thread: str) -> bool:
        call = system_call(thread)
        return call[0] == READ and self.is_stdin(f"{thread}/fd/{int(call[1], 16)}")

    def is_stdin(self, descriptor: str) -> bool:
        return link(descriptor) in {self.stdin, "/dev/tty"} - {""}

    def reads(self) -> int:
        counts = (
            re.findall(r"syscr: (\d+)", read_proc(f"/proc/{p}/io"))
            for p in self.members()
        )
        return sum(int(count) for found in counts for count in found)


def is_runnable(thread: str) -> bool:
    return stat_fields(thread)[:1] in (["R"], ["D"])


def system_call(thread: str) -> list[str]:
    return read_proc(f"{thread}/syscall").split() or ["unseen"]


def polled_by(pid: int) -> Iterator[str]:
    with suppress(OSError):
        for entry in os.scandir(f"/proc/{pid}/fdinfo"):
            yield from re.findall(r"tfd: *(\d+)", read_proc(entry.path))


def read_proc(path: str) -> str:
    """Return "" if the process has gone. This runs in every turn, and `open` is slower."""
    try:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            return os.read(descriptor, 2**14).decode(errors="replace")
        finally:
            os.close(descriptor)
    except OSError:
        return ""


def link(path: str) -> str:
    try:
        return os.readlink(path)
    except OSError:
        return ""

"""Windows support: its pipes cannot be polled, and it groups processes into jobs."""

import _winapi
import ctypes
import msvcrt
import os
import sys
import time
from ctypes import wintypes
from functools import cache

import pexpect

assert sys.platform == "win32"

PIPE_SIZE = 2**16
FIRST_PAUSE, LONGEST_PAUSE = 0.0005, 0.008
PROCESS_LIST, EXTENDED_LIMITS = 3, 9
KILL_ON_CLOSE = 0x2000
MAX_LISTED = 1024

kernel = ctypes.WinDLL("kernel32")
kernel.CreateJobObjectW.restype = wintypes.HANDLE


class Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("priorities", wintypes.DWORD * 2),
        ("counters", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


class Members(ctypes.Structure):
    """JOBOBJECT_BASIC_PROCESS_ID_LIST"""

    _fields_ = (
        ("assigned", wintypes.DWORD),
        ("listed", wintypes.DWORD),
        ("pids", ctypes.c_size_t * MAX_LISTED),
    )


@cache
def own_job() -> wintypes.HANDLE:
    """A job that holds this process and all that it starts, and kills them at its end."""
    job, limits = wintypes.HANDLE(kernel.CreateJobObjectW(None, None)), Limits()
    limits.flags = KILL_ON_CLOSE
    kernel.SetInformationJobObject(
        job, EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
    )
    kernel.AssignProcessToJobObject(job, wintypes.HANDLE(_winapi.GetCurrentProcess()))
    return job


def started_here() -> list[int]:
    """Every living process that this one started, orphans included."""
    found = Members()
    kernel.QueryInformationJobObject(
        own_job(), PROCESS_LIST, ctypes.byref(found), ctypes.sizeof(found), None
    )
    return [pid for pid in found.pids[: found.listed] if pid != os.getpid()]


def pipe() -> tuple[int, int]:
    """`os.pipe` holds 4 KiB here, and a longer write would wait for the program."""
    reading, writing = _winapi.CreatePipe(None, PIPE_SIZE)
    return (
        msvcrt.open_osfhandle(reading, os.O_RDONLY),
        msvcrt.open_osfhandle(writing, os.O_WRONLY),
    )


class PipeReader:
    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self.handle = msvcrt.get_osfhandle(descriptor)

    def read_nonblocking(self, size: int, timeout: float) -> bytes:
        deadline, pause = time.monotonic() + timeout, FIRST_PAUSE
        try:
            while not _winapi.PeekNamedPipe(self.handle)[0]:
                if time.monotonic() >= deadline:
                    raise pexpect.TIMEOUT("no output")
                time.sleep(pause)
                pause = min(2 * pause, LONGEST_PAUSE)
        except BrokenPipeError:
            raise pexpect.EOF("no more output") from None
        return os.read(self.descriptor, size)

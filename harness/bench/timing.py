"""Timing things fairly on a machine whose speed drifts."""

import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import psutil


class Sheet(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[str]]


def medians(tasks: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    """Seconds for each task. They take turns, after a round that warms the caches."""
    _, *timed = [[seconds(task) for task in tasks] for _ in range(1 + rounds)]
    return [statistics.median(samples) for samples in zip(*timed, strict=True)]


def seconds(task: Callable[[], object]) -> float:
    began = time.perf_counter()
    task()
    return time.perf_counter() - began


def run(argv: Sequence[str], typed: bytes = b"") -> None:
    subprocess.run(argv, input=typed, stdout=subprocess.PIPE, check=True)


def peak_megabytes(
    argv: Sequence[str], typed: bytes = b"", interval: float = 0.001
) -> float:
    """The largest resident size seen in the process or one of its direct children."""
    peak = 0
    with psutil.Popen(
        argv, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
    ) as process:
        process.stdin.write(typed)
        process.stdin.close()
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(
                    peak, *(p.memory_info().rss for p in [process, *process.children()])
                )
            time.sleep(interval)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, argv)
    return peak / 1e6

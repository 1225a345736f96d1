"""The process in which one submission is graded, inside bubblewrap where that works."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ...core.catalog import PACKAGE, STYLE_PAGES, VARIANTS
from ...core.errors import UsageError
from ...core.runners.surroundings import KEPT_WHEN_SEALED
from ..language import Language

SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/nix"]
ISOLATION = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
PROBE = ["-c", "import harness.teaching.course.grading, os; os.openpty()"]
TOOL_PROBE = ["-c", "import shutil, sys; sys.exit(not shutil.which(sys.argv[1]))"]


@dataclass(frozen=True)
class Sandbox:
    bubblewrap: str = ""
    mounts: tuple[str, ...] = ()
    lacking: str = ""  # why there is no bubblewrap

    @classmethod
    def best(cls, private: Iterable[Path], is_declined: bool = False) -> Self:
        """`private` stays hidden even where it lies in a folder that Python needs."""
        if is_declined:
            return cls(lacking="--no-sandbox")
        if sys.platform != "linux":
            return cls(lacking="bubblewrap needs Linux")
        if not (bubblewrap := shutil.which("bwrap")):
            return cls(lacking="bubblewrap is not installed")
        hidden = [Path(tempfile.gettempdir()), *private]
        sandbox = cls(bubblewrap, tuple(mounts(hidden)))
        with tempfile.TemporaryDirectory() as box:
            probe = sandbox.run_python(PROBE, Path(box))
        if probe.returncode:
            return cls(lacking=f"bubblewrap fails here: {last_line(probe.stderr)}")
        return sandbox

    @property
    def protection(self) -> str:
        if self.bubblewrap:
            return (
                "Protection: bubblewrap. Each submission ran from a private copy, with no "
                "network, unable to write elsewhere or to read the class."
            )
        return (
            f"Protection: no sandbox ({self.lacking}). Each submission ran from a private "
            "copy, in its own process, but with your files and your network in reach."
        )

    def require_tools(self, language: Language) -> None:
        """If the sandbox cannot see the compiler, the whole class would get 0."""
        language.require_tools()
        with tempfile.TemporaryDirectory() as box:
            for tool in language.tools if self.bubblewrap else []:
                if self.run_python([*TOOL_PROBE, tool], Path(box)).returncode:
                    raise UsageError(
                        f"the assignment runs {tool}, which is not installed where the "
                        "sandbox can see it; install it under /usr or /opt, "
                        "or give --no-sandbox"
                    )

    def run_python(
        self,
        arguments: Sequence[str],
        box: Path,
        typed: bytes = b"",
        timeout: float | None = None,
    ) -> subprocess.CompletedProcess[bytes]:
        """Run it in the folder `box`, which bubblewrap shows as /tmp."""
        argv = [sys.executable, "-P", *arguments]
        if self.bubblewrap:
            argv = [
                *(self.bubblewrap, *ISOLATION, "--bind", str(box), "/tmp"),
                *(*self.mounts, "--dev", "/dev", "--proc", "/proc"),
                *("--remount-ro", "/", "--setenv", "HOME", "/tmp", "--chdir", "/tmp"),
                *argv,
            ]
        # HOME and LANG are for a compiler; a game gets its own.
        kept = {n: v for n, v in os.environ.items() if n in {*KEPT_WHEN_SEALED, "HOME"}}
        path = os.pathsep.join([*filter(None, sys.path), str(PACKAGE.parent)])
        return subprocess.run(
            argv,
            input=typed,
            capture_output=True,
            cwd=box,
            env={**kept, "LANG": "C.UTF-8", "PYTHONPATH": path, "PYTHONUTF8": "1"},
            timeout=timeout,
            start_new_session=True,
        )


def mounts(private: Sequence[Path]) -> Iterator[str]:
    """Show the system, Python and the harness read-only, and nothing else at all."""
    pythons = sys.prefix, sys.base_prefix, os.path.dirname(sys.executable)
    libraries = (p for p in sys.path if p.endswith(("site-packages", "dist-packages")))
    needed = map(str, [*SYSTEM, *pythons, *libraries, PACKAGE, VARIANTS, STYLE_PAGES])
    shown: list[Path] = []
    for folder in sorted({Path(p) for n in needed for p in (n, os.path.realpath(n))}):
        if folder.is_dir() and not any(map(folder.is_relative_to, shown)):
            shown.append(folder)
            yield from ("--ro-bind", str(folder), str(folder))
    for path in sorted(map(Path, map(os.path.realpath, private)), reverse=True):
        if path.exists() and any(map(path.is_relative_to, shown)):
            cover = ["--tmpfs"] if path.is_dir() else ["--ro-bind", os.devnull]
            yield from (*cover, str(path))


def last_line(output: bytes) -> str:
    return output.decode(errors="replace").strip().rpartition("\n")[2][:200]

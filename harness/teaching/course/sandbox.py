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

from ...core.catalog import PACKAGE, ROOT, VARIANTS
from ...core.errors import UsageError
from ...core.runners.surroundings import KEPT_WHEN_SEALED
from ..language import Language

SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/nix"]
OWN_FOLDERS = PACKAGE, VARIANTS, ROOT / "docs"  # all that an installed copy holds
ISOLATION = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
PROBE = ["-c", "import harness.teaching.course.grading, os; os.openpty()"]
TOOL_PROBE = ["-c", "import shutil, sys; sys.exit(not shutil.which(sys.argv[1]))"]
DECLINED = "--no-sandbox"
NOBODY = 65534
FIXES = """\
On Ubuntu 24.04, AppArmor stops it until you load its profile:
  sudo apt install apparmor-profiles
  sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d
  sudo systemctl reload apparmor
A Docker container must be started with:
  --security-opt seccomp=unconfined --security-opt apparmor=unconfined
  --security-opt systempaths=unconfined
Or give --no-sandbox, and the programs run with your files and network in reach."""


@dataclass(frozen=True)
class Sandbox:
    bubblewrap: str = ""
    mounts: tuple[str, ...] = ()
    lacking: str = ""  # why there is no bubblewrap
    user: int | None = None

    @classmethod
    def best(
        cls, private: Iterable[Path], is_declined: bool = False, may_fail: bool = False
    ) -> Self:
        """`private` stays hidden even where it lies in a folder that Python needs."""
        if is_declined:
            return cls(lacking=DECLINED)
        if sys.platform != "linux":
            return cls(lacking="bubblewrap needs Linux")
        if not (bubblewrap := shutil.which("bwrap")):
            return cls(lacking="bubblewrap is not installed")
        hidden = [Path(tempfile.gettempdir()), *private]
        sandbox = cls(bubblewrap, tuple(mounts(hidden)))
        if not (error := sandbox.error_from(PROBE)):
            return sandbox
        cause = f"bubblewrap fails here: {error}"
        if may_fail:
            return cls(lacking=cause)
        raise UsageError(f"nothing was run, as {cause}", *FIXES.splitlines())

    @classmethod
    def unprivileged(cls) -> Self:
        """For root in a container, where bubblewrap cannot work."""
        sandbox = cls(lacking="a container", user=NOBODY)
        if error := sandbox.error_from(PROBE):
            raise UsageError(f"the user nobody cannot run the grader: {error}")
        return sandbox

    @property
    def warning(self) -> str:
        """What to say before anything runs."""
        return "" if self.lacking in ("", DECLINED) else self.protection

    @property
    def protection(self) -> str:
        if self.bubblewrap:
            return (
                "Protection: bubblewrap. Each submission runs from a private copy, with no "
                "network, unable to write elsewhere or to read the class."
            )
        return (
            f"Protection: no sandbox ({self.lacking}). Each submission runs from a private "
            "copy, in its own process, but with your files and your network in reach."
        )

    def require_tools(self, language: Language) -> None:
        """If the sandbox cannot see the compiler, the whole class would get 0."""
        language.require_tools()
        for tool in language.tools:
            if self.error_from([*TOOL_PROBE, tool]):
                raise UsageError(
                    f"the assignment runs {tool}, which is not installed where the sandbox "
                    "can see it; install it under /usr or /opt, or give --no-sandbox"
                )

    def error_from(self, probe: Sequence[str]) -> str:
        try:
            with tempfile.TemporaryDirectory() as box:
                run = self.run_python(probe, Path(box))
        except OSError as error:
            return str(error)
        status = run.returncode
        return (last_line(run.stderr) or f"status {status}") if status else ""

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
        if self.user and sys.platform == "linux":
            kept["HOME"] = str(box)
            for file in box, *box.rglob("*"):
                os.lchown(file, self.user, self.user)
        path = os.pathsep.join([*filter(None, sys.path), str(PACKAGE.parent)])
        return subprocess.run(
            argv,
            input=typed,
            capture_output=True,
            cwd=box,
            env={**kept, "LANG": "C.UTF-8", "PYTHONPATH": path, "PYTHONUTF8": "1"},
            timeout=timeout,
            start_new_session=True,
            user=self.user,
            group=self.user,
            extra_groups=[] if self.user else None,
        )


def mounts(private: Sequence[Path]) -> Iterator[str]:
    """Show the system, Python and the harness read-only, and nothing else at all."""
    python = os.path.realpath(sys.executable)
    pythons = sys.prefix, sys.base_prefix, os.path.dirname(python)
    libraries = (p for p in sys.path if p.endswith(("site-packages", "dist-packages")))
    needed = map(str, [*SYSTEM, *pythons, *libraries, *OWN_FOLDERS])
    shown: list[Path] = []
    for folder in sorted({Path(p) for n in needed for p in (n, os.path.realpath(n))}):
        if folder.is_dir() and not any(map(folder.is_relative_to, shown)):
            shown.append(folder)
            yield from ("--ro-bind", str(folder), str(folder))
    # Recreate links to Python without showing their folders, such as the teacher's home.
    for link in sorted(links_from(Path(sys.executable))):
        if not any(map(link.is_relative_to, shown)):
            yield from ("--symlink", python, str(link))
    for path in sorted(map(Path, map(os.path.realpath, private)), reverse=True):
        if path.exists() and any(map(path.is_relative_to, shown)):
            cover = ["--tmpfs"] if path.is_dir() else ["--ro-bind", os.devnull]
            yield from (*cover, str(path))


def links_from(path: Path) -> set[Path]:
    """Each link on the way to a file, both as it is spelled and where it really is."""
    if not path.is_symlink():
        return {path}
    folder = path.parent.resolve()
    target = Path(os.path.normpath(folder / path.readlink()))
    return {path, folder / path.name, *links_from(target)}


def last_line(output: bytes) -> str:
    return output.decode(errors="replace").strip().rpartition("\n")[2][:200]

"""Pyodide, CodeMirror and xterm.js: copied from npm, or else loaded from a CDN.

Either way a file's address is BASE/NAME@VERSION/FILE, and an import map leads to it.
"""

import json
import os
import shutil
import subprocess
import tempfile
import zlib
from pathlib import Path

from ..core.errors import UsageError
from .folder import copy_file

CDN = "https://cdn.jsdelivr.net/npm/"
PINS: dict[str, str] = json.loads(
    Path(__file__).with_name("package.json").read_bytes()
)["dependencies"]
# The files that a page needs from each package. The first is the package's module.
USUAL_FILES = ["dist/index.js"]
FILES = {
    "@marijn/find-cluster-break": ["src/index.js"],
    "@xterm/addon-fit": ["lib/addon-fit.mjs"],
    "@xterm/xterm": ["lib/xterm.mjs", "css/xterm.css"],
    "crelt": ["index.js"],
    "pyodide": [
        *["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"],
        *["pyodide-lock.json", "python_stdlib.zip"],
    ],
    "style-mod": ["src/style-mod.js"],
    "w3c-keyname": ["index.js"],
}


def files_of(name: str) -> list[str]:
    return FILES.get(name, USUAL_FILES)


def import_map(copied_to: str | None) -> dict[str, str]:
    base = copied_to or CDN
    modules = {name: f"{name}@{PINS[name]}/{files_of(name)[0]}" for name in PINS}
    if copied_to:
        modules = {name: hostable(file) for name, file in modules.items()}
    folders = {"@xterm/xterm/": f"@xterm/xterm@{PINS['@xterm/xterm']}/"}  # for its CSS
    return {name: base + file for name, file in (folders | modules).items()}


def hostable(name: str) -> str:
    """Some hosts send .mjs files with the wrong type, which a browser refuses."""
    return name.replace(".mjs", ".js")


def copy_libraries(cache: Path, target: Path) -> None:
    for file in filter(Path.is_file, cache.rglob("*")):
        copy = target / hostable(file.relative_to(cache).as_posix())
        copy_file(file, copy)
        if file.name == "pyodide.mjs":  # it imports pyodide.asm.mjs by name
            copy.write_bytes(file.read_bytes().replace(b".asm.mjs", b".asm.js"))


def cache_home() -> Path:
    home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(home or Path.home() / ".cache")


def cache_folder() -> Path:
    version = zlib.crc32(json.dumps([PINS, FILES]).encode())
    return cache_home() / "hangman-styles" / f"libraries-{version:x}"


def local_copy() -> Path | None:
    """The folder of all the files, fetched on first use. None where there is no npm."""
    cache, npm = cache_folder(), shutil.which("npm")
    if not is_complete(cache):
        if not npm:
            return None
        fetch(npm, cache)
    return cache


def is_complete(cache: Path) -> bool:
    """Check every file, because a cache cleaner may have removed only some."""
    files = (f"{name}@{PINS[name]}/{file}" for name in PINS for file in files_of(name))
    return all((cache / file).is_file() for file in files)


def fetch(npm: str, cache: Path) -> None:
    cache.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache.parent) as scratch:
        Path(scratch, "package.json").write_text(json.dumps({"dependencies": PINS}))
        command = [npm, "install", "--ignore-scripts", "--no-audit", "--loglevel=error"]
        run = subprocess.run(
            command, cwd=scratch, capture_output=True, text=True, errors="replace"
        )
        if run.returncode:
            reason = " ".join(run.stderr.replace("npm error ", "").splitlines()[:3])
            raise UsageError(
                f"npm could not fetch the page's libraries ({reason}). "
                "With --cdn the page loads them itself"
            )
        kept = Path(scratch, "kept")
        for name, version in PINS.items():
            package = Path(scratch, "node_modules", name)
            # Pyodide names its licence and its source in package.json alone.
            notices = ["package.json", *(p.name for p in package.glob("LICENSE*"))]
            for file in [*files_of(name), *notices]:
                copy_file(package / file, kept / f"{name}@{version}" / file)
        if not is_complete(cache):  # another run may have been quicker
            shutil.rmtree(cache, ignore_errors=True)
            kept.rename(cache)

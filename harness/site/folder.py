"""Writing the site into a user's folder, without overwriting any of the user's files."""

import errno
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..core.errors import UsageError
from ..core.files import require_folder_of

INDEX = "index.html"
ASSETS = "playground"
INVENTORY = "inventory.json"
LANDING = ".hangman-draft"
PLAYGROUND_TITLE = "Hangman Styles, the playground"
JUNK = {".DS_Store", "Thumbs.db", "desktop.ini"}  # file managers leave these


def require_site_folder(folder: Path) -> None:
    require_folder_of(folder)
    if os.path.lexists(folder) and not folder.is_dir():
        raise UsageError(f"{folder} is not a folder; name one")
    if not os.access(folder if folder.exists() else folder.parent, os.W_OK):
        raise UsageError(f"cannot write in {folder}: it is read-only")
    if foreign := next(foreign_files(folder), None):
        raise UsageError(
            f"{foreign} is not from an earlier site; move it, or choose another folder"
        )


def foreign_files(folder: Path) -> Iterator[Path]:
    """The files that writing the site would replace, and that no earlier site wrote."""
    index, assets = folder / INDEX, folder / ASSETS
    title = f"<title>{PLAYGROUND_TITLE}</title>".encode()
    is_ours = index.is_file() and title in index.read_bytes()
    if os.path.lexists(index) and not is_ours:
        yield index
    if os.path.lexists(assets):
        try:
            written = set(json.loads((assets / INVENTORY).read_bytes())["files"])
        except (OSError, ValueError, LookupError, TypeError):
            yield assets
        else:
            yield from (
                assets / name for name in names_in(assets) if name not in written
            )


def names_in(assets: Path) -> list[str]:
    paths = (p for p in assets.rglob("*") if p.is_symlink() or not p.is_dir())
    names = (p.relative_to(assets).as_posix() for p in paths if p.name not in JUNK)
    return sorted(name for name in names if name != INVENTORY)


@contextmanager
def drafted(folder: Path, index: str, cache: Path) -> Iterator[Path]:
    """Yield a folder to fill with assets. It is elsewhere, so no host publishes it."""
    require_site_folder(folder)
    disk = (folder if folder.exists() else folder.parent).stat().st_dev
    places = (p for p in (tempfile.gettempdir(), cache) if os.access(p, os.W_OK))
    near = next((place for place in places if os.stat(place).st_dev == disk), None)
    try:
        with tempfile.TemporaryDirectory(prefix="hangman-", dir=near) as draft:
            assets = Path(draft, ASSETS)
            assets.mkdir()
            yield assets
            inventory = {"format": 1, "files": names_in(assets)}
            (assets / INVENTORY).write_text(json.dumps(inventory, indent=0))
            Path(draft, INDEX).write_bytes(index.encode())
            publish(Path(draft), folder)
    except OSError as error:
        raise UsageError(f"cannot write {folder}: {error.strerror}") from error


def publish(draft: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    try:
        swap(draft, folder)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        shutil.rmtree(folder / LANDING, ignore_errors=True)
        for file in filter(Path.is_file, draft.rglob("*")):  # onto the folder's disk
            copy_file(file, folder / LANDING / file.relative_to(draft))
        swap(folder / LANDING, folder)
    finally:
        shutil.rmtree(folder / LANDING, ignore_errors=True)


def swap(draft: Path, folder: Path) -> None:
    """The page leaves first and arrives last, so it never has another site's assets."""
    for name in INDEX, ASSETS:
        if (folder / name).exists():
            (folder / name).rename(draft / f"earlier-{name}")
    for name in ASSETS, INDEX:
        (draft / name).rename(folder / name)


def copy_file(source: Path, target: Path) -> None:
    """Copy without the permissions, because an installed package may be read-only."""
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)

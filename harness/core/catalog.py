"""Where the shipped programs are, in a checkout or in an installed copy."""

from pathlib import Path

from .errors import UsageError

PACKAGE = Path(__file__).resolve().parent.parent
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
VARIANTS = ROOT / "variants"
GOLF_LADDER = ROOT / "docs" / "golf"
# These are the project's own variants. The folder may also hold a learner's.
SHIPPED = [
    *["golfed", "procedural", "functional", "objects", "state_machine", "pipeline"],
    *["event_sourced", "continuations", "relational", "rewriting"],
    *["actors", "reactive", "logic", "typestate"],
]


def variants() -> dict[str, Path]:
    return {path.stem: path for path in sorted(VARIANTS.glob("[!.]*.py"))}


def locate(name: str) -> Path:
    """The variant of that name, or else the file at that path."""
    shipped = variants()
    path = shipped.get(name, Path(name))
    if path.is_dir():
        raise UsageError(f"{name} is a folder; name one file in it")
    if not path.is_file():
        raise UsageError(
            f"{name} is neither a file nor a variant ({', '.join(shipped)})"
        )
    return path

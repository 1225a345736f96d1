"""From a course system's export to one submission a learner."""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...core.errors import UsageError
from .submissions import (
    ENVIRONMENT_MARK,
    ZIP_ERRORS,
    File,
    Submission,
    before_renaming,
    has_suffix,
    in_folder,
    in_zip,
    is_junk,
    is_zip,
    main_names,
    opened,
)

# How each system names the files or folders at the top of its export.
SYSTEMS = {
    "Moodle": r"(?P<learner>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)",
    "Blackboard": r"(?P<learner>.+?)_attempt_(?P<attempt>\d{4}(-\d\d){5})"
    r"(_(?P<file>.+)|(?P<receipt>\.txt))",
    "Gradescope": r"(?P<learner>submission_\d+)",
    # A group's name may end in a number, as in team_7_101_9001_main.py.
    "Canvas": r"(?P<early>LATE_)?((?P<anonymous>anon_[^\W_]{5})|"
    r"(?P<learner>[^\sA-Z]*?(_\d\d?(?=_\d{3,}_\d+_))?)(?P<late>_LATE|_late)?_(?P<id>\d+))_"
    r"((?P<upload>\d+)_|(?=(text|link)\.html$))(?P<file>.+)",
}
GRADESCOPE_NAMES = "submission_metadata.yml"
PROJECT_SIGNS = {".git", "pyproject.toml", "src", "tests", ENVIRONMENT_MARK}

Entries = dict[str, list[File]]  # by the first part of their names
Fields = defaultdict[str, str]  # of an entry's name, empty where the system has none


@dataclass(frozen=True)
class Export:
    system: str  # empty for a plain folder
    submissions: list[Submission]
    strays: list[str]  # what belongs to no learner
    junk: list[str]
    wrapper: str  # the folder inside the export in which the class lay


def read_export(
    path: Path, leave_out: Collection[Path] = (), suffix: str = ".py"
) -> Export:
    """`leave_out` holds the grader's own reports, which may lie in the export."""
    reports = {Path(os.path.realpath(report)) for report in leave_out}
    files, ours = [], set()
    for file in list_files(path):
        found = reports & {file.source, *file.source.parents[: len(file.parts) - 1]}
        if found and not file.member:
            ours |= {report.name for report in found}
        else:
            files.append(file)
    wrapper, entries, junk = find_class(files, suffix) or ((), *by_entry(files))
    junk += sorted(ours)
    system, matches = recognise(entries, suffix)
    submissions = list(gather(entries, matches, suffix))
    if system == "Blackboard":
        submissions = list(without_assignment_title(submissions))
    if system == "Gradescope" and GRADESCOPE_NAMES in entries:
        submissions = list(with_names(submissions, entries.pop(GRADESCOPE_NAMES)[0]))
    others = [name for name in entries if name not in matches]
    strays = [name for name in others if not is_submission(entries[name], suffix)]
    submissions += [plain(name, entries[name]) for name in others if name not in strays]
    if not submissions:
        raise UsageError(f"{path} holds no {suffix} file, no zip and no folder")
    submissions.sort(key=lambda s: (natural(s.learner), natural(s.name), s.name))
    return Export(system, submissions, strays, junk, "/".join(wrapper))


def list_files(path: Path) -> list[File]:
    if path.is_dir():
        return list(in_folder(path.resolve()))
    if not path.is_file():
        raise UsageError(f"{path} is not a folder, nor a zip")
    try:
        return in_zip(path.resolve())
    except ZIP_ERRORS:
        raise UsageError(
            f"{path} is not a folder, nor a whole zip; download it again, or unpack it"
        ) from None


def by_entry(files: Sequence[File]) -> tuple[Entries, list[str]]:
    entries: Entries = defaultdict(list)
    for file in files:
        entries[file.parts[0]].append(file)
    environments = {f.parts[0] for f in files if f.parts[1:] == (ENVIRONMENT_MARK,)}
    junk = [
        name
        for name in entries
        if name.startswith(".")
        or is_junk(name, ENVIRONMENT_MARK in entries)
        or (name in environments and name in ("env", "venv"))
    ]
    return {name: entries[name] for name in entries if name not in junk}, junk


def inside(files: Sequence[File]) -> list[File]:
    """The files of one folder, named from there."""
    return [replace(file, parts=file.parts[1:]) for file in files if file.parts[1:]]


def is_folder(files: Sequence[File]) -> bool:
    return files[0].is_folder or len(files[0].parts) > 1


def is_submission(entry: Sequence[File], suffix: str) -> bool:
    return is_folder(entry) or is_code_or_zip(entry[0].name, suffix)


def is_code_or_zip(name: str, suffix: str) -> bool:
    return has_suffix(name, suffix) or is_zip(name)


def find_class(
    files: Sequence[File], suffix: str, above: tuple[str, ...] = ()
) -> tuple[tuple[str, ...], Entries, list[str]] | None:
    """Find the class inside any wrapping folders. None means one learner's project."""
    entries, junk = by_entry(files)
    handed_in = [name for name in entries if is_submission(entries[name], suffix)]
    if recognise(entries, suffix)[0]:
        return above, entries, junk
    signs = {*PROJECT_SIGNS, *main_names(suffix)}
    if above and signs & {file.parts[0].lower() for file in files}:
        return None
    if len(handed_in) != 1:
        return (above, entries, junk) if handed_in else None
    within = inside(entries[handed_in[0]])
    if not (found := find_class(within, suffix, (*above, *handed_in))):
        return None
    beside = [name for name in entries if name not in handed_in]
    return found[0], found[1], [*junk, *beside, *found[2]]


def recognise(entries: Entries, suffix: str) -> tuple[str, dict[str, Fields]]:
    """The system whose pattern fits most of what was handed in."""
    for system, pattern in SYSTEMS.items():
        matches = {
            name: defaultdict(str, found.groupdict(""), entry=name)
            for name in entries
            if (found := re.fullmatch(pattern, name, re.DOTALL))
        }
        misfits = sum(
            is_submission(entries[n], suffix) for n in entries if n not in matches
        )
        # Two uploads never share a number, unlike cs_101_1_amy.py and cs_101_1_bo.py.
        numbered = [match for match in matches.values() if match["upload"]]
        uploads = {(owner(m), m["upload"]) for m in numbered}
        if matches and len(matches) >= misfits and len(uploads) == len(numbered):
            return system, matches
    return "", {}


def owner(match: Fields) -> tuple[str, str]:
    """An anonymous id is taken for a name, so that it cannot pass for a user's id."""
    return match["learner"] or match["anonymous"], match["id"]


def plain(name: str, files: Sequence[File]) -> Submission:
    if is_folder(files):
        unreadable = [f for f in files if f.obstacle and not f.parts[1:]]
        return Submission(name, name, (*inside(files), *unreadable))
    return Submission(name, Path(name).stem, tuple(files))


def gather(
    entries: Entries, matches: dict[str, Fields], suffix: str
) -> Iterator[Submission]:
    by_learner = defaultdict(list)
    for match in matches.values():
        by_learner[owner(match)].append(match)
    for (learner, id), own in by_learner.items():
        work = [match for match in own if not match["receipt"]]
        last = max((match["attempt"] for match in work), default="")
        work = [match for match in work if match["attempt"] == last]
        work.sort(key=lambda match: int(match["upload"] or 0))
        files: list[tuple[str, File]] = []
        uploads, notes = [match["file"] for match in work if match["upload"]], []
        for match in work:
            entry = match["entry"]
            if is_folder(handed_in := entries[entry]):
                files += [(entry, file) for file in inside(handed_in)]
            else:
                name = match["file"] or entry
                names = upload_names(name, uploads, suffix) if uploads else [name]
                files += [(entry, replace(handed_in[0], parts=(n,))) for n in names]
                notes += [] if name in names else [f"Renamed: {name} to {names[0]}"]
        latest = {file.parts: (entry, file) for entry, file in files}.values()
        used = {entry for entry, _ in latest}
        if unused := ", ".join(m["entry"] for m in own if m["entry"] not in used):
            notes.append(f"Not used (replaced, or a receipt): {unused}")
        yield Submission(
            name=f"{learner}_{id}" if id else learner,
            learner=learner or id,
            id=id,
            is_late=any(m["late"] or m["early"] for m in own),
            files=tuple(file for _, file in latest),
            entries=tuple(match["entry"] for match in own),
            notes=tuple(notes),
        )


def upload_names(name: str, uploads: list[str], suffix: str) -> list[str]:
    """Give the latest of main-1.py and main-2.py the name that other files import."""
    original = before_renaming(name)
    namesakes = [other for other in uploads if before_renaming(other) == original]
    if original in uploads or namesakes[-1:] != [name]:
        return [name]
    # A program may open words-2.txt by that name.
    return [original] if is_code_or_zip(name, suffix) else [original, name]


def without_assignment_title(submissions: list[Submission]) -> Iterator[Submission]:
    """Remove the prefix that all names share, as a user name may hold `_` too."""
    words = [submission.name.split("_") for submission in submissions]
    shared = 0
    while all(w[shared + 1 :] and w[shared] == words[0][shared] for w in words):
        shared += 1
    for submission, own in zip(submissions, words, strict=True):
        user = "_".join(own[shared:])
        yield replace(submission, name=user, learner=user, id=user)


def with_names(submissions: list[Submission], metadata: File) -> Iterator[Submission]:
    """Each member of a group gets a submission."""
    people = read_submitters(metadata)
    times = Counter(person for group in people.values() for person in group)
    for submission in submissions:
        if not people.get(submission.name):
            yield submission
        for learner, id in people.get(submission.name, []):
            label = id if id and times[learner, id] == 1 else submission.name
            yield replace(submission, name=f"{learner}_{label}", learner=learner, id=id)


def read_submitters(metadata: File) -> dict[str, list[tuple[str, str]]]:
    import yaml

    # These loaders build nothing but text, so an id keeps its leading zeros.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        with metadata.open() as file:
            return {
                folder: [
                    (
                        str(person[":name"]),
                        re.sub("^(~|null)$", "", person.get(":sid", "")),
                    )
                    for person in record.get(":submitters") or []
                ]
                for folder, record in yaml.load(file, loader).items()
            }
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, *ZIP_ERRORS):
        raise UsageError(
            f"{GRADESCOPE_NAMES} is not as Gradescope writes it; export it again, "
            "or remove it to grade without names"
        ) from None
    finally:
        opened.cache_clear()


def natural(name: str) -> list[str | tuple[int, str]]:
    """Sorts Émile among the Es, and learner2 before learner10."""
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))
    pieces = re.split(r"0*([0-9]+)", unaccented.casefold())
    return [(len(p), p) if place % 2 else p for place, p in enumerate(pieces)]

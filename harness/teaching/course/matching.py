"""Which rows of a gradebook each submission belongs to. In doubt, it belongs to none."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from .exports import Export
from .submissions import Submission

# Moodle drops these from a file's name, after it has turned & into &amp;.
NOT_IN_FILE_NAMES = r"""&?amp;|[&<>"`|':\\/]"""


class Line(NamedTuple):
    """A person's row of the sheet."""

    cells: list[str]
    name: str
    id: str
    aliases: list[str]  # by which another system's export may know them
    groups: list[str]  # the cells that may hold the name of their group
    stands_for_group: bool = False  # whose other members are not known


Matches = dict[str, list[Line]]  # by the submission's name; a group has several rows


def match(export: Export, system: str, lines: list[Line]) -> Matches:
    """`system` is the one that the gradebook comes from."""
    if system != export.system:
        return undisputed(match_across_systems(export, lines))
    matcher = match_canvas if system == "Canvas" else match_moodle
    return undisputed(matcher(export.submissions, lines))


def match_across_systems(export: Export, lines: list[Line]) -> Matches:
    known_as = [(line, set(map(folded, line.aliases)) - {""}) for line in lines]
    matched = {}
    for s in export.submissions:
        # The ids of Canvas and Moodle mean nothing to another system.
        id = "" if export.system in ("Canvas", "Moodle") else s.id
        by_id, by_name = (
            [line for line, aliases in known_as if key in aliases]
            for key in (folded(id), folded(s.learner))
        )
        matched[s.name] = only(by_id or by_name)
    return matched


def match_canvas(submissions: Sequence[Submission], lines: list[Line]) -> Matches:
    """A group's files bear the group's name and one member's id."""
    matched = {}
    for s in submissions:
        own = only([line for line in lines if line.id == s.id])
        if own and as_canvas_writes(own[0].name) != as_canvas_writes(s.learner):
            places = range(len(own[0].groups))
            groups = (members(as_canvas_writes, s, lines, place) for place in places)
            delegate = [own[0]._replace(stands_for_group=True)]
            own = next((group for group in groups if own[0] in group), delegate)
        matched[s.name] = own
    return matched


def match_moodle(submissions: Sequence[Submission], lines: list[Line]) -> Matches:
    """Only the names tell whether the export's numbers are learners' ids or groups'."""
    is_blind = len({s.learner for s in submissions}) == 1 < len(submissions)
    alone = {}
    for s in submissions:
        rows = only([line for line in lines if line.id == s.id])
        alone[s.name] = [line for line in rows if is_blind or is_named(s, line)]
    # The groups' column, in any language, is the one that has most of the export's names.
    columns = [
        {s.name: members(as_moodle_writes, s, lines, place) for s in submissions}
        for place in range(len(lines[0].groups))
    ]
    columns = [c for c in columns if len(undisputed(c)) > len(submissions) / 2]
    groups = columns[0] if len(columns) == 1 else {}
    # The default group has no id. It holds all who joined no group, absent or not.
    groups |= {s.name: only(groups.get(s.name, [])) for s in submissions if not s.id}
    return max(alone, groups, key=lambda matched: len(undisputed(matched)))


def is_named(submission: Submission, line: Line) -> bool:
    """Whether the export has each word of the row's name, or of its `Participant 7`."""
    learner, *names = (
        set(re.findall(r"[^\W\d]+", as_moodle_writes(name).casefold()))
        for name in (submission.learner, *line.cells[:2])
    )
    return any(words and words <= learner for words in names)


def members(
    spelling: Callable[[str], str], group: Submission, lines: list[Line], place: int
) -> list[Line]:
    """The rows that name this group. None, if the export spells two groups alike."""
    name = spelling(group.learner)
    found = [line for line in lines if name and spelling(line.groups[place]) == name]
    return found if len({folded(line.groups[place]) for line in found}) == 1 else []


def only(lines: list[Line]) -> list[Line]:
    return lines if len(lines) == 1 else []


def undisputed(matched: Matches) -> Matches:
    """Leave out the submissions that have no row, or that share one."""
    claims = Counter(line.id for lines in matched.values() for line in lines)
    return {
        name: lines
        for name, lines in matched.items()
        if lines and all(claims[line.id] == 1 for line in lines)
    }


def folded(name: str) -> str:
    """A spreadsheet drops an id's leading zeros, and a script may add `.0`."""
    text = unicodedata.normalize("NFKC", name).strip().casefold()
    return text.lstrip("0").removesuffix(".0")


@cache
def as_canvas_writes(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


@cache
def as_moodle_writes(name: str) -> str:
    name = unicodedata.normalize("NFKC", name).replace("_", " ")
    return re.sub(NOT_IN_FILE_NAMES, "", name).strip()

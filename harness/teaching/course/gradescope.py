"""An autograder for Gradescope: the zip to upload, and the results that it writes."""

import io
import json
import shlex
from collections.abc import Iterator, Mapping, Sequence
from importlib import metadata
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ...core.catalog import PACKAGE, ROOT
from ..assignment import Assignment
from ..marking import Part, marking_rule
from .grades import FailedStage, Grade
from .grading import head_start_note
from .sandbox import OWN_FOLDERS
from .submissions import is_junk

SETUP = """\
#!/usr/bin/env bash
set -eu
cd "${AUTOGRADER:-/autograder}/source"
PATH=/usr/local/bin:/usr/bin:$PATH  # only root could run a Python in root's home
python=python3
if ! $python -c 'import ensurepip, tomllib' 2>/dev/null; then
    # Ubuntu 22.04 comes with Python 3.10, and no image need have venv.
    $python -c 'import tomllib' 2>/dev/null || python=python3.11
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y $python $python-venv
fi
$python -m venv venv
venv/bin/pip install -r requirements.txt
venv/bin/python -m compileall -q harness
chmod -R go=rX .
"""
INSTALL = """\
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y {}
"""
RUN = """\
#!/usr/bin/env bash
set -eu
cd "${AUTOGRADER:-/autograder}/source"
# Learners' code runs as another user, who may read this folder and none beside it.
mkdir -p ../results
chmod go= ../*
chmod go=rx .. .
exec venv/bin/python -m harness autograder --run .. """
FILE, SCRIPT = 0o100644, 0o100755


def autograder_zip(
    arguments: Sequence[str], files: Mapping[str, str], packages: Sequence[str]
) -> bytes:
    """The zip holds a copy of this harness, so it grades as the teacher's copy does."""
    setup = SETUP + INSTALL.format(shlex.join(packages)) if packages else SETUP
    scripts = {"setup.sh": setup, "run_autograder": f"{RUN}{shlex.join(arguments)}\n"}
    contents: dict[str, str | bytes] = {**scripts, **files, **dict(own_files())}
    contents["requirements.txt"] = "".join(f"{line}\n" for line in requirements())
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in contents.items():
            member = ZipInfo(name)
            member.create_system = 3  # Unix, or the mode would be ignored
            member.external_attr = (SCRIPT if name in scripts else FILE) << 16
            archive.writestr(member, content, ZIP_DEFLATED)
    return buffer.getvalue()


def own_files() -> Iterator[tuple[str, bytes]]:
    """The harness's files, laid out as in an installed package."""
    for file in sorted(file for folder in OWN_FOLDERS for file in folder.rglob("*")):
        if file.is_relative_to(PACKAGE):
            place = "harness" / file.relative_to(PACKAGE)
        else:
            place = "harness/bundled" / file.relative_to(ROOT)
        if file.is_file() and not any(map(is_junk, place.parts)):
            yield place.as_posix(), file.read_bytes()


def requirements() -> list[str]:
    wanted = metadata.requires("hangman-styles") or []
    return [line for line in wanted if "extra ==" not in line]


def results_json(grade: Grade, assignment: Assignment) -> str:
    """Flags are left out. Even a hidden one would show, as it hides the total."""
    tests = [as_test(part, grade.misses) for part in grade.mark.parts]
    paragraphs = [
        f"Mark for {grade.file or 'no file'}: {grade.mark}.",
        marking_rule(assignment),
        *grade.mark.notes,
        grade.in_brief and f"Start here: {grade.in_brief}",
        grade.setting,
        *(f"{panel.title}:\n{panel.text}" for panel in grade.evidence),
        # Only unflagged work gets this note, so its absence would give a flag away.
        "\n".join(
            note for note in grade.notes if note != head_start_note(grade.head_start)
        ),
    ]
    output = as_output(paragraphs)
    return json.dumps({"score": grade.mark.total, **output, "tests": tests}, indent=2)


def as_test(part: Part, misses: Sequence[FailedStage]) -> dict[str, object]:
    failed = []
    for m in misses:
        if m.stage == part.name:
            name = f"{m.scenario} (near miss)" if m.is_near else m.scenario
            failed.append(
                f"{name}: {m.sentence}\n{m.explanation} {m.full_advice or m.hint}"
            )
            failed.append(f"Also failed: {m.others}" if m.others else "")
    return {
        "name": part.name,
        "score": part.shown,
        "max_score": part.points,
        "status": "failed" if failed or part.shown < part.points else "passed",
        "visibility": "visible",
        **as_output([part.working, *failed]),
    }


def as_output(paragraphs: Sequence[str]) -> dict[str, str]:
    """Gradescope would otherwise take a learner's output for HTML."""
    return {"output": "\n\n".join(filter(None, paragraphs)), "output_format": "text"}

"""An autograder for Gradescope: the zip to upload, and the results that it writes."""

import io
import json
import shlex
from collections.abc import Iterator, Mapping, Sequence
from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ...core.catalog import GOLF_LADDER, PACKAGE, ROOT, STYLE_PAGES, VARIANTS
from ...core.errors import UsageError
from ..assignment import Assignment
from ..marking import Part, marking_rule
from .grades import FailedStage, Grade
from .submissions import is_junk

SETUP = """\
#!/usr/bin/env bash
set -eu
cd "${AUTOGRADER:-/autograder}/source"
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
"""
INSTALL = """\
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y {}
"""
RUN = """\
#!/usr/bin/env bash
set -eu
cd "${AUTOGRADER:-/autograder}/source"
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
    places = {PACKAGE: Path("harness")}
    for folder in VARIANTS, GOLF_LADDER, STYLE_PAGES:
        places[folder] = "harness/bundled" / folder.relative_to(ROOT)
    for folder, place in places.items():
        for file in sorted(folder.rglob("*")):
            inner = file.relative_to(folder)
            if file.is_file() and not any(map(is_junk, inner.parts)):
                yield (place / inner).as_posix(), file.read_bytes()


def requirements() -> list[str]:
    try:
        wanted = metadata.requires("hangman-styles") or []
    except metadata.PackageNotFoundError:
        raise UsageError("install the project first, with `pip install .`") from None
    return [line for line in wanted if "extra ==" not in line]


def results_json(grade: Grade, assignment: Assignment) -> str:
    tests = [as_test(part, grade.misses) for part in grade.mark.parts]
    if grade.flags:
        tests.append(
            {"name": "To look at", "visibility": "hidden", **as_output(grade.flags)}
        )
    paragraphs = [
        f"Mark for {grade.file or 'no file'}: {grade.mark}.",
        " ".join([marking_rule(assignment), *grade.mark.notes]),
        grade.in_brief and f"Start here: {grade.in_brief}",
        grade.setting,
        *(f"{panel.title}:\n{panel.text}" for panel in grade.evidence),
        "\n".join(grade.notes),
    ]
    output = as_output(paragraphs)
    return json.dumps({"score": grade.mark.total, **output, "tests": tests}, indent=2)


def as_test(part: Part, misses: Sequence[FailedStage]) -> dict[str, object]:
    failed = []
    for m in misses:
        if m.stage == part.name:
            name = f"{m.scenario} (near miss)" if m.is_near else m.scenario
            failed.append(f"{name}: {m.sentence}\n{m.explanation} {m.advice or m.hint}")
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

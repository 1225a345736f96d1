"""A class's grades: as a table, a page, and a page for each learner."""

import os
import re
import time
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from rich.table import Table
from rich.text import Text

from ...core.files import write_whole
from ...core.reports.console import table
from ...core.reports.text import count, visible, visible_lines
from ..marking import marking_rule
from .copies import write_copy
from .csv_files import number_cell
from .grades import Grade, labelled
from .grading import Exam
from .submissions import Submission

LONGEST_FILE_NAME = 60
FEEDBACK_SUFFIX = "-feedback.html"
# What differs in the advice on one mistake: line numbers, names and the program's output.
# The group matches the text that was expected, which does tell mistakes apart.
PARTICULARS = re.compile(r"(should be `.*?`)|`.*?`|'\w+'|[Ll]ine \d+(?: of .*?:)?")
TEMPLATES = Environment(
    loader=PackageLoader("harness.teaching.course"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {"visible": visible, "lines": visible_lines, "counted": count}


@dataclass(frozen=True)
class Classroom:
    graded: Sequence[tuple[Submission, Grade]]
    exam: Exam
    real_names: Mapping[str, str]  # from the gradebook, by the submission's name

    def name_of(self, submission: Submission) -> str:
        return self.real_names.get(submission.name) or submission.name

    def with_real_names(self) -> list[tuple[Submission, Grade]]:
        return [
            (replace(s, learner=self.real_names.get(s.name) or s.learner), grade)
            for s, grade in self.graded
        ]

    def table(self) -> Table:
        stages = self.exam.stages
        rows = table("submission", "stages", "mark", "result", "first failure")
        rows.columns[2].justify = "right"
        for submission, grade in self.graded:
            mark = number_cell(grade.total)
            colour = "green" if grade.verdict == "passed" else "red"
            rows.add_row(
                visible(submission.name),
                f"{grade.stages_passed} of {len(stages)}",
                mark if grade.override is None else f"{mark} (override)",
                Text(visible(grade.verdict), colour),
                visible(grade.in_brief),
            )
        return rows

    def page(self, title: str, notes: Sequence[str]) -> str:
        grades = [grade for _, grade in self.graded]
        firsts = [grade.misses[0] for grade in grades if grade.misses]
        named = self.with_real_names()
        name_counts = Counter(submission.learner for submission, _ in named)
        return self.render(
            "class.html",
            labels=[
                s.learner if name_counts[s.learner] == 1 else s.name for s, _ in named
            ],
            title=title,
            notes=notes,
            graded=named,
            passed=[
                sum(grade.stages_passed > place for grade in grades)
                for place in range(len(self.exam.stages))
            ],
            stuck=Counter(miss.stage for miss in firsts if not miss.is_near),
            near=Counter(miss.stage for miss in firsts if miss.is_near),
            not_run=sum(bool(grade.problem) for grade in grades),
            failures=self.first_failures(),
        )

    def first_failures(self) -> list[list[int]]:
        """Group the learners' indexes by the mistake at which they first failed."""
        groups = defaultdict[tuple[str, ...], list[int]](list)
        for place, (_, grade) in enumerate(self.graded):
            if grade.misses:
                miss = grade.misses[0]
                mistake = PARTICULARS.sub(r"\1", miss.advice or miss.explanation)
                groups[miss.scenario, mistake].append(place)
            elif grade.problem:
                groups[grade.result,].append(place)
            elif grade.short_parts:
                groups[tuple(part.name for part in grade.short_parts)].append(place)
        return sorted(
            groups.values(),
            key=lambda places: (-len(places), self.graded[places[0]][1].stages_passed),
        )

    def feedback_pages(self) -> Iterator[str]:
        for submission, grade in self.with_real_names():
            yield self.render("feedback.html", submission=submission, grade=grade)

    def write_feedback(self, folder: Path) -> Iterator[str]:
        folder.mkdir(exist_ok=True)
        names = feedback_names([submission for submission, _ in self.graded])
        yield from move_old_pages(folder, names)
        for name, text in zip(names, self.feedback_pages(), strict=True):
            write_whole(folder / name, text)

    def render(self, template: str, **values: object) -> str:
        return TEMPLATES.get_template(template).render(
            assignment=self.exam.assignment,
            stages=self.exam.stages,
            rule=marking_rule(self.exam.assignment).splitlines(),
            date=time.strftime("%Y-%m-%d %H:%M"),
            **values,
        )


def move_old_pages(folder: Path, names: Sequence[str]) -> Iterator[str]:
    """Move old pages aside, and do not delete them, as the teacher may have edited them."""
    aside, moved = old_pages_folder(folder), []
    for page in sorted(folder.glob(f"*{FEEDBACK_SUFFIX}")):
        is_old = page.name not in names and page.is_file()
        if is_old and FEEDBACK_SIGNATURE.encode() in page.read_bytes():
            aside.mkdir(exist_ok=True)
            write_copy(aside / page.name, page.read_bytes())
            page.unlink()
            moved.append(page.name)
    return labelled(
        {f"Moved to {aside}, as they belong to nobody in the export": moved}
    )


def old_pages_folder(feedback: Path) -> Path:
    return Path(f"{os.path.realpath(feedback)}-old")


def feedback_names(submissions: Sequence[Submission]) -> list[str]:
    """File names that any system accepts, and that differ even where case is ignored."""
    names: dict[str, str] = {}
    for submission in submissions:
        label = unicodedata.normalize("NFC", f"{submission.learner} {submission.id}")
        if submission.learner == submission.id:
            label = submission.id
        stem = re.sub(r'[\s<>:"/\\|?*.]+', "-", visible(label)).strip("-")
        stem = stem[:LONGEST_FILE_NAME] or "learner"
        while stem.casefold() in names:
            stem += "_"
        names[stem.casefold()] = f"{stem}{FEEDBACK_SUFFIX}"
    return list(names.values())


# We recognise our own pages by this part of page.html, and the start of the title.
HEAD = """<meta name="generator" content="hangman">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>"""
CLASS_SIGNATURE = f"{HEAD}Hangman: "
FEEDBACK_SIGNATURE = f"{HEAD}Hangman feedback"

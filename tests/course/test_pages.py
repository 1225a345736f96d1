"""The class page and the feedback pages, from made-up grades."""

from dataclasses import replace

import pytest
from msgspec import structs

from harness.cli import parse
from harness.cli.grade import chosen_exam
from harness.teaching.course.classroom import Classroom
from harness.teaching.course.grades import FailedStage, Grade
from harness.teaching.course.submissions import Submission
from harness.teaching.marking import Mark, Part
from harness.teaching.trial import Finding

LONG = "long" * 15
FULL = Grade("passed", mark=Mark((Part("screen", 4, 4, "3 of 3 passed"),)))
BUG = "Your tests pass with this bug:\n-    if a < b:\n+    if a <= b:"
SHORT = replace(
    FULL, mark=Mark((*FULL.mark.parts, Part("tests", 1, 5, "2 of 10 caught")), (BUG,))
)


def failed(advice, stage="screen", hint="", finding=""):
    miss = FailedStage(
        stage, "first", False, "A rule.", "Wrong.", advice, hint, "", finding
    )
    return Grade("wrong-text", misses=(miss,))


def classroom(graded, *options):
    exam = chosen_exam(parse(["grade", "class", *options]))
    return Classroom(graded, exam, {})


def of_grades(*grades):
    return classroom(
        [(Submission(f"s{n}", f"s{n}", ()), g) for n, g in enumerate(grades)]
    )


def test_failures_of_one_scenario_are_grouped_by_their_mistake():
    groups = [
        ["A blank is missing."] * 3,
        [f"`{got}` should be `left`." for got in ("remain", "to go")],
        [f"Line {n} of {x}.py: NameError: name '{x}' is not defined." for n, x in ["1a", "2b"]],
        ["`wins` should be `win`."],
        ["Line 1 of a.py: IndexError: list index out of range."],
    ]  # fmt: skip
    advice = enumerate(text for group in groups for text in group)
    room = of_grades(
        *(failed(text, finding=str(Finding([n], n))) for n, text in advice)
    )
    assert room.first_failures() == [[0, 1, 2], [3, 4], [5, 6], [7], [8]]


def test_a_near_miss_is_not_counted_as_stuck():
    wrong = failed("")
    near = replace(wrong, misses=(structs.replace(wrong.misses[0], is_near=True),))
    page = of_grades(wrong, near, near).page("", [])
    assert '<td class="number near">2</td><td class="number stuck">1</td>' in page


def test_each_paragraph_of_the_marking_rule_stands_alone(monkeypatch):
    monkeypatch.setattr(
        "harness.teaching.course.classroom.marking_rule", lambda _: "A.\nB."
    )
    [page] = of_grades(FULL).feedback_pages()
    assert '>A.</p><p class="soft">B.</p>' in page


def test_lost_points_do_not_look_like_a_pass():
    page = of_grades(FULL, SHORT).page("", [])
    assert page.count('<span class="result passed">') == 1
    assert '<span class="result">lost points</span>' in page
    assert "but lost points for tests" in page


def test_feedback_shows_the_notes_the_parts_the_advice_and_the_hint():
    short, wrong = of_grades(
        SHORT, failed("Do this.", hint="Or that.", finding="Look here.")
    ).feedback_pages()
    assert "bug:\n-    if a &lt; b:\n+    if a &lt;= b:" in short
    assert "2 of 10 caught" in short
    assert all(text in wrong for text in ("Wrong.", "Do this. Look here.", "Or that."))


@pytest.mark.thorough
def test_the_filter_finds_names_as_they_are_typed(visit, write):
    names = [
        "Łukasz Żak",
        "Pat O’Neil",
        "Sam Slater",
        "Ali Lateef",
        "Søren Groß",
        "李明",
    ]
    graded = [
        (Submission(f"login_{n}", name, (), is_late="Pat" in name), FULL)
        for n, name in enumerate(names)
    ]
    page = visit(write("class.html", classroom(graded).page("", [])))
    for place, typed in [
        (0, "lukasz zak"), (0, "ŁUKASZ"), (1, "oneil"), (1, "O'Neil, Pat"), (1, "late"),
        (2, "login_2"), (3, "lateef"), (4, "soren gross"), (5, "明"),
    ]:  # fmt: skip
        page.fill("#filter", typed)
        [found] = page.locator(".learner:visible").all()
        assert found.get_attribute("id") == f"learner-{place}", typed


@pytest.mark.thorough
def test_long_texts_fit_a_phone(visit, write):
    assignment = (
        f'format = 1\ntitle = "{LONG}"\nstages.{LONG} = {{ points = 5, goal = "play" }}\n'
        f'[[scenario]]\nname = "a"\nstage = "{LONG}"\nsentence = "A."\nwords = "cat"\n'
        'typed = ["a<Enter>"]'
    )
    mark = Mark((Part(LONG, 1234.56, 2000, LONG),), (f"{LONG}\n{LONG}",))
    grade = replace(failed(LONG, LONG, LONG), mark=mark, file=LONG, flags=(LONG,))
    graded = [(Submission(LONG, LONG, (), f"{LONG}1"), grade)]
    room = classroom(graded, "--assignment", write("a.toml", assignment))
    for text in room.page(LONG, [LONG]), *room.feedback_pages():
        page = visit(write("page.html", text.replace("<details", "<details open")))
        page.set_viewport_size({"width": 320, "height": 700})
        too_wide = "e => e.scrollWidth > e.clientWidth"
        assert not page.evaluate(
            f"[...document.querySelectorAll('html, section')].some({too_wide})"
        )

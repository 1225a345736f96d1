"""Check results for other programs to read: JSON and JUnit XML."""

import json
from collections.abc import Sequence
from xml.etree import ElementTree

from ..diagnosis import Failure
from ..judge import Report, Result
from .console import as_plain_text
from .failure import explain
from .text import visible

JSON_FORMAT = 1
JUNIT_SIGNATURE = '<testsuites name="hangman check"'


def as_json(reports: Sequence[Report]) -> str:
    programs = [
        {
            "name": report.program.name,
            "passed": report.passed,
            "stages": report.stages,
            "scenarios": [result_fields(result) for result in report.results],
            **({"covered": report.covered} if report.covered else {}),
            **({"tests": report.tests._asdict()} if report.tests else {}),
            **report.extra_fields(),
        }
        for report in reports
    ]
    passed = all(program["passed"] for program in programs)
    return json.dumps(
        {"format": JSON_FORMAT, "passed": passed, "programs": programs}, indent=2
    )


def result_fields(result: Result) -> dict[str, object]:
    return {
        "name": result.scenario.name,
        "stage": result.scenario.stage,
        "sentence": result.scenario.sentence,
        "hint": result.scenario.hint,
        "outcome": result.outcome,
        "skipped_because": result.skipped or None,
        "failure": result.failure and failure_fields(result.failure),
    }


def failure_fields(failure: Failure) -> dict[str, object]:
    def text(data: bytes) -> str:
        return data.decode(errors="backslashreplace")

    return {
        "cause": failure.cause,
        "explanation": failure.explanation,
        "turn": failure.turn,
        "typed": failure.typed,
        "expected": text(failure.expected),
        "actual": text(failure.actual),
        "stderr": text(failure.stderr),
        "traceback": text(failure.traceback),
        "advice": failure.advice,
        "hint_fits": failure.hint_fits,
    }


def as_junit(reports: Sequence[Report], pipes: bool) -> str:
    root = ElementTree.Element("testsuites", name="hangman check")
    for report in reports:
        name = visible(report.program.name)
        cases = [junit_case(name, result, pipes) for result in report.results]
        cases += [other_case(name, *check) for check in report.other_checks.items()]
        suite = ElementTree.SubElement(
            root,
            "testsuite",
            name=name,
            tests=str(len(cases)),
            failures=str(sum(case.find("failure") is not None for case in cases)),
            errors="0",
            skipped=str(sum(result.transcript is None for result in report.results)),
        )
        suite.extend(cases)
    ElementTree.indent(root)
    xml = ElementTree.tostring(root, encoding="unicode")
    return f'<?xml version="1.0" encoding="utf-8"?>\n{xml}\n'


def junit_case(program: str, result: Result, pipes: bool) -> ElementTree.Element:
    stage, name = result.scenario.stage, result.scenario.name
    case = ElementTree.Element("testcase", classname=f"{program}.{stage}", name=name)
    if failure := result.failure:
        why = visible(failure.explanation)
        node = ElementTree.SubElement(case, "failure", type=failure.cause, message=why)
        node.text = as_plain_text(explain(program, result, pipes))
    elif result.transcript is None:
        reason = result.skipped or "not run, after an earlier failure"
        ElementTree.SubElement(case, "skipped", message=reason)
    return case


def other_case(program: str, name: str, why_failed: str) -> ElementTree.Element:
    case = ElementTree.Element("testcase", classname=program, name=name)
    if why_failed:
        ElementTree.SubElement(case, "failure", type=name).text = why_failed
    return case

"""Results for other programs: JSON, Excel, JUnit and Gradescope."""

import json
from collections import Counter
from collections.abc import Sequence
from xml.etree import ElementTree

from ...text.files import excel_csv
from ...text.language import Text
from ...text.safe import printable
from ..model import CheckResult, Result, Task
from .feedback import CATEGORIES, SCORE, STATUS, STUDENT, details_text, headline, partial_note


def _marks(score: float, most: float) -> dict[str, float]:
    return {"score": score, "max_score": most}


def submission_data(result: Result, lang: str) -> dict[str, object]:
    return {
        "student": result.student,
        "student_id": result.student_id or None,
        "file": result.file or None,
        "status": result.status,
        **_marks(*result.marks()),
        **{category: _marks(*result.marks(category)) for category in CATEGORIES},
        "message": headline(result, lang) or None,
        "checks": [_check_data(each, lang) for each in result.checks],
    }


def _check_data(result: CheckResult, lang: str) -> dict[str, object]:
    failure = result.failure and {
        name: value.say(lang) if isinstance(value, Text) else value
        for name, value in result.failure._asdict().items()
    }
    return {
        "name": result.check.name,
        "category": result.check.category,
        "status": result.status,
        **_marks(result.score, result.check.weight),
        "passed": result.passed,
        "cases": result.cases,
        "failure": failure,
        "stopped": result.stop and result.stop.say(lang),
    }


def csv_report(task: Task, results: Sequence[Result], lang: str, left: Sequence[str] = ()) -> str:
    headings = [
        STUDENT,
        Text("ID", "id"),
        Text("ファイル", "file"),
        STATUS,
        SCORE,
        Text("満点", "max_score"),
        *CATEGORIES.values(),
    ]
    rows: list[list[object]] = [
        [
            *(text.say(lang) for text in headings),
            *(check.name for check in task.checks),
            Text("備考", "message").say(lang),
        ]
    ]
    for result in results:
        numbers = [
            *result.marks(),
            *(result.marks(category)[0] for category in CATEGORIES),
            *(each.score for each in result.checks),
        ]
        names = [result.student, result.student_id, result.file, result.status]
        rows.append([*names, *(f"{number:g}" for number in numbers), headline(result, lang)])
    unreached = ["", "", "partial", *[""] * (len(rows[0]) - 5), partial_note(len(left)).say(lang)]
    return excel_csv([*rows, *([name, *unreached] for name in left)])


def junit_report(results: Sequence[Result], lang: str, left: Sequence[str] = ()) -> str:
    """Times are 0, so that the same input gives the same file."""
    root = ElementTree.Element(
        "testsuites", {"name": partial_note(len(left)).say(lang)} if left else {}
    )
    for result in results:
        name, kinds = printable(result.student), Counter[str]()
        suite = ElementTree.SubElement(
            root, "testsuite", name=name, tests=str(len(result.checks)), time="0"
        )
        for each in result.checks:
            case = ElementTree.SubElement(
                suite, "testcase", name=each.check.name, classname=name, time="0"
            )
            if each.status != "passed":
                counts = each.status == "failed" and each.check.weight
                kind = "error" if result.message else "failure" if counts else "skipped"
                text = printable(
                    result.message.say(lang) if result.message else details_text(each, lang)
                )
                ElementTree.SubElement(case, kind, message=each.check.title.say(lang)).text = text
                kinds[kind] += 1
        suite.attrib.update(
            failures=str(kinds["failure"]),
            errors=str(kinds["error"]),
            skipped=str(kinds["skipped"]),
        )
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, "unicode") + "\n"


def gradescope_report(result: Result, lang: str) -> str:
    tests = [
        {
            "name": each.check.title.say(lang),
            **_marks(each.score, each.check.weight),
            "status": "passed" if each.status == "passed" else "failed",
            "output": details_text(each, lang),
            "output_format": "text",
            "visibility": "visible",
        }
        for each in result.checks
    ]
    report = {
        "score": result.marks()[0],
        "output": headline(result, lang),
        "output_format": "text",
        "tests": tests,
    }
    return json.dumps(report, indent=2) + "\n"

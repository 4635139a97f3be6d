"""Results for other programs: JSON, Excel, JUnit and Gradescope."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from xml.etree import ElementTree

from ...text.files import excel_csv
from ...text.language import Text
from ...text.safe import printable
from ...text.sheets import kept_by_excel
from ..classroom.matching import Register
from ..classroom.roster import Person
from ..marks.model import Check, CheckResult, Result, Task
from .feedback import (
    CATEGORIES,
    REVIEW,
    SCORE,
    STATUS,
    STUDENT,
    credit_note,
    details_text,
    headline,
    partial_note,
    teachers_note,
)


def _marks(score: float, most: float, is_graded: bool = True) -> dict[str, float | None]:
    return {"score": score if is_graded else None, "max_score": most}


def submission_data(result: Result, lang: str) -> dict[str, object]:
    return {
        "student": result.student,
        "student_id": result.student_id or None,
        "file": result.file or None,
        "status": result.status,
        **_marks(*result.marks(), result.is_graded),
        **{category: _marks(*result.marks(category), result.is_graded) for category in CATEGORIES},
        "message": headline(result, lang) or None,
        "checks": [_check_data(each, lang, result.is_graded) for each in result.checks],
        "review": [reason.say(lang) for reason in result.review],
        "slip": _slip_data(result, lang),
        "override": _override_data(result),
        "alignment": [
            {
                "source_line": line.number or None,
                "source": line.code.strip(),
                "status": line.status,
                **_place(result, line.file, line.line),
            }
            for line in result.alignment
        ],
    }


def _place(result: Result, file: str, line: int) -> dict[str, object]:
    listing = next((each for each in result.listings if each.key == file and line), None)
    cell, line = listing.cell_and_line(line) if listing else (None, 0)
    return {"file": listing and listing.name, "cell": cell, "line": line or None}


def _override_data(result: Result) -> dict[str, object] | None:
    return (override := result.override) and {
        "score": override.score,
        "comment": override.comment or None,
        "file": override.file or None,
        "graded_score": replace(result, override=None).marks()[0],
        "work_changed": override.work != result.work,
    }


def _slip_data(result: Result, lang: str) -> dict[str, object] | None:
    return (slip := result.slip) and {
        **_place(result, slip.file, slip.line),
        "kind": slip.kind,
        "hint": slip.hint.say(lang),
        "before": slip.before,
        "after": slip.after,
        "mended_score": slip.mended_score,
        "credit": result.credit,
    }


def _check_data(result: CheckResult, lang: str, is_graded: bool) -> dict[str, object]:
    failure = result.failure and {
        name: value.say(lang) if isinstance(value, Text) else value
        for name, value in result.failure._asdict().items()
    }
    return {
        "name": result.check.name,
        "category": result.check.category,
        "status": result.status,
        **_marks(result.score, result.check.weight, is_graded),
        "passed": result.passed,
        "cases": result.cases,
        "failure": failure,
        "stopped": result.stop and result.stop.say(lang),
    }


def csv_report(
    task: Task,
    results: Sequence[Result],
    lang: str,
    left: Sequence[str] = (),
    register: Register | None = None,
) -> str:
    people = register.people_of() if register else {}
    headings = [
        STUDENT,
        Text("ID", "id"),
        Text("ファイル", "file"),
        STATUS,
        SCORE,
        Text("満点", "max_score"),
        *CATEGORIES.values(),
    ]
    # The columns of format 1 keep their places, and newer ones follow them.
    first = [
        n for n, check in enumerate(task.checks) if check.name in (task.format_1 or [check.name])
    ]
    later = [n for n in range(len(task.checks)) if n not in first]
    names = [_column(check, lang) for check in task.checks]
    rows: list[list[object]] = [
        [
            *(text.say(lang) for text in headings),
            *(names[n] for n in first),
            Text("備考", "message").say(lang),
            *(names[n] for n in later),
            Text("加点", "credit").say(lang),
            REVIEW.say(lang),
            *[Text("名簿の学籍番号", "student_number").say(lang)] * bool(register),
        ]
    ]
    for result in results:
        totals = [*result.marks(), *(result.marks(category)[0] for category in CATEGORIES)]
        numbers = [
            f"{n:g}" * result.is_graded
            for n in (*(each.score for each in result.checks), result.credit, *totals)
        ]
        rows.append(
            [
                *map(kept_by_excel, (result.student, result.student_id)),
                *(result.file, result.status),
                *numbers[-len(totals) :],
                *(numbers[n] for n in first),
                headline(result, lang),
                *(numbers[n] for n in [*later, len(task.checks)]),
                " ".join(reason.say(lang) for reason in result.review),
                *[_numbers(people.get(id(result), []))] * bool(register),
            ]
        )
    for person in register.missing if register else ():
        rows.append(
            [person.name, person.id, "", "missing", *[""] * (len(rows[0]) - 5), _numbers([person])]
        )
    unreached = ["", "", "partial", *[""] * (len(rows[0]) - 5), partial_note(len(left)).say(lang)]
    return excel_csv([*rows, *([name, *unreached] for name in left)])


def _column(check: Check, lang: str) -> str:
    if check.name == check.group and check.name.startswith("group-"):  # named by us, for a rubric
        return check.title.say(lang)
    return "no-solution-message" if check.name == "message" else check.name


def _numbers(people: Sequence[Person]) -> object:
    return kept_by_excel(" ".join(person.numbers[0] for person in people if person.numbers))


def distinct_names(results: Sequence[Result]) -> Iterator[str]:
    """Namesakes are told apart by the platform's number or, without one, by counting."""
    namesakes, taken = Counter(result.student for result in results), set()
    for result in results:
        name = stem = printable(
            result.student
            + f" ({result.student_id})"
            * (namesakes[result.student] > 1 and result.student_id != "")
        )
        count = 1
        while name in taken:
            name = f"{stem} #{(count := count + 1)}"
        taken.add(name)
        yield name


def junit_report(results: Sequence[Result], lang: str, left: Sequence[str] = ()) -> str:
    """Times are 0, so that the same input gives the same file."""
    root = ElementTree.Element(
        "testsuites", {"name": partial_note(len(left)).say(lang)} if left else {}
    )
    for result, name in zip(results, distinct_names(results), strict=True):
        kinds = Counter[str]()
        suite = ElementTree.SubElement(
            root, "testsuite", name=name, tests=str(len(result.checks)), time="0"
        )
        notes = [("review", reason) for reason in result.review]
        if notes := notes + [("override", teachers_note(result))] * bool(result.override):
            properties = ElementTree.SubElement(suite, "properties")
            for what, note in notes:
                ElementTree.SubElement(
                    properties, "property", name=what, value=printable(note.say(lang))
                )
        for each in result.checks:
            case = ElementTree.SubElement(
                suite, "testcase", name=each.check.name, classname=name, time="0"
            )
            if each.status != "passed":
                counts = each.status == "failed" and each.check.weight
                is_error = result.message and result.is_graded
                kind = "error" if is_error else "failure" if counts else "skipped"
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
    if result.credit:
        name = Text("1 か所の誤りへの加点", "credit for a single slip").say(lang)
        tests.append(
            {
                "name": name,
                **_marks(result.credit, 0),
                "output": credit_note(result).say(lang),
                "visibility": "visible",
            }
        )
    said = {"output": headline(result, lang), "output_format": "text"}
    # Work that was not graded gets no score, so that it cannot be taken for a 0.
    review = {"extra_data": {"review": [reason.say(lang) for reason in result.review]}}
    report = {"score": result.marks()[0], **said, "tests": tests} if result.is_graded else said
    return json.dumps(report | review, indent=2) + "\n"

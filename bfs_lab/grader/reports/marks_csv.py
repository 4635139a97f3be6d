"""Write a class's marks as a CSV file for Excel."""

from collections.abc import Sequence

from ...text.files import excel_csv
from ...text.language import Text
from ...text.sheets import as_excel_text
from ..classroom.marking import ClassMarks
from ..classroom.roster import Person
from ..marks.model import Check
from .feedback import (
    CATEGORIES,
    REVIEW,
    SCORE,
    STATUS,
    STUDENT,
    headline,
    partial_note,
)


def csv_report(marks: ClassMarks, lang: str) -> str:
    task, register = marks.task, marks.register
    # The checks of format 1 keep their columns, before the message. Newer checks come after it.
    old_names = task.format_1 or [check.name for check in task.checks]
    old = [index for index, check in enumerate(task.checks) if check.name in old_names]
    new = [index for index in range(len(task.checks)) if index not in old]
    headings = [
        *(STUDENT, Text("ID", "id"), Text("ファイル", "file"), STATUS),
        *(SCORE, Text("満点", "max_score"), *CATEGORIES.values()),
        *(_check_heading(task.checks[index]) for index in old),
        Text("備考", "message"),
        *(_check_heading(task.checks[index]) for index in new),
        *(Text("加点", "credit"), REVIEW),
        *([Text("名簿の学籍番号", "student_number")] if register else []),
    ]
    rows: list[list[object]] = [[heading.say(lang) for heading in headings]]
    people = register.people_by_result() if register else {}
    for result in marks.results:
        totals = [*result.marks(), *(result.marks(category)[0] for category in CATEGORIES)]
        before_message = [*totals, *(result.checks[index].score for index in old)]
        after_message = [*(result.checks[index].score for index in new), result.credit]
        rows.append(
            [
                *map(as_excel_text, (result.student, result.student_id)),
                *(result.file, result.status),
                *(f"{score:g}" if result.is_graded else "" for score in before_message),
                headline(result, lang),
                *(f"{score:g}" if result.is_graded else "" for score in after_message),
                " ".join(reason.say(lang) for reason in result.questions),
                *([_student_numbers(people.get(id(result), []))] if register else []),
            ]
        )
    padding = [""] * (len(headings) - 5)
    for person in register.missing if register else ():
        rows.append([person.name, person.id, "", "missing", *padding, _student_numbers([person])])
    note = partial_note(len(marks.unreached)).say(lang)
    rows += [[name, "", "", "partial", *padding, note] for name in marks.unreached]
    return excel_csv(rows)


def _check_heading(check: Check) -> Text:
    # A name such as "group-1" was made up for the rubric, so the teacher's own title is clearer.
    if check.name == check.group and check.name.startswith("group-"):
        return check.title
    name = "no-solution-message" if check.name == "message" else check.name
    return Text(name, name)


def _student_numbers(people: Sequence[Person]) -> object:
    return as_excel_text(" ".join(person.numbers[0] for person in people if person.numbers))

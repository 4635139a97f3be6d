"""Write the zip of feedback files that Moodle imports."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Sequence

from ..classroom.matching import RosterMatch
from ..classroom.roster import Person
from ..marks.model import Result
from .feedback import student_feedback


def feedback_zip(
    results: Sequence[Result], register: RosterMatch | None, lang: str
) -> tuple[bytes | None, list[str]]:
    """Return the zip, and the students who are not in it because they have no number of their own.

    The zip is None if no student has one.
    """
    people = register.people_by_result() if register and register.roster.kind == "moodle" else None
    numbers = [
        _number(result, None if people is None else people.get(id(result), []))
        for result in results
    ]
    uses, content, left_out = Counter(numbers), io.BytesIO(), []
    with zipfile.ZipFile(content, "w") as archive:
        for result, number in zip(results, numbers, strict=True):
            if not number or uses[number] > 1:
                left_out.append(result.student)
                continue
            # Moodle reads the number after the first "_", and skips names that start with "." or "~".
            folder = re.sub(r"[\W_]+", " ", result.student).strip() or "Participant"
            member = zipfile.ZipInfo(f"{folder}_{number}_assignsubmission_file_/feedback.txt")
            archive.writestr(
                member, "\ufeff" + student_feedback(result, lang), zipfile.ZIP_DEFLATED
            )
    return (content.getvalue() if len(left_out) < len(results) else None), left_out


def _number(result: Result, people: list[Person] | None) -> str:
    """Return the number that Moodle knows the work by. `people` is None without a worksheet.

    Group work goes by the download's number, which may be the group's. A member's number from
    the worksheet could then be another group's.
    """
    downloaded = result.student_id if result.layout == "moodle" else ""
    if people is None or any(person.group for person in people):
        return downloaded
    return people[0].id if len(people) == 1 else ""

"""Write a zip of feedback files, which Moodle imports or a teacher hands out."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from ...text.sheets import normalized
from ..classroom.matching import RosterMatch
from ..classroom.roster import Person
from ..marks.model import Result
from .feedback import student_feedback
from .file_names import feedback_names


def feedback_zip(
    results: Sequence[Result], register: RosterMatch | None, lang: str
) -> tuple[bytes | None, list[str]]:
    """Return the zip, and the students who are not in it because they have no number of their own.

    The zip is None if no student has one.
    """
    people = register.people_by_result() if register and register.roster.kind == "moodle" else None
    numbers = [
        _numbers(result, None if people is None else people.get(id(result), []))
        for result in results
    ]
    uses, content, left_out = Counter(chain(*numbers)), io.BytesIO(), []
    with zipfile.ZipFile(content, "w") as archive:
        for result, claimed in zip(results, numbers, strict=True):
            # Moodle reads the number after the first "_", and skips names that start with "." or "~".
            folder = re.sub(r"[\W_]+", " ", result.student).strip() or "Participant"
            text = "\ufeff" + student_feedback(result, lang)
            own = [number for number in claimed if uses[number] == 1]
            for number in own:
                member = zipfile.ZipInfo(f"{folder}_{number}_assignsubmission_file_/feedback.txt")
                archive.writestr(member, text, zipfile.ZIP_DEFLATED)
            if not own:
                left_out.append(result.student)
    return (content.getvalue() if len(left_out) < len(results) else None), left_out


def plain_feedback_zip(results: Sequence[Result], lang: str) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for result, name in zip(results, feedback_names(results), strict=True):
            archive.writestr(name, "\ufeff" + student_feedback(result, lang))
    return content.getvalue()


def _numbers(result: Result, people: list[Person] | None) -> list[str]:
    """Return the numbers that Moodle knows the work by. `people` is None without a worksheet.

    A recent Moodle numbers group work by group, so a member's number could be another group's.
    An older one numbers it by member, and names it after that member: "Team A-Ann".
    """
    downloaded = [result.student_id] if result.layout == "moodle" and result.student_id else []
    if people is None:
        return downloaded
    is_by_member = any(
        [person.id] == downloaded
        and normalized(f"{person.group}-{person.name}") in normalized(result.student + result.file)
        for person in people
    )
    if any(person.group for person in people) and not is_by_member:
        return downloaded
    return [person.id for person in people]

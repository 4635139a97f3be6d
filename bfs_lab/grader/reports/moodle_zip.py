"""Write the zip of feedback files that Moodle imports."""

import io
import re
import zipfile
from collections.abc import Sequence

from ..classroom.matching import RosterMatch
from ..marks.model import Result
from .feedback import feedback_text


def feedback_zip(
    results: Sequence[Result], register: RosterMatch | None, lang: str
) -> tuple[bytes | None, list[str]]:
    """Return the zip, and the students who are not in it because they have no participant number.

    The zip is None if no student has a participant number.
    """
    people = register.people_by_result() if register and register.roster.kind == "moodle" else None
    content, left_out = io.BytesIO(), []
    with zipfile.ZipFile(content, "w") as archive:
        for result in results:
            if people is not None:
                recipients = [(person.name, person.id) for person in people.get(id(result), [])]
            else:
                has_number = result.layout == "moodle" and result.student_id
                recipients = [(result.student, result.student_id)] if has_number else []
            for name, number in recipients:
                # Moodle reads the number after the first "_", and skips names that start with "." or "~".
                folder = re.sub(r"[\W_]+", " ", name).strip() or "Participant"
                member = zipfile.ZipInfo(f"{folder}_{number}_assignsubmission_file_/feedback.txt")
                archive.writestr(
                    member, "\ufeff" + feedback_text(result, lang), zipfile.ZIP_DEFLATED
                )
            if not recipients:
                left_out.append(result.student)
    return (content.getvalue() if len(left_out) < len(results) else None), left_out

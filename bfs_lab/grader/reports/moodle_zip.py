"""The zip of feedback files that Moodle imports."""

import io
import re
import zipfile
from collections.abc import Sequence

from ..classroom.matching import Register
from ..marks.model import Result
from .feedback import feedback_text


def feedback_zip(
    results: Sequence[Result], register: Register | None, lang: str
) -> tuple[bytes | None, list[str]]:
    """Also the students who are left out, for want of a participant number."""
    people = register.people_of() if register and register.roster.kind == "moodle" else None
    content, left_out = io.BytesIO(), []
    with zipfile.ZipFile(content, "w") as archive:
        for result in results:
            if people is not None:
                addressed = [(each.name, each.id) for each in people.get(id(result), [])]
            else:
                addressed = [(result.student, result.student_id)] * (
                    result.layout == "moodle" and result.student_id != ""
                )
            for name, number in addressed:
                # Moodle takes the piece after the first _ for the number, and skips a name that starts with . or ~
                folder = re.sub(r"[\W_]+", " ", name).strip() or "Participant"
                member = zipfile.ZipInfo(f"{folder}_{number}_assignsubmission_file_/feedback.txt")
                archive.writestr(
                    member, "\ufeff" + feedback_text(result, lang), zipfile.ZIP_DEFLATED
                )
            left_out += [result.student] * (not addressed)
    return (content.getvalue() if len(left_out) < len(results) else None), left_out

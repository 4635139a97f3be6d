"""Name each student's feedback file, so that no name passes from one student to another."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from ..marks.model import Result

_RESERVED_BY_WINDOWS = re.compile("con|prn|aux|nul|(com|lpt)[0-9]", re.IGNORECASE)


def usual_name(student: str, student_id: str) -> str:
    """Return a name that every system allows. A code stands in for what had to be left out."""
    whole = unicodedata.normalize("NFC", "_".join(filter(None, [student, student_id])))
    stem = re.sub(r"[^\w -]", "_", whole)[:60].strip()
    is_whole = stem == whole and stem and not _RESERVED_BY_WINDOWS.fullmatch(stem)
    return f"{stem}.txt" if is_whole else f"{stem}-{_code(student, student_id)}.txt"


def feedback_names(results: Sequence[Result]) -> list[str]:
    """Return a different name for each result, whatever their order, and even ignoring case."""
    usual = [usual_name(result.student, result.student_id) for result in results]
    uses, taken, names = Counter(map(str.casefold, usual)), Counter[str](), []
    for result, name in zip(results, usual, strict=True):
        stem = name.removesuffix(".txt")
        if uses[name.casefold()] > 1:
            stem += "." + _code(result.student, result.student_id, result.file, result.work)
        taken[stem] += 1  # Only namesakes with the very same work still need a count.
        names.append(f"{stem}.txt" if taken[stem] == 1 else f"{stem}.{taken[stem]}.txt")
    return names


def _code(*parts: str) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:8]

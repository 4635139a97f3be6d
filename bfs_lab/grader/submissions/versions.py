"""Keep only the latest version of work that a student handed in more than once."""

import re

from ...text.language import Text
from .entries import Entry, Parts, Student
from .names import original
from .survey import Survey

VERSION = re.compile(r"(?:Version|バージョン) ?(\d{1,6})", re.IGNORECASE)
_EARLIER = Text("後の版がある提出物", "an earlier version")


def keep_latest_version(student: Student, survey: Survey) -> None:
    """Keep the last `Version N` folder, plus the files from earlier ones that it needs."""
    kept: list[Entry] = []
    histories: dict[Parts, dict[int, list[Entry]]] = {}
    for entry in student.entries:
        for depth, name in enumerate(entry.parts[:-1]):
            if entry.read and (match := VERSION.fullmatch(name)):
                versions = histories.setdefault(entry.parts[:depth], {})
                parts = entry.parts[:depth] + entry.parts[depth + 1 :]
                versions.setdefault(int(match[1]), []).append(entry._replace(parts=parts))
                break
        else:
            kept.append(entry)
    for folder, versions in histories.items():
        latest = versions.pop(max(versions))
        for number in sorted(versions, reverse=True):
            earlier = versions[number]
            if survey.has_answer(earlier) and not survey.has_code_or_zip(latest):
                message = Text(
                    "最新の版に解答が見当たらないため、バージョン {} を採点しました。",
                    "The latest version has no answer in it, so version {} is graded.",
                )
                student.review.append(message.fill(number))
                present = {entry.parts for entry in latest}
                taken = [entry for entry in earlier if entry.parts not in present]
            else:
                needs = survey.needs(latest)
                taken = [
                    entry
                    for entry in earlier
                    if survey.needed_as([entry._replace(parts=entry.parts[len(folder) :])]) in needs
                ]
            latest += taken
            survey.pass_over(sorted({*earlier} - {*taken}, key=lambda file: file.shown), _EARLIER)
        kept += latest
    student.entries = kept


def keep_latest_copy(student: Student, survey: Survey) -> None:
    """Keep main-2.py rather than main-1.py, on a platform that numbers repeated names."""
    copies: dict[Parts, list[Entry]] = {}
    for entry in student.entries:
        copies.setdefault((*entry.parts[:-1], original(entry.parts[-1])[0]), []).append(entry)
    for entries in copies.values():
        # Drop only answers to this task, because task-1.py and task-2.py may be two exercises.
        answers = [entry for entry in entries if len(entries) > 1 and survey.has_answer([entry])]
        numbers = {entry: original(entry.parts[-1])[1] for entry in answers}
        last = max(numbers.values(), default=0)
        if earlier := dict.fromkeys(entry for entry in answers if numbers[entry] < last):
            survey.pass_over(earlier, _EARLIER)
            student.entries = [entry for entry in student.entries if entry not in earlier]

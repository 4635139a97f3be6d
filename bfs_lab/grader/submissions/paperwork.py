"""Recognise files that belong to no student: lists, notices and bfs-lab's own reports."""

import re
from contextlib import suppress

from ...text.errors import UserError
from ...text.language import Text
from ...text.report_kinds import report_kind
from .code import is_named_as_code
from .entries import Entry, by_top, is_loose
from .names import DOCUMENTS, suffix
from .survey import Survey

NOT_A_SUBMISSION = Text("学生の提出物ではないファイル", "not a student's work")
_PAPERWORK = re.compile(
    r"""(read\ ?_?me|licen[cs]e|requirements|reportlist|index|instructions?|roster|rubric|grades
      |gradebook|marks|はじめに|お読みください|課題説明|問題文) ([-_ (][^.]*)? (\.\w+){0,2}  # README.md
    | .*(名簿|成績|評定|配点|提出状況).*                # 1組名簿.xlsx
    | .*\.(csv|tsv|json|ya?ml|toml|cfg|ini|lock|log)   # pyproject.toml""",
    re.IGNORECASE | re.VERBOSE,
)


def is_paperwork(entry: Entry, survey: Survey) -> bool:
    name_matches = is_loose(entry) and _PAPERWORK.fullmatch(entry.parts[0])
    return bool(name_matches) and suffix(entry.parts[0]) != "zip" and not survey.has_code([entry])


def without_reports(entries: list[Entry], survey: Survey) -> list[Entry]:
    """Remove bfs-lab's own reports from the top level, and folders that hold only such reports."""
    kept = []
    for top, group in by_top(entries).items():
        files = [entry for entry in group if entry.read]
        if files and "_assignsubmission_" not in top and all(map(_is_report, files)):
            survey.pass_over(files, Text("bfs-lab が以前に書いた結果", "an earlier bfs-lab report"))
        else:
            kept += group
    return kept


def _is_report(entry: Entry) -> bool:
    if entry.read and not is_named_as_code(entry) and suffix(entry.parts[-1]) not in DOCUMENTS:
        with suppress(UserError):
            return report_kind(entry.read()) is not None
    return False

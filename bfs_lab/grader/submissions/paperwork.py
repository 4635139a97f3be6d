"""The files among a class's work that are nobody's: lists, notices and our own reports."""

import re
from contextlib import suppress

from ...text.errors import UserError
from ...text.language import Text
from ...text.report_kinds import report_kind
from .code import is_named_as_code
from .entries import Entry, by_top, is_loose
from .names import DOCUMENTS, suffix
from .survey import Survey

NOBODYS = Text("学生の提出物ではないファイル", "not a student's work")
_PAPERWORK = re.compile(
    r"(read ?_?me|licen[cs]e|requirements|reportlist|index|instructions?|roster|rubric|grades"
    r"|gradebook|marks|はじめに|お読みください|課題説明|問題文)([-_ (][^.]*)?(\.\w+){0,2}"
    r"|.*(名簿|成績|評定|配点|提出状況).*"
    r"|.*\.(csv|tsv|json|ya?ml|toml|cfg|ini|lock|log)",
    re.IGNORECASE,
)


def is_paperwork(entry: Entry, survey: Survey) -> bool:
    is_named_so = is_loose(entry) and _PAPERWORK.fullmatch(entry.parts[0])
    return bool(is_named_so) and suffix(entry.parts[0]) != "zip" and not survey.has_code([entry])


def without_reports(entries: list[Entry], survey: Survey) -> list[Entry]:
    """Less our own reports at the top, and folders that hold nothing else."""
    kept = []
    for top, group in by_top(entries).items():
        files = [entry for entry in group if entry.read]
        if files and "_assignsubmission_" not in top and all(map(_is_report, files)):
            survey.pass_over(files, Text("bfs-lab が以前に書いた結果", "an earlier report of ours"))
        else:
            kept += group
    return kept


def _is_report(entry: Entry) -> bool:
    if entry.read and not is_named_as_code(entry) and suffix(entry.parts[-1]) not in DOCUMENTS:
        with suppress(UserError):
            return report_kind(entry.read()) is not None
    return False

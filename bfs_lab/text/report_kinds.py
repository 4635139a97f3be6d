"""Recognise a file that bfs-lab wrote, in this release or an earlier one, by how it begins."""

import re

HEAD_BYTES = 20_000

_PAGE = r'<!DOCTYPE html>\n<html lang="..">\n'
_BEGINNINGS = {
    "marks-csv": "\ufeff(student,id,file,status|学生,ID,ファイル,判定),",
    "marks-html": _PAGE + r"(<meta .*\n)*<title>(Marks|採点結果): ",
    "junit": r'<\?xml .*\n<testsuites.*\n(  <testsuite name=.* time="0"|\Z)',
    "gradescope": r'\{\n(  "score": .*\n)?  "output": .*\n  "output_format": "text"',
    "feedback": r".*\n.*\n[^:\n]{2,12}: ([0-9.e+]+/[0-9.e+]+|-) \(.*\)\n\n",
    "feedback-zip": r"(?s)PK.{20,400}_assignsubmission_file_/feedback\.txt",
    "results": r'\{"kind":"bfs-lab results",',
    "overrides-seen": r'\{\n "kind": "bfs-lab overrides seen",',
    "trace-csv": "\ufeff(step,line,what changed|ステップ,行,変化)",
    "trace-html": _PAGE + r'(?s:.*)(<button id="next-poll"|content="bfs-lab trace")',
    "site": _PAGE + r'(<meta .*\n)*<meta name="generator" content="bfs-lab site">',
    "tree": r"<svg .*\n<title>(探索木|The search tree)</title>",
}


def report_kind(content: bytes) -> str | None:
    """Return the kind of report that the file is, or None if it is not one of ours."""
    head = content[:HEAD_BYTES].decode("utf-8", "replace")
    return next((kind for kind, start in _BEGINNINGS.items() if re.match(start, head)), None)

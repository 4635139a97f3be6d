"""The files that bfs-lab grade writes."""

import re
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..api.grading import GradeReport
from ..grader.reports import feedback, formats
from ..text.errors import UserError
from ..text.files import reason_for, write_whole
from ..text.language import Text
from ..text.paths import settled, user_path
from .arguments import Parser
from .console import Console
from .destinations import Destination, guard, partial_names

_FILES = {  # for each flag, its kind of report and its help
    "csv": ("marks-csv", Text("Excel 用の成績表を書く", "write the marks for Excel")),
    "html": ("marks-html", Text("クラス全体のページを書く", "write a page on the whole class")),
    "junit": ("junit", Text("JUnit XML を書く", "write JUnit XML")),
    "gradescope": (
        "gradescope",
        Text("1 人分の results.json を書く", "write results.json for one submission"),
    ),
}


def add_report_options(parser: Parser) -> None:
    for name, (_, meaning) in _FILES.items():
        parser.add(f"--{name}", meaning, metavar="FILE")
    parser.add(
        "--feedback", Text("学生ごとの講評を書く", "write a file for each student"), metavar="DIR"
    )


def guard_reports(args: Namespace, paths: list[str], students: Sequence[tuple[str, str]]) -> None:
    if args.gradescope and len(students) != 1:
        message = Text(
            "--gradescope は 1 人分用ですが、{} 人います。",
            "--gradescope is for one submission, not {}.",
        )
        raise UserError(message.fill(len(students)))
    destinations = [Destination(getattr(args, flag), kind) for flag, (kind, _) in _FILES.items()]
    if args.feedback:
        destinations += [
            Destination(user_path(args.feedback) / name, "feedback")
            for name in _file_names(students)
        ]
    guard(destinations, [*paths, args.rubric], args.feedback)


def save_reports(report: GradeReport, args: Namespace, console: Console) -> None:
    task, results, left, lang = report.task, report.results, report.unreached, console.lang
    if not results:
        return
    partial = (
        partial_names([*filter(None, (getattr(args, x) for x in [*_FILES, "feedback"]))])
        if left
        else {}
    )
    if args.feedback:  # first, because the other reports may go in its folder
        with console.surviving():
            _save_feedback(report, args.feedback, partial.get(args.feedback), console)
    for flag in _FILES:
        if name := getattr(args, flag):
            content: Iterable[str]
            if flag == "csv":
                content = formats.csv_report(task, results, lang, left)
            elif flag == "html":
                from ..grader.reports.page import class_page

                content = class_page(task, results, lang, left, report.download)
            elif flag == "junit":
                content = formats.junit_report(results, lang, left)
            else:
                content = formats.gradescope_report(results[0], lang)
            with console.surviving():
                console.save(str(partial.get(name, name)), content)


def _save_feedback(report: GradeReport, name: str, partial: Path | None, console: Console) -> None:
    left, folder = report.unreached, user_path(name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if partial:
            (folder := partial).mkdir()
    except OSError as error:
        message = Text("{} を作れません: {}", "Cannot make {}: {}")
        raise UserError(message.fill(folder, reason_for(error))) from None
    note = f"\n{console.say(feedback.partial_note(len(left)))}\n" if left else ""
    students = [(result.student, result.student_id) for result in report.results]
    for result, file in zip(report.results, _file_names(students), strict=True):
        with console.surviving():
            write_whole(settled(folder / file), feedback.feedback_text(result, console.lang) + note)
    console.tell(Text("{} に書き出しました。", "Wrote {}.").fill(folder if left else name))


def _file_names(students: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Names that every system allows, and that no two students share, in any case."""
    taken = set()
    for student in students:
        stem = re.sub(r"[^\w -]", "_", "_".join(filter(None, student)))[:60].strip() or "_"
        if re.fullmatch("con|prn|aux|nul|(com|lpt)[0-9]", stem, re.IGNORECASE):
            stem += "_"
        name, count = stem, 1
        while name.casefold() in taken:
            name = f"{stem}-{(count := count + 1)}"
        taken.add(name.casefold())
        yield f"{name}.txt"

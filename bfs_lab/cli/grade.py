"""bfs-lab grade: marks and feedback for a class."""

import glob
import os
import re
import signal
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from ..grader.downloads import Student, find_students
from ..grader.grading import Grader
from ..grader.model import Result, Task
from ..grader.process import Limits
from ..grader.reports import feedback, formats
from ..grader.reports.page import class_page
from ..grader.rubric import with_rubric
from ..grader.tasks import TASKS
from ..text.errors import UserError
from ..text.files import read_text, reason_for, write_whole
from ..text.language import Text, same
from ..text.safe import printable, shorten
from ..text.width import table
from .arguments import Parser, word
from .console import Console

EXAMPLES = ["grade knight solution.py", "grade exam class.zip --csv marks.csv --html marks.html"]
_FILE_REPORTS = {
    "csv": Text("Excel 用の成績表を書く", "write the marks for Excel"),
    "html": Text("クラス全体のページを書く", "write a page on the whole class"),
    "junit": Text("JUnit XML を書く", "write JUnit XML"),
    "gradescope": Text("1 人分の results.json を書く", "write results.json for one submission"),
}


def configure(parser: Parser) -> None:
    parser.add("task", Text("課題", "the task"), choices=list(TASKS), type=word)
    parser.add(
        "paths",
        Text(".py、.ipynb、フォルダー、zip", "a .py, an .ipynb, a folder or a zip"),
        nargs="+",
        metavar="PATH",
    )
    for name, meaning in _FILE_REPORTS.items():
        parser.add(f"--{name}", meaning, metavar="FILE")
    parser.add(
        "--feedback", Text("学生ごとの講評を書く", "write a file for each student"), metavar="DIR"
    )
    parser.add(
        "--rubric",
        Text("配点表（starter --rubric を参照）", "weights (see starter --rubric)"),
        metavar="FILE",
    )
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    parser.add(
        "--jobs",
        Text("同時に採点する数", "submissions run at once"),
        type=parser.count(1, 256),
        default=cores,
        metavar="N",
    )
    call = Text(
        "1 回の呼出しの秒数（既定: 5、hexagram は 15）",
        "seconds for one call (default: 5, or 15 for the hexagram)",
    )
    parser.add("--call-timeout", call, type=parser.seconds, metavar="S")
    parser.add(
        "--timeout",
        Text("1 人分の秒数", "seconds for one submission"),
        type=parser.seconds,
        default=Limits.total_seconds,
        metavar="S",
    )
    parser.add(
        "--memory",
        Text("1 人分のメモリ", "memory for one submission"),
        type=parser.count(64, 10**6),
        default=Limits.memory_mb,
        metavar="MB",
    )
    parser.add(
        "--max-output",
        Text("1 回の呼出しの出力", "output of one call"),
        type=parser.count(1, 1000),
        default=Limits.output_mb,
        metavar="MB",
    )


def run(args: Namespace, console: Console) -> int:
    task = TASKS[args.task]
    if args.rubric:
        task = with_rubric(task, read_text(args.rubric), args.rubric)
    limits = Limits(
        args.call_timeout or task.call_seconds, args.timeout, args.memory, args.max_output
    )
    with ExitStack() as open_files:
        students = find_students(_expanded(args.paths), open_files)
        _check_destinations(args, students)
        with console.busy(Text("準備中", "preparing")):
            grader = Grader(task, limits)
        finished = _grade(grader, students, args.jobs, console)
    results = [finished[n] for n in sorted(finished)]
    left = [student.name for n, student in enumerate(students) if n not in finished]
    try:
        _save(task, results, args, console)
    finally:  # the marks are shown even if a file cannot be written, and saved even if a pipe closes
        _show(results, console)
    submissions = [
        formats.submission_data(each, console.lang) for each in results if console.wants_json
    ]
    console.data({"task": task.name, "submissions": submissions, "not_graded": left})
    if left:
        message = Text("中断しました。未採点の {} 人: {}", "Interrupted. {} not graded: {}")
        console.tell(message.fill(len(left), shorten(", ".join(left), 500)))
        return 130
    return 0 if all(result.status == "passed" for result in results) else 1


def _expanded(paths: Sequence[str]) -> list[str]:
    """Windows shells pass *.py on as it stands."""
    expanded = []
    for path in paths:
        matches = [] if Path(path).exists() else sorted(glob.glob(path))  # noqa: PTH207
        expanded += matches or [path]
    return expanded


def _check_destinations(args: Namespace, students: Sequence[Student]) -> None:
    """Before the long work, not after it."""
    if args.gradescope and len(students) != 1:
        message = Text(
            "--gradescope は 1 人分用ですが、{} 人います。",
            "--gradescope is for one submission, not {}.",
        )
        raise UserError(message.fill(len(students)))
    inputs = {Path(path).resolve() for path in [*args.paths, args.rubric] if path}
    for name in filter(None, (getattr(args, option) for option in _FILE_REPORTS)):
        path = Path(name).expanduser().resolve()
        if path in inputs or path.is_dir() or not path.parent.is_dir():
            message = Text(
                "{} には書き込めません。既存のフォルダーの中の、入力とは別のファイル名にしてください。",
                "Cannot write {}. Name a file, in a folder that exists, that is not an input.",
            )
            raise UserError(message.fill(name))
    if args.feedback:
        try:
            Path(args.feedback).expanduser().mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(
                Text("{} を作れません: {}", "Cannot make {}: {}").fill(
                    args.feedback, reason_for(error)
                )
            ) from None


def _grade(
    grader: Grader, students: Sequence[Student], jobs: int, console: Console
) -> dict[int, Result]:
    finished: dict[int, Result] = {}
    previous = signal.signal(
        signal.SIGTERM, signal.default_int_handler
    )  # as Ctrl-C: leave no child
    try:
        with (
            suppress(KeyboardInterrupt),
            closing(grader.grade_all(students, jobs)) as results,
            console.busy(
                lambda: Text("採点中 {}/{}", "graded {}/{}").fill(len(finished), len(students))
            ),
        ):
            for number, result in results:
                finished[number] = result
    finally:
        signal.signal(signal.SIGTERM, previous)
    return finished


def _show(results: Sequence[Result], console: Console) -> None:
    if len(results) == 1:
        console.show(feedback.feedback_text(results[0], console.lang).rstrip())
        return
    headings = [
        feedback.STUDENT,
        feedback.STATUS,
        feedback.SCORE,
        *feedback.CATEGORIES.values(),
        same(""),
    ]
    rows = [[console.say(heading) for heading in headings]]
    for result in results:
        cause = shorten(feedback.headline(result, console.lang), 70)
        cells = [
            result.student,
            console.say(feedback.STATUSES[result.status]),
            *feedback.marks(result),
            cause,
        ]
        rows.append([" ".join(printable(cell).split()) for cell in cells])
    passed = sum(result.status == "passed" for result in results)
    console.show(
        *table(rows, right=[2, 3, 4]),
        Text("{1} 人中 {0} 人合格", "{} of {} passed").fill(passed, len(results)),
    )


def _save(task: Task, results: Sequence[Result], args: Namespace, console: Console) -> None:
    lang = console.lang
    if args.csv:
        console.save(args.csv, formats.csv_report(task, results, lang))
    if args.html:
        console.save(args.html, class_page(task, results, lang))
    if args.junit:
        console.save(args.junit, formats.junit_report(results, lang))
    if args.gradescope and results:
        console.save(args.gradescope, formats.gradescope_report(results[0], lang))
    if args.feedback:
        taken: set[str] = set()
        for result in results:
            name = _file_name("_".join(filter(None, [result.student, result.student_id])), taken)
            write_whole(Path(args.feedback, name), feedback.feedback_text(result, lang))
        console.tell(Text("{} に書き出しました。", "Wrote {}.").fill(args.feedback))


def _file_name(student: str, taken: set[str]) -> str:
    """A name that every system allows, and that no other student has, in any case."""
    stem = re.sub(r"[^\w -]", "_", student)[:60].strip() or "_"
    if re.fullmatch("con|prn|aux|nul|(com|lpt)[0-9]", stem, re.IGNORECASE):
        stem += "_"
    name, count = stem, 1
    while name.casefold() in taken:
        name = f"{stem}-{(count := count + 1)}"
    taken.add(name.casefold())
    return f"{name}.txt"

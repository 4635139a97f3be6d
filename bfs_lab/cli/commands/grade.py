"""bfs-lab grade: marks and feedback for a class."""

from __future__ import annotations

import glob
import os
import signal
from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ... import api
from ...api.grade import LAYOUTS, MAX_OUTPUT, MEMORY, TASKS, TIMEOUT, cores
from ...api.report import Progress
from ...grader.reports.summary import class_summary
from ...text.files import read_bytes
from ...text.language import Text
from ...text.paths import settled
from ...text.safe import shorten
from ...text.words import word
from ..options.class_flags import add_class_options
from ..options.class_records import ClassFiles
from ..options.parser import Parser
from ..output.console import Console

if TYPE_CHECKING:
    from ...grader.submissions.downloads import Download

EXAMPLES = [
    "grade knight solution.py",
    "grade exam class.zip --csv marks.csv --html marks.html",
    "grade week3 class.zip --roster sheet.csv --gradebook upload.csv --results week3.json",
]


def configure(parser: Parser) -> None:
    parser.add(
        "task",
        Text("課題の名前か、課題フォルダー", "a task's name, or its folder"),
        metavar="{" + ",".join([*TASKS, "FOLDER"]) + "}",
    )
    parser.add(
        "paths",
        Text(".py、.ipynb、フォルダー、zip", "a .py, an .ipynb, a folder or a zip"),
        nargs="*",
        metavar="PATH",
    )
    parser.add(
        "--layout",
        Text(
            "提出物の並び方（既定: 名前から判断）。plain はファイルかフォルダーごとに 1 人、single は全体で 1 人",
            "how the download is laid out (default: by its names). plain is a student for each file or folder, and single is one in all",
        ),
        choices=LAYOUTS,
        type=word,
    )
    add_class_options(parser)
    parser.add(
        "--rubric",
        Text("配点表（starter --rubric を参照）", "weights (see starter --rubric)"),
        metavar="FILE",
    )
    parser.add(
        "--jobs",
        Text("同時に採点する数", "submissions run at once"),
        type=parser.count(1, 256),
        default=cores(),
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
        default=TIMEOUT,
        metavar="S",
    )
    parser.add(
        "--memory",
        Text("1 人分のメモリ", "memory for one submission"),
        type=parser.count(64, 10**6),
        default=MEMORY,
        metavar="MB",
    )
    parser.add(
        "--max-output",
        Text("1 回の呼出しの出力", "output of one call"),
        type=parser.count(1, 1000),
        default=MAX_OUTPUT,
        metavar="MB",
    )


def run(args: Namespace, console: Console) -> int:
    """SIGTERM acts as Ctrl-C does, so that no child is left. A second one would lose the marks."""
    stops = signal.SIGINT, signal.SIGTERM

    def stop_once(number: int, frame: object) -> None:
        for each in stops:
            signal.signal(each, signal.SIG_IGN)
        raise KeyboardInterrupt

    previous = {each: signal.signal(each, stop_once) for each in stops}
    try:
        return _grade(args, console)
    finally:
        for each, handler in previous.items():
            signal.signal(each, handler)


def _grade(args: Namespace, console: Console) -> int:
    paths, doing = _expanded(args.paths), Text("準備中", "preparing")
    files = ClassFiles(args, paths)

    def watch(progress: Progress) -> None:
        nonlocal doing
        doing = progress.text

    try:
        with console.busy(lambda: doing):
            report = api.grade(
                args.task,
                paths,
                layout=args.layout,
                rubric=args.rubric and read_bytes(settled(args.rubric)),
                rubric_name=args.rubric,
                jobs=args.jobs,
                call_timeout=args.call_timeout,
                timeout=args.timeout,
                memory=args.memory,
                max_output=args.max_output,
                records=files.records,
                found=files.guard,
                read=lambda download: _tell_layout(download, console),
                watch=watch,
                warn=console.tell,
            )
    except api.GradingInterrupted as interrupted:
        report = interrupted.report
    files.save(report, console)
    console.show(*class_summary(report.results, console.lang))
    for copy in report.copies:
        names = " / ".join(each.student for each in copy.students)
        console.show(Text("[類似] {}: {}", "[alike] {}: {}").fill(shorten(names, 200), copy.reason))
    files.tell(report, console)
    status = console.finish(report)
    if left := report.unreached:
        message = Text("中断しました。未採点の {} 人: {}", "Interrupted. {} not graded: {}")
        console.tell(message.fill(len(left), shorten(", ".join(left), 500)))
    return status


def _tell_layout(download: Download, console: Console) -> None:
    is_one_file = len(download.students) == 1 and download.students[0].chosen
    if download.passed_over or not is_one_file:
        console.tell(download.summary())
    for note in download.notes:
        console.tell(note)
    if download.notes:
        console.tell(Text("読み方は --layout で指定できます。", "--layout sets how it is read."))


def _expanded(paths: Sequence[str]) -> list[str]:
    """Windows shells pass *.py on as it stands."""
    expanded = []
    for path in paths:
        matches = [] if os.path.exists(path) else sorted(glob.glob(path))  # noqa: PTH207
        expanded += matches or [path]
    return expanded

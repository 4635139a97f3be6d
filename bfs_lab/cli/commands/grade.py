"""bfs-lab grade: marks and feedback for a class."""

import glob
import os
import signal
from argparse import Namespace
from collections.abc import Sequence

from ... import api
from ...api.grade import LAYOUTS, MAX_OUTPUT, MEMORY, TASKS, TIMEOUT, core_count
from ...api.libraries import require_teachers_libraries
from ...api.report import Progress
from ...text.errors import Notice, Remedy
from ...text.files import read_bytes
from ...text.language import Text
from ...text.paths import without_tilde
from ...text.safe import shorten
from ...text.words import normalise_keyword
from ..options.class_flags import add_class_options
from ..options.parser import Parser
from ..options.trusted import add_trusted_option
from ..output.console import Console
from ..output.remedies import warning_with_advice

EXAMPLES = [
    "grade knight solution.py",
    "grade exam class.zip --csv marks.csv --html marks.html",
    "grade week3 class.zip --roster sheet.csv --gradebook upload.csv --results week3.json",
    "grade week3 --results week3.json --regrade",
]
_NEEDS_PACKAGES = Notice.of(
    Text(
        "サンドボックスにないものが必要な提出物は、採点していません。",
        "Work that needs something that the sandbox lacks was not graded.",
    ),
    Remedy("trusted"),
)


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
            "how the download is organised (default: detected from its file names). With plain, each file or folder is one student. With single, everything belongs to one student",
        ),
        choices=LAYOUTS,
        type=normalise_keyword,
    )
    add_class_options(parser)
    parser.add(
        "--rubric",
        Text(
            "配点表（starter --rubric を参照）",
            "a file with the weight of each check (see starter --rubric)",
        ),
        metavar="FILE",
    )
    parser.add(
        "--jobs",
        Text("同時に採点する提出物の数", "how many submissions to grade at the same time"),
        type=parser.count(1, 256),
        default=core_count(),
        metavar="N",
    )
    call = Text(
        "1 回の呼出しの制限時間（秒）（既定: 5、hexagram は 15）",
        "time limit for one call, in seconds (default: 5, or 15 for the hexagram)",
    )
    parser.add("--call-timeout", call, type=parser.seconds, metavar="S")
    parser.add(
        "--timeout",
        Text("1 人分の制限時間（秒）", "time limit for one submission, in seconds"),
        type=parser.seconds,
        default=TIMEOUT,
        metavar="S",
    )
    parser.add(
        "--memory",
        Text("1 人分のメモリの上限", "memory limit for one submission"),
        type=parser.count(64, 10**6),
        default=MEMORY,
        metavar="MB",
    )
    parser.add(
        "--max-output",
        Text("1 回の呼出しの出力の上限", "output limit for one call"),
        type=parser.count(1, 1000),
        default=MAX_OUTPUT,
        metavar="MB",
    )
    add_trusted_option(parser)


def run(args: Namespace, console: Console) -> int:
    """Grade, treating SIGTERM like Ctrl-C so that no child process is left running."""
    stop_signals = signal.SIGINT, signal.SIGTERM

    def stop_once(number: int, frame: object) -> None:
        for stop in stop_signals:  # A second interruption would lose the marks so far.
            signal.signal(stop, signal.SIG_IGN)
        raise KeyboardInterrupt

    previous = {stop: signal.signal(stop, stop_once) for stop in stop_signals}
    try:
        return _grade(args, console)
    finally:
        for stop, handler in previous.items():
            signal.signal(stop, handler)


def _grade(args: Namespace, console: Console) -> int:
    require_teachers_libraries()
    from ...grader.reports.summary import layout_lines
    from ..options.class_records import ClassFiles
    from ..output.class_summaries import show_grades, show_layout

    paths, activity = _expand_wildcards(args.paths), Text("準備中", "preparing")
    files = ClassFiles(args, paths)

    def watch(progress: Progress) -> None:
        nonlocal activity
        activity = progress.text

    try:
        with console.busy(lambda: activity):
            report = api.grade(
                args.task,
                paths,
                layout=args.layout,
                rubric=args.rubric and read_bytes(without_tilde(args.rubric)),
                rubric_name=args.rubric,
                jobs=args.jobs,
                call_timeout=args.call_timeout,
                timeout=args.timeout,
                memory=args.memory,
                max_output=args.max_output,
                trusted=args.trusted,
                records=files.records,
                regrade=args.regrade,
                keep=files.keep,
                found=files.check_destinations,
                read=lambda download: show_layout(
                    layout_lines(download), bool(download.notes), console
                ),
                watch=watch,
                warn=console.tell,
            )
    except api.GradingInterrupted as interrupted:
        report = interrupted.report
    files.save(report, console)
    show_grades(report, console)
    files.show_notes(report, console)
    notes = (note for result in report.results for note in result.review)
    if any(Remedy("trusted") in getattr(note, "remedies", ()) for note in notes):
        console.tell(warning_with_advice(_NEEDS_PACKAGES))
    status = console.finish(report)
    if unreached := report.unreached:
        message = Text("中断しました。未採点の {} 人: {}", "Interrupted. {} not graded: {}")
        console.tell(message.fill(len(unreached), shorten(", ".join(unreached), 500)))
    return status


def _expand_wildcards(paths: Sequence[str]) -> list[str]:
    """Expand patterns such as *.py, because Windows shells do not."""
    expanded = []
    for path in paths:
        matches = [] if os.path.exists(path) else sorted(glob.glob(path))  # noqa: PTH207
        expanded += matches or [path]
    return expanded

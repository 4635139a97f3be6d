"""bfs-lab check, for a whole class: the answers come from a form's export."""

from argparse import Namespace

from ... import api
from ...grader.reports.class_sections import MISTAKES, mistake_lines
from ...grader.reports.summary import answers_summary
from ...text.errors import UserError
from ...text.files import read_bytes
from ...text.language import Text
from ...text.paths import settled
from ...text.safe import shorten
from ...text.sheets import MAX_SHEET_BYTES
from ..options.class_records import ClassFiles
from ..output.console import Console

_MOST_SHOWN = 8


def run(args: Namespace, console: Console) -> int:
    if args.answers or args.file or args.reveal:
        message = Text(
            "--responses は、解答・--file・--reveal と同時に使えません。課題フォルダーは --task で指定します。",
            "--responses takes no answers, --file or --reveal. A task's folder goes after --task.",
        )
        raise UserError(message)
    files = ClassFiles(args, [args.responses])
    report = api.check_responses(
        read_bytes(settled(args.responses), MAX_SHEET_BYTES),
        name=args.responses,
        task=args.task,
        records=files.records,
        found=files.guard,
        watch=console.watch,
        warn=console.tell,
    )
    files.save(report, console)
    console.show(*answers_summary(report.results, console.lang))
    if report.mistakes:
        console.show("", MISTAKES)
    for each in report.mistakes[:_MOST_SHOWN]:
        heading = Text("{} 人  {}: {}", "{} × {}: {}")
        console.show(
            heading.fill(len(each.students), each.label, shorten(" ".join(each.answer.split()), 80))
        )
        console.show(*(f"    {line}" for line in mistake_lines(each, console.lang)))
    if args.task is None and not any(each.passed for row in report.results for each in row.checks):
        hint = Text(
            "正解が一つもありません。問3 の空欄として採点しました。自作の課題なら --task を付けます。",
            "No answer is right. They were marked as the exam's blanks; for your own, add --task.",
        )
        console.tell(hint)
    files.tell(report, console)
    return console.finish(report)

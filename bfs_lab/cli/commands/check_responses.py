"""bfs-lab check, for a whole class: the answers come from a form's export."""

from argparse import Namespace

from ... import api
from ...api.libraries import require_teachers_libraries
from ...text.errors import UserError
from ...text.files import read_bytes
from ...text.language import Text
from ...text.paths import without_tilde
from ..output.console import Console


def run(args: Namespace, console: Console) -> int:
    require_teachers_libraries()
    from ...text.sheets import MAX_SHEET_BYTES
    from ..options.class_records import ClassFiles
    from ..output.class_summaries import show_answers

    if args.answers or args.file or args.reveal:
        message = Text(
            "--responses は、解答・--file・--reveal と同時に使えません。課題フォルダーは --task で指定します。",
            "--responses cannot be used with answers, --file or --reveal. To name a task folder, use --task.",
        )
        raise UserError(message)
    files = ClassFiles(args, [args.responses])
    report = api.check_responses(
        read_bytes(without_tilde(args.responses), MAX_SHEET_BYTES),
        name=args.responses,
        task=args.task,
        records=files.records,
        regrade=args.regrade,
        keep=files.keep,
        found=files.check_destinations,
        watch=console.watch,
        warn=console.tell,
    )
    files.save(report, console)
    show_answers(report, console)
    if args.task is None and not any(
        check.passed for row in report.results for check in row.checks
    ):
        hint = Text(
            "正解が一つもありません。問3 の空欄として採点しました。自作の課題なら --task を付けます。",
            "No answer is right. They were marked as answers to the exam. For a task of your own, add --task.",
        )
        console.tell(hint)
    files.show_notes(report, console)
    return console.finish(report)

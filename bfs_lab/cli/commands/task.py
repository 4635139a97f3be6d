"""bfs-lab task: set up a task folder from a program, or check one."""

from argparse import Namespace
from collections import deque

from ... import api
from ...api.task import check_new_folder
from ...text.errors import UserError
from ...text.files import read_bytes, reason_for
from ...text.language import Text
from ...text.paths import user_path, without_tilde
from ...text.words import unquoted
from ..options.answers import by_position, gather_answers
from ..options.parser import Parser
from ..options.settings import add_reading_options, reading_arguments
from ..options.trusted import add_trusted_option
from ..output.console import Console

EXAMPLES = [
    "task week3 --from program.txt",
    "task week5 --from question.txt --answers key.txt",
    'task week4 --from solution.py --call "f([3, 1])"',
    "task week3",
]


def configure(parser: Parser) -> None:
    parser.add("folder", Text("課題フォルダー", "the task's folder"), metavar="FOLDER")
    program = Text(
        "このプログラム（擬似言語か .py）か、問題の全文から作る。省くとフォルダーを点検する",
        "create the folder from this program (pseudocode or .py) or whole question; without this option, check the folder",
    )
    parser.add("--from", program, dest="file", metavar="FILE")
    call = Text("必ず入れる呼出し（複数可）", "a case to include (repeatable)")
    parser.add("--call", call, action="append", default=[], metavar="EXPRESSION")
    fill = Text("空欄の正解（複数可）", "a blank's right answer (repeatable)")
    parser.add("--fill", fill, action="append", default=[], metavar="LABEL=TEXT")
    parser.add(
        "--answers",
        Text("空欄の正解を書いたファイル", "a file with the right answers to the blanks"),
        metavar="FILE",
    )
    allowed = Text(
        "入力が満たす条件（擬似言語、複数可）",
        "a condition that every input meets, in pseudocode (repeatable)",
    )
    parser.add_repeatable("--allowed", "CONDITION", allowed)
    add_reading_options(parser)
    add_trusted_option(parser)


def run(args: Namespace, console: Console) -> int:
    settings = reading_arguments(args, args.answers)
    settings["allowed"] = args.allowed
    has_settings = args.base is not None or any(settings.values())
    if not args.file and (has_settings or args.call or args.fill or args.answers):
        message = Text(
            "そのオプションは --from と一緒に使います。今ある課題は、フォルダーの中のファイルを編集してください。",
            "Those options can only be used with --from. To change a task, edit the files in its folder.",
        )
        raise UserError(message)
    program_name = check_new_folder(args.folder, args.file) if args.file else None
    checking, latest = Text("課題を点検中", "checking the task"), deque[Text](maxlen=1)
    with console.busy(lambda: latest.pop() if latest else checking):
        report = api.task(
            args.folder,
            args.file and read_bytes(without_tilde(args.file)),
            is_python=bool(args.file) and args.file.lower().endswith(".py"),
            calls=[*map(unquoted, args.call)],
            fills=gather_answers(by_position(args.fill), args.answers, console),
            trusted=args.trusted,
            watch=lambda progress: latest.append(progress.text),
            warn=console.tell,
            **settings,
        )
    try:
        if report.files:  # An empty folder would hide the course's question of that name.
            user_path(args.folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(
            Text("{} を作れません: {}", "Cannot make {}: {}").fill(args.folder, reason_for(error))
        ) from None
    for name, text in report.files.items():
        if name != program_name:
            console.save(str(user_path(args.folder) / name), text)
    if report.cases:
        console.show(Text("呼出しは {} 件です:", "{} cases:").fill(len(report.cases)))
    console.show(*(f"  {call}" for call in report.cases), *report.checked.notes())
    return console.finish(report)

"""bfs-lab tables: list, build or clear the solver's tables."""

from argparse import Namespace

from ... import api
from ...api.tables import ACTIONS
from ...text.language import Text
from ...text.width import table
from ..options.parser import Parser, refuse_options
from ..output.console import Console

EXAMPLES = ["tables", "tables build", "tables build 3x5", "tables clear"]


def configure(parser: Parser) -> None:
    parser.add(
        "action", Text("既定: list", "default: list"), nargs="?", choices=ACTIONS, default="list"
    )
    parser.add(
        "size",
        Text("build する 行数x列数（既定: 4x4）", "for build: ROWSxCOLUMNS (default: 4x4)"),
        nargs="?",
        metavar="SIZE",
    )


def run(args: Namespace, console: Console) -> int:
    refuse_options(args.action, SIZE=args.action != "build" and args.size)
    report = api.tables(args.action, args.size, watch=console.watch, warn=console.tell)
    if report.removed is not None:
        removed = Text("{} 個のファイルを削除しました。", "Removed {} file(s).")
        console.tell(removed.fill(report.removed))
    damaged = Text("破損（次に使うとき作り直します）", "damaged; it will be rebuilt when needed")
    remarks = {True: "", False: console.say(damaged)}
    rows = [[name, f"{size:,}", remarks[is_valid]] for name, size, is_valid in report.tables]
    console.show(
        Text("{}: 表 {} 個", "{}: {} table(s)").fill(report.folder, len(rows)),
        *table(rows, right=[1]),
    )
    return console.finish(report)

"""bfs-lab starter: a task's skeleton to hand out, or its default rubric."""

import io
import os
import sys
from argparse import Namespace

from .. import api
from ..api.grading import TASKS
from ..text.errors import UserError
from ..text.language import Text
from ..text.paths import user_path
from .arguments import Parser, word
from .console import Console
from .destinations import Destination, guard

EXAMPLES = ["starter knight", "starter exam --output exam.py", "starter exam --rubric"]


def configure(parser: Parser) -> None:
    parser.add("task", Text("課題", "the task"), choices=list(TASKS), type=word)
    parser.add(
        "--rubric",
        Text("ひな形ではなく配点表を出力する", "print the default rubric instead"),
        action="store_true",
    )
    parser.add("--output", Text("UTF-8 のファイルに書く", "write a UTF-8 file"), metavar="FILE")
    parser.add(
        "--force",
        Text("すでにあるファイルを置き換える", "replace a file that exists"),
        action="store_true",
    )


def run(args: Namespace, console: Console) -> int:
    guard([Destination(args.output, None)])
    report = api.starter(args.task, rubric=args.rubric)
    text = console.say(report.text)
    if args.output:
        if not args.force and _holds_other_text(args.output, text):
            message = Text(
                "{} はすでにあり、ひな形とは内容が違います。置き換えてよければ --force を付けます。",
                "{} exists, and differs from the starter. To replace it, add --force.",
            )
            raise UserError(message.fill(args.output))
        console.save(args.output, text)
    else:
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(
                encoding="utf-8"
            )  # it is going into a file that Python must read
        console.show(text.removesuffix("\n"))
    return console.finish(report)


def _holds_other_text(name: str, text: str) -> bool:
    path = user_path(name)
    try:
        return os.path.isfile(path) and path.read_bytes() not in (b"", text.encode())
    except OSError:
        return True

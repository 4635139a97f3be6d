"""bfs-lab starter: a task's skeleton to hand out, or its default rubric."""

from argparse import Namespace

from ... import api
from ...api.grade import TASKS
from ...text.language import Text
from ..options.parser import Parser
from ..options.trusted import add_trusted_option
from ..output.console import Console
from ..output.destinations import Destination, guard
from ..output.handouts import add_handout_options, hand_out

EXAMPLES = ["starter knight", "starter exam --output exam.py", "starter exam --rubric"]


def configure(parser: Parser) -> None:
    parser.add(
        "task",
        Text("課題の名前か、課題フォルダー", "a task's name, or its folder"),
        metavar="{" + ",".join([*TASKS, "FOLDER"]) + "}",
    )
    parser.add_switch(
        "--rubric", Text("ひな形ではなく配点表を出力する", "print the default rubric instead")
    )
    add_trusted_option(parser)
    add_handout_options(parser)


def run(args: Namespace, console: Console) -> int:
    guard([Destination(args.output, None)])
    report = api.starter(args.task, rubric=args.rubric, trusted=args.trusted)
    hand_out(console.say(report.text), Text("ひな形", "the starter"), args, console)
    return console.finish(report)

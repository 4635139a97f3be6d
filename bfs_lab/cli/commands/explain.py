"""bfs-lab explain: show how to work out each answer, or show Figure 7 and its tables."""

from argparse import Namespace

from ... import api
from ...text.errors import UserError
from ...text.language import Text
from ..options.parser import Parser
from ..options.task import add_task_option
from ..output.console import Console
from ..output.figures import show_code, show_reference

EXAMPLES = ["explain", "explain エ", "explain --figure", "explain --task week3"]


def configure(parser: Parser) -> None:
    meaning = Text(
        "解説を読む設問（ア～ク、設問1。既定は全部）",
        "the questions to explain: ア-ク (a-h) or 設問1 (q1) (default: all)",
    )
    parser.add("labels", meaning, nargs="*", metavar="LABEL")
    add_task_option(parser)
    figure = Text(
        "解説の代わりに、空欄のままの図7 と図4～図6、表2 を表示する",
        "show Figure 7 with empty blanks, Figures 4-6 and Table 2 instead of the commentary",
    )
    parser.add_switch("--figure", figure)
    parser.add_switch(
        "--python", Text("図7 を Python で表示する", "show Figure 7 in Python instead")
    )


def run(args: Namespace, console: Console) -> int:
    report = api.explain(args.labels, task=args.task)
    if args.python and not report.python:
        raise UserError(
            Text(
                "このプログラムは Python に翻訳できません。",
                "This program cannot be translated into Python.",
            )
        )
    if args.figure or args.python:
        show_code(console, report.python if args.python else report.figure)
        show_reference(console, report.reference)
    else:
        for section in report.sections.values():
            console.show(
                console.say(section.title), "", console.say(section.text).replace("`", ""), ""
            )
    return console.finish(report)

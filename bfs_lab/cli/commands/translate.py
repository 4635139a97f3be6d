"""bfs-lab translate: turn a program in IPA's pseudocode into Python, line by line."""

from argparse import Namespace

from ... import api
from ...text.language import Text
from ..options.answers import by_position, gather_answers
from ..options.parser import Parser
from ..options.settings import program_arguments
from ..output.console import Console
from ..output.destinations import Destination, guard
from ..output.handouts import add_handout_options, hand_out
from ..output.remedies import warning_with_advice
from .run import add_program_options

EXAMPLES = [
    'translate sort.txt --call "sort({3, 1, 2})"',
    'translate question.txt --fill "a=i + 1" --output answer.py',
]


def configure(parser: Parser) -> None:
    add_program_options(parser)
    parser.add_switch(
        "--floats",
        Text(
            "実数を Python の float のまま計算する（速いが、0.1 ＋ 0.2 は 0.3 にならない）",
            "compute real numbers with Python's float: faster, but 0.1 + 0.2 is not 0.3",
        ),
    )
    add_handout_options(parser)


def run(args: Namespace, console: Console) -> int:
    guard([Destination(args.output, None)], [args.file, args.answers, *args.texts])
    given = program_arguments(args, args.answers)
    report = api.translate(
        fills=gather_answers(by_position(args.fill), args.answers, console),
        floats=args.floats,
        warn=lambda warning: console.tell(warning_with_advice(warning)),
        **given,
    )
    hand_out(console.say(report.text), Text("この翻訳", "this translation"), args, console)
    return console.finish(report)

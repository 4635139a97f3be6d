"""bfs-lab trace: show each step of a literal translation."""

from argparse import Namespace

from ... import api
from ...api.trace import PROGRAMS, UNITS
from ...text.language import Text
from ..options.answers import gather_answers
from ..options.parser import Parser, refuse_options
from ..output.console import Console
from ..output.destinations import guard
from ..output.traces import add_trace_options, show_trace, steps_to_record, trace_destinations

EXAMPLES = [
    "trace exam --start 123/495/786",
    'trace exam --start 123/495/786 "イ=peek()" --html trace.html',
    "trace knight b1-d5 --csv trace.csv",
]


def configure(parser: Parser) -> None:
    parser.add("program", Text("トレースするプログラム", "the program"), choices=PROGRAMS)
    words = Text(
        "exam: 記号=解答、knight: 2 つのマス", "for exam, LABEL=ANSWER; for knight, two squares"
    )
    parser.add("words", words, nargs="*", metavar="ARGUMENT")
    parser.add("--start", Text("開始時点の盤面", "the start board"), metavar="BOARD")
    parser.add("--goal", Text("hexagram のゴール", "for hexagram: the goal"), metavar="BOARD")
    parser.add("--file", Text("exam: 解答のファイル", "for exam: a file of answers"))
    unit = Text(
        "hexagram: 1 行ずつ進むか、盤面 1 つずつ進むか（既定: --html だけなら board）",
        "for hexagram: whether a step is one line or one board (default: board if only --html is given)",
    )
    parser.add("--by", unit, choices=UNITS)
    add_trace_options(parser)


def run(args: Namespace, console: Console) -> int:
    program = args.program
    is_hexagram = program.startswith("hexagram")
    writes_only_a_page = args.html and not (args.steps or args.csv)
    refuse_options(
        program,
        ARGUMENT=is_hexagram and args.words,
        goal=program != "hexagram" and args.goal,
        by=not is_hexagram and args.by == "board",
        file=program != "exam" and args.file,
        start=program == "knight" and bool(args.words) and args.start,
    )
    guard(trace_destinations(args), [args.file])
    report = api.trace(
        program,
        " ".join(args.words) if program == "knight" and args.words else args.start,
        goal=args.goal,
        answers=gather_answers(args.words, args.file, console, api.TYPED_LABELS)
        if program == "exam"
        else (),
        steps=steps_to_record(args),
        by=args.by or ("board" if is_hexagram and writes_only_a_page else "line"),
        watch=console.watch,
        warn=console.tell,
    )
    show_trace(report.trace, args, console)
    return console.finish(report)

"""bfs-lab trace: show each step of a literal translation."""

from argparse import Namespace

from ... import api
from ...api.arguments import one_of
from ...api.trace import PROGRAMS, UNITS, TraceReport
from ...text.language import Text
from ..options.answers import gather_answers
from ..options.parser import Parser, refuse_options
from ..options.task import add_task_option
from ..output.console import Console
from ..output.destinations import guard
from ..output.traces import add_trace_options, show_trace, steps_to_record, trace_destinations

EXAMPLES = [
    "trace exam --start 123/495/786",
    'trace exam --start 123/495/786 "イ=peek()" --html trace.html',
    'trace --task week3 "ア=i ＋ 1" --html trace.html',
    "trace knight b1-d5 --csv trace.csv",
]


def configure(parser: Parser) -> None:
    meaning = Text(
        "トレースするプログラム: {}（--task では省く）",
        "the program: {} (leave it out with --task)",
    )
    parser.add("program", meaning.fill(", ".join(PROGRAMS)), nargs="?", metavar="PROGRAM")
    words = Text(
        "exam と --task: 記号=解答、knight: 2 つのマス",
        "for exam and --task, LABEL=ANSWER; for knight, two squares",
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
    add_task_option(parser)
    call = Text(
        "--task: 実行する呼出し（既定: 解答が誤る最小の入力）",
        "for --task: the call to run (default: the smallest input on which the answers fail)",
    )
    parser.add_repeatable("--call", "EXPRESSION", call)
    add_trace_options(parser)


def run(args: Namespace, console: Console) -> int:
    guard(trace_destinations(args), [args.file])
    report = _trace_task(args, console) if args.task else _trace_built_in(args, console)
    show_trace(report.trace, args, console)
    return console.finish(report)


def _trace_task(args: Namespace, console: Console) -> TraceReport:
    refuse_options("--task", start=args.start, goal=args.goal, by=args.by == "board")
    return api.trace(
        task=args.task,
        call=args.call or None,
        answers=gather_answers([*filter(None, [args.program]), *args.words], args.file, console),
        steps=steps_to_record(args),
        watch=console.watch,
        warn=console.tell,
    )


def _trace_built_in(args: Namespace, console: Console) -> TraceReport:
    program = one_of("PROGRAM", args.program or "", PROGRAMS)
    is_hexagram = program.startswith("hexagram")
    writes_only_a_page = args.html and not (args.steps or args.csv)
    refuse_options(
        program,
        ARGUMENT=is_hexagram and args.words,
        goal=program != "hexagram" and args.goal,
        by=not is_hexagram and args.by == "board",
        call=args.call,
        file=program != "exam" and args.file,
        start=program == "knight" and bool(args.words) and args.start,
    )
    return api.trace(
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

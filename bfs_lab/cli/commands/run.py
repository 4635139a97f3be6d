"""bfs-lab run: run a program in IPA's pseudocode."""

from argparse import Namespace

from ... import api
from ...api import CHANGED, RETURNED, TYPED_LABELS, CallResult, Limits, show
from ...api.run import EXAM_STEPS, MAX_DEPTH, RunReport, each_call
from ...text.errors import UserError
from ...text.language import Text
from ...text.width import table
from ..options.answers import by_position, gather_answers
from ..options.parser import Parser, refuse_options
from ..options.settings import add_reading_options, program_arguments
from ..output.console import Console
from ..output.destinations import guard
from ..output.remedies import error_with_advice, warning_with_advice
from ..output.traces import add_trace_options, show_trace, steps_to_record, trace_destinations

EXAMPLES = [
    'run sort.txt --call "sort({3, 1, 2})" --trace',
    'run question.txt --fill "a=i + 1" --class PrioQueue=priority-queue',
    'run tree.txt --set "N=5" --define "Xの左の子=X.left" --with helpers.txt',
    'run figure7.txt --exam --start 413/726/598 --call "solveNPuzzle(3)"',
]


def add_program_options(parser: Parser) -> None:
    """Add the options that say how to read a program. `translate` has them too."""
    parser.add(
        "file",
        Text(
            "プログラムか、問題全体のファイル（- は標準入力）",
            "the program or a whole question, or - for stdin",
        ),
        metavar="FILE",
    )
    parser.add_repeatable(
        "--call",
        "EXPRESSION",
        Text(
            "呼び出す式（複数なら順に呼び出す）",
            "a call to make; repeat the option to make several in order",
        ),
    )
    add_reading_options(parser)
    parser.add(
        "--fill",
        Text("空欄を埋める（複数可）", "fill a blank (repeatable)"),
        action="extend",
        nargs="+",
        default=[],
        metavar="LABEL=TEXT",
    )
    parser.add(
        "--answers",
        Text("空欄の解答を書いたファイル", "a file of answers for the blanks"),
        metavar="FILE",
    )


def configure(parser: Parser) -> None:
    add_program_options(parser)
    parser.add_switch(
        "--show",
        Text(
            "実行せず、読み取ったとおりのプログラムを表示する",
            "print the program as it was read, and do not run it",
        ),
    )
    parser.add_switch(
        "--exam", Text("問3 の図4～図6 と表2 を使う", "supply the exam's Figures 4-6 and Table 2")
    )
    parser.add(
        "--start", Text("--exam の開始時点の盤面", "with --exam: the start board"), metavar="BOARD"
    )
    parser.add_switch(
        "--trace",
        Text("トレース表と各行の実行回数を表示する", "show the trace and how often each line ran"),
    )
    add_trace_options(parser)
    steps = Text(
        "ステップ数の上限（既定: {:,}、--exam は {:,}）",
        "the limit on steps (default: {:,}, or {:,} with --exam)",
    )
    parser.add_number("--max-steps", steps.fill(Limits.steps, EXAM_STEPS), 1)
    parser.add_number(
        "--max-depth",
        Text("呼出しの深さの上限", "the limit on recursion"),
        1,
        MAX_DEPTH,
        default=Limits.depth,
    )
    parser.add_number(
        "--max-array",
        Text("配列の大きさの上限", "the limit on an array's size"),
        1,
        default=Limits.array_size,
    )


def run(args: Namespace, console: Console) -> int:
    if args.start is not None and not args.exam:
        raise UserError(Text("--start には --exam が必要です。", "--start needs --exam."))
    refuse_options("--exam", base=args.exam and args.base == 0)
    guard(trace_destinations(args), [args.file, args.answers, *args.texts])
    given = program_arguments(args, args.answers)
    labels = TYPED_LABELS if args.exam else None
    has_several_calls = len(each_call(args.call) or ()) > 1
    report = api.run(
        fills=gather_answers(by_position(args.fill), args.answers, console, labels),
        show=args.show,
        exam=args.exam,
        start=args.start,
        steps=steps_to_record(args) if args.trace or args.csv or args.html or args.steps else None,
        max_steps=args.max_steps,
        max_depth=args.max_depth,
        max_array=args.max_array,
        write=console.show,
        watch=console.watch,
        returned=lambda result: _show_call(result, has_several_calls, console),
        warn=lambda warning: console.tell(warning_with_advice(warning)),
        **given,
    )
    _show_result(report, console)
    if report.trace:
        show_trace(report.trace, args, console)
        rows: list[list[object]] = [[*console.say(Text("行,実行回数,", "line,runs,")).split(",")]]
        rows += [
            [line, count, report.trace.code.get(line, "").strip()]
            for line, count in report.line_counts.items()
        ]
        console.show("", *table(rows, right=[0, 1]))
    if report.error:
        console.tell(error_with_advice(report.error))
    return console.finish(report)


def _show_call(result: CallResult, is_one_of_several: bool, console: Console) -> None:
    lines = [
        CHANGED.fill(name, show(value))
        for name, value in result.changed.items()
        if value is not result.value
    ]
    if result.value is not None:
        lines.insert(0, RETURNED.fill(show(result.value)))
    label = f"{result.call} → " if is_one_of_several else ""
    console.show(*(label + console.say(line) for line in lines))


def _show_result(report: RunReport, console: Console) -> None:
    if report.shown is not None:
        console.show(*report.shown.splitlines())
    elif report.value is not None and not report.calls:
        console.show(RETURNED.fill(show(report.value)))
    elif report.value is None and not report.output and not report.error:
        # The program printed and returned nothing, so its variables are the result.
        console.show(*(f"{name} = {show(value)}" for name, value in report.globals.items()))

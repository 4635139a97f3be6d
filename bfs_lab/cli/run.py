"""bfs-lab run: run a program in IPA's pseudocode."""

import io
import re
import unicodedata
from argparse import Namespace
from collections.abc import Callable
from contextlib import nullcontext, redirect_stdout
from typing import Any

import exam_ap_r7 as exam
from exam_ap_r7.array import Board
from exam_ap_r7.figure7 import BLANKS
from exam_ap_r7.runner import MAX_SIZE, collector_paused, fixed_start

from ..pseudocode.classes import CONTAINERS
from ..pseudocode.errors import PseudocodeError
from ..pseudocode.interpreter import Interpreter, Outcome
from ..pseudocode.library import Library
from ..pseudocode.machine import Limits
from ..pseudocode.source import Source
from ..pseudocode.values import as_data, show
from ..study.exam_library import exam_library
from ..study.judge import by_paper_label
from ..study.program_trace import ProgramTracer
from ..text.answer_sheet import QUESTION_1, unquoted
from ..text.errors import UserError
from ..text.files import read_text
from ..text.language import Text
from ..text.width import table
from .answer_options import gather_answers
from .arguments import Parser, word
from .boards import refuse_options
from .console import Console
from .exam_options import read_start
from .trace_output import add_trace_options, deliver, most_steps

EXAMPLES = [
    'run sort.txt --call "sort({3, 1, 2})" --trace',
    'run question.txt --fill "a=i + 1" --class PrioQueue=priority-queue',
    'run figure7.txt --exam --start 413/726/598 --call "solveNPuzzle(3)"',
]
_EXAM_STEPS = 12_000_000  # enough to visit every 3×3 board


def configure(parser: Parser) -> None:
    add = parser.add
    add(
        "file",
        Text("プログラムのファイル（- は標準入力）", "the program, or - for stdin"),
        metavar="FILE",
    )
    add("--call", Text("呼び出す式", "what to call"), metavar="EXPRESSION")
    add(
        "--fill",
        Text("空欄を埋める（複数可）", "fill a blank (repeatable)"),
        action="extend",
        nargs="+",
        default=[],
        metavar="LABEL=TEXT",
    )
    add(
        "--answers",
        Text("空欄の解答を書いたファイル", "a file of answers for the blanks"),
        metavar="FILE",
    )
    add(
        "--base",
        Text("配列の最初の要素番号", "the first element's number"),
        type=parser.count(0, 1),
        default=1,
        metavar="0|1",
    )
    kinds = Text("クラス名を {} のどれかに結び付ける", "bind a class's name to one of {}").fill(
        ", ".join(CONTAINERS)
    )
    add("--class", kinds, action="append", default=[], dest="classes", metavar="NAME=KIND")
    add(
        "--record",
        Text("メンバ変数だけのクラスを宣言する", "declare a plain record"),
        action="append",
        default=[],
        metavar="'NAME(MEMBER, ...)'",
    )
    add(
        "--exam",
        Text("問3 の図4～図6 と表2 を使う", "supply the exam's Figures 4-6 and Table 2"),
        action="store_true",
    )
    add("--start", Text("--exam の開始時点の盤面", "with --exam: the start board"), metavar="BOARD")
    add(
        "--trace",
        Text("トレース表と各行の実行回数を表示する", "show the trace and each line's count"),
        action="store_true",
    )
    add_trace_options(parser)
    steps = Text(
        "ステップ数の上限（既定: {:,}、--exam は {:,}）",
        "the limit on steps (default: {:,}, or {:,} with --exam)",
    )
    add("--max-steps", steps.fill(Limits.steps, _EXAM_STEPS), type=parser.count(1), metavar="N")
    add(
        "--max-depth",
        Text("呼出しの深さの上限", "the limit on recursion"),
        type=parser.count(1, 10_000),
        default=Limits.depth,
        metavar="N",
    )
    add(
        "--max-array",
        Text("配列の大きさの上限", "the limit on an array's size"),
        type=parser.count(1),
        default=Limits.array_size,
        metavar="N",
    )


def run(args: Namespace, console: Console) -> int:
    source = Source(read_text(args.file), "stdin" if args.file == "-" else args.file)
    wants_trace = args.trace or args.csv or args.html or args.steps
    tracer = ProgramTracer(source, most_steps(args), args.exam) if wants_trace else None
    output: list[str] = []

    def write(line: str) -> None:
        output.append(line)
        console.show(line)

    interpreter = Interpreter(
        library=_library(args, write),
        classes=dict(map(_binding, args.classes)),
        records=[*map(unquoted, args.record)],
        fills=_fills(args, console),
        default_fills=BLANKS if args.exam else {},
        base=args.base,
        limits=Limits(
            args.max_steps or (_EXAM_STEPS if args.exam else Limits.steps),
            args.max_depth,
            args.max_array,
        ),
        write=write,
        observer=tracer,
    )
    with (
        console.busy(Text("実行中", "running")),
        collector_paused() if args.exam else nullcontext(),
    ):
        outcome = interpreter.run(source, args.call and unquoted(args.call))
    _show_result(outcome, bool(output), console)
    fields: dict[str, object] = {
        "output": output,
        "return": as_data(outcome.value),
        "globals": {name: as_data(value) for name, value in outcome.globals.items()},
    }
    if tracer and (tracer.counts or not outcome.error):
        tracer.trace.failure = outcome.error.cause if outcome.error else None
        fields["trace"] = deliver(tracer.trace, args, console)
        fields["line_counts"] = dict(sorted(tracer.counts.items()))
        _show_counts(tracer, console)
    if error := outcome.error:
        console.tell(error.text)
        fields |= {
            "error": console.say(error.text),
            "error_kind": error.kind,
            "error_line": error.at and error.at.line,
        }
    console.data(fields)
    return error.status if error else 0


def _fills(args: Namespace, console: Console) -> dict[str, str]:
    fills: dict[str, str] = {}
    for answers in gather_answers(args.fill, args.answers, console):
        fills |= by_paper_label(answers) if args.exam else answers
    fills.pop(QUESTION_1, None)  # so that check's answer file serves here too
    return fills


def _binding(text: str) -> tuple[str, str]:
    name, _, kind = unicodedata.normalize("NFKC", unquoted(text)).partition("=")
    if not re.fullmatch(r"[A-Za-z_]\w*", name.strip(), re.ASCII) or word(kind) not in CONTAINERS:
        message = Text(
            "--class {!r} は 名前=種類 の形にします。種類: {}",
            "--class {!r} is not NAME=KIND. The kinds: {}",
        )
        raise UserError(message.fill(text, ", ".join(CONTAINERS)))
    return name.strip(), word(kind)


def _library(args: Namespace, write: Callable[[str], None]) -> Library:
    if not args.exam:
        if args.start is not None:
            raise UserError(Text("--start には --exam が必要です。", "--start needs --exam."))
        return Library()
    refuse_options("--exam", base=args.base == 0)
    start = None if args.start is None else read_start(args.start)

    def create_start(size: int) -> Board:
        if start and len(start) != size:
            cause = Text(
                "--start の盤面は {0}×{0} ですが、board_size は {1} です。",
                "--start is {0}×{0}, but board_size is {1}.",
            )
            raise PseudocodeError("failed-call", cause.fill(len(start), size))
        return (fixed_start(start) if start else exam.createStart)(size)

    def captured(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
        """Table 2's functions print for themselves. That is the program's output."""

        def call(argument: Any) -> Any:
            with redirect_stdout(io.StringIO()) as printed:
                result = function(argument)
            for line in printed.getvalue().splitlines():
                write(line)
            return result

        return call

    return exam_library(captured(create_start), captured(exam.printResult), MAX_SIZE)


def _show_result(outcome: Outcome, has_printed: bool, console: Console) -> None:
    if outcome.value is not None:
        console.show(Text("戻り値: {}", "return: {}").fill(show(outcome.value)))
    elif not has_printed and not outcome.error:  # a fragment whose result is its variables
        console.show(*(f"{name} = {show(value)}" for name, value in outcome.globals.items()))


def _show_counts(tracer: ProgramTracer, console: Console) -> None:
    rows: list[list[object]] = [[*console.say(Text("行,実行回数,", "line,runs,")).split(",")]]
    rows += [
        [n, count, tracer.trace.code.get(n, "").strip()]
        for n, count in sorted(tracer.counts.items())
    ]
    console.show("", *table(rows, right=[0, 1]))

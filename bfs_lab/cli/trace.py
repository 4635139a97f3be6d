"""bfs-lab trace: the trace table of a running translation."""

from argparse import Namespace

from hexagram_port.board_reader import read_board as read_star
from knight_checkio.move_reader import read_move

from ..pseudocode.errors import PseudocodeError
from ..solver.hexagram import GOAL, START
from ..study.answers import Answer
from ..study.exam_trace import trace_exam
from ..study.judge import by_paper_label
from ..study.port_traces import trace_hexagram, trace_knight
from ..study.trace import Trace
from ..text.answer_sheet import QUESTION_1
from ..text.errors import UserError
from ..text.language import Text
from .answer_options import gather_answers
from .arguments import Parser, word
from .boards import reading, refuse_options
from .console import Console
from .exam_options import read_start
from .trace_output import add_trace_options, deliver, most_steps

EXAMPLES = [
    "trace exam --start 123/495/786",
    'trace exam --start 123/495/786 "イ=peek()" --html trace.html',
    "trace knight b1-d5 --csv trace.csv",
]


def configure(parser: Parser) -> None:
    parser.add(
        "program", Text("トレースするプログラム", "the program"), choices=list(_PROGRAMS), type=word
    )
    words = Text(
        "exam: 記号=解答、knight: 2 つのマス", "for exam, LABEL=ANSWER; for knight, two squares"
    )
    parser.add("words", words, nargs="*", metavar="ARGUMENT")
    parser.add("--start", Text("開始時点の盤面", "the start board"), metavar="BOARD")
    parser.add("--goal", Text("hexagram のゴール", "for hexagram: the goal"), metavar="BOARD")
    parser.add("--file", Text("exam: 解答のファイル", "for exam: a file of answers"))
    add_trace_options(parser)


def run(args: Namespace, console: Console) -> int:
    with reading(), console.busy(Text("トレース中", "tracing")):
        trace = _PROGRAMS[args.program](args, console)
    fields = deliver(trace, args, console)
    console.data({**fields, "failure": trace.failure and console.say(trace.failure)})
    return 1 if trace.failure else 0


def _exam(args: Namespace, console: Console) -> Trace:
    refuse_options("exam", goal=args.goal)
    answers = {}
    for texts in gather_answers(args.words, args.file, console):
        for label, text in by_paper_label(texts).items():
            try:
                if label != QUESTION_1:
                    answers[label] = Answer(label, text)
            except PseudocodeError as error:
                message = Text("{}: {}\n{}", "{}: {}\n{}")
                raise UserError(
                    message.fill(label, error.cause, error.at.caret() if error.at else "")
                ) from None
    return trace_exam(read_start(args.start), answers, most_steps(args))


def _hexagram(args: Namespace, console: Console) -> Trace:
    farthest = args.program == "hexagram-max"
    refuse_options(args.program, ARGUMENT=args.words, file=args.file, goal=farthest and args.goal)
    boards = {
        "init_state": read_star(args.start or START),
        "final_state": read_star(args.goal or GOAL),
    }
    if not farthest and boards["init_state"] == boards["final_state"]:
        raise UserError(
            Text("開始の盤面がゴールと同じです。", "The start is the goal, so there is no search.")
        )
    return trace_hexagram(farthest, boards, most_steps(args))


def _knight(args: Namespace, console: Console) -> Trace:
    refuse_options("knight", goal=args.goal, file=args.file, start=bool(args.words) and args.start)
    return trace_knight(*read_move(" ".join(args.words) or args.start or "b1-d5"), most_steps(args))


_PROGRAMS = {"exam": _exam, "hexagram": _hexagram, "hexagram-max": _hexagram, "knight": _knight}

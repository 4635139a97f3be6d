"""trace: each step of a running translation."""

from collections.abc import Callable
from dataclasses import dataclass

from hexagram_port.board_reader import read_board as read_star
from knight_checkio.move_reader import read_move

from ..exercises.ap_r7_q3.checking.answers import Answer
from ..exercises.ap_r7_q3.labels import QUESTION_1
from ..exercises.ap_r7_q3.start_board import read_start
from ..exercises.ap_r7_q3.tracing.exam_trace import trace_exam
from ..exercises.hexagram.tracing import trace_hexagram, trace_knight
from ..pseudocode.errors import PseudocodeError
from ..text.errors import UserError
from ..text.language import Text, same
from ..trace.steps import Trace
from .answers import Answers, merged
from .arguments import one_of, refuse_unused, require, whole
from .boards import reading
from .report import Progress, Report, Warn, Watch, ignore
from .steps import MAX_STEPS, SCREEN_STEPS, trace_fields

PROGRAMS = ["exam", "hexagram", "hexagram-max", "knight"]
UNITS = ["line", "board"]  # what one step of the hexagram is


@dataclass(frozen=True)
class TraceReport(Report):
    trace: Trace

    @property
    def status(self) -> int:
        return 1 if self.trace.failure else 0

    def _fields(self, lang: str) -> dict[str, object]:
        failure = self.trace.failure
        return {**trace_fields(self.trace, lang), "failure": failure and failure.say(lang)}


def trace(
    program: str,
    start: str | None = None,
    *,
    goal: str | None = None,
    answers: Answers = (),
    steps: int = SCREEN_STEPS,
    by: str = "line",
    watch: Watch = ignore,
    warn: Warn = ignore,
) -> TraceReport:
    require(str, start=start, goal=goal)
    program, steps = one_of("program", program, PROGRAMS), whole("steps", steps, 1, MAX_STEPS)
    refuse_unused(
        program,
        goal=program != "hexagram" and goal,
        answers=program != "exam" and answers,
        by=one_of("by", by, UNITS) == "board" and not program.startswith("hexagram"),
    )

    def watch_steps(done: int) -> None:
        watch(
            Progress(
                Text("トレース中: {:,} ステップ", "tracing: {:,} steps").fill(done), done, steps
            )
        )

    with reading():
        if program == "exam":
            filled = _exam_answers(answers, warn)
            return TraceReport(trace_exam(read_start(start), filled, steps, watch_steps))
        if program == "knight":
            return TraceReport(trace_knight(*read_move(start or "b1-d5"), steps, watch_steps))
        return TraceReport(
            _hexagram(program == "hexagram-max", start, goal, steps, watch_steps, by)
        )


def _exam_answers(answers: Answers, warn: Warn) -> dict[str, Answer]:
    filled = {}
    for label, text in merged(answers, True, warn).items():
        if label != QUESTION_1 and not text:
            warn(
                Text(
                    "{} は未解答なので、解答例を使います。",
                    "{} is unanswered, so IPA's answer stands in.",
                ).fill(label)
            )
        elif label != QUESTION_1:
            try:
                filled[label] = Answer(label, text)
            except PseudocodeError as error:
                caret = error.at.caret() if error.at else ""
                raise UserError(same("{}: {}\n{}").fill(label, error.cause, caret)) from None
    return filled


def _hexagram(
    farthest: bool,
    start: str | None,
    goal: str | None,
    steps: int,
    watch: Callable[[int], None],
    by: str,
) -> Trace:
    from ..solver.hexagram import GOAL, START

    boards = {"init_state": read_star(start or START), "final_state": read_star(goal or GOAL)}
    if not farthest and boards["init_state"] == boards["final_state"]:
        raise UserError(
            Text("開始の盤面がゴールと同じです。", "The start is the goal, so there is no search.")
        )
    return trace_hexagram(farthest, boards, steps, watch, by == "board")

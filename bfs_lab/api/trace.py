"""trace: record each step of a literal translation, or of a task's program."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..exercises.ap_r7_q3.start_board import read_start
from ..exercises.ap_r7_q3.tracing.exam_trace import parse_answers, trace_exam
from ..exercises.hexagram.tracing import trace_hexagram
from ..exercises.knight.tracing import trace_knight
from ..text.language import Text
from ..trace.steps import Trace
from ..trace.table import trace_fields
from .answers import Answers, merge_answers
from .arguments import one_of, refuse_unused, require_integer, require_type
from .limits import MAX_STEPS, SCREEN_STEPS
from .report import Progress, Report, Warn, Watch, ignore
from .run import each_call
from .side_by_side import trace_task
from .studied import Task, answers_to, is_exam, judge_for

PROGRAMS = ["exam", "hexagram", "hexagram-max", "knight"]
UNITS = ["line", "board"]  # what one step of a hexagram's trace covers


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
    program: str | None = None,
    start: str | None = None,
    *,
    task: Task = None,
    call: str | Sequence[str] | None = None,
    goal: str | None = None,
    answers: Answers = (),
    steps: int = SCREEN_STEPS,
    by: str = "line",
    watch: Watch = ignore,
    warn: Warn = ignore,
) -> TraceReport:
    require_type(str, start=start, goal=goal)
    require_integer("steps", steps, 1, MAX_STEPS)
    by_board = one_of("by", by, UNITS) == "board"

    def watch_steps(done: int) -> None:
        tracing = Text("トレース中: {:,} ステップ", "tracing: {:,} steps")
        watch(Progress(tracing.fill(done), done, steps))

    if not is_exam(task):
        refuse_unused("task", program=program, start=start, goal=goal, by=by_board)
        judge = judge_for(task, watch)
        texts = answers_to(judge.question, answers, warn)
        return TraceReport(trace_task(judge, texts, each_call(call), steps, watch_steps))
    program = one_of("program", program or ("exam" if task else ""), PROGRAMS)
    refuse_unused(
        program,
        goal=program != "hexagram" and goal,
        answers=program != "exam" and answers,
        by=by_board and not program.startswith("hexagram"),
        call=call,
    )
    if program == "exam":
        parsed = parse_answers(merge_answers(answers, True, warn), warn)
        return TraceReport(trace_exam(read_start(start), parsed, steps, watch_steps))
    if program == "knight":
        return TraceReport(trace_knight(start, steps, watch_steps))
    farthest = program == "hexagram-max"
    return TraceReport(
        trace_hexagram(start, goal, steps, watch_steps, farthest=farthest, by_board=by_board)
    )

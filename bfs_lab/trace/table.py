"""Turn a trace into the rows of a table, or into JSON."""

from ..text.language import Text
from .notes import describe_step
from .steps import Trace

_STACK_SHOWN = 20  # JSON lists only this many innermost calls, but `depth` counts them all.


def trace_rows(trace: Trace, lang: str) -> list[list[object]]:
    """Return a row of headings, and then one row for each step."""
    headings = Text("ステップ,行,変化,キュー,探索済み", "step,line,what changed,queue,visited")
    rows: list[list[object]] = [[*headings.say(lang).split(",")]]
    has_result = trace.result.ja and trace.cut_at is None and not trace.failure
    for number, step in enumerate(trace.steps, 1):
        description, scene = describe_step(step).say(lang), step.scene
        # The result "return: 24" would only repeat the note "return 24".
        is_last = number == len(trace.steps)
        if is_last and has_result and trace.result.en.replace(":", "", 1) != step.note.en:
            description += f" → {trace.result.say(lang)}"
        rows.append([number, step.line, description, scene.rear - scene.front, scene.visited])
    return [row[:3] for row in rows] if trace.picture == "none" else rows


def trace_fields(trace: Trace, lang: str) -> dict[str, object]:
    """Return the JSON fields that docs/trace.md describes."""
    stacks: dict[int, list[str]] = {-1: []}
    for number, call in enumerate(trace.calls):
        stacks[number] = [*stacks[call.caller], call.text][-_STACK_SHOWN:]
    steps: list[dict[str, object]] = []
    unfinished_line = ""
    for number, step in enumerate(trace.steps, 1):
        *lines, unfinished_line = (unfinished_line + step.output).split("\n")
        steps.append(
            {
                "step": number,
                "line": step.line,
                "changes": {name: value for name, value in step.changes.items() if value},
                "gone": [name for name, value in step.changes.items() if not value],
                "note": step.note.say(lang),
                "queue": step.scene.rear - step.scene.front,
                "visited": step.scene.visited,
                "output": lines,
                "stack": stacks[step.call],
                "depth": trace.calls[step.call].depth if step.call >= 0 else 0,
            }
        )
    result = (trace.failure or trace.result).say(lang) or None
    if steps and trace.cut_at is None:
        steps[-1]["result"] = result or trace.ending().say(lang)
        steps[-1]["output"] = [*lines, unfinished_line] if unfinished_line else lines
    return {
        "steps": steps,
        "cut": trace.cut_at is not None,
        "result": result,
        "diverges_at": trace.diverges_at,
    }

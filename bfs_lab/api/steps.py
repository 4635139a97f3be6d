"""A trace's limits and its JSON. trace and run share these."""

from __future__ import annotations

from ..trace.steps import Trace

SCREEN_STEPS, MAX_STEPS = 200, 1_000_000
_STACK_SHOWN = 20  # the innermost calls; `depth` counts them all


def trace_fields(trace: Trace, lang: str) -> dict[str, object]:
    stacks: dict[int, list[str]] = {-1: []}
    for number, call in enumerate(trace.calls):
        stacks[number] = [*stacks[call.caller], call.text][-_STACK_SHOWN:]
    steps: list[dict[str, object]] = []
    open_line = ""
    for number, step in enumerate(trace.steps, 1):
        *lines, open_line = (open_line + step.output).split("\n")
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
        steps[-1]["output"] = [*lines, open_line] if open_line else lines
    return {
        "steps": steps,
        "cut": trace.cut_at is not None,
        "result": result,
        "diverges_at": trace.diverges_at,
    }

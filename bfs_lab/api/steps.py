"""A trace's limits and its JSON. trace and run share these."""

from ..study.trace import Trace as Trace

SCREEN_STEPS, MAX_STEPS = 200, 1_000_000


def trace_fields(trace: Trace, lang: str) -> dict[str, object]:
    steps = [
        {
            "step": number,
            "line": step.line,
            "changes": {name: value for name, value in step.changes.items() if value},
            "note": step.note.say(lang),
            "queue": step.scene.rear - step.scene.front,
            "visited": step.scene.visited,
        }
        for number, step in enumerate(trace.steps, 1)
    ]
    return {"steps": steps, "cut": trace.cut_at is not None}

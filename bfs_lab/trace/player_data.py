"""A trace as the step player reads it. run.js has the same layout as types."""

from collections import defaultdict
from itertools import count

from exam_ap_r7.figure7 import BLANKS

from ..exercises.ap_r7_q3.figure7 import code_lines
from ..exercises.ap_r7_q3.notation import notation_lines
from ..exercises.ap_r7_q3.reference import REFERENCE
from ..text.language import Text
from ..text.safe import printable
from .steps import NO_NOTE, Trace

_COMPARED = 2_000  # steps of the official run, after the two have parted


def player_data(
    trace: Trace, lang: str, advice: Text = NO_NOTE, reveal: bool = True
) -> dict[str, object]:
    """Without `reveal`, the blanks that have no answer of the candidate's stay empty."""
    code, python = trace.code, None
    if trace.answers is not None:
        texts = {label: trace.answers.get(label, text * reveal) for label, text in BLANKS.items()}
        code = notation_lines(texts, lang)
        python = code_lines(
            {label: f"【{label}】" for label, text in texts.items() if not text}
            | dict(trace.answers)
        )
    official, parting = trace.official, trace.diverges_at or 0
    return {
        **_run(trace, lang, len(trace.steps)),
        "title": printable(trace.title.say(lang)),
        "picture": trace.picture,
        "goal": trace.goal,
        "base": trace.base,
        "code": [
            [line, printable(text), python and printable(python[line])]
            for line, text in code.items()
        ],
        "reference": reference_data(lang) if trace.picture == "tiles" else [],
        "landmarks": [[node, name.say(lang)] for node, name in trace.landmarks.items()],
        "ending": printable(trace.ending(advice).say(lang)),
        "comparison": "" if official else trace.comparison().say(lang),
        "endless": trace.result.say(lang) if trace.is_endless else "",
        "divergesAt": trace.diverges_at,
        "official": official and _run(official, lang, parting + _COMPARED),
    }


def reference_data(lang: str) -> list[object]:
    return [
        [table.title.say(lang), [[name, text.say(lang)] for name, text in table.rows]]
        for table in REFERENCE
    ]


def _run(trace: Trace, lang: str, most_steps: int) -> dict[str, object]:
    """Each text is stored once and referred to by number, which keeps a long trace small."""
    number: defaultdict[str, int] = defaultdict(count().__next__)
    steps = []
    for line, changes, note, scene, output, call, restored in trace.steps[:most_steps]:
        step = [line, number[note.say(lang)], number[output], call, number[scene.board]]
        step += number[scene.caption], *scene[1:6], len(restored)
        for name in sorted(changes, key=lambda name: name not in restored) if restored else changes:
            step += number[name], number[changes[name]]
        steps.append(step)
    made = trace.nodes[: trace.steps[len(steps) - 1].scene.nodes if steps else 0]
    nodes = [[n.parent, number[n.board], number[n.status], n.decided] for n in made]
    calls = [[number[call.text], call.caller] for call in trace.calls]
    return {
        "texts": ["\n".join(map(printable, text.split("\n"))) for text in number],
        "steps": steps,
        "nodes": nodes,
        "calls": calls,
        "queued": trace.queued,
        "polls": [step for step in trace.polls if step < len(steps)],
        "result": "" if trace.cut_at else printable((trace.failure or trace.result).say(lang)),
    }

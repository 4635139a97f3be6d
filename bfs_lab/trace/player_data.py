"""Pack a trace for the step player. The types in player.js and run.js describe the same layout."""

from collections import defaultdict
from itertools import count, dropwhile

from ..text.language import Text
from ..text.safe import printable
from .steps import NO_NOTE, Trace

_STEPS_COMPARED = 2_000  # how much of the official run is kept after the first difference


def player_data(
    trace: Trace, lang: str, advice: Text = NO_NOTE, reveal: bool = True
) -> dict[str, object]:
    """Pack a trace. Unless `reveal` is true, blanks that the user did not answer stay empty."""
    page_code = trace.page_code if reveal else trace.page_code_without_key
    code: list[object] = [
        [number, printable(line.notation.say(lang)), printable(line.python)]
        for number, line in page_code.items()
    ]
    # The empty lines above a pasted program are those of its statement.
    lines = dropwhile(lambda line: not line[1].strip(), trace.code.items())
    official, official_steps = trace.official, (trace.diverges_at or 0) + _STEPS_COMPARED
    return {
        **_pack_run(trace, lang, len(trace.steps)),
        "picture": trace.picture,
        "goal": trace.goal,
        "base": trace.base,
        "code": code or [[number, printable(text), None] for number, text in lines],
        "reference": [
            [title.say(lang), [[name, meaning.say(lang)] for name, meaning in rows.items()]]
            for title, rows in trace.reference
        ],
        "landmarks": [[node, name.say(lang)] for node, name in trace.landmarks.items()],
        "ending": printable(trace.ending(advice).say(lang)),
        "comparison": "" if official else trace.comparison.say(lang),
        "contextVariables": [*trace.context_variables],
        "endless": trace.result.say(lang) if trace.is_endless else "",
        "divergesAt": trace.diverges_at,
        "official": official and _pack_run(official, lang, official_steps),
    }


def _pack_run(trace: Trace, lang: str, max_steps: int) -> dict[str, object]:
    """Pack the steps. Each text is stored once and then referred to by its number, to save space."""
    number: defaultdict[str, int] = defaultdict(count().__next__)
    steps = []
    for line, changes, note, scene, output, call, restored in trace.steps[:max_steps]:
        step = [line, number[note.say(lang)], number[output], call, number[scene.board]]
        step += number[scene.caption], *scene[1:6], len(restored)
        for name in sorted(changes, key=lambda name: name not in restored) if restored else changes:
            step += number[name], number[changes[name]]
        steps.append(step)
    created = trace.nodes[: trace.steps[len(steps) - 1].scene.nodes if steps else 0]
    nodes = [
        [node.parent, number[node.board], number[node.status], node.decided] for node in created
    ]
    calls = [[number[call.text], call.caller] for call in trace.calls]
    instances = {step: number[text] for step, text in trace.instances.items() if step < len(steps)}
    return {
        "title": printable(trace.title.say(lang)),
        "texts": ["\n".join(map(printable, text.split("\n"))) for text in number],
        "steps": steps,
        "nodes": nodes,
        "calls": calls,
        "instances": instances,
        "queued": trace.queued,
        "polls": [step for step in trace.polls if step < len(steps)],
        "result": "" if trace.cut_at else printable((trace.failure or trace.result).say(lang)),
    }

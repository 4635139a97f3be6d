"""Make hints for a blank that nobody has written any for, from a run of the key."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..judge.judge import Judge
from ..judge.judgement import Judgement
from ..judge.recording import Recording, lines_with_blanks
from ..judge.runs import brief
from ..judge.search import Sample, patience_for
from ..pseudocode import Value
from ..pseudocode.runtime.values import TYPE_OF, Instance
from ..text.language import Text, listing, same, sentences

FILL_IN = Text(
    "【{}】に入る字句を、擬似言語で答えてください。",
    "What goes in 【{}】? Answer in the exam's pseudocode.",
)
_MOST_SHOWN, _MOST_SAMPLES = 60, 300
_IN_THE_TEXT = Text(
    "この空欄は本文の中にあります。前後の文と、プログラムの動きを手掛かりにします。",
    "This blank is in the text. Use the sentences around it, and what the program does.",
)


class Sighting(NamedTuple):
    """One moment at which the key's run reached a blank."""

    input: str
    line: int
    variables: dict[str, str]  # Those that have a value, as text.
    names: list[str]  # All that are in scope.
    value: list[Value]  # The blank's, if it has one on its own.
    changed: dict[str, str]  # The new values after the line.

    def text(self, label: str) -> Text:
        run = Text("{} を実行して", "Running {} reaches").fill(
            self.input or Text("プログラム", "the program")
        )
        reached = Text("{} {} 行目に来たとき、{} です。", "{} line {} with these values: {}.")
        takes = [
            Text("ここで【{}】は {} になります。", "There 【{}】 must be {}.").fill(
                label, brief(one, _MOST_SHOWN)
            )
            for one in self.value
        ]
        if self.changed and not takes:
            effect = Text("この行のあと、{} になります。", "After that line, {}.")
            takes = [effect.fill(_state(self.changed))]
        return sentences(reached.fill(run, self.line, _state(self.variables)), *takes)


def _state(variables: dict[str, str]) -> Text:
    return listing(Text("{} は {}", "{} is {}").fill(*pair) for pair in variables.items())


def sighting(judge: Judge, label: str) -> Sighting | None:
    """Prefer a moment that shows the blank's value or its effect."""
    seen = None
    for found in _sightings(judge, label):
        if found.value or found.changed:
            return found
        seen = seen or found
    return seen


def _sightings(judge: Judge, label: str) -> Iterator[Sighting]:
    """Find small inputs that reach the blank a few times, and take the second visit of each."""
    search = judge.search
    lines = lines_with_blanks(search.key.program, [label])
    samples = sorted(islice(search.samples(), _MOST_SAMPLES), key=_awkwardness)
    samples = [one for one in samples if one.is_example or not search.domain.unread] or samples
    for sample in samples[:: len(samples) // 25 + 1] + [one for one in samples if one.is_example]:
        run = Recording(search, {}, sample.input, patience_for(sample))
        if events := run.events(lines)[0]:
            event = events[:2][-1]
            shown = run.shown_at(event.before)
            variables = {name: text for name, text in shown.items() if text}
            value = run.value_at(event.before, judge.question.key[label])
            after = run.shown_at(event.moment).items()
            changed = {name: text for name, text in after if text and text != shown.get(name)}
            given = search.domain.text(sample.input)
            yield Sighting(given, event.line, variables, [*shown], value, changed)


def _awkwardness(sample: Sample) -> tuple[bool, int]:
    """Prefer a run that does something, but that a person can still follow."""
    return sample.key.steps < 25, sample.key.steps


def hints_for(judge: Judge, label: str) -> list[Text]:
    """List the teacher's hints, and then ours. Each reveals more than the one before."""
    question = judge.question
    note, answer = question.notes.get(label), question.key[label]
    hints = [*note.hints] if note else []
    if label not in question.code_key:
        return hints or [_IN_THE_TEXT]
    if seen := sighting(judge, label):
        names = Text("ここで使える変数は {} です。", "The variables in scope are {}.")
        hints.append(sentences(*map(_type_hint, seen.value), names.fill(", ".join(seen.names))))
        hints += [seen.text(label)] if seen.variables else []
    return [*hints, shape_hint(answer)]


def _type_hint(value: Value) -> Text:
    if type(value) is bool:
        return Text(
            "入るのは、真か偽になる条件です。", "The answer is a condition, which is true or false."
        )
    kind = same(type(value).__name__) if isinstance(value, Instance) else Text("配列", "array")
    kind = TYPE_OF[type(value)].text() if type(value) in TYPE_OF else kind
    if type(value) not in (*TYPE_OF, list) and not isinstance(value, Instance):
        kind = Text("8ビット型", "8-bit value")
    return Text("入るのは、{} の値です。", "The answer has the type {}.").fill(kind)


def shape_hint(answer: str) -> Text:
    """Show only the punctuation and the first letter of each word, as in `p???()`."""
    hint = Text(
        "答えの形は {} です（? は 1 文字）。", "The answer looks like {} (each ? is one character)."
    )
    hidden = r"(?a)(?<=[A-Za-z])[A-Za-z]|[0-9]|\b[A-Za-z]\b|[＜＞≦≧≠＝<>=]|以[上下]|未満|[大小](?=[きさ])"
    return hint.fill(re.sub(hidden, lambda found: "?" * len(found[0]), answer))


def reason_for(judge: Judge, label: str) -> Text:
    """Return the teacher's reason for the key's answer, or else what it does on an example."""
    note = judge.question.notes.get(label)
    if note and note.reason:
        return note.reason
    seen = label in judge.question.code_key and sighting(judge, label)
    return seen.text(label) if seen and seen.variables else same("")


def first_hint(judge: Judge, label: str, judgement: Judgement) -> Text | None:
    """Return the hint for a wrong answer: one for this very mistake, or else the teacher's first."""
    note = judge.question.notes.get(label)
    general = note.hints[0] if note and note.hints else None
    return (judgement.hint or general) if judgement.verdict == "wrong" else None

"""Judge an answer to a blank of the teacher's program, by running the cases with it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from ...pseudocode import (
    Interpreter,
    Outcome,
    Source,
    as_data,
    each_reading,
    remaining,
    settle,
    show,
)
from ...pseudocode.syntax.lexer import texts_of
from ...pseudocode.syntax.program_reader import ParsedProgram
from ...questions.case_file import Line, calls_on
from ...text.language import Text, listing, same
from ..classroom.answer_marks import AnswerVerdict
from .notation_model import NotationModel, with_caret
from .outcomes import is_same

_LONGEST_ANSWER = 500


class BlankJudge:
    def __init__(self, model: NotationModel, lines: Sequence[Line]) -> None:
        self._model = model
        self._expected = [(calls, model.run(calls)) for calls in map(calls_on, lines)]

    def __call__(self, label: str, text: str) -> AnswerVerdict:
        given, source = self._model.interpreter, self._model.source
        if len(text) > _LONGEST_ANSWER:
            return AnswerVerdict(
                "unreadable", Text("解答が長すぎます。", "The answer is too long.")
            )
        filled = replace(given, fills={**given.fills, label: text})
        read = filled.read(source)
        if read.error:
            return AnswerVerdict("unreadable", with_caret(read.error.cause, read.error))
        if texts_of(text) == texts_of(given.fills[label]):
            return AnswerVerdict("official", Text("正解と同じです。", "This is the key's answer."))
        doubt = None
        for calls, expected in self._expected:
            limits = replace(given.limits, steps=10 * expected.steps + 2_000)
            limited = replace(filled, limits=limits)
            run = partial(_run, limited, source, calls, read.reading)
            outcomes = remaining([*each_reading(run)])
            wrong = [
                x for x in outcomes if x.error or not is_same(_observed(expected), _observed(x))
            ]
            if not wrong:
                continue
            if len(wrong) < len(outcomes):  # A later case may be wrong under every reading.
                doubt = doubt or settle(run).error
                continue
            actual = wrong[0]
            if actual.error and actual.error.status == 2 and actual.error.kind != "undefined-name":
                return AnswerVerdict("unreadable", actual.error.cause)
            shown, wanted, got = "; ".join(calls), _describe(expected), _describe(actual)
            reason = Text("{} の結果が違います。", "It gives a different result on {}.").fill(shown)
            return AnswerVerdict("wrong", reason, shown, wanted, got)
        if doubt:
            return AnswerVerdict("unreadable", with_caret(doubt.cause, doubt))
        reason = Text(
            "書き方は違いますが、{} 件の呼出しすべてで正解と同じ結果になります。",
            "It is written differently, but gives the same results as the key on all {} cases.",
        )
        return AnswerVerdict("equivalent", reason.fill(len(self._expected)))


def _run(
    interpreter: Interpreter,
    source: Source,
    calls: list[str],
    known: ParsedProgram | None,
    picks: Mapping[str, str],
) -> Outcome:
    return interpreter.picking(picks).run(source, calls, known)


def _observed(outcome: Outcome) -> list[object]:
    calls = [
        [as_data(value), {name: as_data(changed[name]) for name in changed}]
        for _, value, changed in outcome.calls
    ]
    return [outcome.output, calls]


def _describe(outcome: Outcome) -> Text:
    if outcome.error and outcome.error.kind == "limit":
        return Text(
            "正解の 10 倍以上のステップでも終わらない",
            "it does not end within ten times the steps that the key takes",
        )
    if outcome.error:
        return outcome.error.cause
    printed = " / ".join(outcome.output)[:200]
    parts = [Text("出力 {}", "prints {}").fill(printed)] if outcome.output else []
    for _, value, changed in outcome.calls:
        if value is not None:
            parts.append(Text("戻り値 {}", "returns {}").fill(show(value, 200)))
        parts += [same(f"{name} = {show(argument, 200)}") for name, argument in changed.items()]
    return (
        listing(parts)
        if parts
        else Text("何も返さず、何も変えない", "returns nothing and changes nothing")
    )

"""check: judge answers to the exam question, or to a task folder, by running them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..judge.judgement import Fact, Judgement
from ..study.hints import first_hint, reason_for
from ..text.errors import Remedy, UserError
from ..text.language import Text
from .answers import Answers
from .report import Report, Warn, Watch, ignore
from .studied import Task, answers_to, judge_for


class JudgedAnswer(NamedTuple):
    text: str
    judgement: Judgement
    hint: Text | None = None
    official: str | None = None
    why: Text | None = None


@dataclass(frozen=True)
class CheckReport(Report):
    answers: dict[str, JudgedAnswer]
    together: Judgement | None

    @property
    def score(self) -> int:
        return sum(answer.judgement.is_right for answer in self.answers.values())

    @property
    def status(self) -> int:
        return 0 if self.score == len(self.answers) else 1

    def _fields(self, lang: str) -> dict[str, object]:
        entries = {}
        for label, answer in self.answers.items():
            entries[label] = entry = judgement_fields(answer.judgement, lang)
            if answer.why is not None:
                entry.update(official=answer.official, why=answer.why.say(lang))
            if answer.hint:
                entry["hint"] = answer.hint.say(lang)
        return {
            "answers": entries,
            "together": self.together and judgement_fields(self.together, lang),
        }


def check(
    answers: Answers,
    *,
    task: Task = None,
    reveal: bool = False,
    watch: Watch = ignore,
    warn: Warn = ignore,
) -> CheckReport:
    """Judge each answer alone, and then all together. `reveal` adds the official answers."""
    judge = judge_for(task, watch)
    texts = answers_to(judge.question, answers, warn)
    if not texts:
        raise UserError(
            Text("解答を指定してください。", "Give at least one answer."), Remedy("answers")
        )
    judgements = {label: judge.answer(label, text) for label, text in texts.items()}
    judged = {}
    for label, judgement in judgements.items():
        judged[label] = JudgedAnswer(texts[label], judgement, judgement.hint)
        if reveal:
            official, why = judge.question.key[label], reason_for(judge, label)
            judged[label] = judged[label]._replace(official=official, why=why)
        else:
            judged[label] = judged[label]._replace(hint=first_hint(judge, label, judgement))
    return CheckReport(judged, judge.together(texts, judgements))


def judgement_fields(judgement: Judgement, lang: str) -> dict[str, object]:
    """Convert a judgement to its JSON object."""
    counterexample: dict[str, object] | None = None
    if difference := judgement.difference:
        counterexample = {
            "kind": difference.kind,
            "input": difference.input,
            "board": difference.input if difference.board else None,
            "line": difference.line,
            "official": difference.official.say(lang),
            "candidate": difference.candidate.say(lang),
        }
        if evidence := judgement.evidence:
            counterexample["code"] = {str(line): text for line, text in evidence.code.items()}
            counterexample["operands"] = _facts_data(evidence.operands, lang)
            counterexample["official_values"] = _facts_data(evidence.official, lang)
            counterexample["candidate_values"] = _facts_data(evidence.candidate, lang)
    elif judgement.cells:
        counterexample = {"kind": "other-board", "cells": judgement.cells}
        counterexample["operands"] = _facts_data(judgement.boards, lang)
    reason = "\n".join(filter(None, [judgement.reason.say(lang), judgement.caret]))
    fields: dict[str, object] = {
        "verdict": judgement.verdict,
        "reason": reason,
        "counterexample": counterexample,
        "assumed": [text.say(lang) for text in judgement.assumed],
        "compared": judgement.compared,
    }
    if judgement.remedies:
        fields["remedies"] = [remedy._asdict() for remedy in judgement.remedies]
    return fields | ({"suggestion": judgement.suggestion} if judgement.suggestion else {})


def _facts_data(facts: Sequence[Fact], lang: str) -> list[dict[str, object]]:
    return [
        {"name": name.say(lang), "value": text.say(lang), "board": [*map(list, board)] or None}
        for name, text, board in facts
    ]

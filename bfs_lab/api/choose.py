"""Run every choice of a pasted multiple-choice question."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..judge.choices.decision import decide
from ..judge.choices.trials import Finding
from ..judge.choices.verdicts import DistinguishingInput
from ..questions.choice_question import read_question
from ..questions.conditions import read_test
from ..questions.layout import require_program_and_choices, split_question
from ..questions.sentences import Sentence
from ..text.language import Text
from .arguments import as_strings, require_integer, require_type, text_of
from .report import Progress, Report, Watch, ignore
from .settings import settings

_MOST_BYTES = 200_000


@dataclass(frozen=True)
class ChoiceReport:
    text: str
    verdict: str  # "fits", "untested", "refuted" or "cannot-run".
    evidence: Sequence[Finding]
    fills: Mapping[str, str]  # Its text for each blank of the program.


@dataclass(frozen=True)
class ChooseReport(Report):
    answer: str | None
    choices: dict[str, ChoiceReport]
    assumed: Sequence[Text]
    conditions: Sequence[Text]
    parting: DistinguishingInput | None  # An input on which the fitting choices differ.
    notes: Sequence[Text]
    sentences: Sequence[Sentence]

    @property
    def survivors(self) -> list[str]:
        return [label for label, choice in self.choices.items() if choice.verdict != "refuted"]

    def _fields(self, lang: str) -> dict[str, object]:
        parting = self.parting and {
            "call": self.parting.call or None,
            "results": {label: text.say(lang) for label, text in self.parting.results.items()},
            "failing": [*self.parting.failing],
        }
        return {
            "answer": self.answer,
            "choices": {
                label: {
                    "text": choice.text,
                    "verdict": choice.verdict,
                    "fills": dict(choice.fills),
                    "evidence": [_evidence(finding, lang) for finding in choice.evidence],
                }
                for label, choice in self.choices.items()
            },
            "survivors": self.survivors,
            "parting": parting,
            "assumed": [assumption.say(lang) for assumption in self.assumed],
            "conditions": [condition.say(lang) for condition in self.conditions],
            "notes": [note.say(lang) for note in self.notes],
            "sentences": [sentence._asdict() for sentence in self.sentences],
        }


def _evidence(finding: Finding, lang: str) -> dict[str, object]:
    return {
        "text": finding.text.say(lang),
        "call": finding.call,
        "expected": finding.expected,
        "actual": finding.actual,
        "error_kind": finding.error and finding.error.kind,
    }


def choose(
    text: str | bytes,
    call: str | Sequence[str] | None = None,
    *,
    name: str = "",
    tests: Sequence[str] = (),
    key: str | None = None,
    harmless: Sequence[int] = (),
    results: Mapping[str, str] | None = None,
    watch: Watch = ignore,
    **reading: Any,  # the arguments of `settings`
) -> ChooseReport:
    """Test the choices. `answer` is None unless exactly one fits and all others are refuted."""
    require_type(str, key=key)
    require_type(Mapping, results=results)
    pasted = split_question(text_of(text, name or "<text>", _MOST_BYTES))
    require_program_and_choices(pasted)
    calls = as_strings("call", call)
    given = settings(**reading)
    question = read_question(pasted, name, given, calls)
    user_tests = [read_test(test) for test in as_strings("tests", tests)]
    require_type(Sequence, harmless=harmless)
    numbers = [require_integer("harmless", one, 1, len(question.sentences)) for one in harmless]

    def still_working() -> None:
        watch(Progress(Text("選択肢を実行中", "running the choices")))

    answer, judged, conditions, parting, notes, sentences = decide(
        question, user_tests, calls, key, numbers, results or {}, still_working
    )
    choices = {
        entry.choice.label: ChoiceReport(
            entry.choice.text, entry.verdict, entry.evidence, question.with_key(entry.choice).key
        )
        for entry in judged
    }
    return ChooseReport(answer, choices, question.assumed, conditions, parting, notes, sentences)

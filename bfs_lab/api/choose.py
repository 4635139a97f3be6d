"""choose: run every choice of a multiple-choice question, as it was pasted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..questions.conditions import read_test
from ..questions.deciding import decide
from ..questions.layout import choices_of, part
from ..questions.question import read_question
from ..questions.trials import Finding
from ..questions.verdicts import Parting
from ..text.errors import UserError
from ..text.language import Text
from ..text.words import LOOK_ALIKES, word
from .arguments import require, strings, text_of
from .report import Progress, Report, Watch, ignore
from .settings import Texts, settings

_MOST_BYTES = 200_000


@dataclass(frozen=True)
class ChoiceReport:
    text: str
    verdict: str  # fits, refuted or cannot-run
    evidence: Sequence[Finding]


@dataclass(frozen=True)
class ChooseReport(Report):
    answer: str | None
    choices: dict[str, ChoiceReport]
    assumed: Sequence[Text]
    conditions: Sequence[Text]
    parting: Parting | None  # an input on which the choices that fit differ
    notes: Sequence[Text]

    @property
    def survivors(self) -> list[str]:
        return [label for label, each in self.choices.items() if each.verdict != "refuted"]

    def _fields(self, lang: str) -> dict[str, object]:
        parting = self.parting and {
            "call": self.parting.call or None,
            "results": {label: text.say(lang) for label, text in self.parting.results.items()},
        }
        return {
            "answer": self.answer,
            "choices": {
                label: {
                    "text": each.text,
                    "verdict": each.verdict,
                    "evidence": [_evidence(own, lang) for own in each.evidence],
                }
                for label, each in self.choices.items()
            },
            "survivors": self.survivors,
            "parting": parting,
            "assumed": [each.say(lang) for each in self.assumed],
            "conditions": [each.say(lang) for each in self.conditions],
            "notes": [each.say(lang) for each in self.notes],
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
    base: int | None = None,
    division: str | None = None,
    values: Sequence[str] = (),
    definitions: Sequence[str] = (),
    texts: Texts = (),
    classes: Mapping[str, str] | None = None,
    records: Sequence[str] = (),
    watch: Watch = ignore,
) -> ChooseReport:
    """`answer` is None unless exactly one choice fits and a run refutes each of the others."""
    require(str, key=key)
    pasted = part(text_of(text, name or "<text>", _MOST_BYTES))
    labels = list(choices_of(pasted).texts)
    key = None if key is None else _label(key, labels)
    calls = [] if call is None else strings("call", call)
    given = settings(base, division, values, definitions, texts, classes, records)
    question = read_question(pasted, name, given, calls)
    own = [read_test(each) for each in strings("tests", tests)]

    def still_working() -> None:
        watch(Progress(Text("選択肢を実行中", "running the choices")))

    answer, judged, conditions, parting, notes = decide(question, own, calls, key, still_working)
    choices = {
        each.choice.label: ChoiceReport(each.choice.text, each.verdict, each.evidence)
        for each in judged
    }
    return ChooseReport(answer, choices, question.assumed, conditions, parting, notes)


def _label(key: str, labels: Sequence[str]) -> str:
    typed = word(key).strip("()[]【】. ")
    typed = LOOK_ALIKES.get(typed, typed)
    typed = "".join(chr(ord(each) + 0x60) if "ぁ" <= each <= "ゖ" else each for each in typed)
    for label in labels:
        if word(label) == typed:
            return label
    cause = Text("解答群に {!r} はありません（{}）。", "There is no choice {!r} (choose from {}).")
    raise UserError(cause.fill(key, ", ".join(labels)))

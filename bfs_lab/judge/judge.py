"""Give the verdict on an answer to any question."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import Protocol

from ..pseudocode import DoubtError, PseudocodeError, each_reading
from ..pseudocode.errors import closest
from ..questions.notes import words_of
from ..questions.question import Question
from ..text.errors import Remedy
from ..text.language import Text, listing, sentences
from ..text.safe import printable
from ..text.width import width
from ..text.words import IME_SIGNS, half_width
from .first_difference import explain_failure
from .inputs.domain import without_looser
from .inputs.survey import is_in_a_blank
from .judgement import (
    DID_YOU_MEAN,
    GOES_ON,
    STOPS,
    UNANSWERED,
    Difference,
    Judgement,
    gives_up,
    with_all_filled_in,
)
from .proposals import search_for_new_task
from .readiness import ready_search
from .recording import Recording, lines_with_blanks
from .runs import agree, summary
from .search import Sample, Search, patience_for

_LONGEST_ANSWER = 500
_OFFICIAL = Text("正解と同じです。", "This is the key's answer.")
_EQUIVALENT = Text(
    "書き方は違いますが、試した {:,} 通りの入力すべてで正解と同じ結果になります。",
    "It is written differently, but gives the same results as the key on all {:,} input(s) tried.",
)
_DEPENDS_ON_THE_INPUTS = Text(
    "試した {0:,} 通りの入力では正解と同じ結果ですが、{1} では違います。{2}"
    "この入力は「{3}」に当てはまらず、許されているかどうかを問題文から読み取れません。許されていますか。"
    "許されるなら不正解で、許されないなら正解です。",
    "It agrees with the key on {0:,} input(s), but not on {1}. {2} "
    "That input goes beyond '{3}', and we could not tell from the question whether it is allowed. Is it? "
    "If so, the answer is wrong. If not, it is right.",
)
_DEPENDS_ON_A_SENTENCE = Text(
    "{0} では、正解と結果が違います。{1}ただし、問題文の「{2}」を読み取れませんでした。この入力は、その条件に合っていますか。"
    "合っていれば不正解です。",
    "It differs from the key on {0}. {1} But we could not read this sentence of the question: {2}. Does the input meet it? "
    "If so, the answer is wrong.",
)
_SETTLE_IN_THE_FOLDER = Text(
    "確定するには、この呼出しを cases.txt に加えるか、task.txt に「allowed = {}」と書きます。",
    "To settle it, add the call to cases.txt, or write `allowed = {}` in task.txt.",
)
_AS_TEXT = Text(
    "この空欄は実行できないので、文字で比べました。",
    "This blank cannot be run, so it was compared as text.",
)
_NEVER_REACHED = Text(
    "試した入力では、この空欄が一度も実行されませんでした。入力の前提を確かめて、この行を通る呼出しの例を加えてください。",
    "No input that was tried runs this blank. Check the inputs assumed, and add an example call that reaches its line.",
)
_OTHER_WORDS = Text(
    "正解とは書き方が違います。同じ意味かどうかは、正解と見比べてください。",
    "It is not written like the key's answer. Compare the two to see whether they mean the same.",
)


_ONE_SPELLING = str.maketrans("、*−", ",×-")


class Plugin(Protocol):
    """Runs the answers to a built-in exercise in its own way."""

    def judge(self, label: str, text: str) -> Judgement: ...

    def together(
        self, texts: Mapping[str, str], alone: Mapping[str, Judgement]
    ) -> Judgement | None: ...


class Judge:
    """Keeps the key's runs, so that each further answer to the question costs less."""

    def __init__(self, question: Question, examples: Sequence[str] | None = None) -> None:
        """`examples` are a pasted statement's calls. They are None if the question has a folder."""
        self.question, self._examples = question, examples
        self.watch: Callable[[], object] = lambda: None
        self._plugin: Plugin | None = question.plugin
        self._verdicts: dict[tuple[str, str], Judgement] = {}

    @cached_property
    def search(self) -> Search:
        def watch() -> None:
            self.watch()

        if self._examples is None:
            return ready_search(self.question, False, watch)
        return search_for_new_task(self.question, self._examples, watch)

    def answer(self, label: str, text: str) -> Judgement:
        """Judge one answer, with the key's answers in the other blanks."""
        if not text.strip() or gives_up(text):
            return UNANSWERED
        if self._plugin:
            return self._plugin.judge(label, text)
        if len(text) > _LONGEST_ANSWER:
            return Judgement("unreadable", Text("解答が長すぎます。", "The answer is too long."))
        official = self.question.key[label]
        if label not in self.question.code_key:
            return _compare_as_text(text, official)
        if words_of(text) == words_of(official):
            return Judgement("official", _OFFICIAL, assumed=(*self.search.domain.assumed(),))
        if (label, text) not in self._verdicts:
            self._verdicts[label, text] = self._run({label: self.as_code(label, text)})
        judgement = self._verdicts[label, text]
        note = self.question.notes.get(label)
        return replace(
            judgement, hint=note.why_wrong(text) if note and not judgement.is_right else None
        )

    def together(
        self, texts: Mapping[str, str], alone: Mapping[str, Judgement]
    ) -> Judgement | None:
        """Run all the answers at once. Return None if that shows nothing new."""
        if self._plugin:
            return self._plugin.together(texts, alone)
        own = [
            label for label in texts if alone[label].verdict in ("equivalent", "wrong", "undecided")
        ]
        answers = {
            label: self.as_code(label, texts[label])
            for label in own
            if label in self.question.code_key
        }
        if len(answers) < 2 or any(alone[label].caret for label in answers):
            return None
        together = self._run(answers)
        is_news = together.verdict == (
            "wrong" if all(alone[one].is_right for one in answers) else "equivalent"
        )
        return with_all_filled_in(answers, together) if is_news else None

    def as_code(self, label: str, text: str) -> str:
        """Drop a final full stop. Bracket a condition that goes on, as in 【ア】が false と等しい."""
        text = text.rstrip().rstrip("。｡;；")
        for form in (text, f"({text})", text.translate(IME_SIGNS)):
            with suppress(PseudocodeError):
                self.search.runner_for({label: form})
                return form
        return text

    def _run(self, answers: Mapping[str, str]) -> Judgement:
        search = self.search
        try:
            tried, failing, ambiguous = search.find(answers)
        except PseudocodeError as error:
            return self._not_compiled(error, answers)
        assumed = (*search.domain.assumed(),)
        if ambiguous and not failing:
            doubt = self._doubt(answers, ambiguous)
            return Judgement(
                "undecided",
                doubt.cause,
                caret=doubt.at.caret() if doubt.at else "",
                assumed=assumed,
            )
        if not (failing or self._is_reached(answers)):
            return Judgement("undecided", _NEVER_REACHED, assumed=assumed)
        if not failing:
            return Judgement("equivalent", _EQUIVALENT.fill(tried), assumed=assumed)
        difference, evidence, _ = explain_failure(search, answers, failing)
        if search.domain.unread and not failing.is_example:
            reason = _DEPENDS_ON_A_SENTENCE.fill(
                difference.input, difference.outcome, search.domain.unread[0]
            )
            return self._asking(
                Judgement("undecided", reason, difference, evidence=evidence, assumed=assumed), ""
            )
        if failing.doubts:
            beyond = listing(without_looser([restriction.text for restriction in failing.doubts]))
            reason = _DEPENDS_ON_THE_INPUTS.fill(
                tried,
                difference.input,
                difference.outcome,
                beyond,
            )
            return self._asking(
                Judgement("undecided", reason, difference, evidence=evidence, assumed=assumed),
                failing.doubts[0].condition,
            )
        broken = {restriction.text for restriction in search.domain.broken_by(failing.input)}
        assumed = tuple(text for text in assumed if text not in broken)
        return Judgement(
            "wrong", difference.outcome, difference, evidence=evidence, assumed=assumed
        )

    def _is_reached(self, labels: Collection[str]) -> bool:
        """Say whether any input runs these blanks. If none does, every answer would agree."""
        search = self.search
        lines = lines_with_blanks(search.key.program, labels)
        samples = chain(search.samples(), search.samples_beyond())
        runs = (Recording(search, {}, one.input, patience_for(one)) for one in samples)
        return not lines or any(run.events(lines)[0] for run in runs)

    def _asking(self, undecided: Judgement, condition: str) -> Judgement:
        """Say how to settle whether the failing input is allowed."""
        if self._examples is None:
            advice = _SETTLE_IN_THE_FOLDER.fill(condition or "…")
            return replace(undecided, reason=sentences(undecided.reason, advice))
        assert undecided.difference
        remedies = Remedy("case", undecided.difference.input), Remedy("allowed", condition)
        return replace(undecided, remedies=remedies)

    def _not_compiled(self, error: PseudocodeError, answers: Mapping[str, str]) -> Judgement:
        """A name that the program does not have is wrong. What we cannot read may still be right."""
        caret = error.at.caret() if error.at else ""
        if error.at and not is_in_a_blank(error.at) and len(answers) == 1:
            # An unfinished answer is noticed only at the program's next word.
            typed = printable(next(iter(answers.values())).rpartition("\n")[2])
            caret = f"{typed}\n{' ' * width(typed)}^"
        if error.at and (meant := self._meant(error)):
            return Judgement("unreadable", DID_YOU_MEAN.fill(meant), caret=caret, suggestion=meant)
        if error.status != 1 and error.kind != "undefined-name":
            return Judgement("unreadable", error.cause, caret=caret)
        first, line = next(self.search.samples()), error.at.line if error.at else 0
        line = line and self.search.domain.program.linked.source.number_of(line)
        given = self.search.domain.text(first.input)
        difference = Difference(error.kind, (), line, GOES_ON, STOPS, error.cause, input=given)
        assumed = (*self.search.domain.assumed(),)
        return Judgement("wrong", error.cause, difference, caret, assumed=assumed)

    def _meant(self, error: PseudocodeError) -> str | None:
        """Return the answer with a mistyped name put right, if that is what the error is about."""
        at = error.at
        if not (at and is_in_a_blank(at) and error.kind in ("undefined-name", "misspelt-name")):
            return None
        names = {*re.findall(r"[A-Za-z_]\w*", half_width(self.question.program.text), re.ASCII)}
        others = sorted(names - {at.text})
        shuffled = (name for name in others if sorted(name.lower()) == sorted(at.text.lower()))
        name = next(shuffled, None) or (error.kind == "misspelt-name" and closest(at.text, others))
        if not name or at.text in names:
            return None
        return at.source.text[: at.start] + name + at.source.text[at.start + len(at.text) :]

    def _doubt(self, answers: Mapping[str, str], sample: Sample) -> DoubtError:
        """Ask which reading is meant, since only one of them agrees with the key."""
        runner, steps = self.search.runner_for(answers), patience_for(sample)
        outcomes = [*each_reading(lambda picks: runner.run(sample.input, steps, picks, True))]
        right, wrong = (
            next(one for one in outcomes if agree(sample.key, one) == is_right)
            for is_right in (True, False)
        )
        key = next(
            key for key, name in right.readings.items() if wrong.readings.get(key, name) != name
        )
        results = {one.readings[key]: summary(one) for one in (right, wrong)}
        doubt = DoubtError(key, right.met[key], dict(sorted(results.items())))
        given = self.search.domain.text(sample.input)
        doubt.cause = (
            Text("{} では、{}", "On {}: {}").fill(given, doubt.cause) if given else doubt.cause
        )
        return doubt


def _compare_as_text(text: str, official: str) -> Judgement:
    """Only a number or the label of a choice is surely wrong when its text differs."""
    ours, theirs = (
        re.sub(r"\s|。$", "", half_width(one)).translate(_ONE_SPELLING) for one in (text, official)
    )
    if ours == theirs:
        return Judgement("official", sentences(_OFFICIAL, _AS_TEXT), compared="text")
    if all(re.fullmatch(r"[-0-9(){},]+|[ア-ン]", one) for one in (ours, theirs)):
        differs = Text("正解と違います。", "It is not the key's answer.")
        return Judgement("wrong", sentences(differs, _AS_TEXT), compared="text")
    return Judgement("undecided", sentences(_AS_TEXT, _OTHER_WORDS), compared="text")

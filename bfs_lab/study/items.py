"""The quiz items for the blanks of any question."""

from collections.abc import Collection, Mapping
from functools import partial
from itertools import compress

from ..judge.judge import Judge
from ..judge.recording import lines_with_blanks
from ..questions.answer_sheets.sheet import split_answer
from ..questions.prose import with_holes
from ..questions.question import Question
from ..text.language import Text, same
from .hints import FILL_IN, hints_for, reason_for
from .quiz import Item, ProgramViews

_CONTEXT = 2  # the number of lines shown before and after a blank


def blank_item(judge: Judge, label: str, revealed: Collection[str] = ()) -> Item:
    """Ask for one answer of the key. The `revealed` answers are always shown."""
    question = judge.question
    lines: list[int] = []
    if label in question.code_key:
        text = FILL_IN.fill(label)
        lines = with_context(
            question.listing({}), lines_with_blanks(judge.search.key.program, [label])
        )
    else:
        text = question_about(question, label)

    def program(unsolved: Collection[str]) -> ProgramViews:
        hidden = {label, *unsolved} - {*revealed}
        shown = {own: answer for own, answer in question.code_key.items() if own not in hidden}
        return {number: same(code) for number, code in question.listing(shown).items()}, {}

    def strip_label(typed: str) -> str:
        found, answer = split_answer(typed, [label])
        return answer if found == label and not label.isascii() else typed

    hints, why = hints_for(judge, label), reason_for(judge, label)
    answer, judge_it = question.key[label], partial(judge.answer, label)
    return Item(label, text, lines, hints, answer, why, judge_it, program, (), strip_label)


def question_about(question: Question, label: str) -> Text:
    """Ask for an answer that is not in the program, by quoting the sentence that has its label."""
    sentences = question.statement.replace("。", "。\n").split("\n")
    is_its = (
        f"⟦{label}⟧" in with_holes(one) or one.replace(" ", "").startswith(label)
        for one in sentences
    )
    quoted = next(compress(sentences, is_its), "").strip()
    return Text("{}\n{} に答えてください。", "{}\nWhat is the answer to {}?").fill(quoted, label)


def with_context(listing: Mapping[int, str], lines: Collection[int]) -> list[int]:
    return [number for number in listing if any(abs(number - line) <= _CONTEXT for line in lines)]

"""Split one line into labelled answers, leaving out any other spreadsheet columns."""

import re
from collections.abc import Collection, Iterator
from math import isqrt
from typing import NamedTuple

from ...text.words import half_width
from .labels import Label, blank_label, is_question, whole_question_label

_GAP = r"[\s,、;/]+|(?<=[)\]])(?=[ア-ト][:=])"
_UNFINISHED_ENDINGS = (
    *"-+×÷*=≠<>≦≧←−∧∨.:がをにとのはで",
    "から",
    " and",
    " or",
    " not",
    " mod",
    " return",
)
_BOARD_CELLS = r"[0-9_□\s,;]+(?=[,;\t]|$)"  # A board may use one cell for each tile.


class LabelledAnswer(NamedTuple):
    label: str
    answer: str


def labelled_answers(line: str, labels: Collection[str] | None) -> list[LabelledAnswer]:
    """Return the line's answers if it begins with a label. `labels` are the paper's, if known."""
    folded = half_width(line)
    words = folded.split()
    if labels and len(words) > 1 and all(word in labels and not word.isascii() for word in words):
        return [LabelledAnswer(word, "") for word in words]  # This form was left empty.
    label = _label_at(folded, 0, labels)
    if line.startswith("'"):  # cmd.exe does not remove single quotes.
        line = line.removesuffix("'")
    answers = []
    while label:
        end, following = _end_of_answer(folded, label, labels)
        answers.append(
            LabelledAnswer(label.name, _answer_cell(line[label.end : end], label, labels))
        )
        label = following
    return answers


def _label_at(folded: str, start: int, labels: Collection[str] | None) -> Label | None:
    blank, question = blank_label(folded, start), whole_question_label(folded, start)
    if question is None or (labels is not None and question.name not in labels):
        return blank
    # In 「問2 エ」, エ is the answer. In 「設問2 エ x」 it is the label.
    return blank if blank and labels is None and folded[blank.end :].strip(" ,;\t") else question


def _end_of_answer(
    folded: str, label: Label, labels: Collection[str] | None
) -> tuple[int, Label | None]:
    """Return the index at which the answer ends, and the next label on the line."""
    for gap in _top_level_gaps(folded, label.end):
        answer = folded[max(label.end, gap.start() - 10) : gap.start()]
        following = _label_at(folded, gap.end(), labels)
        if following and _starts_next_answer(
            following, label, answer, folded[following.end :][:10]
        ):
            return gap.start(), following
    return len(folded), None


def _starts_next_answer(following: Label, label: Label, before: str, after: str) -> bool:
    """Tell a label from a variable: a letter needs the same punctuation as the previous label."""
    if f" {before}".endswith(_UNFINISHED_ENDINGS) or not (before or following.mark.strip(" ")):
        return False
    sentence_continues = re.match(r"\s*[ぁ-ん+×÷=←]", after)  # as in 「ア と迷った」 or 「b まで」
    if not following.name.isascii():
        return bool(following.mark or after) and not (
            sentence_continues and following.mark.isspace()
        )
    is_next = following.name > label.name and following.mark == label.mark
    return (is_next or is_question(label.name)) and bool(after.strip()) and not sentence_continues


def _top_level_gaps(folded: str, start: int) -> Iterator[re.Match[str]]:
    """Yield each run of spaces and separators that is outside brackets, strings and comments."""
    depth = 0
    tokens = re.compile(rf""""[^"]*"|「[^」]{{2,}}」|//.*|/\*.*|[][(){{}}]|(?P<gap>{_GAP})""")
    for token in tokens.finditer(folded, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token["gap"] is not None and depth <= 0:
            yield token


def _answer_cell(text: str, label: Label, labels: Collection[str] | None) -> str:
    """Return the answer without the columns beside it, such as a memo."""
    separators = {"\t", label.mark} & {*"\t,;、"}
    text = re.sub(r'※[^"」]*$', "", text).strip()
    if label.mark in separators and (quoted := re.match(r'"((?:[^"]|"")*)"(?= *[\t,;]|$)', text)):
        return quoted[1].replace('""', '"')
    folded = half_width(text)
    ends = [
        gap.start()
        for gap in _top_level_gaps(folded, 0)
        if separators & {*gap[0]} and not _is_inside_answer(folded, gap, labels)
    ]
    if is_question(label.name) and (board := re.match(_BOARD_CELLS, folded)):
        # A score may follow the tiles, so stop where the number of tiles is a square.
        tiles = {
            len(re.findall(r"[0-9_□]", folded[:end])): end
            for end in [*ends, board.end()]
            if end <= board.end()
        }
        ends = [
            end
            for count, end in tiles.items()
            if count > max(3, max(tiles) - 4) and isqrt(count) ** 2 == count
        ]
        return text[: max(ends, default=board.end())].strip().rstrip(",;")
    return text[: min(ends, default=None)].strip()


def _is_inside_answer(folded: str, gap: re.Match[str], labels: Collection[str] | None) -> bool:
    before, after = folded[: gap.start()], folded[gap.end() :]
    if "\t" in gap[0]:  # A tab beside an operator was typed in place of a space.
        return f" {before}".endswith(_UNFINISHED_ENDINGS) or bool(
            re.match(r"[-+×÷*=≠<>≦≧←−] *[\w(]", after)
        )
    # In a paper that we do not know, the answer may itself be a list: a,x,y.
    return labels is None and bool(before) and bool(re.match(r"[!-~]", after))

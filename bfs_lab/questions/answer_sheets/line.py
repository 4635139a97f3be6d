"""Part one line into its labelled answers, and leave a spreadsheet's other columns out."""

import re
from collections.abc import Collection, Iterator
from math import isqrt
from typing import NamedTuple

from ...text.words import half_width
from .labels import Label, blank_label, is_question, whole_question_label

_GAP = r"[\s,、;/]+|(?<=[)\]])(?=[ア-ト][:=])"
_WANTS_MORE = (*"-+×÷*=≠<>≦≧←−∧∨.:がをにとのはで", "から", " and", " or", " not", " mod", " return")
_NUMBERS = r"[0-9_□\s,;]+(?=[,;\t]|$)"  # a board may take a cell for each tile


class Labelled(NamedTuple):
    label: str
    answer: str


def labelled_answers(line: str, labels: Collection[str] | None) -> list[Labelled]:
    """Nothing if the line begins with no label. `labels` are the paper's, where it is known."""
    folded = half_width(line)
    if (
        labels
        and len(words := folded.split()) > 1
        and all(x in labels and not x.isascii() for x in words)
    ):
        return [Labelled(each, "") for each in words]  # a form that was left empty
    label = _label_at(folded, 0, labels)
    if line.startswith("'"):  # cmd.exe passes the quotes on
        line = line.removesuffix("'")
    answers = []
    while label:
        end, following = _answers_end(folded, label, labels)
        answers.append(Labelled(label.name, _own_cell(line[label.end : end], label, labels)))
        label = following
    return answers


def _label_at(folded: str, start: int, labels: Collection[str] | None) -> Label | None:
    blank, question = blank_label(folded, start), whole_question_label(folded, start)
    if question is None or (labels is not None and question.name not in labels):
        return blank
    # In 「問2 エ」, エ is the answer. In 「設問2 エ x」 it is the label.
    return blank if blank and labels is None and folded[blank.end :].strip(" ,;\t") else question


def _answers_end(
    folded: str, label: Label, labels: Collection[str] | None
) -> tuple[int, Label | None]:
    """Where the answer ends, and the next label on the line."""
    for gap in _open_gaps(folded, label.end):
        answer = folded[max(label.end, gap.start() - 10) : gap.start()]
        following = _label_at(folded, gap.end(), labels)
        if following and _follows(following, label, answer, folded[following.end :][:10]):
            return gap.start(), following
    return len(folded), None


def _follows(following: Label, label: Label, before: str, after: str) -> bool:
    """A letter is more often a variable, so it must be written as the label before it was."""
    if f" {before}".endswith(_WANTS_MORE) or not (before or following.mark.strip(" ")):
        return False
    goes_on = re.match(r"\s*[ぁ-ん+×÷=←]", after)  # as in 「ア と迷った」 or 「b まで」
    if not following.name.isascii():
        return bool(following.mark or after) and not (goes_on and following.mark.isspace())
    is_next = following.name > label.name and following.mark == label.mark
    return (is_next or is_question(label.name)) and bool(after.strip()) and not goes_on


def _open_gaps(folded: str, start: int) -> Iterator[re.Match[str]]:
    """The runs of spaces and separators outside brackets, strings and comments."""
    depth = 0
    tokens = re.compile(rf""""[^"]*"|「[^」]{{2,}}」|//.*|/\*.*|[][(){{}}]|(?P<gap>{_GAP})""")
    for token in tokens.finditer(folded, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token["gap"] is not None and depth <= 0:
            yield token


def _own_cell(text: str, label: Label, labels: Collection[str] | None) -> str:
    """The answer without the columns beside it, such as a memo."""
    separators = {"\t", label.mark} & {*"\t,;、"}
    text = re.sub(r'※[^"」]*$', "", text).strip()
    if label.mark in separators and (quoted := re.match(r'"((?:[^"]|"")*)"(?= *[\t,;]|$)', text)):
        return quoted[1].replace('""', '"')
    folded = half_width(text)
    ends = [
        gap.start()
        for gap in _open_gaps(folded, 0)
        if separators & {*gap[0]} and not _is_inside(folded, gap, labels)
    ]
    if is_question(label.name) and (board := re.match(_NUMBERS, folded)):
        # A score may follow the tiles, so end where they make a square.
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


def _is_inside(folded: str, gap: re.Match[str], labels: Collection[str] | None) -> bool:
    before, after = folded[: gap.start()], folded[gap.end() :]
    if "\t" in gap[0]:  # typed beside an operator, in place of a space
        return f" {before}".endswith(_WANTS_MORE) or bool(
            re.match(r"[-+×÷*=≠<>≦≧←−] *[\w(]", after)
        )
    # In a paper that we do not know, the answer may itself be a list: a,x,y.
    return labels is None and bool(before) and bool(re.match(r"[!-~]", after))

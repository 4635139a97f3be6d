"""Part one line into its labelled answers, and leave a spreadsheet's other columns out."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from .answer_labels import Label, blank_label, whole_question_label
from .words import half_width

_GAP = r"[\s,、;/]+"
_WANTS_MORE = (*"-+×÷*=≠<>≦≧←−∧∨.:がをにとのはで", "から", " and", " or", " not", " mod", " return")
_NUMBERS = r"[0-9_□\s,;]+(?=[,;\t]|$)"  # a board may take a cell for each tile


class Labelled(NamedTuple):
    label: str
    answer: str


def labelled_answers(line: str, labels: Collection[str] | None) -> list[Labelled]:
    """Nothing if the line begins with no label. `labels` are the paper's, where it is known."""
    folded = half_width(line)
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
    if f" {before}".endswith(_WANTS_MORE) or not (before or following.mark.strip()):
        return False
    if not following.name.isascii():
        return bool(following.mark or after)
    is_next = following.name > label.name and following.mark == label.mark
    return (is_next or len(label.name) > 1) and bool(re.match(r"\s*[^\sぁ-ん+×÷=←]", after))


def _open_gaps(folded: str, start: int) -> Iterator[re.Match[str]]:
    """The runs of spaces and separators outside brackets, strings and comments."""
    depth = 0
    tokens = re.compile(rf""""[^"]*"|「[^」]{{2,}}」|//.*|/\*.*|[][(){{}}]|(?P<gap>{_GAP})""")
    for token in tokens.finditer(folded, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token["gap"] and depth <= 0:
            yield token


def _own_cell(text: str, label: Label, labels: Collection[str] | None) -> str:
    """The answer without the columns beside it, such as a memo."""
    separators = "\t" + label.mark * (label.mark in ",;")
    text = text.strip(" ") if label.mark in "\t,;" and label.mark else text.strip()
    if quoted := label.mark in "\t,;" and re.match(r'"((?:[^"]|"")*)"(?= *[\t,;]|$)', text):
        return quoted[1].replace('""', '"') if label.mark else text
    folded = half_width(text)
    if len(label.name) > 1 and (board := re.match(_NUMBERS, folded)):
        return text[: board.end()].strip().rstrip(",;")
    for gap in _open_gaps(folded, 0):
        # In a paper that we do not know, the answer may itself be a list: a,x,y.
        is_listed = (
            labels is None and "\t" not in gap[0] and re.match(r"[!-~]", folded[gap.end() :])
        )
        if set(gap[0]) & set(separators) and not is_listed:
            return text[: gap.start()].strip()
    return text.strip()

"""Read labelled answers, from a file or from arguments, as people write them."""

import re
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from ...text.errors import UserError
from ...text.language import Text
from ...text.safe import shorten
from ...text.words import half_width, unquoted
from .labels import blank_label, is_question, whole_question_label
from .line import LabelledAnswer, labelled_answers
from .table import sheet_lines

_COMMENT_OR_RULE = re.compile(r"(?:#|//).*|[-=_*\s,;]+")
_CODE = re.compile(r"[a-z][(\[_]|\{")  # A line that contains this is not a title.
_INITIAL_AND_WORDS = r"""(?xi) [a-z] (?: [.,] \s* | \s+ )         # the H. of H.Tanaka, or the A of "A list"
    (?! true\b | false\b | not\b )
    (?: [a-z]\. \s* )* [^\W\d_]{2}         # more initials, and a word
    (?! .* [a-z] \s* [ぁ-ん←] )             # but not code, such as directionの要素数
    """
_CLASS_NAME = r"(?i)[a-z] ?(?:組|班|クラス|グループ|コース|日程)(?:[\s,、/]|[0-9]|$)"  # C 組 12番


class AnswerSheet(NamedTuple):
    answers: dict[str, str]
    skipped: list[int]  # The numbers of the lines that are neither an answer nor a title.


def read_arguments(
    arguments: Iterable[str], labels: Collection[str] | None = None
) -> dict[str, str]:
    answers: dict[str, str] = {}
    for argument in arguments:
        found = labelled_answers(argument, labels)
        if not found or not (found[0].answer or half_width(argument).strip("'").endswith("=")):
            message = Text(
                "{!r} は「記号=解答」の形ではありません。記号はカタカナか英字 1 文字で、'エ=3' のように全体を引用符で囲みます。",
                "{!r} is not LABEL=ANSWER. The label is one katakana or letter. Put quotes around the whole argument, as in 'd=3'.",
            )
            raise UserError(message.fill(shorten(argument, 60)))
        for label, answer in found:
            add_answer(answers, label, answer)
    return {label: unquoted(answer) for label, answer in answers.items()}


def read_sheet(
    text: str, labels: Collection[str] | None = None, keep_empty: bool = False
) -> AnswerSheet:
    """Read a sheet. If the paper's `labels` are given, other question numbers are only headings."""
    lines = {n: line.strip() for n, line in enumerate(sheet_lines(text), 1) if line.strip()}
    found = {n: labelled_answers(line, labels) for n, line in lines.items()}
    _unlabel_titles(lines, found, labels)
    answers: dict[str, str] = {}
    skipped, last = [], ""
    for number, line in lines.items():
        folded = half_width(line)
        for last, answer in found[number]:
            add_answer(answers, last, answer)
        if found[number] or _is_heading(folded) or not (last or _CODE.search(folded)):
            continue
        if last and _continues_answer(
            last, answers[last], folded, number - 1 in lines and not labels
        ):
            answers[last] = f"{answers[last]}\n{line}".strip()
        else:
            skipped.append(number)
    kept = {label: unquoted(answer) for label, answer in answers.items() if answer or keep_empty}
    return AnswerSheet(kept, skipped)


def read_answer_file(
    text: str, name: str, warn: Callable[[Text], object], labels: Collection[str] | None = None
) -> dict[str, str]:
    """Read a sheet that must hold an answer, and warn of the lines that were skipped."""
    sheet = read_sheet(text, labels, keep_empty=True)
    if not sheet.answers:
        message = Text(
            "{} に解答がありません。1 行に 1 つ、「ア: 解答」の形で書いてください。",
            "{} holds no answers. Write one on each line, as `ア: ANSWER` or `a: ANSWER`.",
        )
        raise UserError(message.fill(name))
    if sheet.skipped:
        message = Text(
            "{} の {} 行目は記号で始まっていないので、読み飛ばしました。",
            "{}: these lines were skipped, because they do not begin with a label: {}.",
        )
        warn(message.fill(name, ", ".join(map(str, sheet.skipped[:20]))))
    return sheet.answers


def add_answer(answers: dict[str, str], label: str, answer: str) -> None:
    if answer and answers.get(label) not in (None, "", answer):
        message = Text(
            "{} の解答が 2 つあります: {!r} と {!r}", "There are two answers for {}: {!r} and {!r}"
        )
        raise UserError(message.fill(label, shorten(answers[label], 60), shorten(answer, 60)))
    answers[label] = answer or answers.get(label, "")


def split_answer(line: str, labels: Collection[str] | None = None) -> tuple[str, str]:
    """Return the line's first label and its answer. Without a label, return "" and the line."""
    return next(iter(labelled_answers(line, labels)), ("", line))


def _unlabel_titles(
    lines: dict[int, str], found: dict[int, list[LabelledAnswer]], labels: Collection[str] | None
) -> None:
    """Empty `found` for the lines that only look labelled: names, titles and headings."""
    for n, line in lines.items():
        if found[n] and re.match(_CLASS_NAME, half_width(line)):
            found[n] = []
    folded = {n: half_width(line) for n, line in lines.items() if found[n]}
    doubtful = {
        n
        for n, line in folded.items()
        if re.match(_INITIAL_AND_WORDS, line) and not _CODE.search(line)
    }
    certain = {n: found[n][0].label for n in folded if n not in doubtful}
    blanks = {label: n for n, label in certain.items() if not is_question(label)}
    for n in doubtful:
        letter = found[n][0].label
        is_in_order = all((other < letter) == (place < n) for other, place in blanks.items())
        is_written_alike = all(other.isascii() and other != letter for other in blanks) and all(
            folded[place][0].isupper() == folded[n][0].isupper() for place in blanks.values()
        )
        is_known = letter in (labels or "abcdefgh") or (
            chr(ord(letter) - 1) in blanks and not labels
        )
        is_a_name = folded[n][0].isupper() and found[n][0].answer[0].isupper()
        has_same_punctuation = all(folded[place][1:2] == folded[n][1] for place in blanks.values())
        is_expected = is_in_order or (has_same_punctuation and not is_a_name)
        if not (is_expected and is_written_alike and is_known) or (
            is_a_name and certain and not blanks
        ):
            found[n] = []
    if blanks and labels is None:  # Here 「設問2 ア」 means that ア was left empty.
        for n in (n for n, label in certain.items() if is_question(label)):
            if blank := blank_label(folded[n]):
                found[n] = [LabelledAnswer(blank.name, "")]
            elif not found[n][0].answer[:2].isascii() and not _CODE.search(folded[n]):
                found[n] = []  # This is a title, such as 問3 スライドパズル.


def _is_heading(folded: str) -> bool:
    question = whole_question_label(folded)
    is_bare = question is not None and not folded[question.end :].strip(" :.,\t")
    return is_bare or bool(_COMMENT_OR_RULE.fullmatch(folded))


def _continues_answer(label: str, answer: str, folded_line: str, may_be_prose: bool) -> bool:
    folded = half_width(answer)
    unclosed = sum(map(folded.count, "({[")) > sum(map(folded.count, ")}]"))
    board_row = is_question(label) and re.fullmatch(r"[0-9_□\s,、;|{}\[\]]+/?", folded_line)
    could_answer = may_be_prose or bool(re.search("[!-~]", folded_line))  # Not 以上 or a name.
    return (not answer and could_answer) or unclosed or bool(board_row)

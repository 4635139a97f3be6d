"""Find the label at the start of an answer, however it is written: ア:, (b), 設問1, 問2 エ."""

import re
from typing import NamedTuple

from ...text.words import KATAKANA_LABELS, LOOK_ALIKES

_LONGEST = 80  # The most characters in a label together with the punctuation around it.
_QUESTION = r"(?: 設\s*問 | 問 | q ) \s*"
_ITEM = r"(?: \(? [0-9]{1,2} [.),] \s* )?"  # An item number, such as (1) or 1.
_LABELLED = r"""
    [\s・*•"'-]*                        # a bullet, or the opening quote of a spreadsheet cell
    {before}
    (?: [(\[【「] \s* (?= [^)\]】」]{{1,5}} [)\]】」] ) )?   # an opening bracket, as in (ア)
    {label}
    (?P<mark>
        (?: \s* [)\]】」] | " ) \s* [:=,、.;]?   # (ア), 【ア】: or "ア",
      | \s* (?: [:=,、.;→…] | $ )        # ア: or ア=, or the line's end
      | \s                              # a space or a tab
      | (?<![a-z]) (?=[a-z{{])           # nothing, where the script changes: アpoll()
    )
"""
_BEFORE_A_BLANK = rf"""
    (?: {_QUESTION} [0-9] [\s:.,]* )?   # the question that it belongs to: 設問2 ア
    {_ITEM}
    (?: 空欄 \s* )?
"""
_BLANK = _LABELLED.format(
    before=_BEFORE_A_BLANK,
    label=rf"""(?P<label>
        [{KATAKANA_LABELS}{"".join(LOOK_ALIKES)}a-z]
      | [a-h][0-9] (?= \s* [=:] )       # a1
      | [0-9]{{1,2}} (?= \s* = )         # 2=, the position of a blank that has no label
    )""",
)
_WHOLE_QUESTION = _LABELLED.format(before=_ITEM, label=f"{_QUESTION} (?P<label> [0-9] ) (?![0-9])")


class Label(NamedTuple):
    name: str  # A katakana, a lowercase letter, or a question's label such as 設問1.
    mark: str  # What separates the label from the answer: punctuation, a tab, a space or nothing.
    end: int  # The index at which the answer starts.


def question_label(number: int) -> str:
    return f"設問{number}"


def is_question(label: str) -> bool:
    return label.startswith("設問")


def blank_label(folded: str, start: int = 0) -> Label | None:
    """Find a blank's label at `start` in `folded`, which is text converted to half-width."""
    if match := _match(_BLANK, folded, start):
        name = match["label"].lower()
        return Label(LOOK_ALIKES.get(name, name), _mark(match), match.end())
    return None


def whole_question_label(folded: str, start: int = 0) -> Label | None:
    may_name_a_question = any(word in folded[start : start + _LONGEST] for word in "問qQ")
    if match := may_name_a_question and _match(_WHOLE_QUESTION, folded, start):
        return Label(question_label(int(match["label"])), _mark(match), match.end())
    return None


def _match(pattern: str, folded: str, start: int) -> re.Match[str] | None:
    """Match a pattern. It is compiled only now, because most commands never need it."""
    return re.compile(pattern, re.VERBOSE | re.IGNORECASE | re.ASCII).match(
        folded, start, start + _LONGEST
    )


def _mark(match: re.Match[str]) -> str:
    return match["mark"].strip()[-1:] or match["mark"][:1]

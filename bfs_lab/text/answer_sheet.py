"""Read labelled answers, from a file or from arguments, as people write them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from .errors import UserError
from .language import Text
from .safe import shorten

KATAKANA_LABELS = "アイウエオカキクケコサシスセソタチツテト"
LOOK_ALIKES = {"工": "エ", "力": "カ"}
QUESTION_1 = "設問1"

_QUESTION = r"(?:設\s*問|問|q)\s*"
_LABEL = rf"(?P<label>{_QUESTION}1(?![0-9])|[{KATAKANA_LABELS}工力a-z])"
_LINE = re.compile(
    rf"""[\s・*•"'-]* (?:{_QUESTION}[2-9][\s:.,]*)? (?:\(?[0-9]{{1,2}}[.)]\s*)? (?:空欄\s*)?
    (?: [(\[【「]\s*(?=[^)\]】」]{{1,5}}[)\]】」]) )? {_LABEL}
    (?: \s*[)\]】」"]\s*[:=,、.;]? | \s*(?:[:=,、.;→…]|$) | (?P<space>\s) | (?<![a-z])(?=[a-z{{]) )""",
    re.VERBOSE | re.IGNORECASE,
)
_HEADING = re.compile(rf"{_QUESTION}[2-9][\s:.,]*|(?:#|//).*|[-=_*\s,;]+", re.IGNORECASE)
_CODE = re.compile(r"[a-z][(\[_]|\{")  # a line with this is no title


class Sheet(NamedTuple):
    answers: dict[str, str]
    skipped: list[int]
    """The numbers of the lines that are neither an answer nor a title."""


def read_arguments(arguments: Iterable[str]) -> dict[str, str]:
    answers: dict[str, str] = {}
    for argument in arguments:
        label, answer = split_answer(argument)
        if not (label and answer):
            message = Text(
                "{!r} は「記号=解答」の形ではありません。記号はカタカナか英字 1 文字で、'エ=3' のように全体を引用符で囲みます。",
                "{!r} is not LABEL=ANSWER. Give a katakana or a letter, = and the answer, quoted as one: 'd=3'.",
            )
            raise UserError(message.fill(shorten(argument, 60)))
        add_answer(answers, label, answer)
    return {label: unquoted(answer) for label, answer in answers.items()}


def read_sheet(text: str) -> Sheet:
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    answers: dict[str, str] = {}
    skipped, last = [], ""
    for number, line in lines:
        label, answer = split_answer(line)
        if label and not (number == lines[0][0] and _is_title(line, text)):
            add_answer(answers, last := label, answer)
        elif _HEADING.fullmatch(_fold(line)) or not (last or _CODE.search(_fold(line))):
            continue
        elif last and _runs_on(last, answers[last], line):
            answers[last] = f"{answers[last]}\n{line}".strip()
        else:
            skipped.append(number)
    return Sheet({label: unquoted(text) for label, text in answers.items() if text}, skipped)


def add_answer(answers: dict[str, str], label: str, answer: str) -> None:
    if answers.get(label) not in (None, "", answer):
        message = Text(
            "{} の解答が 2 つあります: {!r} と {!r}", "There are two answers for {}: {!r} and {!r}"
        )
        raise UserError(message.fill(label, shorten(answers[label], 60), shorten(answer, 60)))
    answers[label] = answer


def unquoted(answer: str) -> str:
    """cmd.exe passes single quotes on, and a word processor curls them."""
    match = re.fullmatch(r"['‘`「]([^'‘’`]{2,})['’`」]", answer.strip())
    return match[1] if match else answer.strip()


def _fold(text: str) -> str:
    """Half-width where there is such a form, with every character kept in its place."""
    folded = (unicodedata.normalize("NFKC", character) for character in text)
    return "".join(new if len(new) == 1 else old for old, new in zip(text, folded, strict=True))


def split_answer(line: str) -> tuple[str, str]:
    match = _LINE.match(_fold(line[:80]))
    if match is None:
        return "", line
    label, answer = match["label"].lower(), line[match.end() :].strip()
    if line.startswith("'"):
        answer = answer.removesuffix("'")
    if match[0].rstrip().endswith((",", ";")) or "\t" in line[: match.end() + 1]:
        # A row saved by a spreadsheet.
        answer = re.sub(r'^"(.*)"$', lambda m: m[1].replace('""', '"'), answer.rstrip(",;"))
    return QUESTION_1 if len(label) > 1 else LOOK_ALIKES.get(label, label), answer


def _is_title(line: str, text: str) -> bool:
    """Such as "A list of my answers", on a sheet whose other labels are not letters."""
    others = [split_answer(other)[0] for other in text.split("\n") if other.strip() != line]
    words = re.match(r"[A-Za-z] +[A-Za-z]+ +[A-Za-z]", line)
    return bool(words) and ("a" in others or any(not label.isascii() for label in others))


def _runs_on(label: str, answer: str, line: str) -> bool:
    folded = _fold(answer)
    unclosed = sum(map(folded.count, "({[")) > sum(map(folded.count, ")}]"))
    board_row = label == QUESTION_1 and re.fullmatch(r"[0-9_□\s,]+", _fold(line))
    return not answer or unclosed or bool(board_row)

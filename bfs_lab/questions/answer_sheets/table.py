"""Read a spreadsheet of answers, using its headings to find the columns."""

import csv
import re
from contextlib import suppress

from ...text.words import normalise_keyword
from .labels import blank_label, whole_question_label

_LABEL_HEADINGS = {"空欄", "記号", "設問", "問", "問題", "label", "blank", "question"}
_ANSWER_HEADINGS = {"解答", "回答", "答え", "答", "自分の解答", "answer", "my answer"}
_MOST_TITLE_LINES = 10
_ROW_WITH_MULTILINE_CELL = (
    r"""(?mx) ^ [^"\n]* [,;\t] " [^"\n]* (?: \n [^"\n]* ){1,9} " (?: [,;\t] .* )? $"""
)


def sheet_lines(text: str) -> list[str]:
    """Split the text into lines. Below a header row, keep only the label and answer columns."""
    lines = text.split("\n")
    for number, line in enumerate(lines[:_MOST_TITLE_LINES]):
        headings = [normalise_keyword(cell).strip('"') for cell in re.split("[,;\t]", line)]
        labels, answers = (
            [n for n, heading in enumerate(headings) if heading in known]
            for known in (_LABEL_HEADINGS, _ANSWER_HEADINGS)
        )
        if across := _transposed(lines[number : number + 2]):
            return [*lines[:number], *across, *lines[number + 2 :]]
        if labels and answers:
            separator = next(sign for sign in "\t,;" if sign in line)
            with suppress(csv.Error):
                rows = _two_columns(
                    lines[number + 1 :], separator, len(headings), labels, answers[0]
                )
                return [""] * (number + 1) + rows
    # Join a cell that spans several lines. Empty lines keep the later line numbers right.
    joined = re.sub(
        _ROW_WITH_MULTILINE_CELL,
        lambda row: row[0].replace("\n", " ") + "\n" * row[0].count("\n"),
        text,
    )
    return joined.split("\n")


def _transposed(lines: list[str]) -> list[str]:
    """Turn a row of labels above a row of answers into one line for each answer."""
    separator = next((sign for sign in "\t;" if sign in lines[0]), ",")
    with suppress(csv.Error, ValueError):
        headings, cells = csv.reader(lines, delimiter=separator)
        pairs = [pair for pair in zip(headings, cells, strict=True) if _is_label(pair[0])]
        if len(pairs) > 1 and not any(map(_is_label, cells)):
            return [label.strip() + '\t"' + text.replace('"', '""') + '"' for label, text in pairs]
    return []


def _is_label(cell: str) -> bool:
    label = blank_label(normalise_keyword(cell)) or whole_question_label(normalise_keyword(cell))
    return label is not None and label.end == len(normalise_keyword(cell))


def _two_columns(
    lines: list[str], separator: str, width: int, labels: list[int], answer: int
) -> list[str]:
    rows: list[str] = []
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator)
    for cells in reader:
        # In a row typed by hand, a comma inside the answer has no quotes around it.
        is_whole = len(cells) == width and _is_balanced(cells[answer])
        if is_whole:
            text = " ".join(cells[answer].split("\n")).replace('"', '""')
            label = " ".join(cells[n] for n in labels).strip()
            rows.append(f'{label}\t"{text}"' if label else text)
        rows += (
            [""] * (reader.line_num - len(rows)) if is_whole else lines[len(rows) : reader.line_num]
        )
    return rows


def _is_balanced(cell: str) -> bool:
    return sum(map(cell.count, "([{")) == sum(map(cell.count, ")]}"))

"""Read the rows of answers from Google Forms, Microsoft Forms or a plain sheet."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...text.errors import UserError
from ...text.language import Text, listing, same
from ...text.sheets import HEADER_ROWS, Sheet, cell, find_column, find_columns, find_header_row
from ..submissions.evidence import FORM, Evidence
from .identity import identify
from .roster import (
    EMAIL,
    FAMILY_NAME,
    NAME,
    NUMBER,
    SEAT,
    SECTION,
    YEAR,
    Roster,
    is_seat,
    name_columns,
    name_in,
    section_in,
    whole_number,
)
from .times import possible_orders

_TIMES = (
    "completiontime|完了時刻",
    "timestamp|タイムスタンプ|submitted(?:at)?|(?:提出|回答|送信)?日時|time|date",
)
_EMAIL = f"(?:{EMAIL}|username|ユーザー名)[0-9]?"
# A header as a form words it, such as "1. Your name*" or "学籍番号（半角）".
_ASKED = r"(?:[0-9]+[.)])?(?:your|あなたの)?(?:{})[0-9]?(?:[(:をは].*|[*?.。]*)"
_SCORE_OR_FEEDBACK = re.compile(
    r"""(?:points|feedback|点数|フィードバック) \ * - \  .*      # Microsoft: Points - (b)
      | .* \[ (?:score|feedback|スコア|フィードバック) \]       # Google: 空欄イ [スコア]""",
    re.VERBOSE | re.DOTALL,
)
_SUPERSEDED = Text(
    "同じ学生の新しい回答があるため、{0} 行は点に数えません（行番号: {1}）。",
    "Superseded by a later answer from the same student: {0} row(s) ({1}).",
)
_UNCLEAR_DATES = Text(
    "日付の月と日のどちらが先か分からないため、最新の回答が {} 行目か {} 行目か決められません。確かめてください。",
    "The dates may have the day or the month first, so the latest answer may be row {} or row {}. Check which it is.",
)
_MOST_ROWS_LISTED = 10


class Response(NamedTuple):
    name: str
    id: str
    row: int  # The row in the sheet, counted from 1.
    answers: dict[str, str]
    review: list[Text]
    evidence: Evidence


def read_responses(
    sheet: Sheet, labels: Mapping[str, str], roster: Roster | None, warn: Callable[[Text], object]
) -> list[Response]:
    """Return every row, oldest first. `labels` maps each spelling of a label to the label."""
    columns_by_row = [_answer_columns(row, labels) for row in sheet.rows[:HEADER_ROWS]]
    counts = [len(set(found.values())) for found in columns_by_row]
    known = "|".join([_EMAIL, *map(_ASKED.format, [NAME, FAMILY_NAME, NUMBER, SEAT]), *_TIMES])
    header = find_header_row(sheet.rows, known, counts.index(max(counts)))
    headers, columns = sheet.rows[header], columns_by_row[header]
    _check_columns(sheet.name, headers, columns, [*dict.fromkeys(labels.values())], warn)
    others = ["" if index in columns else heading for index, heading in enumerate(headers)]

    rows = enumerate(sheet.rows[header + 1 :], header + 2)
    body = [(number, row) for number, row in rows if any(map(str.strip, row))]
    if not body:
        raise UserError(
            Text("{} に回答の行がありません。", "{} has no row of answers.").fill(sheet.name)
        )
    responses = []
    for (number, row), evidence in zip(body, _evidence_in(body, others, warn), strict=True):
        answers = {label: cell(row, index) for index, label in columns.items()}
        evidence = replace(
            evidence, content=hashlib.sha256(ascii(answers).encode()).hexdigest()[:16]
        )
        responses.append(
            Response(evidence.shown_name, evidence.shown_id, number, answers, [], evidence)
        )
    time = next((column for pattern in _TIMES for column in find_columns(others, pattern)), None)
    return _oldest_first(responses, [cell(row, time) for _, row in body], roster, warn)


def _evidence_in(
    body: list[tuple[int, list[str]]], headers: list[str], warn: Callable[[Text], object]
) -> list[Evidence]:
    """Report what each row says about its student."""
    # In Microsoft Forms, the column "ID" only numbers the rows.
    is_microsoft = find_column(headers, "starttime|開始時刻") is not None
    any_number = r"number|no\.?|番号" if is_microsoft else r"number|no\.?|番号|id"
    emails, names = find_columns(headers, _EMAIL), name_columns(headers, _ASKED)
    numbers = [
        index for index in find_columns(headers, _ASKED.format(NUMBER)) if index not in emails
    ]
    seats = find_columns(headers, _ASKED.format(SEAT)) + find_columns(headers, any_number)
    year, section = (find_column(headers, _ASKED.format(pattern)) for pattern in (YEAR, SECTION))
    if not (emails or any(names) or numbers or seats):
        message = Text(
            "氏名・学籍番号・メールの列がないため、1 行を 1 人とします。",
            "No column has a name, a number or an address, so each row is a student.",
        )
        warn(message)
    found = []
    for line, row in body:
        number, seat = (whole_number(_first_filled(row, columns)) for columns in (numbers, seats))
        own_section = section_in(row, year, section)
        if not is_seat(seat):
            number, seat = number or seat, ""
        if own_section and is_seat(number):
            number, seat = "", number
        name, address = name_in(row, names), _first_filled(row, emails)
        if not (name or address or number or seat):
            name = f"row {line}"
        found.append(
            Evidence(name, FORM, address=address, number=number, section=own_section, seat=seat)
        )
    return found


def _oldest_first(
    responses: list[Response],
    times: list[str],
    roster: Roster | None,
    warn: Callable[[Text], object],
) -> list[Response]:
    """Sort the responses by time, and tell the teacher which ones a later row supersedes."""
    orders = possible_orders(times)
    ranks = [{index: rank for rank, index in enumerate(order)} for order in orders]
    counted = set()
    for row in identify([response.evidence for response in responses], roster).rows:
        latest, *other = (responses[max(row.attempts, key=rank.__getitem__)] for rank in ranks)
        counted.add(latest.row)
        if other and other[0].answers != latest.answers:
            latest.review.append(_UNCLEAR_DATES.fill(latest.row, other[0].row))
    if superseded := [str(response.row) for response in responses if response.row not in counted]:
        more = " …" if superseded[_MOST_ROWS_LISTED:] else ""
        warn(_SUPERSEDED.fill(len(superseded), ", ".join(superseded[:_MOST_ROWS_LISTED]) + more))
    return [responses[index] for index in orders[0]]


def _first_filled(row: list[str], columns: list[int]) -> str:
    return name_in(row, [[column] for column in columns])


def _answer_columns(headers: Sequence[str], labels: Mapping[str, str]) -> dict[int, str]:
    """Map the index of each column of answers to its blank's label."""
    found = {
        index: _label_in(unicodedata.normalize("NFKC", header).strip().lower(), labels)
        for index, header in enumerate(headers)
    }
    return {index: label for index, label in found.items() if label}


def _label_in(header: str, labels: Mapping[str, str]) -> str | None:
    """Find the label that a header names. The most explicit forms are tried first."""
    if _SCORE_OR_FEEDBACK.fullmatch(header):
        return None
    header = re.sub(
        r"(?:設\s*問|問|\bq(?:uestion)?)\s*([0-9])(?![0-9])", r" 設問\1 ", header, flags=re.ASCII
    )
    forms = [
        r"\[\s*(?:空欄\s*)?(\w{1,3})\s*\]$",  # A row of a grid: 設問2 [エ]
        r"(?:空欄|blank)\s*\W?\s*([ァ-ヶ](?![ァ-ヶー])|[a-z][0-9]?(?![a-z])|[0-9]+)",  # Blank d
        r"(?<![ァ-ヶー~〜-])([ァ-ヶ])(?![ァ-ヶー~〜-])",  # A katakana that stands alone: イ
        r"(?:^|[(\[【]|設問[0-9]\W*)\s*([a-z][0-9]?|[0-9]+)\s*(?:$|[)\]】:.]|に入)",  # (b)
        "(設問[0-9])",
    ]
    for form in forms:
        if found := [labels[name] for name in re.findall(form, header) if name in labels]:
            return found[0]
    return None


def _check_columns(
    name: str,
    headers: Sequence[str],
    columns: Mapping[int, str],
    labels: Sequence[str],
    warn: Callable[[Text], object],
) -> None:
    if not columns:
        message = Text(
            "{} に解答の列がありません。列の見出しに {} のどれかを入れてください。",
            "{} has no column of answers. A header must name one of {}.",
        )
        raise UserError(message.fill(name, ", ".join(labels)))
    for label in labels:
        repeated = [repr(headers[index]) for index in columns if columns[index] == label]
        if len(repeated) > 1:
            message = Text(
                "{} に {} の列が複数あります（{}）。使わない列の見出しを変えてください。",
                "{} has several columns for {} ({}). Rename the columns that do not hold the answers.",
            )
            raise UserError(message.fill(name, label, ", ".join(repeated)))
    if absent := [same(label) for label in labels if label not in columns.values()]:
        warn(
            Text(
                "列がないため、採点しません: {}",
                "These blanks have no column, so they are not marked: {}",
            ).fill(listing(absent))
        )

"""Read each student's latest answers from Google Forms, Microsoft Forms or a plain sheet."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from ...text.errors import UserError
from ...text.language import Text, listing, same
from ...text.sheets import (
    HEADER_ROWS,
    Sheet,
    cell,
    find_column,
    find_columns,
    find_header_row,
    normalized,
)
from ..submissions.evidence import Evidence
from .matching import Identity, RosterIndex
from .roster import EMAIL, NAME, NUMBER, Roster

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
_OTHER_NAME = Text(
    "{} 行目の回答（{}）は同じ学籍番号のため、使っていません。別の学生でないか確かめてください。",
    "Row {} ({}) has the same number, so it is not used. Check that it does not belong to another student.",
)


class Response(NamedTuple):
    name: str
    id: str
    row: int  # The row in the sheet, counted from 1.
    answers: dict[str, str]
    review: list[Text]
    evidence: Evidence = Evidence()


def read_responses(
    sheet: Sheet, labels: Mapping[str, str], roster: Roster | None, warn: Callable[[Text], object]
) -> list[Response]:
    """Return one response for each student. `labels` maps each spelling of a label to the label."""
    columns_by_row = [_answer_columns(row, labels) for row in sheet.rows[:HEADER_ROWS]]
    counts = [len(set(found.values())) for found in columns_by_row]
    known = "|".join([_EMAIL, _ASKED.format(NAME), _ASKED.format(NUMBER), *_TIMES])
    header = find_header_row(sheet.rows, known, counts.index(max(counts)))
    headers, columns = sheet.rows[header], columns_by_row[header]
    _check_columns(sheet.name, headers, columns, [*dict.fromkeys(labels.values())], warn)
    others = ["" if index in columns else heading for index, heading in enumerate(headers)]

    # In Microsoft Forms, the column "ID" only numbers the rows.
    is_microsoft = find_column(others, "starttime|開始時刻") is not None
    any_number = "number|(?:出席)?番号" if is_microsoft else "number|(?:出席)?番号|id"
    emails, names = find_columns(others, _EMAIL), find_columns(others, _ASKED.format(NAME))
    asked_numbers = find_columns(others, _ASKED.format(NUMBER))
    numbers = [index for index in asked_numbers if index not in emails]
    numbers = numbers or find_columns(others, any_number)
    if not (emails or names or numbers):
        message = Text(
            "氏名・学籍番号・メールの列がないため、1 行を 1 人とします。",
            "No column has a name, a number or an address, so each row is a student.",
        )
        warn(message)
    rows = enumerate(sheet.rows[header + 1 :], header + 2)
    body = [(index, row) for index, row in rows if any(map(str.strip, row))]
    latest: dict[object, Response] = {}
    roster_index = RosterIndex(roster.people if roster else [])
    for number, row in _in_time_order(body, others):
        email, name = _first_filled(row, emails), _first_filled(row, names)
        student_number = _first_filled(row, numbers)
        shown = name or student_number or email or f"row {number}"
        answers = {label: cell(row, index) for index, label in columns.items()}
        # Prefer the signed-in address, because anyone can type another student's number.
        is_in_doubt = len(roster_index.candidates(Identity(shown, student_number, "responses"))) > 1
        typed = normalized(student_number or shown), normalized(shown) if is_in_doubt else ""
        key = normalized(email) or typed
        earlier = latest.get(key)
        review = [*earlier.review] if earlier else []
        is_other_name = earlier and normalized(name) not in ("", normalized(earlier.name))
        if earlier and is_other_name and not email and earlier.name != student_number:
            review.append(_OTHER_NAME.fill(earlier.row, earlier.name))
        latest[key] = Response(
            shown, unicodedata.normalize("NFKC", student_number) or email, number, answers, review
        )
    if not latest:
        raise UserError(
            Text("{} に回答の行がありません。", "{} has no row of answers.").fill(sheet.name)
        )
    return _flag_shared_numbers(sorted(latest.values(), key=lambda response: response.row))


def _first_filled(row: list[str], columns: list[int]) -> str:
    values = (cell(row, column) for column in columns)
    return next((value for value in values if value not in ("", "anonymous", "匿名")), "")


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


def _in_time_order(
    body: list[tuple[int, list[str]]], headers: list[str]
) -> list[tuple[int, list[str]]]:
    """Sort the rows by time. A row with no time comes last, because the teacher added it."""
    columns = (column for pattern in _TIMES for column in find_columns(headers, pattern))
    column = next(columns, None)
    times = {number: _parse_time(cell(row, column)) for number, row in body}
    is_day_first = any(12 < time[0] < 32 for time in times.values() if time)

    def order(number: int) -> list[float]:
        first, second, third, *clock = times[number] or [10**5, 0, 0]
        if first > 31:
            return [first, second, third, *clock]
        month, day = (second, first) if is_day_first else (first, second)
        return [third % 2000 + 2000, month, day, *clock]

    return sorted(body, key=lambda pair: order(pair[0]))


def _parse_time(text: str) -> list[float]:
    """Return the date's three numbers in their written order, then the seconds since midnight."""
    text = unicodedata.normalize("NFKC", text).lower()
    if re.fullmatch(r"[0-9]{5}(\.[0-9]+)?", text):  # Excel stores a date as a count of days.
        day = date(1899, 12, 30) + timedelta(int(float(text)))
        return [day.year, day.month, day.day, float(text) % 1 * 86_400]
    numbers = [*map(int, re.findall("[0-9]{1,4}", re.sub(r"(gmt|utc|\+).*", "", text)))]
    if len(numbers) < 3:
        return []
    hour, minute, second = [*numbers[3:], 0, 0, 0][:3]
    if half := re.search("午[前後]|[ap]m", text):
        hour = hour % 12 + 12 * (half[0] in ("午後", "pm"))
    return [*numbers[:3], 3600 * hour + 60 * minute + second]


def _flag_shared_numbers(responses: list[Response]) -> list[Response]:
    """Ask for a review of the responses that give the same student number."""
    counts = Counter(normalized(response.id) for response in responses)
    warning = Text(
        "同じ学籍番号の回答が、別のアドレスか氏名でもあります。",
        "Another address or name answered under the same number.",
    )
    for response in responses:
        if response.id and counts[normalized(response.id)] > 1:
            response.review.append(warning)
    return responses

"""A class's answers, from Google Forms, Microsoft Forms or a plain sheet: each student's latest row."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from ...text.errors import UserError
from ...text.language import Text, listing, same
from ...text.sheets import HEADER_ROWS, Sheet, cell, column_of, header_row, squeezed
from .matching import Directory, Who
from .roster import EMAIL, NAME, NUMBER, Roster

_TIMES = (
    "completiontime|完了時刻",
    "timestamp|タイムスタンプ|submitted(?:at)?|(?:提出|回答|送信)?日時|time|date",
)
_EMAIL = f"(?:{EMAIL}|username|ユーザー名)[0-9]?"
_ASKED = (
    r"(?:[0-9]+[.)])?(?:your|あなたの)?(?:{})[0-9]?(?:[(:をは].*|[*?.。]*)"  # as a form words it
)
_ABOUT_A_QUESTION = re.compile(
    r"(?s)(?:points|feedback|点数|フィードバック) *- .*|.*\[(?:score|feedback|スコア|フィードバック)\]"
)
_OTHER_NAME = Text(
    "{} 行目の回答（{}）は同じ学籍番号のため、使っていません。別の学生でないか確かめてください。",
    "Row {} ({}) has the same number, so it is not used. Check that it is no other student's.",
)


class Response(NamedTuple):
    name: str
    id: str
    row: int  # in the sheet, from 1
    answers: dict[str, str]
    review: list[Text]


def read_responses(
    sheet: Sheet, labels: Mapping[str, str], roster: Roster | None, warn: Callable[[Text], object]
) -> list[Response]:
    """`labels` gives the label for each way to write one."""
    tops = [_answer_columns(row, labels) for row in sheet.rows[:HEADER_ROWS]]
    counts = [len(set(each.values())) for each in tops]
    known = "|".join([_EMAIL, _ASKED.format(NAME), _ASKED.format(NUMBER), *_TIMES])
    header = header_row(sheet.rows, known, counts.index(max(counts)))
    headers, columns = sheet.rows[header], tops[header]
    _check_columns(sheet.name, headers, columns, [*dict.fromkeys(labels.values())], warn)
    others = ["" if n in columns else each for n, each in enumerate(headers)]

    def matching(pattern: str) -> list[int]:
        return [n for n, each in enumerate(others) if re.fullmatch(pattern, squeezed(each))]

    is_serial = (
        column_of(others, "starttime|開始時刻") is not None
    )  # Microsoft's ID counts the rows
    emails, names = matching(_EMAIL), matching(_ASKED.format(NAME))
    numbers = [n for n in matching(_ASKED.format(NUMBER)) if n not in emails]
    numbers = numbers or matching("number|(?:出席)?番号" + "|id" * (not is_serial))
    if not (emails or names or numbers):
        warn(
            Text(
                "氏名・学籍番号・メールの列がないため、1 行を 1 人とします。",
                "No column has a name, a number or an address, so each row is a student.",
            )
        )
    body = [
        (n, row)
        for n, row in enumerate(sheet.rows[header + 1 :], header + 2)
        if any(map(str.strip, row))
    ]
    latest: dict[object, Response] = {}
    directory = Directory(roster.people if roster else [])
    for number, row in _in_time_order(body, others):
        email, name, own = (
            next((x for n in each if (x := cell(row, n)) not in ("", "anonymous", "匿名")), "")
            for each in (emails, names, numbers)
        )
        shown = name or own or email or f"row {number}"
        answers = {label: cell(row, n) for n, label in columns.items()}
        # A signed-in address first: anyone can type another's number.
        is_in_doubt = len(directory.candidates(Who(shown, own, "responses"))) > 1
        key = squeezed(email) or (squeezed(own or shown), squeezed(shown) * is_in_doubt)
        earlier = latest.get(key)
        review = [*earlier.review] if earlier else []
        if (
            earlier
            and not email
            and earlier.name != own
            and squeezed(name) not in ("", squeezed(earlier.name))
        ):
            review.append(_OTHER_NAME.fill(earlier.row, earlier.name))
        latest[key] = Response(
            shown, unicodedata.normalize("NFKC", own) or email, number, answers, review
        )
    if not latest:
        raise UserError(
            Text("{} に回答の行がありません。", "{} has no row of answers.").fill(sheet.name)
        )
    return _flagged(sorted(latest.values(), key=lambda each: each.row))


def _answer_columns(headers: Sequence[str], labels: Mapping[str, str]) -> dict[int, str]:
    found = {
        n: _label_in(unicodedata.normalize("NFKC", x).strip().lower(), labels)
        for n, x in enumerate(headers)
    }
    return {n: label for n, label in found.items() if label}


def _label_in(header: str, labels: Mapping[str, str]) -> str | None:
    if _ABOUT_A_QUESTION.fullmatch(header):
        return None
    header = re.sub(
        r"(?:設\s*問|問|\bq(?:uestion)?)\s*([0-9])(?![0-9])", r" 設問\1 ", header, flags=re.ASCII
    )
    forms = [
        r"\[\s*(?:空欄\s*)?(\w{1,3})\s*\]$",  # a grid's row
        r"(?:空欄|blank)\s*\W?\s*([ァ-ヶ](?![ァ-ヶー])|[a-z][0-9]?(?![a-z])|[0-9]+)",
        r"(?<![ァ-ヶー~〜-])([ァ-ヶ])(?![ァ-ヶー~〜-])",
        r"(?:^|[(\[【]|設問[0-9]\W*)\s*([a-z][0-9]?|[0-9]+)\s*(?:$|[)\]】:.]|に入)",
        "(設問[0-9])",
    ]
    for form in forms:
        if found := [labels[x] for x in re.findall(form, header) if x in labels]:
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
        if len(twice := [repr(headers[n]) for n in columns if columns[n] == label]) > 1:
            message = Text(
                "{} に {} の列が複数あります（{}）。使わない列の見出しを変えてください。",
                "{} has several columns for {} ({}). Rename the one that is no answer.",
            )
            raise UserError(message.fill(name, label, ", ".join(twice)))
    if absent := [same(label) for label in labels if label not in columns.values()]:
        warn(
            Text("列がないため、採点しません: {}", "Not marked, for want of a column: {}").fill(
                listing(absent)
            )
        )


def _in_time_order(
    body: list[tuple[int, list[str]]], headers: list[str]
) -> list[tuple[int, list[str]]]:
    """A row with no time counts as the latest, since the teacher added it."""
    column = next((n for n in (column_of(headers, each) for each in _TIMES) if n is not None), None)
    times = {number: _time(cell(row, column)) for number, row in body}
    is_day_first = any(12 < each[0] < 32 for each in times.values() if each)

    def order(number: int) -> list[float]:
        first, second, third, *clock = times[number] or [10**5, 0, 0]
        if first > 31:
            return [first, second, third, *clock]
        return [
            third % 2000 + 2000,
            *([second, first] if is_day_first else [first, second]),
            *clock,
        ]

    return sorted(body, key=lambda pair: order(pair[0]))


def _time(text: str) -> list[float]:
    """The date's three numbers as they are written, and then the seconds into the day."""
    text = unicodedata.normalize("NFKC", text).lower()
    if re.fullmatch(r"[0-9]{5}(\.[0-9]+)?", text):  # Excel's count of days
        day = date(1899, 12, 30) + timedelta(int(float(text)))
        return [day.year, day.month, day.day, float(text) % 1 * 86_400]
    numbers = [*map(int, re.findall("[0-9]{1,4}", re.sub(r"(gmt|utc|\+).*", "", text)))]
    if len(numbers) < 3:
        return []
    hour, minute, second = [*numbers[3:], 0, 0, 0][:3]
    if half := re.search("午[前後]|[ap]m", text):
        hour = hour % 12 + 12 * (half[0] in ("午後", "pm"))
    return [*numbers[:3], 3600 * hour + 60 * minute + second]


def _flagged(responses: list[Response]) -> list[Response]:
    by_number: dict[str, list[Response]] = {}
    for each in responses:
        by_number.setdefault(squeezed(each.id), []).append(each)
    twice = Text(
        "同じ学籍番号の回答が、別のアドレスか氏名でもあります。",
        "Another address or name answered under the same number.",
    )
    for each in responses:
        if each.id and len(by_number[squeezed(each.id)]) > 1:
            each.review.append(twice)
    return responses

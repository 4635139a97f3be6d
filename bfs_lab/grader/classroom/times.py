"""Put the rows of a form in the order in which they were sent."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]


def possible_orders(cells: Sequence[str]) -> list[list[int]]:
    """Sort the indexes of some times, oldest first. A row with no time was added last, by hand.

    05/03/2026 may be in March or in May. A form adds rows in order, so prefer the reading in which
    the sheet is sorted. If neither is, return both orders.
    """
    times = [_parse_time(text) for text in cells]
    year_last = [time for time in times if time and time[0] < 32]
    readings = [
        is_day_first
        for is_day_first in (False, True)
        if all(time[1 if is_day_first else 0] <= 12 for time in year_last)
    ]
    keys = [[_sort_key(time, reading) for time in times] for reading in readings or [False]]
    keys = [key for key in keys if all(a <= b for a, b in pairwise(filter(None, key)))] or keys
    return [sorted(range(len(cells)), key=lambda n: key[n] or [10**5]) for key in keys]


def _sort_key(time: list[float], is_day_first: bool) -> list[float]:
    if not time or time[0] > 31:
        return time
    first, second, year, seconds = time
    month, day = (second, first) if is_day_first else (first, second)
    return [year % 2000 + 2000, month, day, seconds]


def _parse_time(text: str) -> list[float]:
    """Return the date's three numbers in their written order, then the seconds since midnight."""
    text = unicodedata.normalize("NFKC", text).lower()
    if re.fullmatch(r"[0-9]{5}(\.[0-9]+)?", text):  # Excel stores a date as a count of days.
        day = date(1899, 12, 30) + timedelta(int(float(text)))
        return [day.year, day.month, day.day, float(text) % 1 * 86_400]
    numbers = [*map(int, re.findall("[0-9]{1,4}", re.sub(r"(gmt|utc|\+).*", "", text)))]
    if (month := re.search("|".join(_MONTHS), text)) and len(numbers) > 1:  # 5 March 2026
        day_number, year = sorted(numbers[:2]) if numbers[0] > 31 else numbers[:2]
        numbers[:2] = [year % 2000 + 2000, _MONTHS.index(month[0]) + 1, day_number]
    if len(numbers) < 3:
        return []
    hour, minute, second = [*numbers[3:], 0, 0, 0][:3]
    if half := re.search("午[前後]|[ap]m", text):
        hour = hour % 12 + 12 * (half[0] in ("午後", "pm"))
    return [*numbers[:3], 3600 * hour + 60 * minute + second]

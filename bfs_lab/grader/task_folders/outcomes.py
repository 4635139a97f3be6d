"""Hold what a submission returned, changed and printed against what the teacher's program did."""

import math
import re
from itertools import zip_longest
from typing import Any, NamedTuple

from ...text.language import Text, same
from ...text.safe import shorten
from ..marks.model import Case, Failure

_NUMBER = re.compile(r"(-?[0-9]+(?:\.[0-9]+)?)")
_NOTATION = [  # how Python prints what the notation prints otherwise
    (r"\b(?:True|False)\b", lambda found: found[0].lower()),
    (r"\bNone\b", "未定義"),
    (r"[\[{](?:未定義(?:,\s*|(?=[\]}])))*", "{"),
    (r"\]", "}"),
    (r"\{.*\}", lambda found: re.sub("[\"']", "", found[0])),
    (r"\s*,\s*", ","),
]
GAP = "\ue000"  # in expected output, where the program does not say what parts two values
_SPACING = r"[\s,、，]*"
_MOST_SHOWN = 200


class Expected(NamedTuple):
    calls: list[
        list[Any]
    ]  # for each, its value and then its arguments afterwards, as child/own.py has them
    printed: str
    names: list[list[str]]  # for each call, its function and then its parameters
    is_notation: bool  # printed by pseudocode, so Python's way of writing a value is as good
    first: int = 0  # where the students' lists start


def written(value: Any, first: int = 0) -> str:
    """As Python."""
    if isinstance(value, list):
        return f"[{', '.join(['None'] * first + [written(each, first) for each in value])}]"
    if not isinstance(value, dict):
        return repr(value)
    if "dict" in value:
        return "{" + ", ".join(": ".join(map(written, pair)) for pair in value["dict"]) + "}"
    if "set" in value:
        return "{" + ", ".join(map(written, value["set"])) + "}" if value["set"] else "set()"
    return str(value["other"])


def is_same(expected: Any, actual: Any) -> bool:
    if type(expected) in (int, float) and type(actual) in (int, float):
        is_real = type(expected) is float and abs(actual) < 1e300
        return expected == actual or (is_real and math.isclose(expected, actual, abs_tol=1e-12))
    if type(expected) is not type(actual):
        return False
    if isinstance(expected, dict):
        return is_same([*map(list, expected.items())], [*map(list, actual.items())])
    if isinstance(expected, list):
        return len(expected) == len(actual) and all(map(is_same, expected, actual))
    return bool(expected == actual)


def expectation(case: Case) -> Text:
    expected: Expected = case.expected
    if (value := expected.calls[-1][0]) is not None:
        return same(shorten(written(value, expected.first), _MOST_SHOWN))
    return Text("エラーなく終わること", "that it ends without an error")


def judge(case: Case, actual: Any) -> Failure | None:
    expected: Expected = case.expected
    for theirs, ours, (function, *parameters) in zip(
        expected.calls, actual["calls"], expected.names, strict=True
    ):
        forms = [
            Text("{0} の戻り値が {1}", "{0} returns {1}"),
            *(Text(f"呼出しの後、{p} が {{1}}", f"afterwards, {p} is {{1}}") for p in parameters),
        ]
        for number, (form, wanted, got) in enumerate(zip(forms, theirs, ours, strict=False)):
            is_free = number == 0 and wanted is None and expected.is_notation  # a procedure's value
            if not (is_free or is_same(wanted, got)):
                texts = (
                    shorten(written(each, actual["first"]), _MOST_SHOWN) for each in (wanted, got)
                )
                hint = _value_hint(wanted, got, actual["printed"]) if number == 0 else None
                return Failure(
                    case.shown, *(form.fill(function, each) for each in texts), hint=hint
                )  # type: ignore[misc]
    return _printed_failure(case, actual["printed"])


def _value_hint(wanted: Any, got: Any, printed: str) -> Text | None:
    if got is None and printed.strip() == written(wanted).strip("'"):
        return Text(
            "結果は print ではなく return で返します。", "Return the result: do not print it."
        )
    if isinstance(got, list) and got[:1] == [None] and is_same(wanted, got[1:]):
        return Text("先頭に余分な None があります。", "It has an extra None at the front.")
    return None


def _printed_failure(case: Case, printed: str) -> Failure | None:
    expected: Expected = case.expected
    theirs, ours = (
        [x.rstrip() for x in text.rstrip().splitlines()] for text in (expected.printed, printed)
    )
    if GAP in expected.printed and _fits(
        *("\n".join(map(_as_notation, x)) for x in (theirs, ours))
    ):
        return None
    for number, (wanted, got) in enumerate(zip_longest(theirs, ours), 1):
        if None in (wanted, got) or not _is_same_line(wanted, got, expected.is_notation):
            extra = Text(
                "余分な print を消してください。", "Remove the print that is not asked for."
            )
            hint = extra if wanted is None else None
            return Failure(case.shown, _line(number, wanted), _line(number, got), hint)
    return None


def _line(number: int, text: str | None) -> Text:
    if text is None:
        return Text("出力の {} 行目がない", "the output has no line {}").fill(number)
    shown = shorten(text.replace(GAP, " "), _MOST_SHOWN)
    return Text('出力の {} 行目が "{}"', 'line {} of the output is "{}"').fill(number, shown)


def _fits(wanted: str, got: str) -> bool:
    """Spaces, commas, line breaks or nothing may stand at each GAP."""
    pieces = re.split(rf"{GAP}[\s,、，{GAP}]*", wanted)
    pieces[:-1] = [piece.rstrip(" \n,、，") for piece in pieces[:-1]]
    return re.fullmatch(_SPACING.join(map(re.escape, pieces)), got) is not None


def _is_same_line(wanted: str, got: str, is_notation: bool) -> bool:
    if not is_notation:
        return wanted == got
    if GAP not in wanted:
        return is_same(_parts(wanted), _parts(got))
    parts = _parts(got)
    ways = (_parts(wanted.replace(GAP, gap)) for gap in (" ", "", ","))
    return _fits(_as_notation(wanted), _as_notation(got)) or any(is_same(x, parts) for x in ways)


def _as_notation(line: str) -> str:
    for pattern, replacement in _NOTATION:
        line = re.sub(pattern, replacement, line)  # type: ignore[call-overload]
    return line


def _parts(line: str) -> list[object]:
    pieces = _NUMBER.split(_as_notation(line))
    return [float(p) if n % 2 and _is_plain(p) else p for n, p in enumerate(pieces)]


def _is_plain(number: str) -> bool:
    """Not a code such as 007, nor an integer too long for a float to tell from its neighbours."""
    return not re.match("-?0[0-9]", number) and len(number.partition(".")[0]) < 9

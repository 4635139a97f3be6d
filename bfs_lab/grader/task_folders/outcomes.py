"""Compare what a submission returned, changed and printed with what the model answer did."""

import math
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from ...text.language import Text, listing, same
from ...text.safe import shorten
from ..marks.model import Case, Failure

_NUMBER = re.compile(r"(-?[0-9]+(?:\.[0-9]+)?)")
_TO_NOTATION = [  # Replacements that turn Python's way of printing values into the pseudocode's.
    (r"\b(?:True|False)\b", lambda found: found[0].lower()),
    (r"\bNone\b", "未定義"),
    (r"[\[{](?:未定義(?:,\s*|(?=[\]}])))*", "{"),
    (r"\]", "}"),
    (r"\{.*\}", lambda found: re.sub("[\"']", "", found[0])),
    (r"\s*,\s*", ","),
]
GAP = "\ue000"  # In expected output, this marks a separator that the program does not specify.
WHOLE_RUN = "run()"  # The case that runs a program with no function from its first line.
_SPACING = r"[\s,、，]*"
_MOST_SHOWN = 200
_RETURNS = Text("{} の戻り値が {}", "{} returns {}")
_HAS_THE_VALUE = Text("{} の値が {}", "{} is {}")
_AFTERWARDS = Text("呼出しの後、{} が {}", "afterwards, {} is {}")


class Expected(NamedTuple):
    # Renaming this class or a field changes a task's version, so saved results would be regraded.
    calls: list[list[Any]]  # For each call, its return value and then its arguments afterwards.
    printed: str
    names: list[list[str]]  # For each call, the name of its function and then of its parameters.
    is_notation: bool  # Pseudocode printed this, so Python's way of printing a value also passes.
    first: int = 0  # The index of the first element in the students' lists.


def python_text(value: Any, first: int = 0) -> str:
    """Write a value as Python source, with an unused None in front of lists if `first` is 1."""
    if isinstance(value, list):
        return f"[{', '.join(['None'] * first + [python_text(item, first) for item in value])}]"
    if not isinstance(value, dict):
        return repr(value)
    if "dict" in value:
        return "{" + ", ".join(": ".join(map(python_text, pair)) for pair in value["dict"]) + "}"
    if "set" in value:
        return "{" + ", ".join(map(python_text, value["set"])) + "}" if value["set"] else "set()"
    if "tuple" in value:
        return f"({', '.join(map(python_text, value['tuple']))}{',' * (len(value['tuple']) == 1)})"
    if "object" in value:
        members = (f"{name}={python_text(member, first)}" for name, member in value["object"])
        return f"<{', '.join(members)}>"
    return str(value.get("other", "<…>"))


def is_same(expected: Any, actual: Any, is_typed: bool = False) -> bool:
    """Compare two values. If `is_typed`, a real number does not pass for a whole one."""
    if type(expected) in (int, float) and type(actual) in (int, float):
        if type(expected) is int:
            return expected == actual and not (is_typed and type(actual) is float)
        return expected == actual or (
            abs(actual) < 1e300 and math.isclose(expected, actual, abs_tol=1e-12)
        )
    if type(expected) is not type(actual):
        return False
    if isinstance(expected, dict):
        return is_same([*map(list, expected.items())], [*map(list, actual.items())], is_typed)
    if isinstance(expected, list):
        pairs = zip(expected, actual, strict=False)
        return len(expected) == len(actual) and all(is_same(*pair, is_typed) for pair in pairs)
    return bool(expected == actual)


def expectation(case: Case) -> Text:
    expected: Expected = case.expected
    if (value := expected.calls[-1][0]) is not None:
        return same(shorten(python_text(value, expected.first), _MOST_SHOWN))
    return Text("エラーなく終わること", "that it ends without an error")


class Comparison(NamedTuple):
    """What a task compares. The model answer's behaviour decides, unless task.txt does."""

    results: frozenset[str]  # The functions whose return values count.
    arguments: frozenset[str]  # The functions whose arguments count after the call.
    output: bool
    names_line_breaks: bool  # Whether the source says where a line of output ends.

    def text(self) -> Text:
        forms = (
            Text("{} の戻り値", "what {} returns"),
            Text("{} の呼出し後の引数", "the arguments after {}"),
        )
        parts = [
            form.fill(name)
            for form, names in zip(forms, (self.results, self.arguments), strict=True)
            for name in sorted(filter(str.isidentifier, names))
        ]
        parts += [Text("式の値", "the values of the expressions")] * ("" in self.results)
        parts += [Text("出力", "the output")] * self.output
        return Text("比べるもの: {}", "Compared: {}").fill(listing(parts))

    def judge(self, case: Case, actual: Any) -> Failure | None:
        if failure := self._value_failure(case, actual):
            return failure
        is_right = not self.output or self._prints_the_same(case, actual["printed"])
        if is_right or self.has_labels(case, actual["printed"]):
            return None
        return _printed_failure(case, actual["printed"])

    def _value_failure(self, case: Case, actual: Any) -> Failure | None:
        expected: Expected = case.expected
        for wanted_items, got_items, (function, *parameters), (_, code) in zip(
            expected.calls, actual["calls"], expected.names, case.request[1], strict=True
        ):
            for parameter, wanted, got in zip(
                [None, *parameters], wanted_items, got_items, strict=False
            ):
                counts = function in (self.results if parameter is None else self.arguments)
                # If the pseudocode returns nothing, the Python may return anything.
                is_nothing = parameter is None and wanted is None
                is_free = is_nothing and (expected.is_notation or not function)
                if not counts or is_free or is_same(wanted, got, not expected.is_notation):
                    continue
                if parameter is None:
                    form = _RETURNS if function else _HAS_THE_VALUE
                    hint = _value_hint(wanted, got, actual["printed"])
                else:
                    form, hint = _AFTERWARDS, None
                texts = (python_text(value, actual["first"]) for value in (wanted, got))
                subject = parameter or function or code
                ours, theirs = (form.fill(subject, shorten(one, _MOST_SHOWN)) for one in texts)
                return Failure(case.shown, ours, theirs, hint)
        return None

    def _prints_the_same(self, case: Case, printed: str) -> bool:
        if not _printed_failure(case, printed):
            return True
        wanted, got = (
            [*map(_as_notation, _lines(text))] for text in (case.expected.printed, printed)
        )
        return not self.names_line_breaks and _matches_with_gaps(GAP.join(wanted), "\n".join(got))

    def has_labels(self, case: Case, printed: str) -> bool:
        """Say whether the output is right only once words such as `total:` are taken away."""
        wanted, got = _lines(case.expected.printed), _lines(printed)
        if not self.output or len(wanted) != len(got) or self._prints_the_same(case, printed):
            return False
        return all(
            any(
                _is_same_line(ours, bare, case.expected.is_notation) for bare in _unlabelled(theirs)
            )
            for ours, theirs in zip(wanted, got, strict=True)
        )


def _unlabelled(line: str) -> Iterator[str]:
    """Yield the line, what follows a label's last sign, and the numbers among plain words."""
    yield line
    yield from (line[sign.end() :] for sign in re.finditer(r"(?<=\D)[:：=＝→は]\s*", line))
    if numbers := re.fullmatch(r"[^-\d\[{]*([-\d\[{](?:[-\d\s,.\[\]{}]*[\d\]}])?)[^\d]*", line):
        yield numbers[1]


def _lines(text: str) -> list[str]:
    return [*map(str.rstrip, text.rstrip().splitlines())]


def _value_hint(wanted: Any, got: Any, printed: str) -> Text | None:
    if got is None and printed.strip() == python_text(wanted).strip("'"):
        return Text(
            "結果は print ではなく return で返します。", "Return the result: do not print it."
        )
    if isinstance(got, list) and got[:1] == [None] and is_same(wanted, got[1:]):
        return Text("先頭に余分な None があります。", "It has an extra None at the front.")
    if is_same(*(one.get("tuple", one) if type(one) is dict else one for one in (wanted, got))):
        return Text("中身は合っていますが、型が違います。", "The value is right, but not its type.")
    return None


def _printed_failure(case: Case, printed: str) -> Failure | None:
    expected: Expected = case.expected
    wanted_items, got_items = _lines(expected.printed), _lines(printed)
    texts = ("\n".join(map(_as_notation, lines)) for lines in (wanted_items, got_items))
    if GAP in expected.printed and _matches_with_gaps(*texts):
        return None
    for number, (wanted, got) in enumerate(zip_longest(wanted_items, got_items), 1):
        if None in (wanted, got) or not _is_same_line(wanted, got, expected.is_notation):
            extra = Text(
                "余分な print を消してください。", "Remove the print that is not asked for."
            )
            hint = extra if wanted is None else None
            return Failure(
                case.shown, _describe_line(number, wanted), _describe_line(number, got), hint
            )
    return None


def _describe_line(number: int, text: str | None) -> Text:
    if text is None:
        return Text("出力の {} 行目がない", "the output has no line {}").fill(number)
    shown = shorten(text.replace(GAP, " "), _MOST_SHOWN)
    return Text('出力の {} 行目が "{}"', 'line {} of the output is "{}"').fill(number, shown)


def _matches_with_gaps(wanted: str, got: str) -> bool:
    """Compare two texts, accepting spaces, commas, line breaks or nothing at each GAP."""
    pieces = re.split(rf"{GAP}[\s,、，{GAP}]*", wanted)
    pieces[:-1] = [piece.rstrip(" \n,、，") for piece in pieces[:-1]]
    return re.fullmatch(_SPACING.join(map(re.escape, pieces)), got) is not None


def _is_same_line(wanted: str, got: str, is_notation: bool) -> bool:
    if not is_notation:
        return wanted == got
    if GAP not in wanted:
        return is_same(_text_and_numbers(wanted), _text_and_numbers(got))
    parts = _text_and_numbers(got)
    ways = (_text_and_numbers(wanted.replace(GAP, gap)) for gap in (" ", "", ","))
    return _matches_with_gaps(_as_notation(wanted), _as_notation(got)) or any(
        is_same(way, parts) for way in ways
    )


def _as_notation(line: str) -> str:
    for pattern, replacement in _TO_NOTATION:
        line = re.sub(pattern, replacement, line)  # type: ignore[call-overload]
    return line


def _text_and_numbers(line: str) -> list[object]:
    pieces = _NUMBER.split(_as_notation(line))
    return [
        float(text) if n % 2 and _is_comparable_number(text) else text
        for n, text in enumerate(pieces)
    ]


def _is_comparable_number(number: str) -> bool:
    """Return False for a code such as 007, and for a number too long to compare as a float."""
    return not re.match("-?0[0-9]", number) and len(number.partition(".")[0]) < 9

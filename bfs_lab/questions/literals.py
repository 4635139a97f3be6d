"""Read values as a question writes them, and compare them with the result of a run."""

import math
import re
from collections.abc import Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal

from ..text.words import half_width

Rounding = int | Literal["as written"] | None  # An int is the number of decimal places.
Written = str | list["Written"]  # A number, a word, a "string", or an array of those.

NUMBER = r"-?(?:[0-9]+(?:\.[0-9]+)?|∞)"
_TOKEN = re.compile(r'"[^"]*"|[{}]|[^\s,、{}"→]+')
_WORDS = {"true": True, "真": True, "false": False, "偽": False, "未定義": None, "未定義の値": None}
_SIGNS = str.maketrans("“”„〝〟−–、", '"""""--,')
_DEEPEST = 40


def folded(text: str) -> str:
    """Normalise the text, so that each sign, quotation mark and letter has only one form."""
    text = half_width(text).translate(_SIGNS)
    text = re.sub(r"「([^「」]*)」|[‘']([^‘’']*)[’']", lambda m: f'"{m[1] or m[2] or ""}"', text)
    return re.sub(r"(?<![ァ-ヶ])[-ー] ?(?=[0-9∞])", "-", text)


def outside_brackets(text: str) -> Iterator[tuple[int, str]]:
    """Yield the index and the character for everything outside brackets and strings."""
    depth, quoted = 0, False
    for place, character in enumerate(half_width(text).translate(_SIGNS)):
        quoted ^= character == '"'
        if not quoted:
            depth += (character in "([{") - (character in ")]}")
            if depth == 0:
                yield place, character


def split_outside_brackets(text: str, separators: str) -> list[str]:
    cuts = [place for place, character in outside_brackets(text) if character in separators]
    return [text[a + 1 : b].strip() for a, b in zip([-1, *cuts], [*cuts, len(text)], strict=True)]


def read_values(text: str) -> list[Written] | None:
    """Read a sequence of values. Return None if the braces do not match."""
    open_arrays: list[list[Written]] = [[]]
    for token in _TOKEN.findall(_brackets_to_braces(folded(text))):
        if token == "{" and len(open_arrays) < _DEEPEST:
            open_arrays.append([])
        elif token == "}" and len(open_arrays) > 1:
            open_arrays[-2].append(open_arrays.pop())
        elif token in "{}":
            return None
        else:
            open_arrays[-1].append(token)
    return open_arrays[0] if len(open_arrays) == 1 else None


def _brackets_to_braces(text: str) -> str:
    return re.sub(r'"[^"]*"|[][]', lambda m: {"[": "{", "]": "}"}.get(m[0], m[0]), text)


def stated_rounding(prose: str) -> Rounding:
    """Find how the prose rounds the values it shows, ignoring what a function is said to return."""
    sentences = [part for part in folded(prose).split("。") if not re.search("返[すし]", part)]
    for sentence in sentences:
        found = re.search("小数(?:点以下)?第? *([1-9]) *[位桁]目?(まで|[をで]四捨五入)", sentence)
        if found and "四捨五入" in sentence:
            return int(found[1]) - (found[2] != "まで")
    is_approximate = re.search("約 ?[0-9]|およそ", prose) or "四捨五入" in "".join(sentences)
    return "as written" if is_approximate else None


def is_literal(written: Written) -> bool:
    if isinstance(written, list):
        return all(map(is_literal, written))
    return written in _WORDS or bool(re.fullmatch(f'{NUMBER}|".*"', written))


def is_value(text: str, actual: object, rounded: Rounding = None) -> bool | None:
    """Return whether `text` equals `actual` (JSON data), or None if `text` is not a value."""
    if isinstance(actual, str) and _without_spaces(text) == _without_spaces(actual):
        return True
    if type(actual) in (int, float):
        text = _without_unit(text)
    values = read_values(text)
    if not values:
        return None
    readings = [values[0], values] if len(values) == 1 else [values]
    if isinstance(values[0], str) and len(values) == 1:  # A whole array may be in quotes.
        readings.append([*_TOKEN.findall(values[0].strip('"'))])
    if any(_equals(reading, actual, rounded) for reading in readings):
        return True
    is_word = isinstance(actual, str) or (isinstance(actual, list) and str in map(type, actual))
    return False if is_literal(values) or (is_word and not _is_description(text)) else None


def is_output(text: str, lines: Sequence[str], rounded: Rounding = None) -> bool | None:
    """Compare `text` with printed lines, ignoring separators. Return None for a description."""
    if re.search(r"何も(出力|表示)(され|し)ない", text):
        return not lines
    wanted = _output_items(text)
    for printed in (_output_items(" ".join(lines)), _output_items("".join(lines))):
        if len(wanted) == len(printed) and all(
            _equals(written, _as_number(actual), rounded) or written == actual
            for written, actual in zip(wanted, printed, strict=True)
        ):
            return True
    if len(lines) == 1 and _equals_line(text, lines[0]):
        return True
    return None if _is_description(text) else False


def _equals_line(text: str, line: str) -> bool:
    if re.fullmatch(NUMBER, line):
        return _without_unit(text) == line
    return not line.isascii() and _without_spaces(text) == _without_spaces(line)


def _without_unit(text: str) -> str:
    """Remove a number's unit and its commas: 1,000回 becomes 1000."""
    number = re.fullmatch(
        r'"?約?(-?[0-9]{1,3}(?:,[0-9]{3})+|-?[0-9.]+) ?[回個円点人件]?"?', folded(text).strip()
    )
    return number[1].replace(",", "") if number else text


def _output_items(text: str) -> list[str]:
    return re.findall(r'[^\s,{}"→]+', folded(text))


def _is_description(text: str) -> bool:
    """Return whether the text describes a result in words, which a comparison cannot refute."""
    return bool(re.search(r"[のをがはに].|る。?$|ない。?$", re.sub(r'"[^"]*"', "", folded(text))))


def _without_spaces(text: str) -> str:
    """Remove spaces and quotes, because typesetting adds and drops spaces in a paper's strings."""
    return re.sub(r'[\s"]', "", folded(text))


def _as_number(text: str) -> object:
    is_number = re.fullmatch(r"-?[0-9]{1,15}\.[0-9]+|-?(0|[1-9][0-9]{0,14})", text)
    return float(text) if is_number else text


def _equals(written: Written, actual: object, rounded: Rounding) -> bool:
    if isinstance(written, list):
        return (
            isinstance(actual, list)
            and len(written) == len(actual)
            and all(_equals(*pair, rounded) for pair in zip(written, actual, strict=True))
        )
    if isinstance(actual, str):
        return _without_spaces(written) == _without_spaces(actual)
    if written in _WORDS:
        return _WORDS[written] is actual
    if not re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", written):
        return False
    if type(actual) is not float:
        return type(actual) is int and Decimal(written) == actual
    if rounded is not None and abs(actual) < 1e12 and len(written) < 14:
        unit = Decimal(written) if rounded == "as written" else Decimal(1).scaleb(-rounded)
        return Decimal(str(actual)).quantize(unit, ROUND_HALF_UP) == Decimal(written)
    return math.isclose(float(written), actual, rel_tol=1e-13)

"""Values as a question writes them, and whether a run's result is the one written."""

import math
import re
from collections.abc import Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal

from ..text.words import half_width

Rounding = int | Literal["as written"] | None  # the number of decimal places
Written = str | list["Written"]  # a number, a word or a "string", or an array of those

NUMBER = r"-?(?:[0-9]+(?:\.[0-9]+)?|∞)"
_TOKEN = re.compile(r'"[^"]*"|[{}]|[^\s,、{}"→]+')
_WORDS = {"true": True, "真": True, "false": False, "偽": False, "未定義": None, "未定義の値": None}
_SIGNS = str.maketrans("“”„〝〟−–、", '"""""--,')
_DEEPEST = 40


def folded(text: str) -> str:
    """One form for each sign, quotation mark and letter."""
    text = half_width(text).translate(_SIGNS)
    text = re.sub(r"「([^「」]*)」|[‘']([^‘’']*)[’']", lambda m: f'"{m[1] or m[2] or ""}"', text)
    return re.sub(r"(?<![ァ-ヶ])[-ー] ?(?=[0-9∞])", "-", text)


def outside_brackets(text: str) -> Iterator[tuple[int, str]]:
    """Each character that no bracket or string holds, with its place."""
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
    """The values in a row, or None if the braces do not match."""
    open_arrays: list[list[Written]] = [[]]
    for token in _TOKEN.findall(re.sub(r'("[^"]*")|\[', lambda m: m[1] or "{", _braced(text))):
        if token == "{" and len(open_arrays) < _DEEPEST:
            open_arrays.append([])
        elif token == "}" and len(open_arrays) > 1:
            open_arrays[-2].append(open_arrays.pop())
        elif token in "{}":
            return None
        else:
            open_arrays[-1].append(token)
    return open_arrays[0] if len(open_arrays) == 1 else None


def _braced(text: str) -> str:
    return re.sub(r'("[^"]*")|\]', lambda m: m[1] or "}", folded(text))


def stated_rounding(prose: str) -> Rounding:
    """How the prose rounds the values that it shows. What a function rounds is its own business."""
    sentences = [each for each in folded(prose).split("。") if not re.search("返[すし]", each)]
    for sentence in sentences:
        found = re.search("小数(?:点以下)?第? *([1-9]) *[位桁]目?(まで|[をで]四捨五入)", sentence)
        if found and "四捨五入" in sentence:
            return int(found[1]) - (found[2] != "まで")
    is_rough = re.search("約 ?[0-9]|およそ", prose) or "四捨五入" in "".join(sentences)
    return "as written" if is_rough else None


def is_literal(written: Written) -> bool:
    if isinstance(written, list):
        return all(map(is_literal, written))
    return written in _WORDS or bool(re.fullmatch(f'{NUMBER}|".*"', written))


def is_value(text: str, actual: object, rounded: Rounding = None) -> bool | None:
    """Whether `text` is the value `actual` (as JSON has it), or None if it is no value at all."""
    if isinstance(actual, str) and _bare(text) == _bare(actual):
        return True
    if type(actual) in (int, float):
        text = _plain_number(text)
    values = read_values(text)
    if not values:
        return None
    readings = [values[0], values] if len(values) == 1 else [values]
    if isinstance(values[0], str) and len(values) == 1:  # an array may be quoted whole
        readings.append([*_TOKEN.findall(values[0].strip('"'))])
    if any(_same(each, actual, rounded) for each in readings):
        return True
    is_word = isinstance(actual, str) or (isinstance(actual, list) and str in map(type, actual))
    return False if is_literal(values) or (is_word and not _describes(text)) else None


def is_output(text: str, lines: Sequence[str], rounded: Rounding = None) -> bool | None:
    """Papers print a row of outputs with commas, spaces or nothing between, so none of those count."""
    if re.search(r"何も(出力|表示)(され|し)ない", text):
        return not lines
    wanted = _pieces(text)
    for printed in (_pieces(" ".join(lines)), _pieces("".join(lines))):
        if len(wanted) == len(printed) and all(
            _same(own, _as_number(other), rounded) or own == other
            for own, other in zip(wanted, printed, strict=True)
        ):
            return True
    if len(lines) == 1 and _is_one_text(text, lines[0]):
        return True
    return None if _describes(text) else False


def _is_one_text(text: str, line: str) -> bool:
    if re.fullmatch(NUMBER, line):
        return _plain_number(text) == line
    return not line.isascii() and _bare(text) == _bare(line)


def _plain_number(text: str) -> str:
    """Without a unit, or the commas of 1,000."""
    number = re.fullmatch(
        r'"?約?(-?[0-9]{1,3}(?:,[0-9]{3})+|-?[0-9.]+) ?[回個円点人件]?"?', folded(text).strip()
    )
    return number[1].replace(",", "") if number else text


def _pieces(text: str) -> list[str]:
    return re.findall(r'[^\s,{}"→]+', folded(text))


def _describes(text: str) -> bool:
    """Words about a result, which no comparison can refute."""
    return bool(re.search(r"[のをがはに].|る。?$|ない。?$", re.sub(r'"[^"]*"', "", folded(text))))


def _bare(text: str) -> str:
    """Typesetting puts spaces into a paper's strings, and takes them out."""
    return re.sub(r'[\s"]', "", folded(text))


def _as_number(text: str) -> object:
    return (
        float(text) if re.fullmatch(r"-?[0-9]{1,15}\.[0-9]+|-?(0|[1-9][0-9]{0,14})", text) else text
    )


def _same(written: Written, actual: object, rounded: Rounding) -> bool:
    if isinstance(written, list):
        return (
            isinstance(actual, list)
            and len(written) == len(actual)
            and all(_same(*pair, rounded) for pair in zip(written, actual, strict=True))
        )
    if isinstance(actual, str):
        return _bare(written) == _bare(actual)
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

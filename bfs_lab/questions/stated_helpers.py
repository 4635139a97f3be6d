"""Read the functions and the signs that the prose defines: 関数 f(x) は x の 2 乗を返す."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..pseudocode import Interpreter, Settings, Source
from ..text.language import Text
from .literals import folded
from .prose import HOLE, NAME, Prose
from .wording import OPENING, ROUTINE

_MEANS = "(?:を(?:[整実]数型で|戻り値として)?(?:返す|返し(?:ます)?|表す|表し(?:ます)?|求める|意味する|計算する)|である|とする)"
_TAIL = f"(?:{ROUTINE}|演算子?|もの)?(?:である|とする|です)?"
_FUNCTION = rf"""(?x) {OPENING} (?:{ROUTINE}{NAME}が使う|プログラム中の)? {ROUTINE}?
    (?P<name>{NAME}) (?:\((?P<listed>[A-Za-z0-9_,]*)\))? {ROUTINE}? [は:],?
    (?P<received>.*受け取(?:り|って),?)?                # 引数として整数xを受け取り,
    (?P<meaning>.+?) {_MEANS} {_TAIL} $"""
_SIGN = r"(?:mod|div|[^\w\s,()\[\]{}\"‹›⟦⟧.:=]{1,2})"
_OPERATION = rf"""(?x) {OPENING} (?:演算|式)?
    (?P<left>[A-Za-z]) (?P<sign>{_SIGN}) (?P<right>[A-Za-z]) は,? (?P<meaning>.+?) {_MEANS} {_TAIL} $"""
_REMAINDER = "(?:(?:割り算|除算)の)?(?:剰余算?|余り)"
# What the notation's own signs and functions mean. Such a description changes nothing.
_BUILT_IN_SIGNS = {
    "%|mod": _REMAINDER,
    r"\*|×": "乗算|掛け算|積",
    "∧|AND": "(?:ビット(?:単位|ごと)の)?論理積",
    "∨|OR": "(?:ビット(?:単位|ごと)の)?論理和",
    "⊕|XOR": "(?:ビット(?:単位|ごと)の)?排他的論理和",
    ">>": "論理右シフト",
    "<<": "論理左シフト",
    "←": "代入",
}
_BUILT_IN_FUNCTIONS = {
    "abs": "絶対値",
    "sqrt": "(?:正の)?平方根",
    "pow": "べき乗|累乗",
    "max": "最大値|大きい(?:方|ほう)(?:の値)?",
    "min": "最小値|小さい(?:方|ほう)(?:の値)?",
}
# A function of one argument may be described with no name for it.
_CONVERSIONS = {
    "int(x)": "(?:数字の|数字から成る|整数を表す)?文字列(?:{0})?を整数(?:型|値)?に変換した値",
    "x を文字列に変換した値": "(?:整数|数値)(?:{0})?を文字列(?:型)?に変換した値",
    "x の文字コード": "(?:文字)?(?:{0})?の文字コード",
    "x を文字コードとする文字": "文字コード(?:{0})?(?:に対応する|が表す|の)文字",
}
_OF_THE_ARGUMENTS = (
    f"(?:(?:二つの|与えられた)?(?:引数|値|数)?(?:{NAME}(?:[と,]{NAME})?)?の(?:うち,?)?)?"
)
_DEFINED = Text("{} は {}", "{} is {}")


class _Helper(NamedTuple):
    number: int  # The sentence that defines it.
    head: str  # f(x) or X ▽ Y
    meaning: str
    example: str  # A use of it, which shows whether the meaning can be read.


def add_stated_helpers(prose: Prose, program: str, given: Settings) -> tuple[Settings, list[Text]]:
    """Return `given` with the prose's definitions added, and a sentence for each addition."""
    code, assumed = folded(program), []
    for sign, meaning in _BUILT_IN_SIGNS.items():
        prose.use_matches(
            f"(?:演算子|記号)?(?:{sign})(?:演算子)?は,?(?:{meaning})(?:{_MEANS}{_TAIL}|(?=,))"
        )
    own = Interpreter(settings=given).outline(Source(program)).procedures
    supplied = " ".join(
        [*given.supplied.definitions, *(text.text for text in given.supplied.texts)]
    )
    borrowed = [
        name
        for name in dict.fromkeys(re.findall(rf"(?<![A-Za-z0-9_.])({NAME}) ?\(", code))
        if name not in own and name not in re.findall(NAME, folded(supplied))
    ]
    for helper in [*_functions(prose, borrowed), *_operations(prose, code, supplied)]:
        definitions = [*given.supplied.definitions, f"{helper.head}={helper.meaning}"]
        trial = replace(given, supplied=replace(given.supplied, definitions=definitions))
        is_an_output = re.search("出力|表示", helper.meaning)
        if not is_an_output and not Interpreter(settings=trial).read(helper.example).error:
            given = trial
            prose.use(helper.number, 0, len(prose.sentences[helper.number]))
            assumed.append(_DEFINED.fill(helper.head, helper.meaning))
    described = [name for name in borrowed if _has_an_unread_description(prose, name)]
    return replace(given, described=[*given.described, *described]), assumed


def _functions(prose: Prose, names: list[str]) -> Iterator[_Helper]:
    for number, whole in enumerate(prose.sentences):
        sentence = re.sub("変換(?:して返す|する)$", "変換した値を返す", whole)
        match = re.match(_FUNCTION, sentence) if len(sentence) < 300 else None
        if not match or match["name"] not in names:
            continue
        name, meaning = match["name"], match["meaning"]
        if name in _BUILT_IN_FUNCTIONS and re.fullmatch(
            f"{_OF_THE_ARGUMENTS}(?:{_BUILT_IN_FUNCTIONS[name]})", meaning
        ):
            prose.use(number, 0, len(whole))
            continue
        conversions = (
            code
            for code, words in _CONVERSIONS.items()
            if re.fullmatch(f"(?:引数の?)?{words.format(NAME)}", meaning)
        )
        if (
            "," not in (match["listed"] or "")
            and name != "int"
            and (code := next(conversions, None))
        ):
            yield _Helper(number, f"{name}(x)", code, f"整数型: x ← {name}(1)")
            continue
        # The meaning may name the arguments in any order, so only a single one is taken from it.
        alone = re.findall(f"引数({NAME})", meaning)
        listed = match["listed"] or match["received"] or (alone[0] if len({*alone}) == 1 else "")
        head = f"{name}({', '.join(re.findall(NAME, listed))})"
        text = _as_written(prose, meaning)
        if listed and text:
            example = f"整数型: x ← {name}({', '.join('1' for _ in re.findall(NAME, listed))})"
            yield _Helper(number, head, re.sub(r"引数 ?", "", text), example)


def _operations(prose: Prose, code: str, supplied: str) -> Iterator[_Helper]:
    for number, sentence in enumerate(prose.sentences):
        match = re.match(_OPERATION, sentence) if len(sentence) < 300 else None
        if not match or not (text := _as_written(prose, match["meaning"])):
            continue
        left, sign, right = match["left"], match["sign"], match["right"]
        remainder = f"{left}を{right}で割った(?:ときの)?{_REMAINDER}"
        if sign in ("%", "mod") and re.fullmatch(remainder, match["meaning"]):
            prose.use(number, 0, len(sentence))
        elif sign in code and sign not in supplied and not _needs_precedence(sign, code):
            operands = {left: "X", right: "Y"}
            pieces = re.split(f"({NAME})", text)
            meaning = "".join(operands.get(piece, piece) for piece in pieces)
            yield _Helper(number, f"X {sign} Y", meaning, f"整数型: x ← 1 {sign} 2")


def _needs_precedence(sign: str, code: str) -> bool:
    """Return whether the sign stands beside another without brackets, as in `a + b ▽ c`."""
    own, operand = re.escape(sign), r"(?:[\w.\[\] ]|\([^()]*\))*"
    other = rf"(?:[-+×÷*/%]|mod|{own})"
    return bool(re.search(f"{other}{operand}{own}|{own}{operand}{other}", code))


def _as_written(prose: Prose, marked: str) -> str | None:
    """Find a part of a sentence in the text, with the spaces that `a mod b` needs."""
    words = re.sub(r"\s", "", prose.unmarked(marked))
    found = re.search(r"\s*".join(map(re.escape, words)), prose.text)
    return found[0].replace("\n", "") if found and not HOLE.search(words) else None


def _has_an_unread_description(prose: Prose, name: str) -> bool:
    describes = rf"(?<![A-Za-z0-9_.]){name}(?:\([^()]*\))?{ROUTINE}?(?:は|とは|を.*(?:定義|定め))"
    unread = (part for n in range(len(prose.sentences)) for part in prose.unused_parts(n))
    in_tables = (
        row[0].partition("(")[0].strip()
        for number, table in enumerate(prose.tables)
        for row in table
        if number not in prose.used_tables
    )
    return any(re.search(describes, part) for part in unread) or name in in_tables

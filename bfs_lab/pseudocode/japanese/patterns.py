"""Patterns over lemmas, and the node that each builds.

A pattern follows its first operand. In it, {} is a further operand, a|b is either word, and
[ ] holds words that may be left out. Any form or synonym of a word matches its lemma.
"""

from collections.abc import Callable
from typing import Any

from ..paste.source import Token
from ..syntax import tree
from . import meanings as m

Build = Callable[..., Any]  # takes the phrase's first token, and then its operands


def _means(meaning: m.Meaning, *constants: int) -> Build:
    """`constants` come after the operands."""
    return lambda at, *operands: tree.Phrase(
        at, meaning, [*operands, *(tree.Constant(at, each) for each in constants)]
    )


def _sign(sign: str, constant: int | None = None) -> Build:
    return lambda at, x, y=None: tree.Binary(at, sign, x, y or tree.Constant(at, constant))


def _then(first: Build, second: Build) -> Build:
    return lambda at, *operands: second(at, first(at, *operands))


def _swapped(build: Build) -> Build:
    return lambda at, x, y: build(at, y, x)


def _either(build: Build) -> Build:
    return lambda at, x, y, z: tree.Binary(at, "or", build(at, x, y), build(at, x, z))


def _same(at: Token, x: tree.Expression, *ignored: tree.Expression) -> tree.Expression:
    return x


def _pair(at: Token, *operands: tree.Expression) -> tree.Expression:
    return tree.ArrayLiteral(at, [*operands])


def _span(
    at: Token, items: tree.Expression, first: tree.Expression, count: tree.Expression
) -> tree.Expression:
    last = tree.Binary(at, "-", tree.Binary(at, "+", first, count), tree.Constant(at, 1))
    return tree.Phrase(at, m.portion, [items, first, last])


def _first_few(at: Token, items: tree.Expression, count: tree.Expression) -> tree.Expression:
    return tree.Phrase(at, m.portion, [items, tree.Constant(at, 1), count])


def _rest(at: Token, items: tree.Expression, first: tree.Expression) -> tree.Expression:
    return tree.Phrase(at, m.portion, [items, first, tree.Phrase(at, m.length, [items])])


def unfilled(at: Token, *sizes: tree.Expression) -> tree.Expression:
    """An array of that size, whose elements are 未定義."""
    inside = unfilled(at, *sizes[1:]) if sizes[1:] else tree.Constant(at, None)
    return tree.Phrase(at, m.repeated, [sizes[0], inside])


_ITEM = "要素|文字|値"
_PART = "[の 文字列|配列|要素|文字|部分文字列]"
_RESULT = "値|結果|数|数値|文字列|配列|整数"
_descending = _then(_means(m.ascending), _means(m.backwards))

PREFIXES: dict[str, m.Meaning] = {"not": m.negation, "-": m.negative, "+": m.positive}

# These add nothing to their operand.
FILLERS = ["の 値|結果|複製", "の {} 文字 だけ から 成る 文字列"]

# These say that a statement or a condition is about an array's elements, and not the array.
EVERY = [
    "の 全て の 要素|文字",
    "の 全要素",
    "の 要素 [の] 全て",
    "の いずれ の 要素|文字",
    "の 要素 の いずれ",
]
SOME = ["の いずれか [の 要素|文字]", "の 要素|文字 の いずれか"]

# These bind as tightly as an index does.
VALUES: dict[str, Build] = {
    **dict.fromkeys(FILLERS, _same),
    "の 要素数|行数|文字数": _means(m.length),
    "の 要素|文字 の 数|要素数": _means(m.length),
    "の 列数": _means(m.column_count),
    "の [要素 の] [値 の] 和|合計": _means(m.total),
    "の 行番号 {} の 要素 の 和|合計": _means(m.row_total),
    "の {} 行目 の [要素 の] 和|合計": _means(m.row_total),
    "の 列番号 {} の 要素 の 和|合計": _means(m.column_total),
    "の {} 列目 の [要素 の] 和|合計": _means(m.column_total),
    "の [要素 の] 平均": _means(m.average),
    "の [要素 の] 最大値": _means(m.largest),
    "の [要素 の] 最小値": _means(m.smallest),
    "の {} 乗": _means(m.power),
    "の 二乗": _means(m.power, 2),
    "の {} 倍": _sign("×"),
    "の [正 の] 平方根": _means(m.square_root),
    "の 絶対値": _means(m.absolute),
    "の 文字コード": _means(m.character_code),
    "の 要素番号 {} の 要素|値": lambda at, array, number: tree.Index(at, array, number),
    f"の [先頭 から] {{}} 番目 の {_ITEM}": _means(m.nth),
    "の [先頭 から] {} 文字目 [の 文字]": _means(m.nth),
    f"の 末尾 から {{}} 番目 の {_ITEM}": _means(m.nth_from_end),
    "の 末尾 から {} 文字目 [の 文字]": _means(m.nth_from_end),
    f"の 先頭 [の] {_ITEM}": _means(m.nth, 1),
    f"の 末尾 [の] {_ITEM}": _means(m.nth_from_end, 1),
    f"の {{}} 番目|文字目 から {{}} 番目|文字目 まで {_PART}": _means(m.portion),
    f"の 要素番号 {{}} から {{}} まで {_PART}": _means(m.slice_by_index),
    f"の {{}} 番目|文字目 から 末尾 まで {_PART}": _rest,
    f"の {{}} 番目|文字目 から {{}} 文字|個 [分] {_PART}": _span,
    f"の 先頭 から|の {{}} 文字|個 {_PART}": _first_few,
    f"の 先頭 から {{}} 番目|文字目 まで {_PART}": _first_few,
    f"の 末尾 から|の {{}} 文字|個 {_PART}": _means(m.last_few),
}

# These take the whole product or division before them.
ROUNDINGS: dict[str, Build] = {
    "の 整数部分": _means(m.whole_part),
    **{
        f"{opening} {verb} {_RESULT}": _means(meaning)
        for opening in ("の 小数点以下 を", "を [小数点以下 で] [整数 に]")
        for verb, meaning in {
            "切り上げる": m.rounded_up,
            "切り捨てる": m.rounded_down,
            "四捨五入": m.rounded,
        }.items()
    },
    "を {} で 割る [間 の] 余り": _sign("mod"),
    "を {} で 割る [間 の] 商": _sign("商"),
    f"を {{}} で 割る {_RESULT}": _sign("÷"),
    f"を {{}} 倍 する {_RESULT}": _sign("×"),
    f"を {{}} 乗 する {_RESULT}": _means(m.power),
    f"に {{}} を 加える {_RESULT}": _sign("+"),
    f"に {{}} を 掛ける {_RESULT}": _sign("×"),
    f"から {{}} を 引く {_RESULT}": _sign("-"),
    "と {} [と] の 和": _sign("+"),
    "と {} [と] の 差": _sign("-"),
    "と {} [と] の 積": _sign("×"),
    "と {} の [うち] [の] 大きい方|最大値": _then(_pair, _means(m.largest)),
    "と {} の [うち] [の] 小さい方|最小値": _then(_pair, _means(m.smallest)),
    f"と|に {{}} を [この 順 に] 連結 {_RESULT}": _means(m.joined),
    f"の 末尾 に {{}} を 連結|追加 {_RESULT}": _means(m.joined),
    f"を 整数|数値 [型] に 変換|する {_RESULT}": _means(m.to_integer),
    f"を 実数 [型] に 変換|する {_RESULT}": _means(m.to_real),
    f"を 文字列|文字 [型] に 変換|する {_RESULT}": _means(m.to_text),
    "を 文字コード と する 文字": _means(m.coded_character),
    f"を 大文字 に 変換|する {_RESULT}|文字": _means(m.upper_case),
    f"を 小文字 に 変換|する {_RESULT}|文字": _means(m.lower_case),
    f"を 昇順 に 並べる {_RESULT}": _means(m.ascending),
    f"を 降順 に 並べる {_RESULT}": _descending,
    f"を 逆順 に 並べる|する {_RESULT}": _means(m.backwards),
}

# These change the ÷ before them into another operator.
DIVISIONS = {"の 商": "商", "の 余り": "mod"}

_is_multiple = _means(m.divisible)
_holds = _means(m.contains)

# Each may be followed by である and by a negation. A string is the comparison that it stands for.
CONDITIONS: dict[str, str | Build] = {
    "が|も [全て] {}": "=",
    "が|も [全て] {} と|に 等しい|同じ": "=",
    "と {} [と] が 等しい|同じ": "=",
    "が|も [全て] {} と 異なる": "≠",
    "と {} [と] が 異なる": "≠",
    "が|も [全て] {} 以上": "≧",
    "が|も [全て] {} 以下": "≦",
    "が|も [全て] {} 未満": "<",
    "が|も [全て] {} より 小さい": "<",
    "が|も [全て] {} を 下回る": "<",
    "が|も [全て] {} より 大きい": ">",
    "が|も [全て] {} を 超える": ">",
    "が [全て] 正 [の 数|値|整数]": _sign(">", 0),
    "が [全て] 負 [の 数|値|整数]": _sign("<", 0),
    "が [全て] {} 以上 [かつ] {} 以下": _means(m.within),
    "が {} から {} [まで] の 範囲": _means(m.within),
    "が [全て] {} 以上 [かつ] {} 未満": _means(m.within_below),
    "が [全て] {} で 割り切れる": _is_multiple,
    "が {} と {} [の 両方] で 割り切れる": _is_multiple,
    "が {} で も {} で も 割り切れる": _is_multiple,
    "が {} で も {} で も 割り切れる ない": _then(_either(_is_multiple), _means(m.negation)),
    "が {} または {} で 割り切れる": _either(_is_multiple),
    "が {} と {} の いずれか で 割り切れる": _either(_is_multiple),
    "が {} と {} の いずれか [と 等しい]": _either(_sign("=")),
    "が {} で も {} で も 含まれる": _either(_sign("=")),  # でも…でもない
    "が [全て] {} の 倍数": _is_multiple,
    "が {} の 約数": _swapped(_is_multiple),
    "が [全て] 偶数": _means(m.divisible, 2),
    "が [全て] 奇数": _then(_means(m.divisible, 2), _means(m.negation)),
    "が [全て] 空": _means(m.is_empty),
    "が {} を 含む": _holds,
    "[の 要素] に [も] {} が 含まれる|代入": _holds,
    "が {} [の 要素] に [も] 含まれる|代入": _swapped(_holds),
}

# These give a condition a second subject, and say how the two results are joined.
PAIRS = {"と {} [の 両方]": "and", "と {} の [うち] いずれか": "or"}

# These follow a whole condition.
UNTIL = ["[に|と] [成る] まで [繰り返す]"]
NEGATIONS = ["である ない"]

# These follow the word 要素数, and make an array of that size.
SIZED = ["[が] {} [個] の [整数|実数|文字|文字列|論理] [型] [の] 配列"]

# These stand between { and }.
ARRAYS: dict[str, Build] = {"個 の {}": _means(m.repeated), "行 [,] {} 列 の {}": _means(m.grid)}

# Before the verb 出力, these may stand in any order. Each gives a separator, or says that the
# operands' elements are meant (True), or that the line goes on (False), or adds nothing (None).
OUTPUTS: dict[str, str | bool | None] = {
    **{
        f"{name} {by}": separator
        for name, separator in {"コンマ": ",", "空白": " ", "改行": "\n"}.items()
        for by in ("区切り で", "で 区切る")
    },
    "区切る ない [に]": "",
    "連結": "",
    "先頭 から [順 に]": True,
    "要素番号 [の] 順 に": True,
    "全て": True,
    "[この] 順 に": None,
    "画面 に": None,
    "改行 ない [に]": False,
    ",": None,
}


def _changes(sign: str, constant: int | None = None) -> Build:
    return lambda at, x, y=None: tree.Assign(at, x, _sign(sign, constant)(at, x, y))


def _does(build: Build) -> Build:
    return lambda at, *operands: tree.Perform(at, build(at, *operands))


def _in_place(order: Build) -> Build:
    return lambda at, x: tree.Perform(at, tree.Phrase(at, m.rearrange, [x, order(at, x)]))


def _prepend(at: Token, items: tree.Expression, value: tree.Expression) -> tree.Statement:
    return tree.Perform(at, tree.Phrase(at, m.insert_nth, [items, tree.Constant(at, 1), value]))


def _remove(at: Token, element: tree.Expression) -> tree.Statement | None:
    """The element was read as a value, such as 「aの末尾の要素」."""
    if not isinstance(element, tree.Phrase) or element.meaning not in (m.nth, m.nth_from_end):
        return None
    items, number = element.operands
    if element.meaning is m.nth:
        return tree.Perform(at, tree.Phrase(at, m.remove_nth, [items, number]))
    is_last = isinstance(number, tree.Constant) and number.value == 1
    return tree.Perform(at, tree.Phrase(at, m.remove_last, [items])) if is_last else None


# These are statements.
ACTIONS: dict[str, Build] = {
    "[の 末尾] に {} を 追加": tree.Append,
    "の 末尾 に {} を 連結|加える|挿入": tree.Append,
    "を {} [の 末尾] に 追加": _swapped(tree.Append),
    "の 先頭 に {} を 追加|挿入": _prepend,
    "を {} の 先頭 に 追加|挿入": _swapped(_prepend),
    "の {} 番目 に {} を 挿入": _does(_means(m.insert_nth)),
    "を 削除": _remove,
    "から 末尾 の 要素|値 を 削除": _does(_means(m.remove_last)),
    "の 末尾 を 削除": _does(_means(m.remove_last)),
    "から 先頭 の 要素|値 を 削除": _does(_means(m.remove_nth, 1)),
    "の 先頭 を 削除": _does(_means(m.remove_nth, 1)),
    "から {} 番目 の 要素|値 を 削除": _does(_means(m.remove_nth)),
    "と {} [と] を 入れ替える": tree.Swap,
    "を {} と 入れ替える": tree.Swap,
    "を {} [だけ] 増やす": _changes("+"),
    "に {} を 加える": _changes("+"),
    "を {} に 加える": _swapped(_changes("+")),
    "を インクリメント": _changes("+", 1),
    "を {} [だけ] 減らす": _changes("-"),
    "から {} を 引く": _changes("-"),
    "を {} から 引く": _swapped(_changes("-")),
    "を デクリメント": _changes("-", 1),
    "を {} 倍 [に] する": _changes("×"),
    "に {} を 掛ける": _changes("×"),
    "を {} で 割る": _changes("÷"),
    "に {} を 代入|設定": tree.Assign,
    "を {} に 代入": _swapped(tree.Assign),
    "を {} に|と|で する|設定": tree.Assign,
    "を 空 に する": lambda at, x: tree.Assign(at, x, tree.ArrayLiteral(at, [])),
    "[の 要素] を 昇順 に 並べる": _in_place(_means(m.ascending)),
    "[の 要素] を 降順 に 並べる": _in_place(_descending),
    "[の 要素] を 逆順 に 並べる|する": _in_place(_means(m.backwards)),
    "の 要素 を {} の 要素 で 置き換える": _does(_means(m.rearrange)),
    "を [結果 と して] 返す": tree.Return,
}

# A for's brackets hold its counter, and then these in any order. Each gives one part of the count.
LOOPS = {
    "{} から [始める]": "first",
    "{} まで": "last",
    "{} を 超える|下回る ない 範囲 で": "last",
    "{} 以下|以上 の 間|範囲 [で]": "last",
    "{} 未満 まで|の [間|範囲] [で]": "beyond",
    "{} ずつ": "step",
    "増やす": "up",
    "減らす": "down",
    "順 に": "",
    "繰り返す|繰返し": "",
    ",": "",
}
FOR_EACH = ["に {} [の 要素] を [先頭 から] [順 に] 代入"]
EACH_OF = ["の 全要素 {} に ついて"]
GOING_ON = ["次 の 繰返し [処理] に [進む]", "continue"]
LINE_BREAK = ["改行 [する]", "改行 を 出力|する"]
LEAVING = ["繰返し [処理] を|から 抜ける", "break"]

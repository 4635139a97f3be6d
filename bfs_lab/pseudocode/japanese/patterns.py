"""The tables of Japanese phrases. Each entry is a pattern, and the builder of its tree.

A pattern is the words after the first operand. In it, {} is another operand, a|b is either word,
and [ ] holds optional words. A word is a lemma of lexicon.py, and matches all its forms and
synonyms. To add a phrase, add one entry to VALUES, OPERATIONS, CONDITIONS or ACTIONS:

    "の {} 行目 の 平均": then(tree.Index, core(meanings.average)),
"""

from ..paste.source import Token
from ..syntax import tree
from . import derived, lowering, meanings
from .lowering import Build, binary, core, either, perform, shown_as, swapped, then, update


def unfilled(at: Token, *sizes: tree.Expression) -> tree.Expression:
    """Build an array of the given sizes, whose elements are 未定義."""
    return lowering.filled_array(at, *sizes, tree.Constant(at, None))


_ITEM = "要素|文字|値"
_PART = "[の 文字列|配列|要素|文字|部分文字列]"
_RESULT = "値|結果|数|数値|文字列|配列|整数"
_descending = then(core(meanings.ascending), core(meanings.backwards))
_row_total = shown_as("{}の行番号{}の要素の和", then(tree.Index, core(meanings.total)))
_column_total = shown_as(
    "{}の列番号{}の要素の和", then(core(meanings.column), core(meanings.total))
)

PREFIXES: dict[str, meanings.Meaning] = {
    "not": meanings.negation,
    "-": meanings.negative,
    "+": meanings.positive,
}

# These do not change the value of their operand.
FILLERS = ["の 値|結果|複製", "の {} 文字 だけ から 成る 文字列"]

# These make a statement or a condition apply to an array's elements instead of the array.
EVERY = [
    "の 全て の 要素|文字",
    "の 全要素",
    "の 要素 [の] 全て",
    "の いずれ の 要素|文字",
    "の 要素 の いずれ",
]
SOME = ["の いずれか [の 要素|文字]", "の 要素|文字 の いずれか"]

# These phrases give a value, and bind as tightly as an index does.
VALUES: dict[str, Build] = {
    **dict.fromkeys(FILLERS, lambda at, value, *ignored: value),
    "の 要素数|行数|文字数": core(meanings.length),
    "の 要素|文字 の 数|要素数": core(meanings.length),
    "の 列数": core(meanings.column_count),
    "の [要素 の] [値 の] 和|合計": core(meanings.total),
    "の 行番号 {} の 要素 の 和|合計": _row_total,
    "の {} 行目 の [要素 の] 和|合計": _row_total,
    "の 列番号 {} の 要素 の 和|合計": _column_total,
    "の {} 列目 の [要素 の] 和|合計": _column_total,
    "の [要素 の] 平均": core(meanings.average),
    "の [要素|中 の] 最大値": core(meanings.largest),
    "の [要素|中 の] 最小値": core(meanings.smallest),
    "の {} 乗": core(meanings.power),
    "の 二乗": core(meanings.power, 2),
    "の {} 倍": binary("×"),
    "の [正 の] 平方根": core(meanings.square_root),
    "の 絶対値": core(meanings.absolute),
    "の 文字列 [表現]": shown_as("{}の文字列", derived.single_text),
    "の 否定": core(meanings.negation),
    "の {} 行 [,] {} 列 の 要素|値": lambda at, x, row, column: tree.Index(
        at, tree.Index(at, x, row), column
    ),
    "の 文字コード": core(meanings.character_code),
    "の 要素番号 {} の 要素|値": tree.Index,
    f"の [先頭 から] {{}} 番目 の {_ITEM}": core(meanings.element_at),
    "の [先頭 から] {} 文字目 [の 文字]": core(meanings.element_at),
    f"の 末尾 から {{}} 番目 の {_ITEM}": core(meanings.element_from_end),
    "の 末尾 から {} 文字目 [の 文字]": core(meanings.element_from_end),
    f"の 先頭 [の] {_ITEM}": core(meanings.element_at, 1),
    f"の 末尾 [の] {_ITEM}": core(meanings.element_from_end, 1),
    f"の {{}} 番目|文字目 から {{}} 番目|文字目 まで {_PART}": core(meanings.portion),
    f"の 要素番号 {{}} から {{}} まで {_PART}": shown_as(
        "{}の要素番号{}から{}までの要素", lowering.slice_by_index
    ),
    f"の {{}} 番目|文字目 から 末尾 まで {_PART}": lowering.slice_to_end,
    f"の {{}} 番目|文字目 から {{}} 文字|個 [分] {_PART}": lowering.slice_by_count,
    f"の {{}} 番目|文字目 以降 {_PART}": lowering.slice_to_end,
    f"の 先頭 [から|の] {{}} 文字|個 {_PART}": lowering.slice_from_start,
    f"の 先頭 から {{}} 番目|文字目 まで {_PART}": lowering.slice_from_start,
    f"の 末尾 [から|の] {{}} 文字|個 {_PART}": core(meanings.last_elements),
}

# These phrases give a value, and apply to the whole product or division before them.
OPERATIONS: dict[str, Build] = {
    "の 整数部分": core(meanings.whole_part),
    **{
        f"{opening} {verb} {_RESULT}": core(meaning)
        for opening in ("の 小数点以下 を", "を [小数点以下 で] [整数 に]")
        for verb, meaning in derived.ROUNDINGS.items()
    },
    "の [小数点以下] [の] 切捨て値": core(meanings.rounded_down),
    "の [小数点以下] [の] 切上げ値": core(meanings.rounded_up),
    **{
        f"{wording.replace('…', verb)} {_RESULT}": shown_as(
            f"{{}}の小数第{{}}位{'以下' if dropped else '未満'}を{derived.PAST[verb]}値",
            derived.at_place(meaning, dropped),
        )
        for verb, meaning in derived.ROUNDINGS.items()
        for wording, dropped in {
            f"の {derived.PLACE} [以下] を …": 1,
            f"の {derived.PLACE} 未満 を …": 0,
        }.items()
    },
    f"を {derived.PLACE} で 四捨五入 {_RESULT}": shown_as(
        "{}の小数第{}位を四捨五入した値", derived.at_place(meanings.rounded, 1)
    ),
    f"を 四捨五入 {derived.PLACE} まで 求める {_RESULT}": shown_as(
        "{}の小数第{}位未満を四捨五入した値", derived.at_place(meanings.rounded, 0)
    ),
    "を 呼び出す 結果": lambda at, call: call,
    "を 反転 文字列|配列": core(meanings.backwards),
    "の [全て の] ビット を 反転 値|結果": core(meanings.negation),
    "の {} による 余り": binary("mod"),
    f"の 先頭 に {{}} を 連結 {_RESULT}": swapped(core(meanings.joined)),
    "の 桁数": shown_as(
        "{}の桁数",
        then(
            then(core(meanings.absolute), binary("商", 1)),
            then(core(meanings.to_text), core(meanings.length)),
        ),
    ),
    "の 一の位 [の 数|値|数字]": shown_as("{}の一の位", derived.digit(1)),
    "の 十の位 [の 数|値|数字]": shown_as("{}の十の位", derived.digit(10)),
    "の 百の位 [の 数|値|数字]": shown_as("{}の百の位", derived.digit(100)),
    "と {} [と] の [ビット単位 の] 論理積": binary("and"),
    "と {} [と] の [ビット単位 の] 論理和": binary("or"),
    "と {} [と] の [ビット単位 の] 排他的論理和": binary("⊕"),
    **{f"{pattern} {_RESULT}": binary(sign) for pattern, sign in derived.SHIFTS.items()},
    **{f"から {verb} 値|要素|結果": derived.method(name) for verb, name in derived.TAKING.items()},
    "を {} で 割る [間 の] 余り": binary("mod"),
    "を {} で 割る [間 の] 商": binary("商"),
    f"を {{}} で 割る {_RESULT}": binary("÷"),
    f"を {{}} 倍 する {_RESULT}": binary("×"),
    f"を {{}} 乗 する {_RESULT}": core(meanings.power),
    f"に {{}} を 加える {_RESULT}": binary("+"),
    f"に {{}} を 掛ける {_RESULT}": binary("×"),
    f"から {{}} を 引く {_RESULT}": binary("-"),
    "と {} [と] の 和": binary("+"),
    "と {} [と] の 差": lowering.difference,
    "と {} [と] の 積": binary("×"),
    "と {} の [うち] [の] 大きい方|最大値": then(lowering.array_of, core(meanings.largest)),
    "と {} の [うち] [の] 小さい方|最小値": then(lowering.array_of, core(meanings.smallest)),
    f"と|に {{}} を [この 順 に] 連結 {_RESULT}": core(meanings.joined),
    f"の 末尾 に {{}} を 連結|追加 {_RESULT}": core(meanings.joined),
    f"を 整数|数値 [型] に 変換|する {_RESULT}": core(meanings.to_integer),
    f"を 実数 [型] に 変換|する {_RESULT}": core(meanings.to_real),
    f"を 文字列|文字 [型] に 変換|する {_RESULT}": core(meanings.to_text),
    "を 文字コード と する 文字": core(meanings.coded_character),
    f"を 大文字 に 変換|する {_RESULT}|文字": core(meanings.upper_case),
    f"を 小文字 に 変換|する {_RESULT}|文字": core(meanings.lower_case),
    "に 含まれる 全て の 値": core(meanings.innermost),
    "から|の 重複 [を] 削除 配列": core(meanings.without_repeats),
    "から [値 が] {} [である 要素] を [全て] 削除 配列": core(meanings.without),
    "に 含まれる 要素|値|整数|文字|文字列 を 重複 含まれる ない 昇順 に 並べる|代入 配列": then(
        then(core(meanings.innermost), core(meanings.without_repeats)), core(meanings.ascending)
    ),
    f"を 昇順 に 並べる {_RESULT}": core(meanings.ascending),
    f"を 降順 に 並べる {_RESULT}": _descending,
    f"を 逆順 に 並べる|する {_RESULT}": core(meanings.backwards),
}

# These change the ÷ before them into another operator.
DIVISIONS = {"の 商": "商", "の 余り": "mod"}

_is_multiple = shown_as("{}が{}で割り切れる", core(meanings.divisible))
_is_multiple_of_both = shown_as("{}が{} と {}で割り切れる", core(meanings.divisible))
_is_even = shown_as("{}が2で割り切れる", core(meanings.divisible, 2))
_in_range = shown_as("{}が{}以上{}以下", core(meanings.between, True))
_contains = core(meanings.contains)

# Each may be followed by である and by a negation. A string stands for that comparison operator.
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
    "が [全て] 正 [の 数|値|整数]": binary(">", 0),
    "が [全て] 負 [の 数|値|整数]": binary("<", 0),
    "が [全て] {} 以上 [かつ] {} 以下": _in_range,
    "が {} から {} [まで] の 範囲": _in_range,
    "が [全て] {} 以上 [かつ] {} 未満": shown_as("{}が{}以上{}未満", core(meanings.between, False)),
    "が [全て] {} で 割り切れる": _is_multiple,
    "が {} と {} [の 両方] で 割り切れる": _is_multiple_of_both,
    "が {} で も {} で も 割り切れる": _is_multiple_of_both,
    "が {} で も {} で も 割り切れる ない": then(either(_is_multiple), core(meanings.negation)),
    "が {} または {} で 割り切れる": either(_is_multiple),
    "が {} と {} の いずれか で 割り切れる": either(_is_multiple),
    "が {} または {} で 割り切れる ない": lowering.negated_either(_is_multiple),
    "が {} と {} の いずれか で 割り切れる ない": lowering.negated_either(_is_multiple),
    "が {} と {} の いずれか [と 等しい]": either(binary("=")),
    "が {} で も {} で も 含まれる": either(binary("=")),  # でも…でもない
    "が [全て] {} の 倍数": _is_multiple,
    "が {} の 約数": swapped(_is_multiple),
    "が [全て] 偶数": _is_even,
    "が [全て] 奇数": then(_is_even, core(meanings.negation)),
    "が 数字": derived.is_character("数字", "0", "9"),
    "が 空白 文字": derived.is_character("空白文字", " ", " "),
    "が 大文字": derived.is_character("英大文字", "A", "Z"),
    "が 小文字": derived.is_character("英小文字", "a", "z"),
    "が [全て] 空": shown_as("{}が空", then(core(meanings.length), binary("=", 0))),
    "が {} を 含む": _contains,
    "[の 要素] [の 中] に [も] {} が 含まれる|代入": _contains,
    "が {} [の 要素] [の 中] に [も] 含まれる|代入": swapped(_contains),
}

# These give a condition a second subject, and say how the two results are joined.
PAIRS = {"と {} [の 両方]": "and", "と {} の [うち] いずれか": "or"}

# These follow a whole condition.
UNTIL = ["[に|と] [成る] まで [繰り返す]"]
NEGATIONS = ["である ない"]

# These follow the word 要素数, and make an array of that size.
SIZED = ["[が] {} [個] の [整数|実数|文字|文字列|論理] [型] [の] 配列"]

# These stand between { and }.
ARRAYS: dict[str, Build] = {
    "個 の {}": lowering.filled_array,
    "行 [,] {} 列 の {}": shown_as("{{{}行{}列の{}}}", lowering.filled_array),
}

# These may stand in any order before the verb 出力. A string is the separator. True prints the
# operand's elements, False prints no line break, and None changes nothing.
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
    "それぞれ": None,
    "改行 ない [に]": False,
    ",": None,
}


# These are statements.
ACTIONS: dict[str, Build] = {
    "[の 末尾] に {} を 追加": tree.Append,
    "の 末尾 に {} を 連結|加える|挿入": tree.Append,
    "を {} [の 末尾] に 追加": swapped(tree.Append),
    "の 先頭 に {} を 追加|挿入": lowering.prepend,
    "を {} の 先頭 に 追加|挿入": swapped(lowering.prepend),
    "の {} 番目 に {} を 挿入": perform(meanings.insert_at),
    "を 削除": lowering.remove,
    "から 末尾 の 要素|値 を 削除": perform(meanings.remove_last),
    "の 末尾 を 削除": perform(meanings.remove_last),
    "から 先頭 の 要素|値 を 削除": perform(meanings.remove_at, 1),
    "の 先頭 を 削除": perform(meanings.remove_at, 1),
    "から {} 番目 の 要素|値 を 削除": perform(meanings.remove_at),
    "と {} [と] を 入れ替える": tree.Swap,
    "を {} と 入れ替える": tree.Swap,
    "を {} [だけ] 増やす": update("+"),
    "に {} を 加える": update("+"),
    "を {} に 加える": swapped(update("+")),
    "を インクリメント": update("+", 1),
    "を {} [だけ] 減らす": update("-"),
    "から {} を 引く": update("-"),
    "を {} から 引く": swapped(update("-")),
    "を デクリメント": update("-", 1),
    "を {} 倍 [に] する": update("×"),
    "に {} を 掛ける": update("×"),
    "を {} で 割る": update("÷"),
    "に {} を 代入|設定": tree.Assign,
    "を {} に 代入": swapped(tree.Assign),
    "を {} に|と|で する|設定": tree.Assign,
    "を 空 に する": lambda at, x: tree.Assign(at, x, tree.ArrayLiteral(at, [])),
    "[の 要素] を 昇順 に 並べる": lowering.in_place(core(meanings.ascending)),
    "[の 要素] を 降順 に 並べる": lowering.in_place(_descending),
    "[の 要素] を 逆順 に 並べる|する": lowering.in_place(core(meanings.backwards)),
    "の 要素 を {} の 要素 で 置き換える": perform(meanings.rearrange),
    **{
        f"に {{}} を {verb}": then(derived.method(name), tree.Perform)
        for verb, name in derived.ADDING.items()
    },
    **{
        f"を {{}} に {verb}": swapped(then(derived.method(name), tree.Perform))
        for verb, name in derived.ADDING.items()
    },
    **{
        f"から [値|要素 を] {verb} [,] {{}} に 代入": derived.take_into(name)
        for verb, name in derived.TAKING.items()
    },
    **{pattern: update(sign) for pattern, sign in derived.SHIFTS.items()},
    "を [結果 と して] 返す": tree.Return,
}

# In a `for`, these follow the counter in any order. Each value names the part that it gives.
LOOPS = {
    "{} から [始める]": "first",
    "{} まで": "last",
    "{} を 超える|下回る ない 範囲 で": "last",
    "{} 以下|以上 の 間|範囲 [で]": "last",
    "{} 未満 まで|の [間|範囲] [で]": "beyond",
    "{} [つ] ずつ": "step",
    "増やす|加える": "up",
    "減らす|引く": "down",
    "順 に": "",
    "繰り返す|繰返し": "",
    ",": "",
}
FOR_EACH = ["に {} [の 要素|全要素] [の 値] を [先頭 から] [順 に] 代入", "in {}"]
EACH_OF = [
    "の [全て の] 全要素|要素 {} に ついて [順 に] [繰り返す]",
    "の 全要素|要素 を [先頭 から] [順 に] [取り出す] [,] {} に 代入",
]
TIMES = ["{} 回 [だけ] [繰り返す|繰返し]"]
# These leave a procedure. False marks a wording that, inside a loop, may mean only the loop.
RETURNING = {
    "手続 [の 処理] を|から 抜ける": True,
    "呼出し元 に 戻る": True,
    "処理 を 抜ける": False,
}
GOING_ON = ["次 の 繰返し [処理] に [進む]", "continue"]
LINE_BREAK = ["改行 [する]", "改行 を 出力|する"]
LEAVING = ["繰返し [処理] を|から 抜ける", "break"]

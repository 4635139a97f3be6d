"""The Japanese phrases that papers add to the notation. To add one, add a line to a table.

A phrase follows its first operand, and each {} stands for a further one. A meaning takes the
machine (`m`) and then the operands' values.
"""

from collections.abc import Callable

from . import tree
from .japanese import meanings as m
from .japanese.meanings import Meaning as Meaning
from .japanese.meanings import repeated as repeated

PREFIXES: dict[str, Meaning] = {
    "not": m.negation,
    "-": m.negative,
    "+": m.positive,
}

# These add nothing to their operand.
FILLERS = ["の値", "の結果", "の戻り値"]

# These bind as tightly as an index does.
VALUES: dict[str, Meaning] = {
    "の要素数": m.length,
    "の行数": m.length,
    "の列数": m.column_count,
    "の文字数": m.length,
    "の要素の和": m.total,
    "の行番号{}の要素の和": m.row_total,
    "の列番号{}の要素の和": m.column_total,
    "の{}乗": m.power,
    "の正の平方根": m.square_root,
    "の絶対値": m.absolute,
    "の{}文字目": m.nth,
    "の{}文字目の文字": m.nth,
    "の末尾の要素": lambda machine, x: m.nth_from_end(machine, x, 1),
}

# These take the whole product or division before them.
ROUNDINGS: dict[str, Meaning] = {
    "の整数部分": m.whole_part,
    "の小数点以下を切り上げた値": m.rounded_up,
    "の小数点以下を切り捨てた値": m.rounded_down,
}

# These change the ÷ before them into another operator.
DIVISIONS = {"の商": "商", "の余り": "mod"}

# A string is the operator that the phrase stands for.
CONDITIONS: dict[str, str | Meaning] = {
    "が{}": "=",
    "が{}である": "=",
    "が{}と等しい": "=",
    "が{}に等しい": "=",
    "が{}でない": "≠",
    "が{}ではない": "≠",
    "が{}と等しくない": "≠",
    "が{}と異なる": "≠",
    "が{}以上": "≧",
    "が{}以下": "≦",
    "が{}未満": "<",
    "が{}より小さい": "<",
    "が{}より大きい": ">",
    "が{}より小さく": "<",
    "が{}より大きく": ">",
    "が{}以上{}以下": m.within,
    "が{}以上{}未満": m.within_below,
    "が{}で割り切れる": m.divisible,
    "が{}と{}で割り切れる": m.divisible,
    "が{}で割り切れない": lambda machine, x, y: not m.divisible(machine, x, y),
}

# These follow a whole condition.
NEGATIONS = ["でない", "ではない"]

# These stand between { and }.
ARRAYS: dict[str, Meaning] = {
    "個の{}": repeated,
    "行{}列の{}": m.grid,
}

# These are statements. Several operands parted by と or commas may stand before them, and する after.
OUTPUTS: dict[str, Meaning] = {
    "を出力": lambda machine, *values: m.print_values(machine, " ", *values),
    "をこの順に出力": lambda machine, *values: m.print_values(machine, " ", *values),
    "をコンマ区切りで出力": lambda machine, *values: m.print_values(machine, ",", *values),
    "をこの順にコンマ区切りで出力": lambda machine, *values: m.print_values(machine, ",", *values),
    "をこの順にカンマ区切りで出力": lambda machine, *values: m.print_values(machine, ",", *values),
    "を空白区切りで出力": lambda machine, *values: m.print_values(machine, " ", *values),
    "をこの順に空白区切りで出力": lambda machine, *values: m.print_values(machine, " ", *values),
    "の全要素の値を要素番号の順に空白区切りで出力": lambda machine, *values: m.print_elements(
        machine, " ", *values
    ),
    "の全要素の値を要素番号の順にコンマ区切りで出力": lambda machine, *values: m.print_elements(
        machine, ",", *values
    ),
    "の全要素を先頭から順にコンマ区切りで出力": lambda machine, *values: m.print_elements(
        machine, ",", *values
    ),
    "の全ての要素を先頭から順に出力": lambda machine, *values: m.print_elements(
        machine, " ", *values
    ),
    "旨のメッセージを出力": m.announce,
}

# These are statements that change their first operand. Each builds a node from its operands.
ACTIONS: dict[str, Callable[..., tree.Statement]] = {
    "の末尾に{}を追加する": tree.Append,
    "と{}を入れ替える": tree.Swap,
    "を{}増やす": lambda at, x, y: tree.Assign(at, x, tree.Binary(at, "+", x, y)),
    "を{}減らす": lambda at, x, y: tree.Assign(at, x, tree.Binary(at, "-", x, y)),
    "に{}を代入する": tree.Assign,
}

# These stand in a for's brackets. 1 and -1 are the direction of a count; 0 takes an array's elements.
LOOPS = {
    "を{}から{}まで{}ずつ増やす": 1,
    "を{}から{}まで{}ずつ減らす": -1,
    "を{}から始めて{}を超えない範囲で{}ずつ増やす": 1,
    "に{}の要素を順に代入する": 0,
}

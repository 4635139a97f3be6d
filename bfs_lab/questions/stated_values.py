"""Read the data that the prose gives to a program's variables, in sentences and in tables."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .conditions import is_value_or_blank
from .literals import folded
from .prose import CALL, HOLE, NAME, VALUE, Prose
from .wording import OPENING, VARIABLE

_PAIR = f"""(?x: (?:(?:探索する|探す|求める|目的の)値)? {VARIABLE} (?<![A-Za-z0-9_])({NAME}) (?:の(?:値|内容|初期値|要素|中身))?
    (?:が|には|に|は|を|として|=|←) ,? (?:初期値として|あらかじめ)? ({VALUE}) )"""
_STORED = "(?:あらかじめ)?(?:格納|設定|代入|入力|指定)"
_ASSIGNMENTS = f"""(?x) (?P<pairs> {_PAIR} (?:(?:,|と|で,?|を,|が,|とし,|かつ){_PAIR})* )
    (?: (?: の | である | だった | であった | と(?:した|する) | [がを]{_STORED}(?:されている|した|する)
          | が与えられた | を与えた | が入っている )                            # nを3とした
        (?P<condition>とき|時|場合|状態で|と(?!する)|ら) [にはの]*              # …とき
      | (?: である | と(?:して|する|します|し) | で(?:あり|す)? | が入っている  # nを3とする
          | で初期化(?:されている|する) | に対して
          | [がを]{_STORED}(?:されている|されています|されており|しておく|して|する) )
        (?:ものとする|とする)?
      | (?P<bare>) ) ,?"""


class Assignments(NamedTuple):
    start: int
    end: int
    values: list[tuple[str, str]]
    is_conditional: bool  # It is true of nが3のとき, and false of nを3とする.


def assignments_in(prose: Prose, text: str) -> Iterator[Assignments]:
    """Find each phrase that gives values to variables: `x=3,y=5のとき` or `nを3とする`."""
    for match in re.finditer(_ASSIGNMENTS, text):
        # Without an ending, nが3 may go on as 以上, and n=3 may go on as a formula.
        is_unfinished = match["bare"] is not None and not (
            match.end() == len(text)
            or (re.search("[=←]", match[0]) and re.match("[のをに]", text[match.end() :]))
        )
        if not is_unfinished:
            pairs = [(name, prose.unmarked(value)) for name, value in re.findall(_PAIR, match[0])]
            yield Assignments(*match.span(), pairs, bool(match["condition"]))


def is_input(name: str, program: str) -> bool:
    """Return whether the program reads the variable before it gives it a value."""
    code = re.sub(r'(?s:/\*.*?\*/)|//.*|"[^"\n]*"', "", folded(program))
    word = rf"(?<![A-Za-z0-9_.]){name}(?![A-Za-z0-9_])"
    if re.search(rf"[○〇◯][^(]*\([^)]*{word}", code):
        return False
    for line in code.split("\n"):
        if set_here := re.search(rf"{word} *(?:←|<-|を.*から|に.*代入)(.*)", line):
            return ":" not in line and bool(re.search(word, set_here[1] or ""))
        if re.search(word, line) and not re.search(rf"型[^←]*:[^←]*{word}|, *{word} *(,|$)", line):
            return True
    return bool(re.search(word, code))


def stated_values(prose: Prose, program: str, base: int) -> dict[str, str]:
    """Return the value of each variable that needs one and to which the prose gives exactly one."""
    found = [
        (number, sentence, phrase)
        for number, sentence in enumerate(prose.sentences)
        for phrase in assignments_in(prose, sentence)
    ]
    pairs = {pair for _, _, phrase in found for pair in phrase.values}
    names = [name for name, _ in pairs]
    values: dict[str, str] = {}
    for number, sentence, phrase in found:
        is_asked = bool(HOLE.search(prose.unmarked(sentence)))
        is_whole = re.fullmatch(OPENING, sentence[: phrase.start]) and phrase.end == len(sentence)
        if phrase.is_conditional and not is_asked:
            continue
        if all(
            names.count(name) == 1
            and not HOLE.search(value)
            and (
                is_input(name, program)
                or (
                    is_whole
                    and (_is_unset_global(name, program) or _is_passed(name, prose, program))
                )
            )
            for name, value in phrase.values
        ):
            values.update(phrase.values)
            prose.use(number, 0 if is_whole else phrase.start, phrase.end)
    return values | dict(_arrays_in_tables(prose, program, base))


def _is_passed(name: str, prose: Prose, program: str) -> bool:
    """Say whether one call in the prose has the name as an argument, and nothing sets it."""
    calls = prose.unmarked("".join(re.findall(CALL, "".join(prose.sentences))))
    is_set = re.search(rf"(?<![A-Za-z0-9_]){name} *(←|<-)", folded(program))
    # A second call would see what the first did to an array.
    return not is_set and len(re.findall(f"[(,] *{name} *(?=[,)])", calls)) == 1


def _is_unset_global(name: str, program: str) -> bool:
    return bool(re.search(rf"大域.*\b{name}\b(?! *(←|<-))", folded(program)))


def _arrays_in_tables(prose: Prose, program: str, base: int) -> Iterator[tuple[str, str]]:
    """Read a table whose first row numbers the elements, and whose other rows are named arrays."""
    for number, table in enumerate(prose.tables):
        if len(table) < 2 or not re.fullmatch("要素番号|添え?字|インデックス|i", table[0][0]):
            continue
        indexes = [cell.strip("[]") for cell in table[0][1:]]
        arrays = {
            name[1]: "{" + ", ".join(cells) + "}"
            for head, *cells in table[1:]
            if (name := re.fullmatch(rf"(?:配列)? ?({NAME})(?:\[i?\])? ?(?:の値|の要素)?", head))
            and len(cells) == len(indexes)
            and all(map(is_value_or_blank, cells))
            and is_input(name[1], program)
        }
        is_numbered = indexes == [str(base + n) for n in range(len(indexes))]
        if is_numbered and len(arrays) == len(table) - 1 and not HOLE.search(str(arrays)):
            prose.used_tables.add(number)
            yield from arrays.items()

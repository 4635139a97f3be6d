"""Read examples that are not sentences: `例: 5 → 10`, `入力: 5 出力: 10`, and tables."""

import re
from collections.abc import Iterator, Mapping, Sequence

from .conditions import Condition, Kind, Subject, is_value_or_blank
from .prose import CALL, NAME, VALUE, Prose
from .wording import OPENING

Procedures = Mapping[str, Sequence[str]]  # The names of each procedure's parameters.

_HEADING = rf"[(\[【<]?(?:実行|入出力|動作|呼び?出し|使用|具体|変換|計算)?例(?:えば)?(?:{VALUE})?[)\]】>]?[:.,]?"
_GIVEN = f"(?:{NAME}=)?{VALUE}"
_RESULT = "(?:戻り値|返り値|返却値|出力|結果)"
_EXAMPLE = rf"""(?x) (?:{_HEADING})?
    (?: (?P<call>{CALL})                                                    # f(2, 3)
      | (?P<label>(?:入力|引数)値?:?)? \(? (?P<given>{_GIVEN}(?:,{_GIVEN})*) \)? )  # 入力: a=2, b=3
    (?: (?:→|⇒|->|=>) (?:(?P<after_arrow>{_RESULT}):?)? | ,?(?P<result>{_RESULT}): )
    (?P<expected>{VALUE}) (?:[,/;]|$|(?=例|{CALL}))"""
_RESULT_HEADINGS: list[tuple[str, Kind]] = [
    ("戻り値|返り値|返却値|返す値", "value"),
    ("出力|表示", "result"),  # The 出力 of a function is often what it returns.
    (r"結果|期待値|\)$", "result"),
]


def call_of(name: str, parameters: Sequence[str], pairs: Sequence[tuple[str, str]]) -> str | None:
    """Write a call from each argument's name and value. An unnamed one goes by its position."""
    arguments = {
        named or by_position: value
        for (named, value), by_position in zip(pairs, parameters, strict=False)
    }
    if len(pairs) != len(parameters) or set(arguments) != set(parameters) or not pairs:
        return None
    return f"{name}({', '.join(arguments[parameter] for parameter in parameters)})"


def listed_examples(
    prose: Prose, number: int, topic: str | None, procedures: Procedures
) -> list[Condition]:
    """Read a sentence that consists of examples. `topic` is the procedure that is being described."""
    sentence = prose.sentences[number]
    opening = re.match(OPENING, sentence)
    place, conditions = opening.end() if opening else 0, []
    # Without the word 例, `1 → 2` may describe anything.
    is_announced = any("例" in earlier for earlier in prose.sentences[: number + 1])
    while match := re.compile(_EXAMPLE).match(sentence, place):
        call = match["call"]
        if not call and topic and (is_announced or match["label"]):
            pairs = re.findall(f"(?:({NAME})=)?({VALUE})", match["given"])
            call = call_of(topic, procedures[topic], pairs)
        if not call:
            return []
        expected = prose.unmarked(match["expected"])
        conditions.append(Condition((prose.unmarked(call),), Subject("result"), expected))
        place = match.end()
    if place < len(sentence) or not conditions:
        return []
    prose.use(number, 0, place)
    if number and re.fullmatch(_HEADING, prose.sentences[number - 1]):
        prose.use(number - 1, 0, len(prose.sentences[number - 1]))
    return conditions


def table_examples(
    prose: Prose, number: int, topic: str | None, procedures: Procedures
) -> list[Condition]:
    """Read a table of arguments and results, with an example in each row or in each column."""
    table = prose.tables[number]
    is_rectangle = len({len(row) for row in table}) == 1
    turned = [list(column) for column in zip(*table, strict=True)] if is_rectangle else []
    for rows in (table, turned):
        if len(rows) > 1 and (conditions := list(_rows(rows, topic, procedures))):
            if len(conditions) == len(rows) - 1:
                prose.used_tables.add(number)
            return conditions
    return []


def _rows(rows: list[list[str]], topic: str | None, procedures: Procedures) -> Iterator[Condition]:
    if re.fullmatch(r"例|No\.?|番号|項番|ケース", rows[0][0]):
        rows = [row[1:] for row in rows]
    *heads, last = (re.sub(r"第.引数|引数|入力値?|の値|配列|\s", "", cell) for cell in rows[0])
    heads = [head.strip("()") for head in heads]
    kind = next((kind for words, kind in _RESULT_HEADINGS if re.search(words, last)), None)
    called = re.fullmatch(rf"({NAME})\(.*\)", last)
    if kind is None or (called and called[1] not in procedures):
        return
    names = [name for name in procedures if name in re.findall(NAME, last)]
    for *cells, result in rows[1:]:
        if len(cells) != len(heads) or not is_value_or_blank(result):
            continue
        calls = {}
        if len(cells) == 1 and cells[0].partition("(")[0] in procedures:
            calls = {"": cells[0]}
        elif all(map(is_value_or_blank, cells)):
            pairs = list(zip(heads, cells, strict=True))
            made = {name: call_of(name, procedures[name], pairs) for name in names or procedures}
            calls = {name: call for name, call in made.items() if call}
        for call in [calls[topic]] if topic in calls else calls.values() if len(calls) == 1 else []:
            yield Condition((call,), Subject(kind), result)

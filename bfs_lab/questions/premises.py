"""What the prose settles before anything runs: the base, ÷, the classes and given values."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..pseudocode import Settings, stated_base, stated_division
from ..text.language import Text
from .claims import stated_values
from .literals import folded
from .prose import HOLE, NAME, Prose

_BASE = Text("配列の要素番号は {} から始まる", "arrays start at {}")
_DIVISION = Text("整数どうしの ÷ の結果は{}", "÷ of two integers gives {}")
_CONTRARY = Text("本文と違う設定を優先: {}", "your setting overrides the prose: {}")
_DIVISIONS = {"integer": Text("商", "the quotient"), "real": Text("実数", "a real")}
# The first kind whose words all stand in a class's name, table or description.
_CONTAINERS = {
    "priority-queue": "優先度|優先順位|(?i:prio)",
    "stack": "スタック|(?i:stack)|push",
    "queue": "キュー|待ち行列|(?i:queue)",
}
_KNOWN_METHODS = {
    "add",
    "enqueue",
    "push",
    "offer",
    "append",
    "poll",
    "dequeue",
    "pop",
    "peek",
    "top",
    "front",
    "isEmpty",
    "empty",
    "size",
    "length",
}


def settle(prose: Prose, program: str, given: Settings) -> tuple[Settings, list[Text]]:
    """`given`, with what the prose adds to it, and a sentence for each addition."""
    words, said = re.sub(r"\s", "", prose.text), []
    its_base, its_division = stated_base(words), stated_division(words)
    base = its_base if given.base is None else given.base
    division = given.division or its_division
    if its_base is not None and given.base is None:
        said.append(_BASE.fill(base))
    if its_division and given.division is None:
        said.append(_DIVISION.fill(_DIVISIONS[its_division]))
    if its_base not in (None, base):
        said.append(_CONTRARY.fill(_BASE.fill(base)))
    if given.division and its_division not in (None, given.division):
        said.append(_CONTRARY.fill(_DIVISION.fill(_DIVISIONS[given.division])))
    classes, records = dict(given.classes), list(given.records)
    own = {*classes, *(re.split(r"[(（]", each)[0].strip() for each in records)}
    for name, kind, members in _classes(prose, words):
        if name not in own and name in program:
            own.add(name)
            if kind:
                classes[name] = kind
                said.append(Text("クラス {} は {}", "class {} is a {}").fill(name, kind))
            else:
                records.append(f"{name}({', '.join(members)})")
                said.append(Text("クラス {}", "class {}").fill(records[-1]))
    values = list(given.supplied.values)
    for name, value in stated_values(prose):
        is_set = any(re.match(rf"\s*{name}\s*=", folded(each)) for each in values)
        if not is_set and not HOLE.search(value) and _lacks_a_value(name, folded(program)):
            values.append(f"{name}={value}")
            said.append(Text("{} の初期値は {}", "{} starts as {}").fill(name, value))
    supplied = replace(given.supplied, values=values)
    settings = replace(
        given, base=base, division=division, classes=classes, records=records, supplied=supplied
    )
    return settings, said


def _lacks_a_value(name: str, program: str) -> bool:
    used = re.search(rf"(?<![A-Za-z0-9_]){name}(?![A-Za-z0-9_])", program)
    is_parameter = re.search(rf"[○〇◯][^(]*\([^)]*\b{name}\b", program)
    return bool(used and not is_parameter and not re.search(rf":.*\b{name} *(←|<-)", program))


def _classes(prose: Prose, words: str) -> Iterator[tuple[str, str | None, list[str]]]:
    """Each class that tables describe: its name, and its kind of container or its members."""
    names = list(dict.fromkeys(re.findall(f"クラス({NAME})", words)))
    parts: list[dict[str, list[list[str]]]] = []
    rows: list[list[str]] = []
    for table in prose.tables:
        for row in table:
            if row[0] in ("メンバ変数", "コンストラクタ", "メソッド"):
                if not parts or row[0] in parts[-1]:
                    parts.append({})
                rows = parts[-1][row[0]] = []
            elif re.match(NAME, row[0]):
                rows.append(row)
        rows = []
    for number, part in enumerate(parts):
        constructors = [row[0] for row in part.get("コンストラクタ", [])]
        name = next((each.partition("(")[0].strip() for each in constructors), None)
        name = name or (names[number] if len(names) == len(parts) else None)
        methods = {row[0].partition("(")[0].strip() for row in part.get("メソッド", [])}
        described = " ".join(cell for rows in part.values() for row in rows for cell in row)
        if name and methods:
            if methods <= _KNOWN_METHODS and (kind := _container(name + described, words)):
                yield name, kind, []
        elif name and (members := _members(part)):
            yield name, None, members


def _container(described: str, words: str) -> str | None:
    kind = next((kind for kind, signs in _CONTAINERS.items() if re.search(signs, described)), None)
    if kind != "priority-queue":
        return kind
    said = words + described
    if "最後に追加" in said:  # ours break a tie by the first
        return None
    if re.search("大きい[^。,]{0,8}優先度が高|小さい[^。,]{0,8}優先度が低", said):
        return "max-priority-queue"
    return kind if re.search("小さい[^。,]{0,8}(ほど|方が|順)|最も小さい|最小", said) else None


def _members(part: dict[str, list[list[str]]]) -> list[str]:
    """In the order in which the constructor's arguments fill them, where its description says."""
    members = [row[0] for row in part.get("メンバ変数", []) if re.fullmatch(NAME, row[0])]
    filled: list[str] = []
    for signature, *description in part.get("コンストラクタ", [])[-1:]:
        words = re.findall(NAME, " ".join(description))
        for parameter in re.findall(rf"({NAME})\s*[,)]", signature):
            free = [each for each in members if each not in filled]
            if parameter in free or parameter not in words:
                filled += [parameter] if parameter in free else free[:1]
            else:
                places = [
                    (abs(n - words.index(parameter)), n)
                    for n, each in enumerate(words)
                    if each in free
                ]
                filled += [words[min(places)[1]]] if places else free[:1]
    return [*filled, *(each for each in members if each not in filled)]

"""Read settings from the prose: the first array index, the meaning of ÷, classes and values."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..pseudocode import Settings, stated_base, stated_division
from ..pseudocode.readings import TOPICS
from ..text.language import Text
from .literals import folded, stated_rounding
from .prose import NAME, VALUE, Prose
from .stated_helpers import add_stated_helpers
from .stated_values import stated_values
from .wording import OPENING

_BASE = Text("配列の要素番号は {} から始まる", "arrays start at {}")
_DIVISION = Text("整数どうしの ÷ の結果は{}", "÷ of two integers gives {}")
_OVERRIDDEN = Text(
    "問題文より、指定された設定を優先します: {}", "your setting overrides the prose: {}"
)
_DIVISIONS = {"integer": Text("商", "the quotient"), "real": Text("実数", "a real")}
_SO_BE_IT = "(?:もの|こと)?(?:と(?:する|し(?:ます)?)|に注意(?:する|してください|しましょう|せよ)?)?"
_STATES_THE_BASE = f"""(?x) (?:(?:[一二]次元)?配列(?:{NAME})?の)?
    (?: (?:要素番号|添え?字|インデックス|要素)は,? {VALUE} (?:番目?)?           # 要素番号は1から始まる
        (?:から(?:始ま(?:る|ります|り)|開始する|数える)|始まり(?:である|です)?|から)
      | (?:先頭|最初)(?:の要素)?の(?:要素番号|添え?字|インデックス)[はを]{VALUE}(?:である)?  # 先頭の添字は0
      | (?:配列は)?{VALUE}オリジン(?:である)? ) {_SO_BE_IT}"""
_STATES_THE_DIVISION = f"""(?x) (?:整数(?:型|どうし|同士)*の)? (?:演算子)? (?:÷|除算|割り算)
    (?:の(?:結果|商))? で?は,? (?:整数の)?
    (?: (?:小数点以下|小数部分?)[をは]切り?捨て(?:る|ます|た(?:商|値|整数)(?:を(?:表す|求める|返す))?)?
      | 切り?捨て(?:る|ない)
      | (?:商|実数|整数)(?:を(?:表す|求める|返す)|になる|となる|である|(?:で|として)計算する)? ) {_SO_BE_IT}"""
_OF_A_DIVISION = (
    "(?:(?:負の数|整数)(?:型|どうし|同士)*の)?(?:÷|除算|割り算|商)(?:の(?:結果|商))?で?は,?"
)
_ROUNDS_TOWARD = "(?:に向かって|に向けて|(?:の|に近い)?方向?[にへ])切り?捨て(?:る|ます)"
# The sentences that pick one of the open readings. A 0 in them is the group `zero`.
_STATED_READINGS = [
    ("negative", "toward-zero", f"{_OF_A_DIVISION}(?:(?P<zero>{VALUE})|ゼロ){_ROUNDS_TOWARD}"),
    ("negative", "down", f"{_OF_A_DIVISION}(?:負の無限大|小さい){_ROUNDS_TOWARD}"),
    ("difference", "absolute", "差は,?(?:絶対値|大きい方から小さい方を引いた値)(?:である|で表す)?"),
]
_STATES_THE_ROUNDING = f"""(?x) (?:(?:戻り値|結果|出力|答え|値)は,?)? (?:四捨五入して)?
    小数(?:点以下)?第?{VALUE}[位桁]目? (?: [をで]四捨五入(?:する|した値である|した値|している|して) | まで )
    (?:示す|表す|求める)? {_SO_BE_IT}"""
_STATES_THE_PRIORITY = f"""(?x) (?:優先度は(?:整数型の)?値?(?:{VALUE},?)+のいずれかであり,)?
    (?:値が)?(?:大きい|小さい)値?ほど優先度が(?:高い|低い) {_SO_BE_IT}"""
# {0} is a class, and {1} is the member that its constructor's argument fills anyway.
_FILLS_A_MEMBER = rf"""(?x) コンストラクタ(?:{{0}})?(?:\([^(),]*\))? は,?
    引数(?:{NAME})?(?:で|を)メンバ変数{{1}} (?:を初期化|に(?:代入|設定|格納))(?:する|します)"""
# クラスNodeはメンバ変数key(整数型),nextをもち,コンストラクタNode(k)はkeyをkで,nextを未定義の値で初期化する
_LISTS_THE_MEMBERS = rf"""(?x) {OPENING} クラス(?P<name>{NAME})は,?メンバ変数(?:として)?,?
    (?P<members> (?:{NAME}(?:\([^()]*\))?(?:,|と|及び)?)+ ) を(?:も|持)(?:つ|ちます|ち,)
    (?: コンストラクタ(?:(?P=name))?\((?P<parameters>[^()]*)\)は,?
        (?P<first_values> (?:{NAME}(?:と{NAME})*を(?:{NAME}|{VALUE})で,?)+ ) 初期化する )?"""
# A class is the first of these containers whose pattern matches its name or its description.
_CONTAINERS = {
    "priority-queue": "優先度|優先順位|(?i:prio)",
    "stack": "スタック|(?i:stack)|push",
    "queue": "キュー|待ち行列|(?i:queue)",
}
_KNOWN_METHODS = {
    *("add", "enqueue", "push", "offer", "append", "poll", "dequeue", "pop"),
    *("peek", "top", "front", "isEmpty", "empty", "size", "length"),
}


def add_stated_settings(prose: Prose, program: str, given: Settings) -> tuple[Settings, list[Text]]:
    """Return `given` with the prose's settings added, and a sentence for each addition."""
    words, assumed = re.sub(r"\s", "", prose.text), []
    prose_base, prose_division = stated_base(words), stated_division(words)
    base = prose_base if given.base is None else given.base
    division = given.division or prose_division
    for stated, pattern in (
        (prose_base, _STATES_THE_BASE),
        (prose_division, _STATES_THE_DIVISION),
        (stated_rounding(prose.text), _STATES_THE_ROUNDING),
    ):
        if stated is not None:
            prose.use_matches(pattern)
    if prose_base is not None and given.base is None:
        assumed.append(_BASE.fill(base))
    if prose_division and given.division is None:
        assumed.append(_DIVISION.fill(_DIVISIONS[prose_division]))
    if prose_base not in (None, base):
        assumed.append(_OVERRIDDEN.fill(_BASE.fill(base)))
    if given.division and prose_division not in (None, given.division):
        assumed.append(_OVERRIDDEN.fill(_DIVISION.fill(_DIVISIONS[given.division])))
    classes, records = dict(given.classes), list(given.records)
    known_classes = {*classes, *(re.split(r"[(（]", record)[0].strip() for record in records)}
    for name, kind, members, tables in [*_classes(prose, words), *_classes_in_sentences(prose)]:
        prose.used_tables |= tables
        if name not in known_classes and name in program:
            known_classes.add(name)
            if kind:
                classes[name] = kind
                assumed.append(Text("クラス {} は {}", "class {} is a {}").fill(name, kind))
            else:
                records.append(f"{name}({', '.join(members)})")
                prose.use_matches(_FILLS_A_MEMBER.replace("{0}", name).replace("{1}", members[0]))
                assumed.append(Text("クラス {}", "class {}").fill(records[-1]))
    if any("priority" in kind for kind in classes.values()):
        prose.use_matches(_STATES_THE_PRIORITY)
    values = list(given.supplied.values)
    for name, value in stated_values(prose, program, 1 if base is None else base).items():
        if not re.search(rf"(?<![A-Za-z0-9_]){name}(?![A-Za-z0-9_])", folded(program)):
            prose.replace_argument(name, value)  # The name belongs to the prose alone.
        elif not any(re.match(rf"\s*{name}\s*=", folded(setting)) for setting in values):
            values.append(f"{name}={value}")
            assumed.append(Text("{} の初期値は {}", "{} starts as {}").fill(name, value))
    supplied = replace(given.supplied, values=values)
    settings = replace(
        given, base=base, division=division, classes=classes, records=records, supplied=supplied
    )
    for topic, reading in _stated_readings(prose):
        if topic not in given.readings:
            settings = settings.picking({topic: reading})
            assumed.append(TOPICS[topic].readings[reading])
    settings, defined = add_stated_helpers(prose, program, settings)
    return settings, [*assumed, *defined]


def _stated_readings(prose: Prose) -> Iterator[tuple[str, str]]:
    for topic, reading, pattern in _STATED_READINGS:
        for number, sentence in enumerate(prose.sentences):
            said = re.fullmatch(f"{OPENING}{pattern}{_SO_BE_IT}", sentence)
            if said and prose.unmarked(said.groupdict().get("zero") or "0") == "0":
                prose.use(number, 0, len(sentence))
                yield topic, reading


def _classes(prose: Prose, words: str) -> Iterator[tuple[str, str | None, list[str], set[int]]]:
    """Yield each described class: its name, its container kind or its members, and its tables."""
    names = list(dict.fromkeys(re.findall(f"(?:クラス|構造体)({NAME})", words)))
    class_tables: list[dict[str, list[list[str]]]] = []
    rows: list[list[str]] = []
    sources: dict[int, set[int]] = {}
    for place, table in enumerate(prose.tables):
        for row in table:
            row = ["メンバ変数", *row[1:]] if row[0] == "構成要素" else row
            if row[0] in ("メンバ変数", "コンストラクタ", "メソッド"):
                if not class_tables or row[0] in class_tables[-1]:
                    class_tables.append({})
                rows = class_tables[-1][row[0]] = []
                sources.setdefault(len(class_tables) - 1, set()).add(place)
            elif re.match(NAME, row[0]):
                rows.append(row)
        rows = []
    for number, sections in enumerate(class_tables):
        constructors = [row[0] for row in sections.get("コンストラクタ", [])]
        name = next((signature.partition("(")[0].strip() for signature in constructors), None)
        name = name or (names[number] if len(names) == len(class_tables) else None)
        methods = {row[0].partition("(")[0].strip() for row in sections.get("メソッド", [])}
        described = " ".join(cell for rows in sections.values() for row in rows for cell in row)
        if name and methods:
            if methods <= _KNOWN_METHODS and (kind := _container_kind(name + described, words)):
                yield name, kind, [], sources[number]
        elif name and (members := _members(sections)):
            yield name, None, members, sources[number]


def _classes_in_sentences(prose: Prose) -> Iterator[tuple[str, None, list[str], set[int]]]:
    """Yield the classes whose members a sentence lists, if its constructor only stores arguments."""
    for number, sentence in enumerate(prose.sentences):
        if len(sentence) < 300 and (said := re.fullmatch(_LISTS_THE_MEMBERS, sentence)):
            members = re.findall(NAME, re.sub(r"\([^()]*\)", "", said["members"]))
            pairs = re.findall(f"([^,で]+)を({NAME}|{VALUE})で", said["first_values"] or "")
            filled = {
                value: names for names, value in pairs if prose.unmarked(value) != "未定義の値"
            }
            parameters = re.findall(f"({NAME})(?=,|$)", said["parameters"] or "")
            if {*filled} == {*parameters} and {*filled.values()} <= {*members}:
                prose.use(number, 0, len(sentence))
                yield (
                    said["name"],
                    None,
                    [*dict.fromkeys([*map(filled.__getitem__, parameters), *members])],
                    set(),
                )


def _container_kind(described: str, words: str) -> str | None:
    kind = next((kind for kind, signs in _CONTAINERS.items() if re.search(signs, described)), None)
    if kind != "priority-queue":
        return kind
    text = words + described
    if "最後に追加" in text:  # Our priority queues break a tie in favour of the oldest item.
        return None
    if re.search("大きい[^。,]{0,8}優先度が高|小さい[^。,]{0,8}優先度が低", text):
        return "max-priority-queue"
    return kind if re.search("小さい[^。,]{0,8}(ほど|方が|順)|最も小さい|最小", text) else None


def _members(sections: dict[str, list[list[str]]]) -> list[str]:
    """List the members in the order of the constructor's arguments, if its description says."""
    members = [row[0] for row in sections.get("メンバ変数", []) if re.fullmatch(NAME, row[0])]
    filled: list[str] = []
    for signature, *description in sections.get("コンストラクタ", [])[-1:]:
        words = re.findall(NAME, " ".join(description))
        for parameter in re.findall(rf"({NAME})\s*[,)]", signature):
            free = [member for member in members if member not in filled]
            if parameter in free or parameter not in words:
                filled += [parameter] if parameter in free else free[:1]
            else:
                near = words.index(parameter)
                places = [(abs(n - near), n) for n, word in enumerate(words) if word in free]
                filled += [words[min(places)[1]]] if places else free[:1]
    return [*filled, *(member for member in members if member not in filled)]

"""The sentences that say what a call gives: worked examples, and the question itself.

A sentence counts only if each word from its call to its value is understood. One that is half
understood could make a wrong choice fit.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from .conditions import LAST, Condition, Kind, Subject
from .literals import is_literal, read_values
from .prose import CALL, HOLE, NAME, VALUE, Prose

Procedures = Mapping[str, Sequence[str]]  # each with its parameters

_ROUTINE = "(?:関数|手続き?)"
_VARIABLE = "(?:大域の?)?(?:(?:整数|実数|文字列?|論理)型の)?(?:変数|配列|引数)?"
_NOUN = "(?:配列|文字列|整数|値)"
_ROW = f"{VALUE}(?:[,→]?{VALUE})*"
_WHEN = "(?:とき|時点|と|ら|時|場合|際|結果|直?後)(?:に|で)?は?の?,?|(?=戻り値|出力)"
_RUN = f"(?:呼び?出(?:す|した|して実行した)|実行(?:する|した)|の?(?:処理|実行)?[がを]終了した|の?(?:実行|処理|終了)+(?=直?後|時))(?:{_WHEN})"
_GIVE = f"(?:与え(?:る|た)|受け取(?:る|った)|渡(?:す|した)|指定(?:する|した)|(?:与えて|渡して|指定して|して)?(?:{_ROUTINE}?{{0}}を)?(?:呼び?出(?:す|した)|実行(?:する|した)))(?:{_WHEN})"
_IS = f"(?:は|が|として),?(?:順に)?,?(?:約|およそ)?(?P<expected>{_ROW})"
_END = (
    "[回個円点]?(?:の順)?(?:で(?:ある|あり|あった|す)|[とに]な(?:る|り|った|ります)"
    "|が(?:返る|返され[るた]?|得られ[るた]?|格納され(?:る|ている))|を返[すし]|を(?=,.*を返[すし])|(?=,|$))"
)
_NTH = f"(?P<nth>最初|初めて|最後|{VALUE}(?:回目|番目|度目|行目))"
_PART = (
    f"(?:の配列)?(?P<elements>(?:の要素番号{VALUE}(?:の要素)?|の{VALUE}行{VALUE}列目?(?:の要素)?|\\[{VALUE}(?:,{VALUE})*\\])*)"
    "(?P<size>の要素数)?(?:の(?:値|内容|要素の並び|状態))?"
)
_LINE = (
    f"(?:プログラム中?の)?(?:行番号(?P<number>{VALUE})(?:の行)?|(?P<ordinal>{VALUE})行目"
    f"|\\(?(?P<line>[α-ω]|[A-Z][0-9]*|{VALUE})\\)?(?:で示した|で示す|の)(?:行|処理|部分|箇所|文))"
)
_AT_LINE = f"{_LINE}[をが]{_NTH}に?実行(?:した|された|する)(?:とき|直後|後|際)の?,?"
_PRINTED = "(?:出力|表示|印字)"
_OUTPUT = (
    f"(?:{_PRINTED}(?:結果|内容|値)?|{_PRINTED}(?:される|する)(?:値|もの|文字列?|内容|結果|数値?))"
)
_COUNTED = "(?:実行|評価)され(?:る|た|ます|(?=,))"
_SUBJECTS: list[tuple[Kind, str]] = [
    ("output", f"{_AT_LINE}{_OUTPUT}{_IS}{_END}"),
    ("variable", f"{_AT_LINE}{_VARIABLE}(?P<name>{NAME}){_PART}{_IS}{_END}"),
    ("runs", f"{_LINE}(?:の処理)?(?:の実行|が{_COUNTED}|を実行する)回数{_IS}{_END}"),
    (
        "runs",
        f"{_LINE}(?:の処理)?[はが],?(?:全部で|合計)?(?P<expected>{VALUE})(?:回{_COUNTED}か?|$)",
    ),
    ("true", f"{_LINE}の条件式?が(?:真|成立)(?:[とに]なる|する)回数{_IS}{_END}"),
    ("false", f"{_LINE}の条件式?が偽[とに]なる回数{_IS}{_END}"),
    ("value", f"(?:戻り値|返り値|返却値|返す値|返される値){_PART}{_IS}{_END}"),
    ("value", f"(?P<expected>{_ROW})(?:が(?:返る|返され[るた]?|戻り値[とに]なる)|を返[すし])"),
    ("outputs", f"{_PRINTED}(?:の|される|する)?回数{_IS}{_END}"),
    ("output", f"(?:{_NTH}[にの])?{_OUTPUT}{_IS}{_END}"),
    (
        "output",
        f"(?:{_NTH}に)?(?:順に)?,?(?P<expected>{_ROW})(?:の順[にで]|と|が|を)(?:この)?(?:順に)?{_PRINTED}(?:され[るた]?|されます|する|し)",
    ),
    ("result", f"(?:(?:実行)?結果|値)?{_IS}{_END}"),
    ("history", f"{_VARIABLE}(?P<name>{NAME})(?:の値)?{_IS}(?:と|の順に)変化(?:し|する|した)"),
    ("variable", f"{_VARIABLE}(?P<name>{NAME}){_PART}(?:に格納されている値|に)?{_IS}{_END}"),
    ("endless", "無限ループ[にと]なる"),
]
_WRITTEN_CALL = re.compile(
    f"(?P<calls>(?:{CALL}[,と→]?)+)"
    f"(?:(?P<run>(?:として|のように|の順[にで]|をこの順に|を順に|で|を|と)?,?{_RUN})"
    "|の(?=戻り値|返り値|値|結果|実行結果|出力)|(?=[はが=]))"
)
_ARGUMENT = f"(?:第{VALUE})?(?:引数)?(?:{NAME})?(?:の値)?(?:として|に|が|を|=)?,?{_NOUN}?{VALUE}を?"
_BY_ARGUMENTS = (  # {0} is for the procedures' names
    f"(?:(?=引数)|(?<=[にを]),?(?={_NOUN}?{VALUE}))(?P<given>(?:{_ARGUMENT}(?:,|と|で,?)?){{1,6}}?)"
    f"(?:(?:を|と)?(?:引数(?:として|に))?{_GIVE}|(?:の|である)(?:とき|場合)に?[はの]?,?)"
)
_ASKS_FOR_AN_INPUT = re.compile(
    f"(?:ような|ときの)?(?:引数|入力|呼び?出し)?({NAME})?(?:の値|の組合せ)?は,?({VALUE})"
)
_OF_THE_PROGRAM = "^(この|次の)?プログラム(の|で|が|は)?,?"
_SETTING = re.compile(
    f"{_VARIABLE}(?P<name>{NAME})(?:の(?:値|内容|初期値))?(?:が|に|には|は|を|=),?(?P<value>{VALUE})"
    "(?:の(?:とき|場合|状態で)|である(?:とき|場合|状態で|とする|$)|で(?:あり)?|と(?:して|する|し)"
    "|[がを](?:あらかじめ)?(?:格納|設定|代入)(?:されている(?:とき|場合|状態で|ものとする|とする)?|して))?に?,?"
)
# Words before a call that show it to be made in some other state, or in another program.
_QUALIFIED = re.compile(
    "‹|後|続け|続い|さらに|更に|次に|再[び度]|状態|とき|場合|たら|ると|行|回目|して,?$"
)
_CHANGED = re.compile(
    "(行|プログラム|条件式?|文|処理|部分)[^。]*[にとを](変更|修正|書き?換え|置き?換え|削除)(する|し|る|た|て)"
)
_AGREEMENT = re.compile(
    "(?:(同じ|等しい|同一の)(値|結果|戻り値|出力)(を返|を出力|[にと]な|が得|が返)"
    "|(戻り値|結果|出力)[はが],?(常に)?(同じ|等し|一致))(?!.{0,4}な[いく]|.*限らない)"
)
_ASKS_FOR_THE_WRONG = re.compile(
    "(誤っている|誤りである|誤った|不適切な|ない)(もの|答え|字句|記述|値|引数|組合せ)(?=[はを],?(どれ|解答群|選|次の))"
)
_ROUNDS_A_DIVISION = "(÷|除算|割り算)(の結果|の商|は|では)[^。]{0,30}?(四捨五入|切り?上げ|丸め)"


def doubt(prose: Prose, has_blanks: bool) -> str | None:
    """Words after which the choice that fits the program as printed may not be the answer."""
    changed = (
        _CHANGED.search(each)
        for each in prose.sentences
        if re.search("[α-ω]|行目|行番号|プログラム[中の]", each)
    )
    found = _ASKS_FOR_THE_WRONG.search(prose.text) or next(filter(None, changed), None)
    found = found or re.search(_ROUNDS_A_DIVISION, re.sub(r"\s", "", prose.text))
    if has_blanks and not found:  # its examples may show the fault, not the mended program
        found = re.search("不具合|バグ|誤りがあ[るり]|正しく動作しない", prose.text)
    return prose.spelt(found[0]) if found else None


def stated_values(prose: Prose) -> Iterator[tuple[str, str]]:
    """From sentences that do nothing but give a variable its value."""
    for sentence in prose.sentences:
        if match := _SETTING.fullmatch(re.sub("^(ここで|なお|また|ただし),", "", sentence)):
            yield match["name"], prose.spelt(match["value"])


class _Trigger(NamedTuple):
    before: str
    calls: tuple[str, ...]
    said: str  # of those calls


class Claims:
    def __init__(self, prose: Prose, procedures: Procedures, keeps_state: bool) -> None:
        self._prose, self._procedures, self._keeps_state = prose, procedures, keeps_state
        self._names = "(?:{})(?![A-Za-z0-9_])".format(
            "|".join(map(re.escape, procedures)) or "(?!)"
        )
        self._topic = next(iter(procedures)) if len(procedures) == 1 else None

    def conditions(self) -> Iterator[Condition]:
        for sentence in self._prose.sentences:
            if topic := re.search(f"({self._names})[はをにの]", sentence):
                self._topic = topic[1]
            if "‹" in sentence and len(sentence) < 2000:
                yield from self._sentence(sentence)
        for table in self._prose.tables:
            yield from self._table(table)

    def asked_calls(self) -> tuple[str, ...] | None:
        """Those in the sentence with the blank, even if the rest of it is not understood."""
        asking = (each for each in self._prose.sentences if HOLE.search(self._prose.spelt(each)))
        return next((found.calls for each in asking if (found := self._trigger(each))), None)

    def agreeing(self) -> tuple[str, str] | None:
        """Two functions that are said to give the same result."""
        for sentence in self._prose.sentences:
            named = list(dict.fromkeys(re.findall(self._names, sentence)))
            if not named and re.search("(二つ|両方|どちら|いずれ)の関数|両関数", sentence):
                named = list(self._procedures)
            arities = {len(self._procedures[name]) for name in named}
            if len(named) == 2 and len(arities) == 1 and _AGREEMENT.search(sentence):
                return named[0], named[1]
        return None

    def _sentence(self, sentence: str) -> Iterator[Condition]:
        found = self._trigger(sentence)
        before, calls, rest = found or _Trigger("", (), re.sub(_OF_THE_PROGRAM, "", sentence))
        if _QUALIFIED.search(_SETTING.sub("", before)):
            return
        values = tuple(
            f"{each['name']}={self._prose.spelt(each['value'])}"
            for each in _SETTING.finditer(before)
        )
        clauses, rest = self._clauses(rest)
        conditions = [Condition(calls, *clause, values) for clause in clauses]
        if asked := _ASKS_FOR_AN_INPUT.fullmatch(rest):
            conditions = [self._with_argument(each, asked[1], asked[2]) for each in conditions]
        elif clauses and (again := self._trigger(rest)) and not again.before:
            # With globals, it is not said whether the next call starts afresh.
            yield from () if self._keeps_state or values else self._sentence(rest)
        elif rest:
            return
        # Without a call, a sentence may describe a moment of the run. Only the question counts.
        for each in conditions:
            is_final = each.subject.kind != "variable" or "最終的" in sentence
            if each.calls or found or (each.blanks() and is_final):
                yield each

    def _clauses(self, text: str) -> tuple[list[tuple[Subject, str]], str]:
        """Each thing said, with its value, and the words that are left."""
        clauses = []
        while clause := self._clause(text):
            subject, expected, after = clause
            clauses.append((subject, expected))
            if text.removesuffix(after).endswith(("る", "た", "す")):
                return clauses, after  # 12になる引数…: a noun follows, not another statement
            is_another_element = subject.kind == "value" and re.match(f"要素番号|{VALUE}行", after)
            text = "戻り値の" + after if is_another_element else after
        return clauses, text

    def _trigger(self, sentence: str) -> _Trigger | None:
        """A call that is written out, or given by its arguments, or by its name alone."""
        calls: tuple[str, ...] | None = None
        if match := _WRITTEN_CALL.search(sentence):
            calls = tuple(map(self._prose.spelt, re.findall(CALL, match["calls"])))
            calls = calls if match["run"] or len(calls) == 1 else None
        elif match := re.search(_BY_ARGUMENTS.replace("{0}", self._names), sentence):
            call = self._call_with(match["given"])
            calls = (call,) if call else None
        elif match := re.search(f"(?:({self._names})|プログラム)(?:を|の処理を)?{_RUN}", sentence):
            name = match[1]
            calls = () if not name else None if self._procedures[name] else (name + "()",)
        if match is None or calls is None:
            return None
        return _Trigger(
            sentence[: match.start()], calls, re.sub("^=", "は", sentence[match.end() :])
        )

    def _call_with(self, given: str) -> str | None:
        """The call of the procedure last spoken of, from `引数xに1, 引数yに2`."""
        parameters = self._procedures.get(self._topic or "", ())
        pairs = re.findall(f"({NAME})?[^‹A-Za-z]*({VALUE})", re.sub(f"第{VALUE}", "", given))
        arguments = {
            name or own: value for (name, value), own in zip(pairs, parameters, strict=False)
        }
        if len(pairs) != len(parameters) or set(arguments) != set(parameters) or not pairs:
            return None
        return self._prose.spelt(
            f"{self._topic}({', '.join(arguments[each] for each in parameters)})"
        )

    def _with_argument(self, condition: Condition, name: str | None, value: str) -> Condition:
        """…になる引数 x の値は［ ］: the choices are inputs."""
        hole = self._prose.spelt(value)
        if not condition.calls:
            takes_some = self._procedures.get(self._topic or "")
            return condition._replace(calls=(f"{self._topic}({hole})",) if takes_some else ())
        place = rf"(?<=[(, ]){name}(?=[ ,)])" if name else r"(?<=\()[A-Za-z_][\w, ]*(?=\)$)"
        return condition._replace(
            calls=tuple(re.sub(place, hole, each) for each in condition.calls)
        )

    def _clause(self, text: str) -> tuple[Subject, str, str] | None:
        """The first thing said: its subject, its value, and the words after it."""
        text = re.sub(
            f"^(?:その|最終的[なに]|最後の(?=戻り値)|{_ROUTINE}?{self._names}[のはが]|,)*", "", text
        )
        for kind, pattern in _SUBJECTS:
            if match := re.match(pattern, text):
                parts = {name: self._prose.spelt(own) for name, own in match.groupdict("").items()}
                if subject := _subject(kind, parts):
                    return subject, self._row(match), text[match.end() :].lstrip(",")
        return None

    def _row(self, match: re.Match[str]) -> str:
        return self._prose.spelt((match.groupdict().get("expected") or "").replace("›‹", "› ‹"))

    def _table(self, table: list[list[str]]) -> Iterator[Condition]:
        """A table of examples has a column for each parameter, and one for the result."""
        if len(table) < 2:
            return
        *heads, last = (re.sub(r"引数|の値|\s", "", cell) for cell in table[0])
        kinds: dict[str, Kind] = {
            "戻り値": "value",
            "返り値": "value",
            "出力": "output",
            "結果": "result",
        }
        kind = next((kind for word, kind in kinds.items() if last.endswith(word)), None)
        takers = [name for name, own in self._procedures.items() if sorted(own) == sorted(heads)]
        named = [name for name in takers if name in last] or [
            name for name in takers if name == self._topic
        ]
        if kind and len(takers := named or takers) == 1:
            for *cells, result in table[1:]:
                if len(cells) == len(heads) and all(map(_is_written, [*cells, result])):
                    arguments = (cells[heads.index(each)] for each in self._procedures[takers[0]])
                    yield Condition(
                        (f"{takers[0]}({', '.join(arguments)})",), Subject(kind), result
                    )


def _is_written(cell: str) -> bool:
    values = read_values(cell)
    return bool(HOLE.fullmatch(cell) or (values and is_literal(values)))


def _subject(kind: Kind, parts: Mapping[str, str]) -> Subject | None:
    nth, elements = parts.get("nth", ""), parts.get("elements", "")
    line = "".join(parts.get(name, "") for name in ("line", "number", "ordinal"))
    if re.search(r"[⟦.{\"-]|[0-9]{7}", nth + elements + line):
        return None
    ordinal = LAST if nth == "最後" else int(re.sub(r"\D", "", nth) or 1) if nth else None
    numbers = tuple(map(int, re.findall("[0-9]+", elements)))
    return Subject(kind, parts.get("name", ""), line, ordinal, numbers, bool(parts.get("size")))

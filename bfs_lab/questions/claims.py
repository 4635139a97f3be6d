"""Read the sentences that state the result of a call: worked examples, and the question itself.

A sentence is used only if every word from its call to its value is understood, because a partly
understood sentence could make a wrong choice fit. The patterns match the marked sentences of
prose.py, which have no spaces.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from .conditions import LAST, Condition, Kind, Subject, is_value_or_blank
from .prose import CALL, HOLE, NAME, VALUE, Prose

Procedures = Mapping[str, Sequence[str]]  # The names of each procedure's parameters.

_ROUTINE = "(?:関数|手続き?)"
_VARIABLE = "(?:大域の?)?(?:(?:整数|実数|文字列?|論理)型の)?(?:変数|配列|引数)?"
_NOUN = "(?:配列|文字列|整数|値)"
_ROW = f"{VALUE}(?:[,→]?{VALUE})*"
_WHEN = "(?:とき|時点|と|ら|時|場合|際|結果|直?後)(?:に|で)?は?の?,?|(?=戻り値|出力)"
_RUN = f"""(?x:
    (?: 呼び?出(?:す|した|して実行した)         # 呼び出すと
      | 実行(?:する|した)                       # 実行したとき
      | の?(?:処理|実行)?[がを]終了した         # の処理が終了した時点で
      | の?(?:実行|処理|終了)+(?=直?後|時)      # の実行後
    ) (?:{_WHEN}))"""
_GIVE = f"""(?x:
    (?: 与え(?:る|た) | 受け取(?:る|った) | 渡(?:す|した) | 指定(?:する|した)     # 与えると
      | (?:与えて|渡して|指定して|して)? (?:{_ROUTINE}?{{0}}を)?                  # 与えて関数fを
        (?: 呼び?出(?:す|した) | 実行(?:する|した) )                              # 呼び出すと
    ) (?:{_WHEN}))"""
_IS = f"(?:は|が|として),?(?:順に)?,?(?:約|およそ)?(?P<expected>{_ROW})"
_END = """(?x: [回個円点]? (?:の順)?
    (?: で(?:ある|あり|あった|す) | [とに]な(?:る|り|った|ります)       # である, となる
      | が(?:返る|返され[るた]?|得られ[るた]?|格納され(?:る|ている))    # が返る
      | を返[すし] | を(?=,.*を返[すし])                                # 4を,f(3)は9を返す
      | (?=,|$) ))"""
_ORDINAL = f"(?P<nth>最初|初めて|最後|{VALUE}(?:回目|番目|度目|行目))"
_ELEMENT = rf"""(?x: (?:の配列)?
    (?P<elements> (?: の要素番号{VALUE}(?:の要素)?                  # の要素番号2の要素
                    | の{VALUE}行{VALUE}列目?(?:の要素)?            # の1行2列目
                    | \[{VALUE}(?:,{VALUE})*\] )* )                 # [1,2]
    (?P<size>の要素数)? (?:の(?:値|内容|要素の並び|状態))? )"""
_LINE = rf"""(?x: (?:プログラム中?の)?
    (?: 行番号(?P<number>{VALUE})(?:の行)? | (?P<ordinal>{VALUE})行目       # 行番号5, 5行目
      | \(? (?P<line>[α-ω]|[A-Z][0-9]*|{VALUE}) \)?                         # αの行
        (?:で示した|で示す|の) (?:行|処理|部分|箇所|文) ))"""
_AT_LINE = f"{_LINE}[をが]{_ORDINAL}に?実行(?:した|された|する)(?:とき|直後|後|際)の?,?"
_PRINTED = "(?:出力|表示|印字)"
_OUTPUT = (
    f"(?:{_PRINTED}(?:結果|内容|値)?|{_PRINTED}(?:される|する)(?:値|もの|文字列?|内容|結果|数値?))"
)
_COUNTED = "(?:実行|評価)され(?:る|た|ます|(?=,))"
_SUBJECTS: list[tuple[Kind, str]] = [
    ("output", f"{_AT_LINE}{_OUTPUT}{_IS}{_END}"),
    ("variable", f"{_AT_LINE}{_VARIABLE}(?P<name>{NAME}){_ELEMENT}{_IS}{_END}"),
    ("runs", f"{_LINE}(?:の処理)?(?:の実行|が{_COUNTED}|を実行する)回数{_IS}{_END}"),
    (
        "runs",
        f"{_LINE}(?:の処理)?[はが],?(?:全部で|合計)?(?P<expected>{VALUE})(?:回{_COUNTED}か?|$)",
    ),
    ("true", f"{_LINE}の条件式?が(?:真|成立)(?:[とに]なる|する)回数{_IS}{_END}"),
    ("false", f"{_LINE}の条件式?が偽[とに]なる回数{_IS}{_END}"),
    ("value", f"(?:戻り値|返り値|返却値|返す値|返される値){_ELEMENT}{_IS}{_END}"),
    ("value", f"(?P<expected>{_ROW})(?:が(?:返る|返され[るた]?|戻り値[とに]なる)|を返[すし])"),
    ("outputs", f"{_PRINTED}(?:の|される|する)?回数{_IS}{_END}"),
    ("output", f"(?:{_ORDINAL}[にの])?{_OUTPUT}{_IS}{_END}"),
    (
        "output",
        f"(?:{_ORDINAL}に)?(?:順に)?,?(?P<expected>{_ROW})(?:の順[にで]|と|が|を)(?:この)?(?:順に)?{_PRINTED}(?:され[るた]?|されます|する|し)",
    ),
    ("result", f"(?:(?:実行)?結果|値)?{_IS}{_END}"),
    ("history", f"{_VARIABLE}(?P<name>{NAME})(?:の値)?{_IS}(?:と|の順に)変化(?:し|する|した)"),
    ("variable", f"{_VARIABLE}(?P<name>{NAME}){_ELEMENT}(?:に格納されている値|に)?{_IS}{_END}"),
    ("endless", "無限ループ[にと]なる"),
]
_RESULT_HEADINGS: list[tuple[str, Kind]] = [
    ("戻り値", "value"),
    ("返り値", "value"),
    ("出力", "output"),
    ("結果", "result"),
]
_WRITTEN_CALL = re.compile(f"""(?x) (?P<calls>(?:{CALL}[,と→]?)+)
    (?: (?P<run>(?:として|のように|の順[にで]|をこの順に|を順に|で|を|と)?,?{_RUN})
      | の(?=戻り値|返り値|値|結果|実行結果|出力)       # f(1)の戻り値
      | (?=[はが=]) )                                   # f(1)は2を返す""")
_ARGUMENT = f"(?:第{VALUE})?(?:引数)?(?:{NAME})?(?:の値)?(?:として|に|が|を|=)?,?{_NOUN}?{VALUE}を?"
# {0} stands for the names of the procedures.
_BY_ARGUMENTS = f"""(?x) (?: (?=引数) | (?<=[にを]),?(?={_NOUN}?{VALUE}) )
    (?P<given>(?:{_ARGUMENT}(?:,|と|で,?)?){{1,6}}?)            # 引数xに1,引数yに2
    (?: (?:を|と)?(?:引数(?:として|に))?{_GIVE}                 # を与えると
      | (?:の|である)(?:とき|場合)に?[はの]?,? )                # のとき"""
_ASKS_FOR_AN_INPUT = re.compile(
    f"(?:ような|ときの)?(?:引数|入力|呼び?出し)?({NAME})?(?:の値|の組合せ)?は,?({VALUE})"
)
_OF_THE_PROGRAM = "^(この|次の)?プログラム(の|で|が|は)?,?"
_ASSIGNMENT = re.compile(f"""(?x)
    {_VARIABLE}(?P<name>{NAME})(?:の(?:値|内容|初期値))?(?:が|に|には|は|を|=),?(?P<value>{VALUE})
    (?: の(?:とき|場合|状態で) | である(?:とき|場合|状態で|とする|$)            # nが3のとき
      | で(?:あり)? | と(?:して|する|し)                                        # nを3とする
      | [がを](?:あらかじめ)?(?:格納|設定|代入)                                 # nに3を代入して
        (?:されている(?:とき|場合|状態で|ものとする|とする)?|して) )? に?,?""")
# These words before a call mean that it is made in another state, or in a changed program.
_DEPENDS_ON_CONTEXT = re.compile(
    "‹|後|続け|続い|さらに|更に|次に|再[び度]|状態|とき|場合|たら|ると|行|回目|して,?$"
)
_CHANGES_THE_PROGRAM = re.compile(
    "(行|プログラム|条件式?|文|処理|部分)[^。]*[にとを](変更|修正|書き?換え|置き?換え|削除)(する|し|る|た|て)"
)
_AGREEMENT = re.compile("""(?x)
    (?: (同じ|等しい|同一の)(値|結果|戻り値|出力)(を返|を出力|[にと]な|が得|が返)   # 同じ値を返す
      | (戻り値|結果|出力)[はが],?(常に)?(同じ|等し|一致)                           # 結果は等しい
    ) (?!.{0,4}な[いく]|.*限らない)                                     # but not 等しくない""")
_ASKS_FOR_THE_WRONG = re.compile(
    "(誤っている|誤りである|誤った|不適切な|ない)(もの|答え|字句|記述|値|引数|組合せ)(?=[はを],?(どれ|解答群|選|次の))"
)
_ROUNDS_A_DIVISION = "(÷|除算|割り算)(の結果|の商|は|では)[^。]{0,30}?(四捨五入|切り?上げ|丸め)"


def doubtful_words(prose: Prose, has_blanks: bool) -> str | None:
    """Find words, such as 誤っているもの, which mean that a fitting choice may not be the answer."""
    changed = (
        _CHANGES_THE_PROGRAM.search(sentence)
        for sentence in prose.sentences
        if re.search("[α-ω]|行目|行番号|プログラム[中の]", sentence)
    )
    found = _ASKS_FOR_THE_WRONG.search(prose.text) or next(filter(None, changed), None)
    found = found or re.search(_ROUNDS_A_DIVISION, re.sub(r"\s", "", prose.text))
    if has_blanks and not found:  # The examples may show a bug, and not the fixed program.
        found = re.search("不具合|バグ|誤りがあ[るり]|正しく動作しない", prose.text)
    return prose.unmarked(found[0]) if found else None


def stated_values(prose: Prose) -> Iterator[tuple[int, str, str]]:
    """Yield the number, the name and the value of each sentence that only gives a value."""
    for number, sentence in enumerate(prose.sentences):
        if match := _ASSIGNMENT.fullmatch(re.sub("^(ここで|なお|また|ただし),", "", sentence)):
            yield number, match["name"], prose.unmarked(match["value"])


class _CallPhrase(NamedTuple):
    before: str
    calls: tuple[str, ...]
    after: str  # What the sentence says about the calls.


class Claims:
    def __init__(self, prose: Prose, procedures: Procedures, keeps_state: bool) -> None:
        self._prose, self._procedures, self._keeps_state = prose, procedures, keeps_state
        names = "|".join(map(re.escape, procedures)) or "(?!)"
        self._names = f"(?:{names})(?![A-Za-z0-9_])"
        self._topic = next(iter(procedures)) if len(procedures) == 1 else None

    def conditions(self) -> Iterator[Condition]:
        for number, sentence in enumerate(self._prose.sentences):
            if topic := re.search(f"({self._names})[はをにの]", sentence):
                self._topic = topic[1]
            if "‹" in sentence and len(sentence) < 2000:
                yield from self._sentence_conditions(number, sentence)
        for number, table in enumerate(self._prose.tables):
            conditions = list(self._table_conditions(table))
            if conditions and len(conditions) == len(table) - 1:
                self._prose.used_tables.add(number)
            yield from conditions

    def asked_calls(self) -> tuple[str, ...] | None:
        """Return the calls in the sentence with the blank, even if the rest is not understood."""
        for sentence in self._prose.sentences:
            if HOLE.search(self._prose.unmarked(sentence)) and (found := self._find_call(sentence)):
                return found.calls
        return None

    def agreeing(self) -> tuple[str, str] | None:
        """Find two functions that the prose says give the same result."""
        for number, sentence in enumerate(self._prose.sentences):
            named = list(dict.fromkeys(re.findall(self._names, sentence)))
            if not named and re.search("(二つ|両方|どちら|いずれ)の関数|両関数", sentence):
                named = list(self._procedures)
            arities = {len(self._procedures[name]) for name in named}
            if len(named) == 2 and len(arities) == 1 and (said := _AGREEMENT.search(sentence)):
                self._prose.use(number, *said.span())
                return named[0], named[1]
        return None

    def _sentence_conditions(self, number: int, sentence: str) -> Iterator[Condition]:
        """Read `sentence`, which is the whole of the sentence with this number or its end."""
        length = len(self._prose.sentences[number])
        found = self._find_call(sentence)
        before, calls, rest = found or _CallPhrase("", (), re.sub(_OF_THE_PROGRAM, "", sentence))
        if _DEPENDS_ON_CONTEXT.search(_ASSIGNMENT.sub("", before)):
            return
        values = tuple(
            f"{assignment['name']}={self._prose.unmarked(assignment['value'])}"
            for assignment in _ASSIGNMENT.finditer(before)
        )
        clauses, rest = self._clauses(rest)
        conditions = [Condition(calls, *clause, values) for clause in clauses]
        if asked := _ASKS_FOR_AN_INPUT.fullmatch(rest):
            conditions = [self._with_argument(stated, asked[1], asked[2]) for stated in conditions]
            rest = ""
        elif clauses and (again := self._find_call(rest)) and not again.before:
            # With globals, we do not know whether the next call starts from the first state.
            if not self._keeps_state and not values:
                yield from self._sentence_conditions(number, rest)
        elif rest:
            return
        # A sentence without a call may describe any moment, so use it only if it has the blank.
        for condition in conditions:
            is_final = condition.subject.kind != "variable" or "最終的" in sentence
            if condition.calls or found or (condition.blanks() and is_final):
                start = length - len(sentence)
                lead = f"(?:{_ROUTINE}?{self._names}[をはにの],?|{_ROUTINE})?$"
                for part in (*_ASSIGNMENT.finditer(before), *re.finditer(lead, before)):
                    self._prose.use(number, start + part.start(), start + part.end())
                self._prose.use(number, start + len(before), length - len(rest))
                yield condition

    def _clauses(self, text: str) -> tuple[list[tuple[Subject, str]], str]:
        """Return the subject and value of each clause, and the words that were not understood."""
        clauses = []
        while clause := self._first_clause(text):
            subject, expected, after = clause
            clauses.append((subject, expected))
            if text.removesuffix(after).endswith(("る", "た", "す")):
                return clauses, after  # A noun follows, as in 12になる引数, and not another clause.
            is_another_element = subject.kind == "value" and re.match(f"要素番号|{VALUE}行", after)
            text = "戻り値の" + after if is_another_element else after
        return clauses, text

    def _find_call(self, sentence: str) -> _CallPhrase | None:
        """Find a call that is written out, described by its arguments, or only named."""
        calls: tuple[str, ...] | None = None
        if match := _WRITTEN_CALL.search(sentence):
            calls = tuple(map(self._prose.unmarked, re.findall(CALL, match["calls"])))
            calls = calls if match["run"] or len(calls) == 1 else None
        elif match := re.search(_BY_ARGUMENTS.replace("{0}", self._names), sentence):
            call = self._call_with(match["given"])
            calls = (call,) if call else None
        elif match := re.search(f"(?:({self._names})|プログラム)(?:を|の処理を)?{_RUN}", sentence):
            name = match[1]
            calls = () if not name else None if self._procedures[name] else (name + "()",)
        if match is None or calls is None:
            return None
        before, after = sentence[: match.start()], sentence[match.end() :]
        return _CallPhrase(before, calls, re.sub("^=", "は", after))

    def _call_with(self, given: str) -> str | None:
        """Turn `引数xに1, 引数yに2` into a call of the procedure that was mentioned last."""
        parameters = self._procedures.get(self._topic or "", ())
        pairs = re.findall(f"({NAME})?[^‹A-Za-z]*({VALUE})", re.sub(f"第{VALUE}", "", given))
        arguments = {
            name or by_position: value
            for (name, value), by_position in zip(pairs, parameters, strict=False)
        }
        if len(pairs) != len(parameters) or set(arguments) != set(parameters) or not pairs:
            return None
        listed = ", ".join(arguments[name] for name in parameters)
        return self._prose.unmarked(f"{self._topic}({listed})")

    def _with_argument(self, condition: Condition, name: str | None, value: str) -> Condition:
        """Put the blank into the call, for a question like …になる引数 x の値は［ ］."""
        hole = self._prose.unmarked(value)
        if not condition.calls:
            has_parameters = self._procedures.get(self._topic or "")
            return condition._replace(calls=(f"{self._topic}({hole})",) if has_parameters else ())
        place = rf"(?<=[(, ]){name}(?=[ ,)])" if name else r"(?<=\()[A-Za-z_][\w, ]*(?=\)$)"
        calls = tuple(re.sub(place, hole, call) for call in condition.calls)
        return condition._replace(calls=calls)

    def _first_clause(self, text: str) -> tuple[Subject, str, str] | None:
        """Return the first clause's subject, its value, and the words after it."""
        text = re.sub(
            f"^(?:その|最終的[なに]|最後の(?=戻り値)|{_ROUTINE}?{self._names}[のはが]|,)*", "", text
        )
        for kind, pattern in _SUBJECTS:
            if match := re.match(pattern, text):
                parts = {
                    name: self._prose.unmarked(part) for name, part in match.groupdict("").items()
                }
                if subject := _subject(kind, parts):
                    return subject, self._expected_text(match), text[match.end() :].lstrip(",")
        return None

    def _expected_text(self, match: re.Match[str]) -> str:
        return self._prose.unmarked((match.groupdict().get("expected") or "").replace("›‹", "› ‹"))

    def _table_conditions(self, table: list[list[str]]) -> Iterator[Condition]:
        """Read a table of examples that has a column for each parameter and one for the result."""
        if len(table) < 2:
            return
        *heads, last = (re.sub(r"引数|の値|\s", "", cell) for cell in table[0])
        kind = next((kind for word, kind in _RESULT_HEADINGS if last.endswith(word)), None)
        procedures = self._procedures
        fitting = [name for name in procedures if sorted(procedures[name]) == sorted(heads)]
        named = [name for name in fitting if name in last]
        candidates = named or [name for name in fitting if name == self._topic] or fitting
        if kind and len(candidates) == 1:
            for *cells, result in table[1:]:
                if len(cells) == len(heads) and all(map(is_value_or_blank, [*cells, result])):
                    arguments = (cells[heads.index(name)] for name in procedures[candidates[0]])
                    call = f"{candidates[0]}({', '.join(arguments)})"
                    yield Condition((call,), Subject(kind), result)


def _subject(kind: Kind, parts: Mapping[str, str]) -> Subject | None:
    ordinal_word, elements = parts.get("nth", ""), parts.get("elements", "")
    line = "".join(parts.get(name, "") for name in ("line", "number", "ordinal"))
    if re.search(r"[⟦.{\"-]|[0-9]{7}", ordinal_word + elements + line):
        return None
    ordinal = None
    if ordinal_word:
        ordinal = LAST if ordinal_word == "最後" else int(re.sub(r"\D", "", ordinal_word) or 1)
    numbers = tuple(map(int, re.findall("[0-9]+", elements)))
    return Subject(kind, parts.get("name", ""), line, ordinal, numbers, bool(parts.get("size")))

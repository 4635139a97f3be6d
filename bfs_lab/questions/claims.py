"""Read the sentences that state the result of a call: worked examples, and the question itself.

A sentence is used only if every word from its call to its value is understood, because a partly
understood sentence could make a wrong choice fit. The patterns match the marked sentences of
prose.py, which have no spaces.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .conditions import Condition, Subject
from .examples import Procedures, call_of, listed_examples, table_examples
from .literals import folded
from .prose import CALL, HOLE, NAME, VALUE, Prose
from .stated_values import assignments_in, is_input
from .subjects import first_clause
from .wording import OPENING, PROGRAM, ROUTINE, RUN, WHEN

_NOUN = "(?:(?:[一二]次元)?配列|文字列|整数|値)"
_WRITTEN_CALL = f"""(?x) (?:(?:初期状態|最初の状態|(?:スタック|キュー|リスト)が空の状態)(?:から|で),?)?
    (?P<calls>(?:{CALL}(?:(?:の順に|を)呼び?出し(?:た後に?|てから),?(?=‹c)|[,と→])?)+)
    (?: (?P<run>(?:として|のように|の順[にで]|をこの順に|を順に|で|を|と)?,?{RUN})
      | の(?=戻り値|返り値|返却値|返戻値|値|結果|出力|(?:実行|計算|処理)結果|返す|再帰|呼び?出し回数)  # f(1)の戻り値
      | (?:の(?:とき|場合)|で|において|によって)は?の?,?    # f(1)の場合は2を返す
      | (?=[はが=]) )                                   # f(1)は2を返す"""
_ARGUMENT = f"(?:第{VALUE})?(?:引数|入力)?{_NOUN}?(?:{NAME})?(?:の値)?(?:として|に|が|を|=)?,?{_NOUN}?{VALUE}を?"
# {0} stands for the names of the procedures, and {1} for those of their parameters.
_BY_ARGUMENTS = f"""(?x)
    (?: (?=(?:第{VALUE})?引数|入力) | (?<=[にを]),?(?={_NOUN}?{VALUE}) | (?:^|(?<=,))(?={_NOUN}?{VALUE})
      | (?<=えば),?(?={_NOUN}?{VALUE})
      | (?<![A-Za-z0-9_])(?={_NOUN}?{{1}}(?:の値)?(?:[がにを=]|として|{VALUE})) )
    (?P<given>(?:{_ARGUMENT}(?:,|と|で,?)?){{1,6}}?)            # 引数xに1,引数yに2
    (?: (?:を|と)?(?:引数(?:として|に))?
        (?: 与え(?:る|た) | 受け取(?:る|った) | 渡(?:す|した) | (?:指定|入力)(?:する|した)   # を与えると
          | (?<=と)(?:する|した)
          | (?:与えて|渡して|指定して|して)? ,? (?:{ROUTINE}?{{0}}を)?        # を与えて関数fを
            (?: 呼び?出(?:す|した) | 実行(?:する|した) )                      # 呼び出すと
        ) (?:{WHEN})
      | (?: (?:の|である)(?:とき|時|場合)に?[はの]? | ならば? | であれば | に対して?は? ) ,?
        (?:{ROUTINE}?{{0}}を{RUN})? )                                         # のとき"""
_ASKS_FOR_AN_INPUT = (
    f"(?:ような|ときの)?(?:引数|入力|呼び?出し)?({NAME})?(?:の値|の組合せ)?は,?({VALUE})"
)
_OF_THE_PROGRAM = f"{OPENING}(?:空の(?:スタック|キュー)に対して,?)?(?:(?:次の|以下の)?{ROUTINE}(?:{CALL}|{NAME})(?:について|において),?)?(?:{PROGRAM}(?:において|について|によって|では|の|で|が|は)?,?)?"
# These words before a call mean that it is made in another state, or in a changed program.
_DEPENDS_ON_CONTEXT = re.compile(
    "‹|後|続け|続い|さらに|更に|次に|再[び度]|状態|とき|場合|たら|ると|行(?!う)|回目|して,?$"
)
_AGREEMENT = re.compile("""(?x)
    (?: (同じ|等しい|同一の)(値|結果|戻り値|出力)(を返|を出力|[にと]な|が得|が返)   # 同じ値を返す
      | (戻り値|結果|出力)[はが],?(常に)?(同じ|等し|一致)                           # 結果は等しい
    ) (?!.{0,4}な[いく]|.*限らない)                                     # but not 等しくない""")


_AROUND_AGREEMENT = f"""(?x)
    (?: {ROUTINE}?{NAME}(?:と|及び){ROUTINE}?{NAME} | (?:二つ|両方|どちら|いずれ)の関数 | 両関数 ) [はもの],?  # 関数fと関数gは
    (?: (?:同じ|同一の|任意の|どの)(?:引数|入力)(?:に対して[はも]?|を与えると|を与えたとき|なら),? )? (?:常に)?
    (?=同じ|等しい|同一の|戻り値|結果|出力)
  | (?<=(?:値を返|果を返|力を返))(?:す|します)$ | (?<=(?:[値果]にな|[値果]とな))る$ | (?<=等し)い$ | (?<=を出力|は一致)する$"""


class _CallPhrase(NamedTuple):
    before: str
    calls: tuple[str, ...]
    after: str  # What the sentence says about the calls.


class Claims:
    def __init__(self, prose: Prose, procedures: Procedures, program: str) -> None:
        self._prose, self._procedures, self._program = prose, procedures, program
        self._keeps_state = "大域" in program
        parameters = {re.escape(name) for names in procedures.values() for name in names}
        self._parameters = f"(?:{'|'.join(sorted(parameters)) or '(?!)'})"
        names = "|".join(map(re.escape, procedures)) or "(?!)"
        self._names = f"(?:{names})(?![A-Za-z0-9_])"
        self._topic = next(iter(procedures)) if len(procedures) == 1 else None

    def conditions(self) -> Iterator[Condition]:
        for number, sentence in enumerate(self._prose.sentences):
            if topic := re.search(f"({self._names})[はをにのが]", sentence):
                self._topic = topic[1]
            if "‹" in sentence and len(sentence) < 2000:
                listed = listed_examples(self._prose, number, self._topic, self._procedures)
                yield from listed or self._sentence_conditions(number, sentence)
        for number in range(len(self._prose.tables)):
            yield from table_examples(self._prose, number, self._topic, self._procedures)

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
                self._prose.use_matches(_AROUND_AGREEMENT)
                return named[0], named[1]
        return None

    def _sentence_conditions(self, number: int, sentence: str) -> Iterator[Condition]:
        """Read `sentence`, which is the whole of the sentence with this number or its end."""
        prose = self._prose
        length = len(prose.sentences[number])
        found = self._find_call(sentence)
        before, calls, rest = found or self._without_a_call(sentence)
        phrases = list(assignments_in(prose, before))
        context = before
        for phrase in reversed(phrases):
            context = context[: phrase.start] + context[phrase.end :]
        context = re.sub(f"^{_OF_THE_PROGRAM}", "", context)
        if _DEPENDS_ON_CONTEXT.search(context):
            return
        values = tuple(f"{name}={value}" for phrase in phrases for name, value in phrase.values)
        are_inputs = all(is_input(value.partition("=")[0], self._program) for value in values)
        if not (calls or are_inputs or re.search(f"{PROGRAM}を", sentence)):
            return  # In iが2のとき,処理後のsの値, the words name a moment of the run.
        clauses, rest = self._clauses(rest)
        if any(self._may_be_the_argument(subject, sentence) for subject, _ in clauses):
            return
        conditions = [Condition(calls, *clause, values) for clause in clauses]
        if asked := re.fullmatch(_ASKS_FOR_AN_INPUT, rest):
            is_a_call = "出し" in rest and not calls
            conditions = [
                stated._replace(calls=(prose.unmarked(asked[2]),))
                if is_a_call
                else self._with_argument(stated, asked[1], asked[2])
                for stated in conditions
            ]
            rest = ""
        elif clauses and (again := self._find_call(rest)) and not again.before:
            # With globals, we do not know whether the next call starts from the first state.
            if not self._keeps_state and not values:
                yield from self._sentence_conditions(number, rest)
        elif rest:
            return
        start = length - len(sentence)
        leads = f"^{_OF_THE_PROGRAM}|(?:次の|この)?(?:{ROUTINE}?{self._names}(?:[をはにの]|において|で),?|{ROUTINE}[をに]?)$"
        spans = [
            *(phrase[:2] for phrase in phrases),
            *(m.span() for m in re.finditer(leads, before)),
        ]
        for condition in conditions:
            # A sentence without a call may describe any moment, unless it is the question itself.
            subject = condition.subject
            has_moment = subject.kind != "variable" or subject.moment or subject.line
            is_timed = has_moment or "最終" in sentence or prose.ends_in_a_question
            is_example = values and subject.kind == "output"
            if condition.calls or found or is_example or (condition.blanks() and is_timed):
                for first, last in spans:
                    prose.use(number, start + first, start + last)
                prose.use(number, start + len(before), length - len(rest))
                yield condition

    def _may_be_the_argument(self, subject: Subject, sentence: str) -> bool:
        """Return whether the words could mean a parameter's first value as well as its last."""
        is_parameter = subject.kind == "variable" and re.fullmatch(self._parameters, subject.name)
        is_timed = (
            subject.line or subject.moment or re.search("後|あと|終|完了|結果|なる", sentence)
        )
        return bool(is_parameter and not is_timed and "配列" not in self._declaration(subject.name))

    def _declaration(self, name: str) -> str:
        found = re.search(rf"[^(,\n]*: *{name}\b", folded(self._program))
        return found[0] if found else ""

    def _without_a_call(self, sentence: str) -> _CallPhrase:
        """Split a sentence about the whole program after its opening words and its inputs."""
        opening = re.match(_OF_THE_PROGRAM, sentence)
        end = opening.end() if opening else 0
        for phrase in assignments_in(self._prose, sentence):
            # iが3のとき names a moment of the run, and not an input, if the program sets i.
            are_inputs = all(is_input(name, self._program) for name, _ in phrase.values)
            if phrase.start == end and are_inputs:
                end = phrase.end
        return _CallPhrase(sentence[:end], (), sentence[end:])

    def _clauses(self, text: str) -> tuple[list[tuple[Subject, str]], str]:
        """Return the subject and value of each clause, and the words that were not understood."""
        clauses: list[tuple[Subject, str]] = []
        while clause := self._first_clause(text):
            subject, expected, after = clause
            if clauses and not subject.moment:  # The moment holds for each variable that follows.
                subject = subject._replace(moment=clauses[-1][0].moment)
            clauses.append((subject, expected))
            if text.removesuffix(after).endswith(("る", "た", "す")):
                return clauses, after  # A noun follows, as in 12になる引数, and not another clause.
            is_another_element = subject.kind == "value" and re.match(f"要素番号|{VALUE}行", after)
            text = "戻り値の" + after if is_another_element else after
        return clauses, text

    def _find_call(self, sentence: str) -> _CallPhrase | None:
        """Find a call that is written out, described by its arguments, or only named."""
        calls: tuple[str, ...] | None = None
        by_arguments = _BY_ARGUMENTS.replace("{0}", self._names).replace("{1}", self._parameters)
        runs = (
            f"(?:({self._names})|{PROGRAM})(?:を|の処理を)?,?{RUN}|(?:^|(?<=[,:])|(?<=とき)){RUN}"
        )
        if match := re.search(_WRITTEN_CALL, sentence):
            calls = tuple(map(self._prose.unmarked, re.findall(CALL, match["calls"])))
            calls = calls if match["run"] or len(calls) == 1 else None
        elif (match := re.search(by_arguments, sentence)) and (
            call := self._call_with(match["given"])
        ):
            calls = (call,)
        elif match := re.search(runs, sentence):
            name = match[1]
            calls = () if not name else None if self._procedures[name] else (name + "()",)
        if match is None or calls is None:
            return None
        before, after = sentence[: match.start()], sentence[match.end() :]
        return _CallPhrase(before, calls, re.sub("^=", "は", after))

    def _call_with(self, given: str) -> str | None:
        """Turn `引数xに1, 引数yに2` into a call of the procedure that was mentioned last."""
        pairs = re.findall(f"({NAME})?[^‹A-Za-z]*({VALUE})", re.sub(f"第{VALUE}", "", given))
        call = self._topic and call_of(self._topic, self._procedures[self._topic], pairs)
        return self._prose.unmarked(call) if call else None

    def _with_argument(self, condition: Condition, name: str | None, value: str) -> Condition:
        """Put the blank into the call, for a question like …になる引数 x の値は［ ］."""
        hole = self._prose.unmarked(value)
        if not condition.calls:
            has_parameters = self._procedures.get(self._topic or "")
            return condition._replace(calls=(f"{self._topic}({hole})",) if has_parameters else ())
        place = rf"(?<=[(, ]){name}(?=[ ,)])" if name else r"(?<=\()[A-Za-z_][\w, ]*(?=\)$)"
        calls = tuple(re.sub(place, hole, call) for call in condition.calls)
        return condition._replace(calls=calls)

    def _if_only_output(self, named: re.Match[str]) -> str:
        """Drop the name from 出力されるsの値 if the program prints nothing else."""
        lines = re.findall(".*(?:出力|表示|print|output).*", folded(self._program))
        printed = {word for line in lines for word in re.findall(f'{NAME}|[-+×÷*/"]', line)}
        return "" if printed - {"print", "output"} == {named[1]} else named[0]

    def _first_clause(self, text: str) -> tuple[Subject, str, str] | None:
        """Read a clause, which may begin with words that add nothing, such as 関数fの."""
        text = re.sub(
            f"^(?:その|最終的[なに]|最終(?=結果|出力)|最後の(?=戻り値)|{PROGRAM}[のはが]|が(?=返す[値結文配])|,)*",
            "",
            text,
        )
        text = re.sub(
            f"(?<=(?:出力|表示)される)(?:変数)?({NAME})の(?=値)", self._if_only_output, text
        )
        without_name = re.sub(
            f"^{ROUTINE}?{self._names}(?:[のはが]|から),?(?:最終的[なに])?", "", text
        )
        named = re.match(f"{ROUTINE}?({self._names})", text)
        clause = first_clause(self._prose, without_name)
        if clause and named and clause[0].kind == "calls" and not clause[0].name:
            return clause[0]._replace(name=named[1]), *clause[1:]
        return clause or first_clause(self._prose, text)

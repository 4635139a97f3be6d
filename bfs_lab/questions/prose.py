"""Split a question's prose into sentences and tables.

In a sentence, each call and each value is replaced by a mark such as ‹c0› or ‹v1›, and spaces are
removed. Patterns then do not depend on how values are written or on where lines were broken.

Each reader of the prose calls `use` for the words that it acted on, and adds the tables that it
read to `used_tables`. `unused_parts` then gives the words that nobody has read.
"""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from .choices import BLANK_LABEL
from .layout import CAPTION
from .literals import NUMBER, folded, outside_brackets, split_outside_brackets

CALL, VALUE = "‹c[0-9]+›", "‹v[0-9]+›"
NAME = r"[A-Za-z_][A-Za-z0-9_]*"
HOLE = re.compile("⟦([^⟧]*)⟧")  # A blank in the prose, with its label if it has one.

_BOX = re.compile(
    rf"(?:(?<![A-Za-z0-9_\]])\[|[【〔]) *(?:空欄)? *({BLANK_LABEL}|\?)? *[\]】〕]|\[ +\]|□+|_{{3,}}|\?{{2,}}"
)
# This matches where the box of a blank was lost when the question was copied.
_LOST_BOX = re.compile(
    r'(?<=[はと,])( *|" +")(?=である|となる|の順に|と出力され|回実行され|回である)'
)
# The instruction shows how blanks are written, if that is as ( a ), as [ (1) ] or as a gap.
_IN_PARENTHESES = rf"(?:\[ *)?(?<![A-Za-z0-9_])\( *({BLANK_LABEL}|[1-9]) *\)(?: *\])?"
_NAMES_THE_BLANKS = rf"(?:の|空欄|。|^) *(?:{_IN_PARENTHESES}[ と,~〜]*)+に(?:入|当て|あて)"
_NAMES_A_GAP = "中の {2,}に(?:入|当て|あて)"
# A line above the question that says where it is from, such as 第7問(バブルソート) or 難易度:★★☆.
_TITLE = re.compile(
    r"""(?x) (?: (?:問題?|例題|演習|第|令和|平成|No\.?|Q|その) \ ? [0-9]+ | [0-9]+ (?:問|年|進|分|次元|回)
      | [一-龠ァ-ーA-Za-z] | [のとでに] | への | (?<=[一-龠]) [りしびえめけれみきるう]{1,2} (?=[一-龠の])
      | [\ #*:・/()\[\]【】〔〕★☆■!.-] ){1,45}"""
)
# A heading with one of these words may lay down a rule, so it must be read like any sentence.
_NAMES_A_RULE = "切り?捨|切り?上|四捨五入|丸め|始まり|起点|添え?字|要素番号|渡し|補数|符号|逆順"
_NAMES_A_SOURCE = "問|試験|例題|演習|練習|難易度|Q[0-9]"
_ASKS_TO_FILL = re.compile(
    r"に(入れる|(?<![A-Za-z0-9_]に)入る|入る(?!値)|当てはまる|あてはまる)|同じ(答え|字句|もの)が入る"
)
_QUESTION_MARK = "(?:(?:の)?でしょう|です)?か|でしょう|$"
_SELECT = """(?x: (?:(?:解答群|選択肢|次|以下|下記|ア.[ウ-コ]|の)+(?:中|うち)?から,?)? (?:(?:一|‹v[0-9]+›)つ)?
    (?: 選べ | 答えよ | 求めよ | 示せ | 選択せよ | (?:選び|答え|求め|選択し)(?:なさい|ましょう) | (?:選んで|答えて|求めて)ください ))"""
_QUESTION_WORD = f"""(?x)
    (?: (?:として|で|について),?(?:最も)?(?:正しい|適切な|適当な)(?:もの|の|答え|値|組み?合わ?せ) )?
    (?: は,?(?:それぞれ|最終的に)?(?:(?:次|以下)の(?:うち|中で),?)?             # は次のうち
        (?: (?:どれ|幾つ|いくつ|幾ら|いくら|何回?|なに|どう|どのように|どの値)   # どれ
            (?:[にと]?な(?:る|ります|っている|っています)|である)? (?:{_QUESTION_MARK})
            (?:を?,?{_SELECT})? )?
      | を,?{_SELECT} ) $"""
# The question word stands where the answer would: 何回呼び出されるか, 何が出力されるか.
_INNER_QUESTION_WORD = f"""(?x) (?:何|なに|いくつ|どのような値|どんな値|どの値|どのよう|どのような順|どの順|どの順番)
    (?P<rest> (?:回|[がとをにで](?:画面に)?(?:出力|表示|印字|返|格納|代入|変化)) [^,か]*? )
    (?:{_QUESTION_MARK}) (?:を?,?{_SELECT})? $"""
_CALL_THEN = re.compile(
    "(呼び?出(?:す|した)|実行(?:する|した))。"
    "(?:(?:このとき|そのとき|この場合|すると)の?,?|(?=(?:(?!‹c)[^。])*(?:か|答えよ|求めよ)(?:[。?]|$)))"
)
_SEVERAL_VARIABLES = re.compile(
    f"((?:(?:変数)?{NAME}(?:の値)?(?:,|と|及び|および))+(?:変数)?{NAME})(?:の(?:最終的な)?値)?(?:の組み?合わ?せ)?は{VALUE}$"
)
# An example or a list item ends with its line, although it has no full stop.
_ITEM = r"\s*(?:・|[-*] |[①-⑳]|\([0-9]\)|[(\[【]?(?:実行|入出力)?例 ?[0-9]?[:)\]】]|入力値? ?:)"
_WHOLE_EXAMPLE = r'.*(?:→|⇒|->|=>|出力 ?:|戻り値 ?:|\) ?=).*[0-9a-z}")]\s*|\W*(?:実行|入出力)?例\W*'
_FRAME = re.compile(
    r"^\s*(?:(?:例題|演習|問題?) ?[0-9]+(?:-[0-9]+)? [^ -~。,ぁ-ん]{1,12}$|#+|(?:例題|演習|問題?|Q) ?[0-9]+(?:-[0-9]+)?[.:]?|[〔【\[](?:(?:練習|確認|演習)?問題?|例題|設問) ?[0-9]*[〕】\]]|[〔【\[][^ -~]{2,8}[0-9]?[〕】\]]\s*$|```.*)"
)
# An example inside a longer sentence becomes a sentence of its own.
_EXAMPLES_INSIDE = [
    (r"(?<=[。?])\(([^()。]*[ぁ-ん])。?\)", r"\1。"),  # a whole sentence in parentheses
    (r"\((例(?::|えば)[^()。]*)\)", r"。\1。"),  # (例: 5 → 10)
    ("(?<=[りし]),(?=例えば)", "。"),  # …であり,例えば…
    # f(1)の場合は2が,f(2)の場合は4が,それぞれ得られる
    (
        "(?<=›)が,(?=(?:‹c[^。]*›が,?)?(?:それぞれ)?(?:得られ|返され|返る))(?:それぞれ)?(?:得られる|返される|返る)?",
        "が返る。",
    ),
    ("(になる|となる|を返す|出力される)ように,?(?=[^。]*に(?:入れる|入る|当てはまる))", r"\1。"),
]
_FORMULA = f"{CALL}(?:[-+×*]{CALL}|[+×*]{VALUE})+(?=の値|の結果|は|を)"  # f(3)+f(2)の値
_LISTED_ELEMENTS = f"(?:先頭|最初|前)から順に,?((?:{VALUE},)+{VALUE})(?=[がを](?:格納|入っ))"
_LONGEST = 2000  # The most characters in a call or an array.


def with_holes(text: str) -> str:
    """Write every blank in one form: ［ a ］ becomes ⟦a⟧, and □ becomes ⟦⟧."""
    return _BOX.sub(lambda box: f"⟦{(box[1] or '').lower().strip('?')}⟧", folded(text))


def _without_titles(lines: Sequence[str]) -> Sequence[str]:
    """Drop the opening lines that only name the question or its source."""
    for number, (line, following) in enumerate(pairwise([*map(str.strip, map(folded, lines)), ""])):
        # The first half of a wrapped sentence is as long as the next line, or a particle follows it.
        stands_alone = len(following) > 2 * len(line) and not re.match("[ぁ-ん(]", following)
        stands_alone = stands_alone and not line.endswith(":")
        is_named = re.search(_NAMES_A_SOURCE, line)
        is_a_title = _TITLE.fullmatch(line) and not re.search(_NAMES_A_RULE, line)
        if line and not (is_a_title and (is_named or stands_alone)):
            return lines[number:]
    return []


def _with_boxes(text: str) -> str:
    """Put the blanks in boxes, if the instruction names them in a form that is otherwise text."""
    if re.search(_NAMES_A_GAP, text):
        return re.sub('" {2,}"', "□", text)
    named = re.search(_NAMES_THE_BLANKS, text)
    labels = re.findall(_IN_PARENTHESES, named[0]) if named else []
    return re.sub(
        _IN_PARENTHESES, lambda box: f"⟦{box[1].lower()}⟧" if box[1] in labels else box[0], text
    )


class Prose:
    def __init__(
        self, lines: Sequence[str], procedures: Collection[str], columns: Sequence[str] = ()
    ) -> None:
        self._marked_texts: list[str] = []
        self.tables: list[list[list[str]]] = []
        self.used_tables: set[int] = set()  # Indexes of `tables`.
        self.captions: list[str] = []  # Lines such as 図1 … and 注記 …, which are not sentences.
        self.ends_in_a_question = False  # Whether the blank stands for a word such as どれか.
        self._used: dict[int, list[tuple[int, int]]] = {}
        self.text = folded("\n".join(lines))
        body = _with_boxes(self._without_tables(_without_titles(lines)))
        names = "|".join(map(re.escape, sorted(procedures, key=len, reverse=True))) or "(?!)"
        marked = self._with_marks(with_holes(body), names, columns)
        marked = re.sub(_LISTED_ELEMENTS, self._as_an_array, marked)
        marked = re.sub(_FORMULA, lambda found: self._mark("c", self.unmarked(found[0])), marked)
        for pattern, separated in _EXAMPLES_INSIDE:
            marked = re.sub(pattern, separated, marked)
        sentences = list(filter(None, re.split("[。?!](?!=)", _CALL_THEN.sub(r"\1とき,", marked))))
        self.sentences = [sentence for sentence in sentences if not _ASKS_TO_FILL.search(sentence)]
        # These say which blanks to fill (…に入れる答えを選べ). No reader looks at them.
        self.instructions = [sentence for sentence in sentences if _ASKS_TO_FILL.search(sentence)]

    def use(self, number: int, start: int, end: int) -> None:
        """Record that a reader acted on `sentences[number][start:end]`."""
        self._used.setdefault(number, []).append((start, end))

    def use_matches(self, pattern: str) -> None:
        """Record that a reader acted on every match of the pattern."""
        for number, sentence in enumerate(self.sentences):
            for match in re.finditer(pattern, sentence):
                self.use(number, *match.span())

    def used_spans(self, number: int) -> list[tuple[int, int]]:
        return sorted(self._used.get(number, []))

    def unused_parts(self, number: int) -> list[str]:
        """Return the marked parts of a sentence that no reader used, without commas at the ends."""
        sentence, parts, place = self.sentences[number], [], 0
        for start, end in self.used_spans(number):
            parts.append(sentence[place:start])
            place = max(place, end)
        return list(filter(None, (part.strip(",") for part in [*parts, sentence[place:]])))

    def unmarked(self, marked: str) -> str:
        """Replace the marks in a part of a sentence by the calls and values that they stand for."""
        return re.sub("‹[cv]([0-9]+)›", lambda mark: self._marked_texts[int(mark[1])], marked)

    def replace_argument(self, name: str, value: str) -> None:
        """Write the value in each call that has the name as an argument: f(data) becomes f({1})."""
        argument = re.compile(rf"([(,] *){name}(?= *[,)])")
        self._marked_texts = [
            argument.sub(lambda found: found[1] + value, text) for text in self._marked_texts
        ]

    def mentions(self, name: str) -> bool:
        return re.search(rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])", self.text) is not None

    def blanks(self) -> list[str]:
        return list(dict.fromkeys(HOLE.findall(self.unmarked("".join(self.sentences)))))

    def turn_question_into_blank(self) -> None:
        """Rewrite a question such as …はどれか as a statement with a blank: …は［ ］."""
        hole = "は" + self._mark("v", "⟦⟧")
        for pattern, statement in (
            (_QUESTION_WORD, hole),
            (_INNER_QUESTION_WORD, hole[1:] + r"\g<rest>"),
        ):
            self.sentences = [re.sub(pattern, statement, sentence) for sentence in self.sentences]
        self.ends_in_a_question = bool(self.blanks())
        self.sentences = [
            _SEVERAL_VARIABLES.sub(self._blank_for_each_variable, sentence)
            for sentence in self.sentences
        ]
        if not self.blanks():
            self.sentences = [_LOST_BOX.sub(hole[1:], sentence, 1) for sentence in self.sentences]

    def _as_an_array(self, listed: re.Match[str]) -> str:
        return self._mark("v", "{" + self.unmarked(listed[1]).replace(",", ", ") + "}")

    def _blank_for_each_variable(self, asked: re.Match[str]) -> str:
        """Give xとyの値はどれか a blank for each variable, labelled with the variable's name."""
        if "⟦" not in self.unmarked(asked[0]):
            return asked[0]
        names = re.findall(NAME, asked[1])
        return ",".join(name + "は" + self._mark("v", f"⟦{name.lower()}⟧") for name in names)

    def _without_tables(self, lines: Sequence[str]) -> str:
        body, in_table = [], False
        for line in lines:
            row = re.split(r"\s*[\t|]\s*", line.strip().strip("|").strip())
            is_heading = re.match(
                r"\s*(メンバ変数|メソッド|コンストラクタ)\s+(型|戻り値|説明)", line
            )
            if len(row) == 1 and (in_table or is_heading):
                row = [line.strip()] if CAPTION.match(line) else _split_spaced_row(line)
            if len(row) == 1 and _is_spaced_examples(line, in_table):
                row = list(filter(None, split_outside_brackets(folded(line).strip(), " ")))
            if len(row) > 1:
                if not in_table:
                    self.tables.append([])
                if not re.fullmatch(r"[\s|:-]+", line):
                    self.tables[-1].append([folded(cell) for cell in row])
            elif CAPTION.match(folded(line)) and "。" not in line:
                self.captions.append(folded(line).strip())
                body.append("。")
            else:
                plain = _FRAME.sub("。", folded(line))
                opening = "。" if re.match(_ITEM, plain) or re.match(_ITEM, line) else ""
                is_step = opening and plain.rstrip().endswith(("る", "す"))
                is_whole = is_step or re.fullmatch(_WHOLE_EXAMPLE, plain)
                body.append(opening + plain + ("。" if is_whole else ""))
            in_table = len(row) > 1
        return re.sub(r"(?<=[ぁ-ん])\.(?![0-9])", "。", "".join(body))

    def _mark(self, kind: str, text: str) -> str:
        self._marked_texts.append(text)
        return f"‹{kind}{len(self._marked_texts) - 1}›"

    def _with_marks(self, text: str, procedures: str, columns: Sequence[str]) -> str:
        atom = re.compile(
            rf"(?P<call>(?:{procedures}) ?(?=\())|(?P<array>(?=\{{))"
            rf'|(?P<value>"[^"]{{0,200}}"|⟦[^⟧]*⟧|{NUMBER}|(?:true|false)(?![A-Za-z])|未定義の値)'
            rf"|(?P<name>{NAME})|/\*+|\*+/|[\s‹›`]|\*\*"
        )
        text = re.sub(rf"(?<![A-Za-z0-9_\]])\[({NUMBER}(?: ?, ?{NUMBER})+)\]", r"{\1}", text)
        pieces, place = [], 0
        while match := atom.search(text, place):
            pieces.append(text[place : match.start()])
            place, kind = match.end(), match.lastgroup
            if kind in ("call", "array"):
                closing = next(outside_brackets(text[place : place + _LONGEST]), (0, ""))[0]
                place += closing + 1
                letter = "c" if kind == "call" else "v"
                pieces.append(self._mark(letter, text[match.start() : place]))
            elif kind == "value" or match[0] in columns:
                pieces.append(self._mark("v", match[0] if kind == "value" else f"⟦{match[0]}⟧"))
            elif kind == "name":
                pieces.append(match[0])
        return "".join(pieces) + text[place:]


def _is_spaced_examples(line: str, in_table: bool) -> bool:
    """Return whether the line is the heading or a row of a table of examples, set with spaces."""
    heading = rf"(?:(?:引数 ?)?{NAME} +|引数 +|入力 +)+(?:戻り値|返り値|返却値|出力|結果)"
    row = rf'(?:(?:{NUMBER}|true|false|"[^"]*"|\{{[^ぁ-ん}}]*\}})(?: +|$)){{2,}}'
    return bool(re.fullmatch(row if in_table else heading, folded(line).strip()))


def _split_spaced_row(line: str) -> list[str]:
    """Split a table row that was copied with spaces. It starts with a heading or a name."""
    row = re.match(
        rf"\s*(メンバ変数|メソッド|コンストラクタ|{NAME}(?:\(.*?\))?)\s+(\S+)\s*(.*)", folded(line)
    )
    return [cell for cell in row.groups() if cell] if row else [line]

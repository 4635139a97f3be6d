"""Recognise the kinds of sentence that cannot change what a program does.

Each pattern describes a whole sentence, without its spaces. A sentence that matches none of them is
unread, however innocent it looks. A description must also stay with the problem's subject: it may
not use the notation's own terms, or bring in a number that the program does not have.
"""

import re
from collections.abc import Collection

from .literals import folded
from .prose import NAME
from .wording import PROGRAM, ROUTINE

_JOINER = """(?x: ここで | なお | また | ただし | 但し | いま | では | 例えば | たとえば | このとき | すなわち
    | つまり | そして | 同様に | 例 | [,:・*-] | \\(?[0-9]{1,2}[).] | 問題?[0-9]*[:.]? )"""
_BLANKS = "(?:⟦[^⟧]*⟧|空欄|空所|[a-zア-ン]|[と,~〜の各]|及び|および|から|[一二三]つ|同じ記号)*"
_INSTRUCTION = f"""(?x)
    (?: (?:次の|以下の|下の|この|図の)? (?:{PROGRAM}|記述|文章?|{ROUTINE}{NAME}) (?:中|内)?の ,? )?
    (?: {_BLANKS} に (?:入れる|入る|当てはまる|あてはまる)(?:べき)?              # ⟦a⟧に入れる
        (?: 正しい | 適切な | 適当な | 最も | 答え | 字句 | もの | 条件式? | 式 | 値 | 処理 | 文 | 数値?
          | 組み?合わ?せ | として | 解答群 | 選択肢 | 次 | 以下 | うち | 中 | から | 一つ | 1つ | それぞれ
          | どれ | 何 | です | でしょう | 選びましょう | [のはをか,] | 選べ | 答えよ | (?:選び|答え)なさい | 選んでください )*
      | {_BLANKS} には ,? 同じ (?:答え|字句|もの) が入る
      | (?: (?:次の|以下の)? {PROGRAM} (?:について|を読んで|に関して|がある|を考える) ,? )?
        (?: (?:次の|以下の)? (?:設問|問い?) に (?:答えよ|答えなさい)
          | (?:正しい|適切な) (?:もの|答え) を ,? (?:解答群の中から)? (?:一つ)? (?:選べ|選びなさい) )? )"""
_SAYS_NOTHING = f"""(?x)
      (?:オーバー?フロー|桁あふれ|あふれ|誤差) (?:の発生)? [はを] ,?                    # オーバーフローは考えない
      (?:考えない|考慮しない|考慮しなくてよい|考えなくてよい|起こらない|起きない|発生しない) (?:ものとする|とする)?
    | \\(? (?:令和|平成|[0-9]{{4}}) [0-9元]* 年度? [^,は]{{0,30}} \\)?                    # (令和5年度改題)
    | (?:今[回日]は)? [^0-9A-Za-z,は]* (?:を問う|に関する|の) (?:問題|練習) (?:である|です)  # …の問題です
    | (?:[^0-9A-Za-z,はで]|1問)* (?:(?:解いて|やって|考えて|見て)み|(?:挑戦|チャレンジ|練習)し(?:てみ)?) (?:ましょう|よう)
    | {PROGRAM} を (?:トレース|実行|確認)?(?:して|見て|読んで|考えて) (?:みましょう|みよう|ください)
    | (?:次の|以下の)? {ROUTINE}{NAME} (?: について | において | がある | を考える        # 次の関数gについて
        | は ,? (?:再帰的に|次のように|以下のように) 定義され(?:る|ている) )
    | 引数{NAME} には ,? [^0-9A-Za-z倍一二三]* が (?:格納されている|渡される|与えられる)
    | (?:ある|あなたは|[A-Z](?:社|さん)) [^0-9A-Za-z算値数型]* (?:ている|したい|ことにした|を考える)  # ある店では…
    """
# Any verb in the present tense, but not とする, とみなす or ておく, which lay something down.
_DOES = """(?x: (?: 返し | 求めている | 戻り値とする | [一-龠]にする
    | [一-龠ァ-ー] (?:する|します|[えけげせてべめれりきちみびい]{0,2}[らわ]?(?:る|ます)|[かさわら]?(?:す|します)|[うくつぶむ]) )
    (?: (?:ための)? (?:関数|手続き?|プログラム|もの|アルゴリズム|処理) (?:である|であり|です|だ)? )? )"""
# In a description of a whole program, these passives say what an input is. Another may change it.
_OTHER_PASSIVE = """(?x) (?<!与え) (?<!並べ) (?<!付け) (?<!求め) (?<![得見]) られ
    | (?<![渡表示返]) (?<!指定|格納|整列|構成|定義|出力|記録|表現|入力|計算|使用|利用) (?<!ソート) され"""
_IS_A_PROGRAM = (
    ".*(?:する|す|める|える|べる|の)(?:関数|手続き?|プログラム|アルゴリズム)"
    f"(?:である|です|{NAME}を(?:作ります|作る|考える|考えます))"
)
_RESTRICTS = """(?x: (?: [0-9A-Za-z()]+ (?:以上|以下|未満|より大きい|より小さい) | 要素数 | [正負]の | 非負の | 相?異なる
      | 整数値? | 自然数 | 実数 | [奇偶素]数 | 文字列? | 英[小大]?字 | [小大]文字 | 配列 | 型 | 値 | 空でない | 全て | すべて
      | [昇降]順 | 整列(?:済み|されて(?:いる|おり)) | 並んで(?:いる|おり) | 重複[はが]ない | だけ | から成る | リスト
      | 渡される | 与えられる | [のはがでにを,] )+
    (?: ある | あり | す | (?:もの)?と(?:する|し|します) )? )"""
# These endings state a fact: a copula, a state, a potential or a verb of naming.
_STATES = """(?x: である | です | がある | と等しい | [とに]な(?:る|ります) | て(?:いる|います) | でした(?:ね)? | できる
    | 表す | 表します | 示す | 意味する | 表現する | [とを]いう | と呼ぶ )"""
# These endings say what a right program must do. They can rule out a choice, but not bring one back.
_REQUIRES = f"""(?x: (?: {_DOES} | [らさかわた]れる | 繰り返す | ことはない | てもよい )
    (?:ものとする)? | [をは] .+ とする | [$)}}] )"""
_FORBIDS = "ては(?:ならない|いけない)(?:ものとする)?$"
_POINTS_TO_A_FIGURE = "(?x) .* を (?:図|表|次|以下)[0-9]? に示す | (?:図|表)[0-9]? に .* を示す"
# 16進数は7F(16)のように表す says what the notation does anyway.
_MARKS_A_RADIX = r"""(?x) (?=.*(?<![0-9])(2|8|16)"?\)) (?=.*(?<![0-9])\1進) (?!.*(?:解答群|選択肢|答え))
    .* (?:表す|示す|意味する|表記する)"""
# What the built-in stacks and queues do anyway.
_OPERATION = r"(?:メソッド|関数|手続き?)? (?:{}) (?:\([a-z]*\))? [はで:],? (?: {} | [値をのに,] | 要素 | データ | から )+"
_PUTS = (
    _OPERATION.format("enqueue|push", "[a-z] | 引数 | キュー | スタック | 末尾 | (?:一番)?上")
    + "(?:追加|格納|入れ|積)"
)
_DEQUEUES = _OPERATION.format("dequeue", "キュー | 先頭 | 最も古い | [一1]つ") + "取り出"
_POPS = _OPERATION.format("pop", "スタック | 一番上 | 最上部 | 最後に積んだ | [一1]つ") + "取り出"
_DESCRIBES_CONTAINERS = f"""(?x) (?:
      (?: {_PUTS} | {_DEQUEUES} | {_POPS} ) (?:して,?(?:その値を)?返)? (?:する|します|し|す|る|む|み|ます|みます)?
        (?: {ROUTINE} (?:であり|である)? )? ,?
    | (?:スタック|キュー) は (?:最初|初め|はじめ) は? ,? 空 (?:である|とする|です) | 空の (?:スタック|キュー) に対して
    | クラス(?:Stackはスタック|Queueはキュー)を表[しす],? | (?:スタック|キュー)に対して次の操作を定義する )+"""
# These are the words before 次のプログラム or 手続f, as in 挿入ソートを行う手続f.
_NAMES_THE_PURPOSE = (
    "[^A-Za-z0-9,はがで]+を(?:行う|求める|計算する|判定する|探索する|整列する|実現する)"
)
_SHIFTS = rf"(?:(?:{NAME}>>{NAME}は{NAME}の値を{NAME}ビットだけ右|{NAME}<<{NAME}は{NAME}の値を{NAME}ビットだけ左)に論理シフト(?:し,|する))+"
_DEFINES_A_TERM = f"(?:[^はA-Za-z0-9]+とは.+|クラス{NAME}を(?:用いる|使う|利用する))"
_NAMES_A_STRUCTURE = "[0-9]+(?:分木|分探索|分ヒープ|次元)"
_GIVES_A_VALUE = f"""(?x) ^ (?:大域の?)? (?:変数|配列|定数)? {NAME} (?:の値|の内容)? に?は ,? [-0-9{{"tf]   # Nは5
    | ^ "." (?:の文字コード)? は [0-9]                                                   # "A"は1
    | (?:大域|変数|定数) [^,]{{0,12}}? {NAME} (?:の値)? [にをがは]+ ,? [-0-9{{"]               # 変数rに3"""
# The terms in which a question speaks of the notation and of itself, instead of its subject.
_ABOUT_THE_RUN = """(?x)
      渡し(?!て) | 参照として | 複製 | コピーされ | 共有 | 呼び?出し?[元側]            # how arguments are passed
    | 行目(?![のを].{0,6}(?:要素|列|合計|和)) | 行番号 | [α-ω] | の行[をは] | コメント  # the program's text
    | 演算 | ^[-+×÷*/^∧∨<>=≠≦≧←]+は | 記号(?![をの]) | と(?:して)?数え | 評価 | 優先順位 | 結合規則 | 短絡 | (?:÷|除算|割り算|剰余|mod)(?:の結果|の商)?で?は
    | 初期値 | 初期化され | あらかじめ | 事前に | 既に | すでに | 代入[しさ]て | しておく     # the first state
    | 時点 | 回目 | 途中 | 実行[前後中] | 以降 | 打ち切                                  # a moment of the run
    | あふれ | 溢れ | オーバー?フロー | 補数 | 符号付き | 端数 | 区別 | みなす | 見なす | として扱 | 無視     # what values mean
    | 解答群 | 選択肢 | 答え | 本問で | (?<!入力)誤(?!りを?(?:検出|訂正)) | 不具合 | バグ | 正しく | 本来    # the question itself
    | 仮定 | たとする | 代わり | 読み替 | 修正 | 書き?換えた | 変更した | 実際 | 要素番号は | 添え?字は"""
# These are the notation's own nouns. A sentence about one of them is a rule, and not background.
_NOTATION_NOUNS = """(?x: (?: 整数 | 実数 | 数値? | 値 | 変数 | 引数 | 戻り値 | 出力 | 結果 | 文字列? | 配列 | 型 | 条件式?
    | 繰り?返し | ループ | 代入 | 比較 | 計算 | 処理 | 要素 | 桁 | 商 | 余り | 差 | 文 | 範囲 | 大域 | 局所 | 負 | 全て | すべて
    | (?:足し|引き|掛け|割り|[加減乗除])算 | この | プログラム | [A-Za-z0-9_\\[\\]] | [ので] )+ )"""
_NOTATION_WORD = "関数|手続|引数|配列|変数|プログラム"
_NOTATION_TOPIC = f"{_NOTATION_NOUNS}(?:と|に|で)?[はもが]"


def _gives_character_codes(words: str) -> bool:
    """Match "A"は65である, if that is the code which the notation gives it."""
    pair = '"(.)"(?:の文字コード)?は([0-9]{1,5})'
    is_only_pairs = re.fullmatch(f"(?:{pair},?)+(?:である|とする)", words)
    return bool(is_only_pairs) and all(
        ord(one) == int(code) for one, code in re.findall(pair, words)
    )


class Harmless:
    """Judges the sentences of one question in order, since one may continue the one before."""

    def __init__(
        self,
        procedures: Collection[str],
        parameters: Collection[str],
        program: str,
        is_specification: bool,
    ) -> None:
        """`is_specification` means that the program has blanks, so the prose says what it should do."""
        self._is_specification = is_specification
        self._routine = "|".join([f"{ROUTINE}{NAME}", *map(re.escape, procedures), PROGRAM])
        self._input = "|".join([f"引数(?:{NAME})?", "入力", *map(re.escape, parameters)])
        self._helper = "|".join(map(re.escape, procedures)) or "(?!)"
        self._program = re.sub(r"\s", "", folded(program))
        self._numbers = {"0", "1", *re.findall("[0-9]+", self._program)}
        set_at_the_top = re.findall(
            rf"(?m)^(?!.*配列)(?:大域|\S*型).*?({NAME}) *←", folded(program)
        )
        self._preset = rf"(?<![A-Za-z0-9_])(?:{'|'.join(set_at_the_top) or '(?!)'})(?![A-Za-z0-9_])"
        self._follows_a_purpose = self._lists_steps = False

    def includes(self, words: str) -> bool:
        is_step = self._lists_steps and re.match(r"[・*(]*[0-9]", words)
        words = re.sub(f"^{_JOINER}*", "", words)
        harmless_forms = _INSTRUCTION, _SAYS_NOTHING, _DESCRIBES_CONTAINERS, _SHIFTS, _MARKS_A_RADIX
        if (
            any(re.fullmatch(form, words) for form in harmless_forms)
            or _gives_character_codes(words)
            or self._repeats_the_program(words)
        ):
            return True
        if "⟦" in words or self._may_hide_a_rule(words):
            return False
        restricts = all(map(self._restricts_inputs, re.split("(?<=であり),", words)))
        if (
            restricts
            or re.fullmatch(_POINTS_TO_A_FIGURE, words)
            or re.fullmatch(_NAMES_THE_PURPOSE, words)
        ):
            return True
        adds_to_the_program = self._has_another_number(words) or (
            re.search(f"{NAME}|{_NOTATION_WORD}", words) and re.search(_OTHER_PASSIVE, words)
        )
        if adds_to_the_program and not self._is_specification:
            return False
        if is_step or re.fullmatch(f"(?:次|以下)の手順で.*{_DOES}", words):
            self._lists_steps = True
            return not re.search(_GIVES_A_VALUE, words)
        self._lists_steps |= bool(re.search("(?:次|以下)の(?:手順|.*性質)", words))
        self._follows_a_purpose = self._states_a_purpose(words)
        return self._follows_a_purpose or self._explains(words)

    def _may_hide_a_rule(self, words: str) -> bool:
        words = re.sub(f'"[^"]*"|あらかじめ(?=整列|昇順|降順)|{_NAMES_A_STRUCTURE}', "", words)
        has_a_number = re.search("(?<![A-Za-z0-9_])[0-9]|[一二三]つ[大小]|倍(?!率)", words)
        # With no blank in the program, these words can only be about the form of the answer.
        names_a_form = not self._is_specification and re.search("進数?で|の順で|逆順で", words)
        changes_a_variable = has_a_number and re.search(self._preset, words)
        return bool(re.search(_ABOUT_THE_RUN, words) or names_a_form or changes_a_variable)

    def _has_another_number(self, words: str) -> bool:
        """A true description of a whole program has no amount to add to it, such as 8ビット."""
        counts = "^[0-9]|(?:[図表第(]|要素数[がは]?)[0-9]+|[0-9]+(?:つ|以上|以下|乗|進|文字|か所|ビット型)"
        amounts = re.sub(f'"[^"]*"|{NAME}|{_NAMES_A_STRUCTURE}|{counts}', " ", words)
        return not self._numbers.issuperset(re.findall("[0-9]+", amounts))

    def _repeats_the_program(self, words: str) -> bool:
        """Match 変数cの初期値は0である, if the program declares just that."""
        said = re.fullmatch(
            f"(?:大域)?(?:変数)?({NAME})(?:の初期値は|を)([0-9]+)(?:である|とする|にする)", words
        )
        return bool(said and re.search(f"[:,]{said[1]}←{said[2]}(?![0-9.])", self._program))

    def _states_a_purpose(self, words: str) -> bool:
        """Match 関数fは…を返す and …するプログラムである, and a next sentence that goes on with it."""
        subject = f"(?:次の|以下の|この)?(?:{self._routine})(?:\\([^()]*\\))?(?:が(?:利用する|使う){ROUTINE}{NAME})?で?は"
        goes_on = self._follows_a_purpose and re.fullmatch(
            ".*(?:場合|とき|なら|ば).*(?:返す|返します)", words
        )
        goes_on = goes_on or re.search(f"(?:{self._helper})を(?:利用し|使用し|用い|使っ)て", words)
        return bool(re.fullmatch(f"{subject}.*{_DOES}|{_IS_A_PROGRAM}", words) or goes_on)

    def _restricts_inputs(self, words: str) -> bool:
        """Match 引数nは正の整数とする and first<lastとする. They change no run that is made."""
        one = f"(?:配列)?(?:{self._input})"
        inputs = f"{one}(?:(?:,|と|及び){one})*(?:に与える(?:整数|値)|の要素数|の要素|の値)?"
        compared = f"(?:{one}|[0-9]+)(?:[<>≦≧≠](?:{one}|[0-9]+))+"
        if re.fullmatch(".*引数.*(?:だけ|のみ)が(?:渡さ|与えら)れる(?:ものとする)?", words):
            return True
        return bool(
            re.fullmatch(
                f"{inputs}は{_RESTRICTS}|{compared}(?:とする|である|を満たす)|{one}は{one}(?:よりも?(?:大きい|小さい)|以[上下]である)",
                words,
            )
        )

    def _explains(self, words: str) -> bool:
        """Match the background of the problem, and the specification of a program with blanks."""
        if re.fullmatch(
            f"(?:配列)?{NAME}の(?:要素の)?値-?[0-9]+は,?[^0-9A-Za-z]*ことを(?:表|示)す", words
        ):
            return True
        if re.search(_GIVES_A_VALUE, re.sub(_NAMES_A_STRUCTURE, "", words)):
            return False
        stands_for = f"(?:大域の?)?(?:配列|変数){NAME}[はが].*を表(?:す|している)"
        is_forbidden = self._is_specification and re.search(_FORBIDS, words)
        if re.fullmatch(stands_for, words) or is_forbidden:
            return True
        if re.fullmatch(f"{_NOTATION_TOPIC}.{{0,24}}", words):
            return False
        if re.fullmatch(_DEFINES_A_TERM, words):
            return True
        if self._is_specification:
            is_a_rule = re.fullmatch(f"{_NOTATION_NOUNS}を.*とする", words)
            return not is_a_rule and bool(re.fullmatch(f".*(?:{_STATES}|{_REQUIRES})", words))
        describes = re.fullmatch(f".*{_STATES}|.*格納する", words)
        return bool(describes and not re.search("進|ビット|逆|倍", words))

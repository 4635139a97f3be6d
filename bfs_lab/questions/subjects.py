"""Read one clause that says what a run gives: a value, an output, a count or a state on the way."""

import re
from collections.abc import Mapping

from .conditions import LAST, Kind, Moment, Subject
from .prose import NAME, VALUE, Prose
from .wording import END, ENDED, IS, NAMED, ROUTINE, ROW, WHEN

_ORDINAL = f"(?P<nth>最初|初めて|最後|{VALUE}(?:回目|番目|度目|行目))"
_ELEMENT = rf"""(?x: (?:の配列)?
    (?P<elements> (?: の要素番号{VALUE}(?:の要素)?                  # の要素番号2の要素
                    | の{VALUE}行{VALUE}列目?(?:の要素)?            # の1行2列目
                    | \[{VALUE}(?:,{VALUE})*\] )* )                 # [1,2]
    (?P<size>の要素数)?
    (?: の(?:最終的な|最終|最後の)?(?:値|内容|中身|(?:要素の)?並び順?|状態|各?要素(?:の値)?)
      | には?(?:最終的に)?(?:(?:格納|代入|設定|保持)され(?:る|ている|た)|入(?:る|っている))(?:値|内容|文字列|数値?|もの)
      | が(?:もつ|持つ|保持する)値
      | に )? )"""
_LINE = rf"""(?x: (?:プログラム中?の)?
    (?: 行番号(?P<number>{VALUE})(?:の行)? | (?P<ordinal>{VALUE})行目       # 行番号5, 5行目
      | \(? (?P<line>[α-ω]|[A-Z][0-9]*|{VALUE}) \)?                         # αの行
        (?:で示した|で示す|の) (?:行|処理|部分|箇所|文) ))"""
_AT_LINE = f"{_LINE}[をが]{_ORDINAL}に?実行(?:した|された|する)(?:とき|直後|後|際)の?,?"
_PRINTED = "(?:画面に)?(?:出力|表示|印字)"
_OUTPUT = f"""(?x: {_PRINTED} (?: (?:される|された|する) (?:値|もの|の|文字列?|内容|結果|数[値字列]?)
                                | の?(?:結果|内容|値) )?
    (?: の(?:並び|順序|順番|組み?合わ?せ) | を(?:出力)?順(?:番)?に並べたもの )? )"""
_RETURNED = "(?:戻り値|返り値|返却値|返戻値|リターン値|(?:返す|返る|返される|返却される|返却する|返ってくる|得られる)(?:値|結果|もの|文字列|配列))"
_COUNTED = "(?:実行|評価)され(?:る|た|ます|(?=,))"
_IN_ALL = "(?:全部で|合計で?|全体で|延べ)"
_FIRST_CALL = (
    r"(?:\(?(?:最初|初回)の呼び?出し[をもは](?:含めて|含む|含めず|含めない|除いて|除く)\)?,?)"
)
_LOOP = f"""(?x: (?P<loop> (?:最も|一番)?[外内]側の? | (?:変数)?{NAME}(?:の|に関する) )?
    (?: (?P<keyword>while|for|do)(?:文|ループ)?(?:の|による)? (?:繰り?返し(?:処理)?|ループ)?
      | 繰り?返し(?:処理)? | ループ(?:処理)? ))"""
_INSIDE = "(?P<inside>(?:の中|の内部|内部?|の本体|本体)(?:の処理)?|の処理)"
_OF_ELEMENTS = f"(?P<way>(?:配列(?:{NAME})?の?)?(?:要素|データ|値)(?:どうし|同士|間)?[のを])?"
_ONE_PAIR = rf"(?P<pair>{NAME}\[[^ぁ-ん]+\]と{NAME}(?:\[[^ぁ-ん]+\])?と?の)"  # a[j]とa[j+1]の
_DONE = "行われ|実行され|発生す|発生し|起こ|起き|され|行|実行す"
_EXCHANGE = "(?:交換|入れ?替え|スワップ)(?:処理|操作)?"


def _counts(kind: Kind, thing: str, verb: str, noun: str) -> list[tuple[Kind, str]]:
    """Make the patterns for `THINGはN回VERB` and for `THINGがVERB回数はN` or `THINGのNOUN回数はN`."""
    asides = f"(?:{_FIRST_CALL}|{_IN_ALL},?)*"
    verb = f"(?:{verb})(?:る|た|う|ります|います|ます)?"
    times = f"(?:[がはを]?{asides}{verb}|の?{noun}の?)(?:総|合計)?回数(?:の合計)?{asides}"
    return [
        (kind, f"{asides}{thing}[はがを]?,?{asides}(?P<expected>{VALUE})回{verb}"),
        (kind, f"{asides}{thing}{times}は,?{asides}(?P<expected>{VALUE}){END}"),
    ]


_SUBJECTS: list[tuple[Kind, str]] = [
    ("output", f"{_AT_LINE}{_OUTPUT}{IS}{END}"),
    ("variable", f"{_AT_LINE}{NAMED}{_ELEMENT}{IS}{END}"),
    ("runs", f"{_LINE}(?:の処理)?(?:の実行|が{_COUNTED}|を実行する)回数{IS}{END}"),
    ("runs", f"{_LINE}(?:の処理)?[はが],?{_IN_ALL}?(?P<expected>{VALUE})(?:回{_COUNTED}か?|$)"),
    ("true", f"{_LINE}の条件式?が(?:真|成立)(?:[とに]なる|する)回数{IS}{END}"),
    ("false", f"{_LINE}の条件式?が偽[とに]なる回数{IS}{END}"),
    ("value", f"{_RETURNED}{_ELEMENT}{IS}{END}"),
    (
        "value",
        f"(?P<expected>{ROW})(?:が(?:返る|返ります|返って(?:くる|きます)|返され(?:ます|[るた])?|戻り値[とに]なる)|を返(?:します|[すし])|を(?=,.*を返))",
    ),
    ("outputs", f"{_PRINTED}(?:の|される|する)?回数{IS}{END}"),
    ("outputs", f"{_PRINTED}[はが]{_IN_ALL}?(?P<expected>{VALUE})回(?:行われる|される)"),
    ("output", f"(?:{_ORDINAL}[にの])?{_OUTPUT}{IS}{END}"),
    (
        "output",
        f"(?:{_ORDINAL}に)?(?:順に|画面には?)?,?(?P<expected>{ROW})(?:の順[にで]|[とがをにで])(?:この)?(?:順に)?{_PRINTED}(?:されます|され[るた]?|する|します|し)",
    ),
    ("result", f"(?:(?:実行|計算|処理)?結果(?:の値)?|値)?{IS}{END}"),
    ("result", f"(?P<expected>{ROW})(?:[とに]な(?:る|ります|り)|である|です)"),
    *_counts(
        "calls",
        f"(?:{ROUTINE}?(?P<name>{NAME})(?:自身)?|{ROUTINE})?",
        "(?:再帰的に|再帰)?呼(?:び?出され|ばれ|び?出す)",
        "(?:再帰)?呼び?出し",
    ),
    *_counts("calls", f"(?:{ROUTINE}?(?P<name>{NAME})の)?再帰呼び?出し", _DONE, ""),
    *_counts(
        "tests",
        "(?P<keyword>if|while)文?の条件(?:式|判定)?",
        "評価され|判定され|行われ",
        "(?:評価|判定)",
    ),
    *_counts(
        "rounds",
        f"{_LOOP}{_INSIDE}?",
        "繰り?返され|繰り?返す|実行され|行われ|回",
        "(?:繰り?返し|実行|反復|ループ)?",
    ),
    *_counts("comparisons", f"{_OF_ELEMENTS}比較(?:処理|演算)?", _DONE + "|す", ""),
    *_counts("comparisons", f"{_ONE_PAIR}比較", _DONE, ""),
    *_counts(
        "runs",
        f"(?P<quoted>{VALUE}|[^,ぁ-ん]+←[^ぁ-ん]+?)(?:の行|の処理|という文)?",
        "実行され",
        "実行",
    ),
    *_counts("swaps", f"{_OF_ELEMENTS}{_EXCHANGE}", _DONE + "|す", ""),
    ("history", f"{NAMED}(?:の値)?{IS}(?:と|に|の順に)変化(?:し|する|した)"),
    ("history", f"{NAMED}の値の(?:変化|推移|移り変わり){IS}{END}"),
    ("variable", f"{NAMED}{_ELEMENT}{IS}{END}"),
    ("endless", "無限ループ[にと]なる"),
]
_NTH = f"(?:第?(?P<nth>{VALUE})(?:回目?|周目?|巡目?|度目)|最初)"
_OVER = f"(?:(?:の処理)?[がを]?(?:{ENDED}|実行した|行った|行われた|繰り?返した)|の?(?:終了|完了)?(?=直?後)|の?(?:終了|完了)(?=時))(?:{WHEN})"
_MOMENTS = [
    f"{_NTH}の{_LOOP}{_OVER}",  # 2回目の繰返しが終わった時点で
    f"{_LOOP}(?:を抜けた(?:{WHEN})|{_OVER})",  # ループを抜けた後
    f"{_LOOP}(?:の処理)?[がをの]{_NTH}(?:の繰り?返し)?{_OVER}",  # 外側のループが2回終了したとき
    f"(?:{_NTH}の?|第)(?P<sweep>パス|走査){_OVER}",  # 1回目の走査の後
    f"第?(?P<nth>{VALUE})(?P<sweep>パス目?){_OVER}",
    f"{_NTH}の(?:要素の)?(?P<swap>{_EXCHANGE}){_OVER}",  # 2回目の交換の直後
    f"(?:変数)?(?P<counter>{NAME})(?:の値)?[=が](?P<nth>{VALUE})の(?:(?:ときの)?(?:外側の)|(?!とき))(?:繰り?返し|ループ|処理){_OVER}",
]
# This may stand anywhere in the prose: ただし,最初の呼出しも1回と数える
_SETTLES_THE_FIRST_CALL = f"""(?x) (?:最初|初回|{VALUE}回目)の(?:[^,]{{0,12}}の)?呼び?出し[をもは],?
    (?:回数に|{VALUE}回(?:と|として|に))?
    (?: (?P<without>含め(?:ない|ず)|含まない|数えない|除(?:く|いて)) | 含(?:めて|める|む)|数える )
    (?:ものとする|こととする)?"""


def first_clause(prose: Prose, text: str) -> tuple[Subject, str, str] | None:
    """Return the first clause's subject, its value, and the words after it."""
    moment, text = _moment(prose, text)
    for kind, pattern in _SUBJECTS if "‹v" in text else _SUBJECTS[-1:]:
        if match := re.match(pattern, text):
            parts = {name: prose.unmarked(part) for name, part in match.groupdict("").items()}
            subject = _subject(kind, parts)
            if subject is None or (moment and (kind != "variable" or subject.line)):
                continue
            way = _way_of_counting(prose, kind, parts, match[0])
            expected = (match.groupdict().get("expected") or "").replace("›‹", "› ‹")
            rest = text[match.end() :].lstrip(",")
            return subject._replace(moment=moment, way=way), prose.unmarked(expected), rest
    return None


def _moment(prose: Prose, text: str) -> tuple[Moment | None, str]:
    """Read a moment such as 2回目の繰返しが終わった時点で, and return the words after it."""
    for pattern in _MOMENTS:
        if match := re.match(pattern, text):
            parts = match.groupdict("")
            if "nth" not in parts:
                return Moment(LAST, _loop(parts)), text[match.end() :]
            number = prose.unmarked(parts["nth"]) or "1"
            if re.fullmatch("[0-9]{1,6}", number):
                loop = "outer" if parts.get("sweep") else parts.get("counter") or _loop(parts)
                is_swap, by_counter = bool(parts.get("swap")), bool(parts.get("counter"))
                return Moment(int(number), loop, by_counter, is_swap), text[match.end() :]
    return None, text


def _loop(parts: Mapping[str, str]) -> str:
    """Name the loop that is meant: outer, inner, its counter, its keyword, or nothing."""
    words = parts.get("loop", "")
    counter = re.search(NAME, words)
    side = "outer" if "外" in words else "inner" if "内" in words else ""
    return side or (counter[0] if counter else parts.get("keyword", ""))


def _way_of_counting(prose: Prose, kind: Kind, parts: Mapping[str, str], words: str) -> str:
    if kind == "calls":
        said = re.search(_SETTLES_THE_FIRST_CALL, "。".join(prose.sentences))
        if said:
            prose.use_matches(re.escape(said[0]))
            return "without the first" if said["without"] else "all"
        return "" if "再帰" in words else "all"
    if kind == "rounds":
        # for文は何回実行されるか may count the whole statement, or the tests of its condition.
        is_body = parts["inside"] or not parts["keyword"] or re.search("繰|ループ|反復", words)
        is_total = re.search(f"{_IN_ALL}|総", words)
        return "statement" if not is_body else "total" if is_total else ""
    return "one pair" if parts.get("pair") else "elements" if parts.get("way") else ""


def _subject(kind: Kind, parts: Mapping[str, str]) -> Subject | None:
    ordinal_word, elements = parts.get("nth", ""), parts.get("elements", "")
    line = "".join(parts.get(name, "") for name in ("line", "number", "ordinal"))
    if re.search(r"[⟦.{\"-]|[0-9]{7}", ordinal_word + elements + line):
        return None
    if quoted := parts.get("quoted"):
        return Subject(kind, line=quoted.strip('"')) if "⟦" not in quoted else None
    ordinal = None
    if ordinal_word:
        ordinal = LAST if ordinal_word == "最後" else int(re.sub(r"\D", "", ordinal_word) or 1)
    numbers = tuple(map(int, re.findall("[0-9]+", elements)))
    name = parts.get("name") or _loop(parts)
    return Subject(kind, name, line, ordinal, numbers, bool(parts.get("size")))

"""Spell out the wordings that a pattern cannot describe, so that the parser need not know them.

These are the wordings that leave something out, have any number of operands, or put words before
their first operand. Each rule matches a line's outline, which has one word for each token.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from ...text.language import Text
from ..errors import PseudocodeError
from ..paste.source import KEYWORDS, UNKNOWN, Token

Line = list[Token]
Rule = Callable[[Line], Line]

# In an outline, each word ends with a space. N is a name, 0 is a number and " is a string.
_ITEM = r'(?:- )?(?:N|0|") (?:\[ (?:[-+N0] )+\] |\. N )*'
_LIST = rf"{_ITEM}(?:(?:, |と |または |か ){{1,2}}{_ITEM})+"
_ONE_OF = rf"が (?P<list>{_LIST})(?:の )?(?:うち )?(?:の )?"
_IS_ONE = r"いずれか (?:の 値 )?(?:(?:と|に) (?:等しい|同じ) )?(?:である )?"
_IS_NONE = r"(?:いずれ (?:で も 含まれる ない |(?:と|に) も (?:等しい ない |異なる ))|いずれか である ない )"
_CLAUSE_ENDS = r"(?=\) |, |かつ |または |and |or |間 |then |$)"
_CLASS = r"(?:クラス )?(?P<name>N |スタック |キュー )(?:クラス |型 )?"
_MADE = r"(?:を (?:新しい )?生成 (?:もの |値 |結果 )?)?"
_CONTAINERS = {"スタック": "Stack", "キュー": "Queue"}
_CONNECTIVES = ("かつ", "または", "and", "or")
_PREDICATES = {"倍数", "約数", "偶数", "奇数", "割り切れる", "等しい", "同じ", "異なる"}
_PREDICATES |= {"以上", "以下", "未満", "大きい", "小さい", "超える", "下回る"}
_HAS_A_SUBJECT = {"が", *"=≠<≦>≧"}
_HOW_FAR = Text(
    "否定が最後の条件だけにかかるのか、全体にかかるのか決まりません。条件ごとに「X が」を書いてください。",
    "The negation may apply to the last condition or to both. Write X が before each condition.",
)


def spelt_out(tokens: list[Token]) -> list[Token]:
    done: list[Token] = []
    line: Line = []
    for token in tokens:
        if not token.ends_line:
            line.append(token)
            continue
        for word in dict.fromkeys(part.word for part in line):
            for rule in _RULES.get(word, ()):
                line = rule(line)
        done += [*line, token]
        line = []
    return done


def is_new_instance(name: Token) -> bool:
    """Test whether a call of this name was written as 「新しい X のインスタンス」."""
    return name.kind == "name" and name.lemma == "インスタンス"


def _made(like: Token, words: str) -> Line:
    def token(word: str) -> Token:
        if word == "⏎":
            return like._replace(kind="newline", text="\n", lemma="")
        kind = "number" if word.isdecimal() else "name" if word in (*KEYWORDS, "not") else "mark"
        is_japanese = word.isalpha() and not word.isascii()
        return like._replace(kind=kind, text=word, lemma=word if is_japanese else "")  # type: ignore[arg-type]

    return [*map(token, words.split())]


def _outline_word(token: Token) -> str:
    if token.word in ("repeat", "until"):
        return token.word
    if token.is_identifier or token.lemma == UNKNOWN:
        return "N"
    return "0" if token.kind == "number" else token.word


def _rule(pattern: str, replace: Callable[..., Line | None]) -> Rule:
    """Make a rule. `replace` gets the matched tokens, and then those of each named group."""

    def apply(line: Line) -> Line:
        outline, result = "".join(_outline_word(token) + " " for token in line), [*line]
        for match in reversed([*re.finditer(rf"(?<!\S)(?:{pattern})", outline)]):
            whole, *groups = (
                slice(*(outline.count(" ", 0, end) for end in match.span(n)))
                for n in (0, *match.re.groupindex.values())
            )
            if new := replace(line[whole], *(line[group] for group in groups)):
                result[whole] = new
        return result

    return apply


def _membership(ending: str) -> Callable[[Line, Line], Line | None]:
    def replace(whole: Line, listed: Line) -> Line | None:
        at, items = whole[0], _made(whole[0], "{")
        for token in listed:
            typed = token.source.text[token.start : token.start + len(token.text)]
            if token.kind == "number" and re.search("[,，、](?![0０])", typed):
                return None  # 1,200 may be one item or two.
            if _outline_word(token) not in (",", "と", "または", "か"):
                items.append(token)
            elif items[-1].word != ",":
                items += _made(token, ",")
        return [at, *items, *_made(at, "} に " + ending)]

    return replace


def _construction(whole: Line, name: Line) -> Line | None:
    text = _CONTAINERS.get(name[0].word, name[0].text)
    if whole[0].word == "空" and text not in _CONTAINERS.values():
        return None
    return [name[0]._replace(kind="name", text=text, lemma="インスタンス"), *_made(name[0], "( )")]


def _update(whole: Line, target: Line, sign: Line, value: Line) -> Line:
    at = sign[0]
    amount = value or _made(at, "1")
    return [*target, *_made(at, "←"), *target, at, *_made(at, "("), *amount, *_made(at, ")")]


def _clauses(line: Line) -> Iterator[tuple[slice, slice]]:
    """Yield the places of the two clauses around each かつ or または."""

    def edge(place: int, step: int) -> int:
        depth = 0
        while 0 <= place < len(line):
            depth += step * line[place].depth_change
            word = line[place].word
            if depth < 0 or (not depth and word in (*_CONNECTIVES, "←", *KEYWORDS - {"mod"})):
                break
            place += step
        return place

    place = 0
    while place < len(line):  # The caller may lengthen the line after this place.
        if line[place].word in _CONNECTIVES:
            yield slice(edge(place - 1, -1) + 1, place), slice(place + 1, edge(place + 1, 1))
        place += 1


def _outer_words(clause: Line) -> list[str]:
    """List a clause's words, with "" for each one that is in brackets or is a name."""
    words, depth = [], 0
    for token in clause:
        depth += token.depth_change
        words.append("" if depth or token.kind == "name" else token.word)
    return words


def _ending(words: list[str]) -> str:
    return next((w for w in words[::-1] if w not in (",", "で", "である", "ない", "の", "間")), "")


def _with_subjects(line: Line) -> Line:
    """Repeat the subject that 「n が 3 の倍数かつ 5 の倍数」 states only once."""
    line = [*line]
    for left, right in _clauses(line):
        before, after = _outer_words(line[left]), _outer_words(line[right])
        endings = _ending(before), _ending(after)
        if "が" not in before or _HAS_A_SUBJECT & {*after} or not {*endings} <= _PREDICATES:
            continue
        if (before[-1], line[left.stop].word) == ("以上", "かつ") and endings[1] in (
            "以下",
            "未満",
        ):
            continue  # A range is a pattern of its own.
        subject = line[left][: before.index("が") + 1]
        if any(name.is_identifier and bracket.word == "(" for name, bracket in pairwise(subject)):
            continue  # A call must not be made twice.
        if any(
            token.word in ("いずれか", "全て", "全要素", "と", "ポップ", "デキュー")
            for token in line[left][: len(subject) + 1]
        ):
            continue  # One element would have to meet both conditions.
        is_closed = before[-1] in (",", "で", "である", "ない") or endings[0] == "割り切れる"
        if "ない" in after and not is_closed:
            raise PseudocodeError("syntax", _HOW_FAR, line[left.stop])
        start = right.start + (after[0] == ",")
        line[start:start] = subject
        if before[-1] == "で" or before[-2:] == ["で", ","]:
            place = left.stop - 1 - (before[-1] == ",")
            line[place] = line[place]._replace(lemma="である")
    return line


_one_of = _rule(_ONE_OF + _IS_ONE + _CLAUSE_ENDS, _membership("含まれる"))
_none_of = _rule(_ONE_OF + _IS_NONE + _CLAUSE_ENDS, _membership("含まれる ない"))
_new = _rule(
    rf"(?<=← )(?:新しい |空 の ){{1,2}}{_CLASS}(?:\( \) )?(?:(?:の )?インスタンス )?{_MADE}$",
    _construction,
)
_instance = _rule(
    rf"(?:新しい )?{_CLASS}(?:の )?(?:新しい )?インスタンス {_MADE}(?!\( )", _construction
)
_with_arguments = _rule(
    rf"(?:新しい )?(?P<call>N \( (?:[^()]|\([^()]*\))*\) )(?:の )?(?:新しい )?インスタンス {_MADE}",
    lambda whole, call: call,
)
_new_call = _rule(
    r"新しい (?P<call>N \( (?:[^()]|\([^()]*\))*\) )(?=$|[,)] )", lambda whole, call: call
)
_typed_counter = _rule(
    r"(?<=^for \( )整数 型 (?:: )?(?P<counter>N )(?=を )", lambda whole, counter: counter
)
_PLACE = r"^(?P<target>N (?:\. N |\[ [^()]*?\] )*)"
_compound = _rule(rf"{_PLACE}(?P<sign>[-+×] )= (?P<value>.+)", _update)
_stepped = _rule(rf"{_PLACE}(?P<sign>[-+] )(?P=sign)(?P<value>)$", _update)
_guard = _rule(
    r"^(?P<test>if \( .*\) )(?P<action>return .*)",
    lambda whole, test, action: [*test, *_made(test[0], "⏎"), *action, *_made(test[0], "⏎ endif")],
)
_returned = _rule(
    r"^結果 (?:と して |に )(?:, )?(?P<value>.+ )を 返す $",
    lambda whole, value: [*_made(whole[0], "return"), *value],
)
_coded = _rule(
    r"文字コード (?:が )?(?P<code>N |0 |\( [^()]*\) )(?:の|である) 文字 ",
    lambda whole, code: [
        *_made(whole[0], "("),
        *code,
        *_made(whole[0], "を 文字コード と する 文字 )"),
    ],
)
_bars = _rule(
    r"(?<!\| )\| (?P<value>(?:[-+×÷N0.\[\]] )+)\| (?!\| )",
    lambda whole, value: [*_made(whole[0], "( ("), *value, *_made(whole[0], ") の 絶対値 )")],
)

_FILLED = r"(?:全て の 要素|全要素) (?:の 値 )?が (?P<value>(?:- )?(?:N|0|\"|未定義) )(?:の 値 )?"
_SIZE = r"要素数 (?:が )?(?P<size>(?:[-+×N0] )+)"
_AN_ARRAY = r"(?:の|である) 配列 $"


def _filled(size: Line, value: Line) -> Line:
    at = size[0]
    return [*_made(at, "{ ("), *size, *_made(at, ") 個 の"), *value, *_made(at, "}")]


def _instead(pattern: str, words: str) -> Rule:
    return _rule(pattern, lambda whole: _made(whole[0], words))


def _in_braces(whole: Line) -> Line:
    return [part._replace(text={"[": "{", "]": "}"}.get(part.word, part.text)) for part in whole]


_sized = [
    _rule(
        rf"{_SIZE}(?:で |, |の )+{_FILLED}{_AN_ARRAY}", lambda _, size, value: _filled(size, value)
    ),
    _rule(
        rf"{_FILLED}(?:で |, |の |である )+{_SIZE}{_AN_ARRAY}",
        lambda _, value, size: _filled(size, value),
    ),
]
_until = _rule(
    r"^until (?P<test>\( [^←]*\) )$",
    lambda whole, test: [*_made(whole[0], "while ( not ("), *test, *_made(whole[0], ") )")],
)

# The rules to try on a line that has each word.
_RULES: dict[str, list[Rule]] = {
    "が": [_one_of, _none_of, _with_subjects],
    "インスタンス": [_with_arguments, _new, _instance],
    "新しい": [_new, _new_call],
    "for": [_typed_counter],
    "空": [_new],
    **{sign: [_compound, _stepped] for sign in "+-×"},
    "return": [_guard],
    "返す": [_returned],
    "文字コード": [_coded],
    "|": [_bars],
    "要素数": _sized,
    "[": [_rule(r'(?<=← )\[ (?:[-0",\[\]] )*\] $', _in_braces)],
    "repeat": [_instead("^repeat $", "do")],
    "until": [_until],
    "!": [_instead(r"(?<![0N)\]] )! (?=[(N])", "not")],
    "ならば": [_rule(r"(?P<last>\S+ )ならば (?=\) $|$)", lambda whole, last: last)],
    "という": [_rule(r'(?P<text>" )という (?:文字列|文字|メッセージ) ', lambda whole, text: text)],
    "順": [_instead("の 順 に (?=出力 )(?<!要素番号 の 順 に )(?<!先頭 の 順 に )", "を 順 に")],
    **{
        verb: [_instead(rf"\( 小数点以下 (?:が |を )?{verb} \) ", f"の 小数点以下 を {verb} 値")]
        for verb in ("切り上げる", "切り捨てる", "四捨五入")
    },
}

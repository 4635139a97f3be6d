"""Recognise what is pasted along with a program: headings, footers, line numbers and notes."""

import re
import unicodedata
from typing import Literal

_SPACE = r"[^\S\n]*"
# A line that is not part of the program. The text has been converted to half-width.
_NOT_CODE = rf"""(?mx){_SPACE} (?:
        [-ー] \ * [0-9]+ \ * [-ー]                                  # a page number: - 12 -
      | 〔 (?! {_SPACE} (?:空欄)? {_SPACE} (?:\w[0-9]?)? {_SPACE} 〕) [^\n]* 〕   # 〔説明〕, but not the blank 〔ア〕
      | [\[【<〈(]? {_SPACE} (?:プログラム|行番号) {_SPACE} [0-9]* {_SPACE} [\]】>〉)]?   # [プログラム1]
      | 図 \ * [0-9]+ [^\n旨←]*                                     # a caption: 図1 関数f
      | (?:```|~~~) \w*                                            # a Markdown fence
      | (?:©|ⓒ|Copyright\b|\([cC]\)\ *[0-9]{{4}}|出典) [^\n]*      # ©2024 IPA
      | [-=_━─]{{5,}}                                              # a horizontal line: -----
    ) {_SPACE} $"""
_BASE = r"""
    (?:要素番号|添え?字|インデックス|配列の要素は) [^。\n0-9]{0,20}? ([01]) (?:番目?)? (?:から(?:始|はじ|開始|数え)|始まり)  # 要素番号は1から始まる
  | (?:要素番号|添え?字|インデックス)は [^。\n0-9]{0,6} ([01]) (?:から|とする)  # 添字は0からとする
  | (?:先頭|最初)(?:の?要素)?の(?:要素番号|添え?字|インデックス)[はを] ([01]) (?:と|で)  # 先頭の添字は0とする
  | (?:要素番号|添え?字|インデックス) [^。\n0-9]{0,20}? 先頭 [^。\n0-9]{0,6} ([01]) (?:と|で)  # 添字は先頭を1とする
  | (?:先頭|最初)の要素[はを] [A-Za-z_]+ \[ ([01]) \] (?:と|で)  # 先頭の要素はA[0]とする
  | ([01]) (?:オリジン|-?origin)  # 0オリジン
"""
# _BASE is slow to compile, so it is used only on text that has one of these words.
_SIGNS_OF_A_BASE = ("要素", "添", "インデックス", "オリジン", "origin")
_DIVISION = r"(?:÷|除算|割り算|演算子\s*[「“\"]?/)[^。\n←]{0,12}(?:は|では|の結果)([^。\n←]*)"
_CIRCLED = rf"{_SPACE}([①-⑳㉑-㉟㊱-㊿]){_SPACE}:?"
_WITH_COLON = rf"{_SPACE}([0-9]{{1,6}}){_SPACE}:"
# These could also be code, so they are line numbers only if the first two lines count up.
_AMBIGUOUS_NUMBERING = [
    rf"{_SPACE}([0-9]{{1,6}})(?:[^\S\n]+(?![\sぁ-ん+×÷*∧∨⊕<>-]|/[^/*])|(?=\n))",  # 10
    rf"{_SPACE}\(([0-9]{{1,6}})\)",  # (10)
    rf"{_SPACE}([0-9]{{1,6}})[.)](?![0-9])",  # 10. or 10)
]


class Layout:
    """Finds where the code starts on each line of a text that is already half-width."""

    def __init__(self, text: str) -> None:
        self._text = text
        non_empty = filter(str.strip, text.split("\n"))
        lines = (line + "\n" for line in non_empty if not self._is_not_code(line))
        first, second = next(lines, ""), next(lines, "")
        counted = (
            form
            for form in _AMBIGUOUS_NUMBERING
            if _counts_up(re.match(form, first), re.match(form, second))
        )
        self._numbering = re.compile(f"{next(counted, _WITH_COLON)}|{_CIRCLED}")

    def _is_not_code(self, line: str) -> bool:
        code = re.split(r'//|/\*|["「]', line)[0]
        return bool(
            re.match(_NOT_CODE, line)
            or ("は" in code and (stated_base(code) is not None or stated_division(code)))
        )

    def code_start(self, place: int) -> tuple[int, int | None]:
        """For the line that begins at `place`, return where its code starts and its line number."""
        end = self._text.find("\n", place)
        line = self._text[place : None if end < 0 else end]
        if self._is_not_code(line):
            return place + len(line), None
        if match := self._numbering.match(self._text, place):
            return match.end(), int(unicodedata.normalize("NFKC", match[1] or match[2]))
        return place, None


def _counts_up(first: re.Match[str] | None, second: re.Match[str] | None) -> bool:
    if first is None or second is None:
        return False
    step = int(second[1]) - int(first[1])
    return step == 1 or (step == 10 and int(first[1]) % 10 == 0)


def stated_base(text: str) -> int | None:
    """Return the index of an array's first element, if the text states exactly one."""
    words = re.sub(r"[^\S\n]", "", unicodedata.normalize("NFKC", text))
    if not any(sign in words for sign in _SIGNS_OF_A_BASE):
        return None
    bases = {"".join(groups) for groups in re.findall(_BASE, words, re.VERBOSE)}
    return int(bases.pop()) if len(bases) == 1 else None


def stated_division(text: str) -> Literal["integer", "real"] | None:
    """Return whether ÷ gives an integer or a real number, if a sentence in the text says so."""
    said = "".join(re.findall(_DIVISION, unicodedata.normalize("NFKC", text)))
    is_integer = bool(re.search("切り?捨て(?!な)|商を|商と|整数", said))
    is_real = bool(re.search("実数|切り?捨てな", said))
    return None if is_integer == is_real else "integer" if is_integer else "real"

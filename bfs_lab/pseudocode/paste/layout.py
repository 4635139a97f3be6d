"""What comes along with a pasted program: headings, footers, line numbers and a sentence of prose."""

import re
import unicodedata
from typing import Literal

_SPACE = r"[^\S\n]*"
# A line that is none of the program's. It is matched in half-width text.
_LEFTOVER = rf"""(?mx){_SPACE} (?:
        [-ー] \ * [0-9]+ \ * [-ー]                                  # a page number
      | 〔 (?! {_SPACE} (?:空欄)? {_SPACE} (?:\w[0-9]?)? {_SPACE} 〕) [^\n]* 〕   # a heading, but not a blank
      | [\[【<〈(]? {_SPACE} (?:プログラム|行番号) {_SPACE} [0-9]* {_SPACE} [\]】>〉)]?
      | 図 \ * [0-9]+ [^\n旨←]*                                     # a caption
      | (?:```|~~~) \w*                                            # a Markdown fence
      | (?:©|ⓒ|Copyright\b|\([cC]\)\ *[0-9]{{4}}|出典) [^\n]*
      | [-=_━─]{{5,}}                                              # a rule
    ) {_SPACE} $"""
_BASE = r"""
    (?:要素番号|添え?字|インデックス|配列の要素は) [^。\n0-9]{0,20}? ([01]) (?:番目?)? (?:から(?:始|はじ|開始|数え)|始まり)
  | (?:要素番号|添え?字|インデックス)は [^。\n0-9]{0,6} ([01]) (?:から|とする)
  | (?:先頭|最初)(?:の?要素)?の(?:要素番号|添え?字|インデックス)[はを] ([01]) (?:と|で)
  | (?:要素番号|添え?字|インデックス) [^。\n0-9]{0,20}? 先頭 [^。\n0-9]{0,6} ([01]) (?:と|で)
  | (?:先頭|最初)の要素[はを] [A-Za-z_]+ \[ ([01]) \] (?:と|で)
  | ([01]) (?:オリジン|-?origin)
"""
# Most programs state no base, and so need not wait for that pattern to be compiled.
_SIGNS_OF_A_BASE = ("要素", "添", "インデックス", "オリジン", "origin")
_DIVISION = r"(?:÷|除算|割り算|演算子\s*[「“\"]?/)[^。\n←]{0,12}(?:は|では|の結果)([^。\n←]*)"
_CIRCLED = rf"{_SPACE}([①-⑳㉑-㉟㊱-㊿]){_SPACE}:?"
_WITH_COLON = rf"{_SPACE}([0-9]{{1,6}}){_SPACE}:"
# These could be code, so they count only if the first two lines count up in that form.
_DOUBTFUL = [
    rf"{_SPACE}([0-9]{{1,6}})(?:[^\S\n]+(?![\sぁ-ん+×÷*-]|/[^/*])|(?=\n))",
    rf"{_SPACE}\(([0-9]{{1,6}})\)",
    rf"{_SPACE}([0-9]{{1,6}})[.)](?![0-9])",
]


class Layout:
    """Of a half-width text."""

    def __init__(self, text: str) -> None:
        self._text = text
        lines = (
            line + "\n" for line in text.split("\n") if line.strip() and not self._is_leftover(line)
        )
        first, second = next(lines, ""), next(lines, "")
        counted = (
            form for form in _DOUBTFUL if _counts_up(re.match(form, first), re.match(form, second))
        )
        self._numbering = re.compile(f"{next(counted, _WITH_COLON)}|{_CIRCLED}")

    def _is_leftover(self, line: str) -> bool:
        code = re.split(r'//|/\*|["「]', line)[0]
        return bool(
            re.match(_LEFTOVER, line)
            or ("は" in code and (stated_base(code) is not None or stated_division(code)))
        )

    def code_start(self, place: int) -> tuple[int, int | None]:
        """Where the code starts on the line that starts at `place`, and the line's printed number."""
        end = self._text.find("\n", place)
        line = self._text[place : None if end < 0 else end]
        if self._is_leftover(line):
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
    """The arrays' first element number, if the text gives just one."""
    words = re.sub(r"[^\S\n]", "", unicodedata.normalize("NFKC", text))
    if not any(sign in words for sign in _SIGNS_OF_A_BASE):
        return None
    bases = {"".join(groups) for groups in re.findall(_BASE, words, re.VERBOSE)}
    return int(bases.pop()) if len(bases) == 1 else None


def stated_division(text: str) -> Literal["integer", "real"] | None:
    """What ÷ gives, if a sentence about it says."""
    said = "".join(re.findall(_DIVISION, unicodedata.normalize("NFKC", text)))
    if not said:
        return None
    is_integer, is_real = (
        bool(re.search("切り?捨て|商を|商と|整数", said)),
        bool(re.search("実数|切り?捨てな", said)),
    )
    return None if is_integer == is_real else "integer" if is_integer else "real"

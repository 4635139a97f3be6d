"""Recognise DNCL, the notation of the university entrance test, which is not read."""

import re
import unicodedata

from ...text.language import Text
from ..errors import PseudocodeError
from .source import Source

_NOT_CODE = r'(?s:/\*.*?\*/)|//.*|"[^"\n]*"|「[^」\n]*」'
_SIGNS_OF_IPA = r"(?m)\bend ?(?:if|for|while)\b|^\W*[○〇◯]|型\s*:"
_SIGNS_OF_DNCL = r"""(?mx)
      もし .* ならば \s* [:,、]? \s* $
    | そうでなければ \s* [:,、]? \s* $
    | (?:繰り返す|くり返す|繰返す) \s* : \s* $
    | (?:ながら|の間) \s* [,、] \s* $
    | ^ [\W\d]* を (?:繰り返す|実行する|実行し)
    | ^ [\W\d]* \w+ \s* = [^=] (?s:.*) 表示する \s* \(
    | 【外部からの入力】
"""
_MESSAGE = Text(
    "これは DNCL（大学入学共通テストのプログラム表記）のようです。DNCL は読めません。読めるのは、情報処理技術者試験の擬似言語です。",
    "This looks like DNCL, the notation of the Common Test for university admissions, which is not read. Only IPA's pseudocode is.",
)


def refuse_dncl(source: Source) -> None:
    """Raise one error for a text that could not be parsed, if the reason is that it is DNCL."""
    code = re.sub(_NOT_CODE, "", unicodedata.normalize("NFKC", source.text))
    if re.search(_SIGNS_OF_DNCL, code) and not re.search(_SIGNS_OF_IPA, code):
        raise PseudocodeError("syntax", _MESSAGE) from None

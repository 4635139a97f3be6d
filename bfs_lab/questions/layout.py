"""Split a pasted question into its prose, its program and its choices."""

import re
import unicodedata
from typing import NamedTuple

from ..text.errors import UserError
from ..text.language import Text
from ..text.words import half_width
from .choices import HEADING, ChoiceList, find_choices

_COMMENT_OR_STRING = re.compile(r'/\*(?s:.{0,2000}?)\*/|//.*|"[^"\n]*"|“[^”\n]{0,200}”')
_LINE_NUMBER = r"\s*(?:\(?[0-9]+[:.)]?\s*)?"
_PROGRAM_HEADING = re.compile(r"[\s#*]*[〔\[【<(]?プログラム ?[0-9]?[〕\]】>)]?[\s*:]*")
_SURELY_CODE = re.compile(
    _LINE_NUMBER
    + r"""(?:
        [○〇◯] [^(]* \(                                     # a procedure's heading
      | 大域 \s* :                                          # 大域: 整数型: n
      | [^\s:(]* \s? 型 [^\s:(]* \s* : | [A-Z]\w* \s* : \s* [a-z]   # a declaration
      | [^←、]{1,60} (?: ← | <- )                          # an assignment
      | (?: if | else | elseif | end \s? [a-z]+ | while | for | do | return | function ) (?![A-Za-z])
    )""",
    re.VERBOSE,
)
_LIKELY_CODE = re.compile(r".*(?:[)\]】〕}]|する|出力|表示|[やら]す|える)\s*$|\s*$")
_SENTENCE = re.compile(
    r"。|[ぁ-ん]\.\s*$|(どれ|幾つ|いくつ|幾ら|いくら|何|なる|れる)か[?\s]*$|選べ"
)
_STATEMENT_WITH_A_FULL_STOP = re.compile(
    r"[^。]*←[^。]*。[\s_]*|[^。,、]*(?<!と)(する|える|[やら]す)。[\s_]*"
)
CAPTION = re.compile(r"\s*[図表] ?[0-9]*(\s|$)|\s*注記?\s")


class PastedQuestion(NamedTuple):
    prose: list[str]  # The lines of the prose, including its tables.
    program: str  # All other lines are empty here, so that the line numbers do not change.
    choices: ChoiceList | None


def split_question(text: str) -> PastedQuestion:
    lines = unicodedata.normalize("NFC", text).split("\n")
    choices = find_choices(lines)
    lines = lines[: choices.start] if choices else lines
    # Comments and strings may hold sentences, so hide them before classifying the lines.
    hidden = _COMMENT_OR_STRING.sub(lambda m: re.sub(".", "_", m[0]), half_width("\n".join(lines)))
    code = _program_lines(hidden.split("\n"))
    prose = [line for n, line in enumerate(lines) if n not in code]
    program = "\n".join(line if n in code else "" for n, line in enumerate(lines))
    return PastedQuestion(prose, program.rstrip() + "\n", choices)


def require_program_and_choices(pasted: PastedQuestion) -> None:
    if not pasted.program.strip():
        cause = Text(
            "問題の中にプログラムが見つかりません。問題文、〔プログラム〕、解答群をまとめて貼り付けてください。",
            "The question has no program. Paste all of it: its text, 〔プログラム〕 and 解答群.",
        )
        raise UserError(cause)
    if pasted.choices is None:
        cause = Text(
            "解答群が見つかりません。プログラムの下に「ア …」「イ …」の形で並べてください。",
            "The question has no choices. List them below the program as 'ア …', 'イ …'.",
        )
        raise UserError(cause)
    above = [*pasted.prose, *pasted.program.split("\n")]
    if any(HEADING.fullmatch(half_width(line)) for line in above):
        cause = Text(
            "解答群が二つ以上あります。解答群が一つの問題を 1 問ずつ渡してください。",
            "There is more than one 解答群. Give one question, with one group of choices.",
        )
        raise UserError(cause)


def _program_lines(lines: list[str]) -> set[int]:
    is_prose = [bool(_SENTENCE.search(line) or CAPTION.match(line)) for line in lines]
    headings = [n for n, line in enumerate(lines) if _PROGRAM_HEADING.fullmatch(line)]
    top = headings[0] + 1 if headings else 0
    surely_code = [
        n for n in range(top, len(lines)) if not is_prose[n] and _SURELY_CODE.match(lines[n])
    ]
    if not surely_code and not headings:
        return set()
    first = top if headings else surely_code[0]
    while not headings and first and re.fullmatch(r"\s*_+\s*", lines[first - 1]):
        first -= 1
    code: set[int] = set()
    in_prose = False
    for n in range(first, len(lines)):
        if n - 1 in code and _STATEMENT_WITH_A_FULL_STOP.fullmatch(lines[n]):
            code.add(n)
        elif is_prose[n] or (in_prose and lines[n].strip() and not _SURELY_CODE.match(lines[n])):
            above = n - 1  # The sentence may have begun on the lines above.
            while above in code and not _is_code(lines[above]):
                code.remove(above)
                above -= 1
            in_prose = True
        elif lines[n].strip():
            in_prose = False
            is_frame = lines[n].lstrip().startswith("```") or _PROGRAM_HEADING.fullmatch(lines[n])
            if not is_frame:
                code.add(n)
    return code


def _is_code(line: str) -> bool:
    return bool(_SURELY_CODE.match(line) or _LIKELY_CODE.match(line.rstrip("_ ")))

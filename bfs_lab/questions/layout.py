"""Split a pasted question into its prose, its program and its choices."""

import re
import unicodedata
from itertools import groupby, pairwise
from typing import NamedTuple

from ..text.errors import UserError
from ..text.language import Text
from ..text.words import half_width
from .choices import HEADING, ChoiceList, find_choices

_COMMENT_OR_STRING = re.compile(
    r'/\*(?s:.{0,2000}?)\*/|//.*|"[^"\n]*"|“[^”\n]{0,200}”|「[^」\n]*←[^」\n]*」'
)
_LINE_NUMBER = r"\s*(?:\(?[0-9]+[:.)]?\s*)?"
_PROGRAM_HEADING = re.compile(r"[\s#*]*[〔\[【<(]?プログラム ?[0-9]?[〕\]】>)]?[\s*:]*")
# A worksheet's 提出期限:1月10日 or 氏名: looks like a declaration, but names no type.
_NOTICE = re.compile(r"(?!.*(?:型|大域|配列))[一-龠ぁ-んァ-ー]{2,10} *:[^A-Za-z←]*")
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
    r"。|[ぁ-ん]\.\s*$|(どれ|幾つ|いくつ|幾ら|いくら|何|なる|れる)か[?\s]*$|選べ|なさい|答えよ|求めよ|[かは]\?\s*$"
    r"|^\W*(実行|入出力)?例 ?[0-9]?([:)\]】]|\s*$)"
)
_STATEMENT_WITH_A_FULL_STOP = re.compile(
    r"[^。]*←[^。]*。[\s_]*|[^。,、]*(?<!と)(する|える|[やら]す)。[\s_]*"
)
_PARTICLE = r"\s*(?:[にをはがのへ]|と(?:い|書|す|し|な|は|あ)|で[はあ,、])"
_LONGEST_QUOTATION = 4
CAPTION = re.compile(r"\s*[図表] ?[0-9]*(\s|$)|\s*注記?\s")


class PastedQuestion(NamedTuple):
    prose: list[str]  # The lines of the prose, including its tables.
    program: str  # All other lines are empty here, so that the line numbers do not change.
    choices: ChoiceList | None


def split_question(text: str, has_choices: bool = True) -> PastedQuestion:
    lines = unicodedata.normalize("NFC", text).split("\n")
    choices = find_choices(lines) if has_choices else None
    notes = _notes_among_the_choices(lines[choices.start :]) if choices else []
    lines = lines[: choices.start] if choices else lines
    # Comments and strings may hold sentences, so hide them before classifying the lines.
    hidden = _COMMENT_OR_STRING.sub(lambda m: re.sub(".", "_", m[0]), half_width("\n".join(lines)))
    code = _program_lines(hidden.split("\n"))
    prose = [line for n, line in enumerate(lines) if n not in code]
    program = "\n".join(line if n in code else "" for n, line in enumerate(lines))
    return PastedQuestion([*prose, *notes], program.rstrip() + "\n", choices)


def _notes_among_the_choices(lines: list[str]) -> list[str]:
    """Return the remarks beside the choices, but not a published answer or explanation below them."""
    notes = []
    for number, line in enumerate(map(str.strip, lines)):
        if re.match(r"\W*(?:解説|正解|答え?\W|解答(?!群))", line):
            break
        is_below_the_heading = number == 1 and re.fullmatch(r"[一-龠ぁ-ん][^\t]*。", line)
        if is_below_the_heading or re.match("注記?\\W|※|ただし|ここで|なお", line):
            notes += ["。", line.lstrip("※")]
    return notes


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
    is_prose = [
        bool(_SENTENCE.search(line) or CAPTION.match(line) or _NOTICE.fullmatch(line))
        for line in lines
    ]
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
    return code - _quoted_lines(lines, code)


def _quoted_lines(lines: list[str], code: set[int]) -> set[int]:
    """Find the code that the prose only quotes: a few lines that stand apart from the program."""
    filled = [n for n, line in enumerate(lines) if line.strip() and "```" not in line]
    runs = [list(run) for _, run in groupby(filled, code.__contains__)]
    longest = max((run for run in runs if run[0] in code), key=len, default=[])
    program = {"".join(lines[n].split()) for n in longest}
    quoted: set[int] = set()
    for run, following in pairwise([*runs, []]):
        if run[0] in code and run is not longest and len(run) <= _LONGEST_QUOTATION:
            is_repeated = all("".join(lines[n].split()) in program for n in run)
            sentence_goes_on = following and re.match(_PARTICLE, lines[following[0]])
            is_step = all(re.match(r"\s*(?:\(?[0-9][.)]|・|手順)", lines[n]) for n in run)
            is_above = run[0] < longest[0]
            is_in_a_sentence = re.search(r"[ぁ-ん][,、]\s*$", lines[run[-1]])
            if sentence_goes_on or (is_above and (is_repeated or is_step or is_in_a_sentence)):
                quoted.update(run)
    return quoted


def _is_code(line: str) -> bool:
    return bool(_SURELY_CODE.match(line) or _LIKELY_CODE.match(line.rstrip("_ ")))

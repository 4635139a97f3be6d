"""Read cases.txt, which has one case on each line, under optional headings like `[basic] 30`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..text.errors import LimitError, UserError
from ..text.language import Text
from ..text.words import half_width

MOST_CASES = 1_000
PROPOSED = "  # proposed"  # It ends a case that we made up.
_USUALLY_SHOWN = 2
_IS_SHOWN = re.compile(r"(?i)(?:shown|open|public|visible|examples?|samples?|公開|例)(?![a-z外])")
_IS_HIDDEN = re.compile("(?i)hidden|secret|private|非公開|隠")
_INSTRUCTIONS = """\
# Write one call on each line. A heading such as "[basic] 30" gives marks to the calls below it.
# 1 行に一つ呼出しを書きます。「[基本] 30」のような見出しで配点を分けられます。
"""
_SPARE = """
# These would catch more mistakes. Remove the # from those that your question allows.
# 次の呼出しで、さらに誤りを見つけられます。問題の条件に合うものは、# を消してください。
"""
_WEIGHT = r"""[\s:=,(]*
    (?: (?P<{}> [0-9]{{1,6}} (?: \.[0-9]+ )? )            # 30 or 12.5
        \s* (?: 点 | % | pts? | points? | marks? )?       # 30点 or 30 points
    )? [\s)]*"""
_HEADING = re.compile(
    rf"""[\[【] \s* (?P<title> [^\]】]+? )                          # [basic]
    (?: (?= [\s:=,(] ) {_WEIGHT.format("inside")} )? [\]】]     # [basic: 30]
    {_WEIGHT.format("after")}                                   # [basic] 30
    (?: (?: \# | // ) .* )?                                     # [basic] // a comment""",
    re.VERBOSE,
)


class Line(NamedTuple):
    file: str
    number: int
    text: str

    def fault(self, cause: Text) -> UserError:
        """Make an error that points to this line of the teacher's file."""
        message = Text("{} {} 行目: {}", "{} line {}: {}").fill(self.file, self.number, cause)
        return UserError(message, file=self.file, line=self.number)


class CaseGroup(NamedTuple):
    title: str
    weight: float
    lines: list[Line]


def read_groups(text: str, file: str) -> list[CaseGroup]:
    """Group the cases by heading. If no heading has a weight, every case counts the same."""
    groups, headings = [CaseGroup("", -1, [])], [Line(file, 1, "")]
    for number, typed in enumerate(text.split("\n"), 1):
        line, folded = Line(file, number, typed.strip()), half_width(typed).strip()
        if heading := _HEADING.fullmatch(folded):
            # In [level 2] 30, the 2 belongs to the title.
            whole_title = re.split("[]】]", folded[1:])[0].strip()
            title = whole_title if heading["after"] else heading["title"]
            groups.append(CaseGroup(title, float(heading["after"] or heading["inside"] or -1), []))
            headings.append(line)
        elif folded and not folded.startswith(("#", "//")):
            groups[-1].lines.append(line)
    is_weighted = any(group.weight >= 0 for group in groups)
    for group, line in zip(groups, headings, strict=True):
        if group.title and not group.lines:
            cause = Text("この見出しの下に呼出しがありません。", "This heading has no call.")
            raise line.fault(cause)
        if is_weighted and group.weight < 0 and group.lines:
            cause = Text(
                "ここだけ配点がありません。見出しは「[基本] 30」のように書きます。",
                "This group has no weight, but other groups have one. Write a heading like this: [basic] 30",
            )
            raise (line if group.title else group.lines[0]).fault(cause)
    groups = [group for group in groups if group.lines]
    if not is_weighted:
        groups = [group._replace(weight=len(group.lines)) for group in groups]
    if not sum(group.weight for group in groups):
        cause = Text(
            "配点のある呼出しがありません。1 行に一つ、f(1, 2) のように書いてください。",
            "No call earns marks. Write one call on each line, like f(1, 2).",
        )
        raise headings[0].fault(cause)
    if sum(len(group.lines) for group in groups) > MOST_CASES:
        message = Text("{} の呼出しは {:,} 行までです。", "{}: the limit is {:,} cases.")
        raise LimitError(message.fill(file, MOST_CASES))
    return groups


def shown_lines(groups: Sequence[CaseGroup]) -> list[Line]:
    """Take the groups that are headed as shown, or else the first cases. Some always stay hidden."""
    titled = [(group.title, line) for group in groups for line in group.lines]
    shown = [line for title, line in titled if _IS_SHOWN.match(title)]
    if 0 < len(shown) < len(titled):
        return shown
    allowed = [line for title, line in titled if not _IS_HIDDEN.search(title)]
    return allowed[: min(_USUALLY_SHOWN, len(titled) // 2)]


def case_file_text(calls: Sequence[str], spare: Sequence[str] = ()) -> str:
    """Write the calls, and then the spare ones as comments."""
    proposals = _SPARE + "".join(f"# {call}\n" for call in spare) if spare else ""
    return _INSTRUCTIONS + "".join(f"{call}\n" for call in calls) + proposals


def calls_on(line: Line) -> list[str]:
    """Split a case at each `;` into calls, which share the program's globals. Drop any comment."""
    calls = [""]
    for piece in re.findall(r""""[^"]*"|“[^”]*”|「[^」]*」|//.*|[#＃].*|.""", line.text):
        if piece in (";", "；"):
            calls.append("")
        elif not piece.startswith(("#", "＃", "//")):
            calls[-1] += piece
    return [call.strip() for call in calls if call.strip()]


def has_a_case(text: str) -> bool:
    return any(calls_on(Line("", 0, line)) for line in text.split("\n"))

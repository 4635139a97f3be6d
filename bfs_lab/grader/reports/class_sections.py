"""The parts of the class page on several students at once: likely copies, and common wrong answers."""

from collections.abc import Iterator, Sequence

from ...text.language import Text
from ..classroom.answer_marks import Mistake
from ..classroom.copies import Copy
from ..marks.model import Result
from .markup import safe, with_boards

_MOST_SIDE_BY_SIDE, _MOST_LINES = 100, 400
COPIES = Text("似ている提出物", "Work that looks copied")
MISTAKES = Text("多かった誤答", "Commonest wrong answers")


def copies_section(copies: Sequence[Copy], lang: str) -> Iterator[str]:
    caution = Text(
        "似ていることは写した証拠ではありません。得点には影響せず、学生にも伝わりません。* は、二人に共通する珍しい行です。",
        "Likeness is no proof. It changes no mark, and no student is told. * marks the rare lines that two share.",
    )
    yield f'<h2 id="copies">{COPIES.say(lang)}</h2>\n<p class="file">{caution.say(lang)}</p>\n'
    for number, copy in enumerate(copies):
        names = safe(" / ".join(each.student for each in copy.students))
        yield f'<section class="copy"><h3>{names}</h3><p>{safe(copy.reason.say(lang))}</p>\n'
        if number < _MOST_SIDE_BY_SIDE:
            sides = "".join(map(_side, copy.students[:2], copy.lines or [set(), set()]))
            title = Text("並べて見る", "Side by side").say(lang)
            yield f'<details{" open" * (number < 3)}><summary>{title}</summary><div class="sides">{sides}</div></details>\n'
        yield "</section>\n"


def _side(result: Result, shared: set[tuple[int, int]]) -> str:
    rows = [
        f'<div class="changed">*{number:>3} {safe(line[:300])}</div>'
        if (file, number) in shared
        else f"<div> {number:>3} {safe(line[:300])}</div>"
        for file, listing in enumerate(result.listings)
        for number, line in enumerate(listing.text.rstrip().split("\n")[:_MOST_LINES], 1)
    ]
    return f'<div><p class="file">{safe(result.student)}: {safe(result.file)}</p><pre>{"".join(rows)}</pre></div>'


def mistake_lines(mistake: Mistake, lang: str) -> list[str]:
    found = mistake.verdict
    example = Text("{} で、正解なら「{}」、この解答では「{}」", "On {}: expected {}; got {}")
    return [
        found.reason.say(lang),
        *[example.fill(found.input, found.expected, found.actual).say(lang)] * bool(found.input),
    ]


def mistakes_section(mistakes: Sequence[Mistake], lang: str) -> Iterator[str]:
    headings = (
        Text("人数,空欄,解答,どうなるか", "students,blank,answer,what it does").say(lang).split(",")
    )
    yield f'<h2>{MISTAKES.say(lang)}</h2>\n<div class="scroll"><table>\n<tr>{"".join(f"<th>{x}</th>" for x in headings)}</tr>\n'
    for each in mistakes:
        cells = [
            str(len(each.students)),
            safe(each.label),
            f"<code>{safe(each.answer[:200])}</code>",
            "<br>".join(map(with_boards, mistake_lines(each, lang))),
        ]
        yield f"<tr>{''.join(f'<td>{x}</td>' for x in cells)}</tr>\n"
    yield "</table></div>\n"

"""One page for the teacher: the class, its commonest failures, and each student's work."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from statistics import mean, median

from ...text.language import Text
from ...text.safe import shorten
from ..classroom.answer_marks import Mistake
from ..classroom.copies import Copy
from ..classroom.matching import Register
from ..marks.model import NOT_GRADED, Result, Task
from ..repair.edits import KINDS
from ..submissions.downloads import Download
from .class_sections import COPIES, copies_section, mistakes_section
from .feedback import (
    CATEGORIES,
    REVIEW,
    SCORE,
    STATUS,
    STATUSES,
    STUDENT,
    headline,
    marks,
    partial_note,
)
from .markup import safe
from .student_section import badge, student_section


def _row(cells: Iterable[str], tag: str = "td") -> str:
    return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>\n"


def class_page(
    task: Task,
    results: Sequence[Result],
    lang: str,
    left: Sequence[str] = (),
    download: Download | None = None,
    register: Register | None = None,
    copies: Sequence[Copy] = (),
    mistakes: Sequence[Mistake] = (),
) -> Iterator[str]:
    title = safe(Text("採点結果: {}", "Marks: {}").fill(task.name).say(lang))
    style = files("bfs_lab.grader.reports").joinpath("page.css").read_text("utf-8")
    yield (
        f'<!DOCTYPE html>\n<html lang="{lang}">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>\n{style}</style>\n<h1>{title}</h1>\n"
    )
    if left:
        yield f'<p class="notice"><b>{partial_note(len(left)).say(lang)}</b> {safe(", ".join(left))}</p>\n'
    if download:
        yield f'<p class="file lines">{safe(download.summary().say(lang))}</p>\n'
        yield from (f'<p class="notice">{safe(note.say(lang))}</p>\n' for note in download.notes)
    for number, note in enumerate(register.notes() if register else ()):
        yield f'<p class="{"notice" if number else "file"}">{safe(note.say(lang))}</p>\n'
    if copies:
        yield f'<p class="notice"><a href="#copies">{COPIES.say(lang)}</a>: {len(copies)}</p>\n'
    in_order = sorted(enumerate(results), key=lambda pair: not pair[1].review)
    yield from _overview(in_order, lang)
    yield from mistakes_section(mistakes, lang) if mistakes else _commonest(results, lang)
    yield from copies_section(copies, lang) if copies else ()
    yield f"<h2>{Text('学生ごとの講評', 'Feedback').say(lang)}</h2>\n"
    for number, result in in_order:
        yield from student_section(number, result, lang)


def _overview(numbered: Sequence[tuple[int, Result]], lang: str) -> Iterator[str]:
    results = [result for _, result in numbered]
    scores = [result.marks()[0] for result in results if result.is_graded]
    figures = {
        Text("提出", "submissions"): len(results),
        STATUSES["passed"]: sum(result.status == "passed" for result in results),
        REVIEW: sum(bool(result.review) for result in results),
        **(
            {STATUSES[NOT_GRADED]: len(results) - len(scores)} if len(scores) < len(results) else {}
        ),
        **(
            {
                Text("平均点", "mean"): round(mean(scores), 1),
                Text("中央値", "median"): round(median(scores), 1),
            }
            if scores
            else {}
        ),
    }
    cards = (f"<p><b>{value:g}</b>{name.say(lang)}</p>" for name, value in figures.items())
    yield f'<div class="figures">{"".join(cards)}</div>\n<div class="scroll"><table class="class">\n'
    headings = [STUDENT, STATUS, SCORE, *CATEGORIES.values(), Text("主な原因", "main cause")]
    yield _row((text.say(lang) for text in headings), "th")
    for number, result in numbered:
        link = f'<a href="#s{number}">{safe(result.student)}</a> <small>{safe(result.student_id)}</small>'
        flag = f' <span class="badge">{REVIEW.say(lang)}</span>' * bool(result.review)
        total, *parts = marks(result)
        if result.teachers_score is not None:
            total += f" <small>({Text('教員', 'yours').say(lang)})</small>"
        elif result.credit:
            total += f" <small>(+{result.credit:g})</small>"
        cause = result.review[0].say(lang) if result.review else headline(result, lang)
        yield _row(
            [link, badge(result.status, lang) + flag, total, *parts, safe(shorten(cause, 140))]
        )
    yield "</table></div>\n"


def _commonest(results: Sequence[Result], lang: str) -> Iterator[str]:
    """A student with a confirmed slip counts for that alone, not for each check that it cost."""
    counts = Counter[Text]()
    for result in (result for result in results if result.is_graded):
        if result.slip:
            counts[KINDS[result.slip.kind]] += 1
        elif result.message:
            counts[Text("実行できない", "could not be run")] += 1
        else:
            counts.update(each.check.title for each in result.checks if each.failure)
    if counts:
        yield f"<h2>{Text('多かった失敗', 'Commonest failures').say(lang)}</h2>\n<table>\n"
        yield _row(
            Text("人数,誤りの種類・項目", "students,slip or check").say(lang).split(","), "th"
        )
        yield from (
            _row([str(count), safe(what.say(lang))]) for what, count in counts.most_common()
        )
        yield "</table>\n"

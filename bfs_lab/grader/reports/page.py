"""One page for the teacher: the class, its commonest failures, and each student's feedback."""

import html
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from statistics import mean, median, mode

from ...text.language import Text
from ...text.safe import printable, shorten
from ..model import Result, Task
from .feedback import (
    CATEGORIES,
    SCORE,
    STATUS,
    STATUSES,
    STUDENT,
    details,
    fraction,
    headline,
    marks,
    partial_note,
)


def _safe(text: str) -> str:
    return html.escape(printable(text))


def _row(cells: Iterable[str], tag: str = "td") -> str:
    return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>\n"


def _badge(status: str, lang: str) -> str:
    return f'<span class="badge {status}">{STATUSES[status].say(lang)}</span>'


def class_page(
    task: Task, results: Sequence[Result], lang: str, left: Sequence[str] = ()
) -> Iterator[str]:
    title = Text("採点結果: {}", "Marks: {}").fill(task.name).say(lang)
    style = files("bfs_lab.grader.reports").joinpath("page.css").read_text("utf-8")
    yield (
        f'<!DOCTYPE html>\n<html lang="{lang}">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>\n{style}</style>\n<h1>{title}</h1>\n"
    )
    if left:
        yield f'<p class="notice"><b>{partial_note(len(left)).say(lang)}</b> {_safe(", ".join(left))}</p>\n'
    yield from _overview(results, lang)
    yield from _commonest(results, lang)
    yield f"<h2>{Text('学生ごとの講評', 'Feedback').say(lang)}</h2>\n"
    for number, result in enumerate(results):
        yield from _feedback(number, result, lang)


def _overview(results: Sequence[Result], lang: str) -> Iterator[str]:
    scores = [result.marks()[0] for result in results] or [0]
    figures = {
        Text("提出", "submissions"): len(results),
        STATUSES["passed"]: sum(result.status == "passed" for result in results),
        Text("平均点", "mean"): round(mean(scores), 1),
        Text("中央値", "median"): round(median(scores), 1),
    }
    cards = (f"<p><b>{value:g}</b>{name.say(lang)}</p>" for name, value in figures.items())
    yield f'<div class="figures">{"".join(cards)}</div>\n<div class="wide"><table class="class">\n'
    headings = [STUDENT, STATUS, SCORE, *CATEGORIES.values(), Text("主な原因", "main cause")]
    yield _row((text.say(lang) for text in headings), "th")
    for number, result in enumerate(results):
        link = f'<a href="#s{number}">{_safe(result.student)}</a>'
        yield _row(
            [
                link,
                _badge(result.status, lang),
                *marks(result),
                _safe(shorten(headline(result, lang), 100)),
            ]
        )
    yield "</table></div>\n"


def _commonest(results: Sequence[Result], lang: str) -> Iterator[str]:
    hints: dict[str, list[str]] = defaultdict(
        list
    )  # for each check, one for each student who failed it
    for result in results:
        if result.message:
            hints[Text("実行できない", "could not be run").say(lang)].append("")
        for each in result.checks:
            if each.failure:
                hint = each.failure.hint
                hints[each.check.title.say(lang)].append(hint.say(lang) if hint else "")
    if hints:
        yield f"<h2>{Text('多かった失敗', 'Commonest failures').say(lang)}</h2>\n<table>\n"
        yield _row(
            Text("人数,項目,最も多いヒント", "students,check,commonest hint").say(lang).split(","),
            "th",
        )
        for title in sorted(hints, key=lambda title: -len(hints[title])):
            yield _row([str(len(hints[title])), _safe(title), _safe(mode(hints[title]))])
        yield "</table>\n"


def _feedback(number: int, result: Result, lang: str) -> Iterator[str]:
    yield (
        f'<section id="s{number}"><h3>{_safe(result.student)} {_badge(result.status, lang)} '
        f'{marks(result)[0]}</h3>\n<p class="file">{_safe(result.file)}</p>\n'
    )
    if result.message:
        yield f"<p>{_safe(result.message.say(lang))}</p>\n"
    for each in [] if result.message else result.checks:
        if each.status != "passed":
            pairs = "".join(
                f"<dt>{label}</dt><dd>{_safe(text)}</dd>" for label, text in details(each, lang)
            )
            yield (
                f"<h4>{_badge(each.status, lang)} {_safe(each.check.title.say(lang))} "
                f"{fraction(each.score, each.check.weight)}</h4><dl>{pairs}</dl>\n"
            )
    yield "</section>\n"

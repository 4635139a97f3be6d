"""One student's part of the class page."""

from collections.abc import Iterator

from ...text.language import Text
from ..marks.model import CheckResult, Result
from .feedback import EDIT, REVIEW, STATUSES, credit_note, fraction, marks, sentence, teachers_note
from .listing import legend, listing_table
from .markup import safe, with_boards


def badge(status: str, lang: str) -> str:
    return f'<span class="badge {status}">{STATUSES[status].say(lang)}</span>'


def student_section(number: int, result: Result, lang: str) -> Iterator[str]:
    yield (
        f'<section id="s{number}"><h3>{safe(result.student)} <small>{safe(result.student_id)}</small> '
        f'{badge(result.status, lang)} {marks(result)[0]}</h3>\n<p class="file">{safe(result.file)}</p>\n'
    )
    for reason in result.review:
        yield f'<p class="notice"><b>{REVIEW.say(lang)}</b> {safe(reason.say(lang))}</p>\n'
    if result.override:
        yield f'<p class="teacher lines">{safe(teachers_note(result).say(lang))}</p>\n'
    if result.message and result.message not in result.review:
        yield f"<p>{safe(result.message.say(lang))}</p>\n"
    if slip := result.slip:
        told = ["" if result.message else slip.hint.say(lang), credit_note(result).say(lang)]
        lines = (
            f"<{tag}>{safe(text)}</{tag}>"
            for tag, text in (("del", slip.before), ("ins", slip.after))
            if text
        )
        yield f'<div class="repair"><p>{safe(" ".join(told))}</p><p class="file">{EDIT.say(lang)}</p>{"".join(lines)}</div>\n'
    for each in result.checks:
        if each.failure or (each.status == "skipped" and not result.message):
            yield _failure(each, result, lang)
    if result.listings:
        is_open = " open" * (result.status != "passed" or bool(result.review))
        title = (
            Text("元のプログラムとの対応", "Beside the source")
            if result.alignment
            else Text("プログラム", "The program")
        )
        yield f"<details{is_open}><summary>{title.say(lang)}</summary>\n"
        yield f"<p>{legend(lang)}</p>\n" * bool(result.alignment)
        yield from listing_table(result, lang)
        yield "</details>\n"
    yield "</section>\n"


def _failure(check: CheckResult, result: Result, lang: str) -> str:
    heading = f"<h4>{badge(check.status, lang)} {safe(check.check.title.say(lang))} {fraction(check.score, check.check.weight)}</h4>"
    if (failure := check.failure) is None:
        return heading + "\n"
    hint = None if result.slip else failure.hint  # the slip stands once, above
    notes = "".join(
        f'<p class="file">{safe(text.say(lang))}</p>'
        for text in (failure.place, hint, check.stop)
        if text
    )
    return f"{heading}<p>{with_boards(sentence(check).say(lang))}</p>{notes}\n"

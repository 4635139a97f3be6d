"""The words that every report shares, and a student's feedback as plain text."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...text.language import Text, same, sentences
from ...text.safe import printable
from ..marks.model import NOT_GRADED, Category, CheckResult, Result

CATEGORIES: dict[Category, Text] = {
    "correctness": Text("正しさ", "correctness"),
    "fidelity": Text("忠実さ", "fidelity"),
}
STATUSES = {
    "passed": Text("合格", "passed"),
    "failed": Text("不合格", "failed"),
    "skipped": Text("未実施", "skipped"),
    "error": Text("エラー", "error"),
    "timeout": Text("時間切れ", "timeout"),
    "memory": Text("メモリ超過", "memory"),
    "output-limit": Text("出力超過", "output-limit"),
    NOT_GRADED: Text("未採点", "not-graded"),
}
STUDENT, STATUS, SCORE = Text("学生", "student"), Text("判定", "status"), Text("得点", "score")
REVIEW = Text("要確認", "review")
EDIT = Text(
    "確かめた修正（学生には表示されません）",
    "The edit that was tried (the student is not shown it)",
)
_SKIPPED = Text(
    "ほかの項目が失敗したため、採点していません。", "Not judged, because of an earlier failure."
)


def partial_note(left: int) -> Text:
    """For the reports of a run that was interrupted with so many students left."""
    note = Text(
        "途中経過（partial）: 中断したため、{} 人が未採点です。",
        "Partial: the run was interrupted, with {} not graded.",
    )
    return note.fill(left)


def fraction(score: float, most: float) -> str:
    return f"{score:g}/{most:g}" if most else "-"


def marks(result: Result) -> list[str]:
    """The total, then each category."""
    return [
        fraction(*result.marks(category)) if result.is_graded else "-"
        for category in (None, *CATEGORIES)
    ]


def details(result: CheckResult, lang: str) -> Iterator[tuple[str, str]]:
    """Why a check lost marks, as labels and texts."""
    if result.status == "skipped":
        yield Text("理由", "why").say(lang), _SKIPPED.say(lang)
    elif failure := result.failure:
        if failure.input:
            yield Text("正解数", "right").say(lang), f"{result.passed:,} / {result.cases:,}"
            yield Text("入力", "input").say(lang), failure.input
        for label, text in (
            (Text("期待", "expected"), failure.expected),
            (Text("実際", "actual"), failure.actual),
            (Text("場所", "where"), failure.place),
            (Text("ヒント", "hint"), failure.hint),
            (Text("中断", "stopped"), result.stop),
        ):
            if text:
                yield label.say(lang), text.say(lang)


def sentence(result: CheckResult) -> Text:
    assert result.failure is not None
    given, expected, actual = result.failure[:3]
    if not given:
        return Text("{1}。", "We expected {0}, but {1}.").fill(expected, actual)
    text = Text(
        "{} で、期待した結果は「{}」でしたが、実際は「{}」でした。",
        "On {} we expected {}. What happened: {}.",
    )
    count = (
        Text("（{:,} 件中 {:,} 件正解）", "({1:,} of {0:,} right)")
        if result.cases > 1
        else same("")
    )
    return sentences(text.fill(given, expected, actual), count.fill(result.cases, result.passed))


def credit_note(result: Result) -> Text:
    if not (result.credit and result.slip):
        return same("")
    note = Text(
        "直した後は {:g} 点になるので、{:g} 点を加えています。",
        "Mended, it gets {:g}, so {:g} marks are added.",
    )
    return note.fill(result.slip.mended_score, result.credit)


def details_text(result: CheckResult, lang: str, indent: str = "") -> str:
    return "".join(f"{indent}{label}: {text}\n" for label, text in details(result, lang))


def teachers_note(result: Result) -> Text:
    score, comment, file, _ = result.override or (None, "", "", "")
    parts = [
        Text("教員が {:g} 点としました。", "The teacher's mark is {:g}.").fill(score or 0),
        Text("教員の指定で {} を採点しました。", "The teacher chose the file {}.").fill(file),
        Text("教員のコメント: {}", "The teacher's comment: {}").fill(comment),
    ]
    return sentences(
        *(
            p
            for p, is_there in zip(parts, (score is not None, file, comment), strict=True)
            if is_there
        )
    )


def headline(result: Result, lang: str) -> str:
    """One line on the main thing that went wrong, after the teacher's own word."""
    return " ".join(filter(None, [teachers_note(result).say(lang), _main_fault(result, lang)]))


def _main_fault(result: Result, lang: str) -> str:
    if said := result.message or (result.slip and result.slip.hint):
        return said.say(lang)
    failed = [each for each in result.checks if each.failure and each.check.weight]
    if not failed:
        return ""
    first = min(
        failed,
        key=lambda each: (
            each.excused,
            each.check.category != "correctness",
            bool(each.check.group),
        ),
    )
    assert first.failure is not None
    given, title = first.failure.input, first.check.title
    where = (
        Text("{}（{}）", "{} ({})").fill(title, given)
        if given and not given.startswith(title.en)
        else same(given)
        if given
        else title
    )
    return f"{where.say(lang)}: {first.failure.actual.say(lang)}"


def feedback_text(result: Result, lang: str) -> str:
    total, *parts = marks(result)
    split = (
        f"{name.say(lang)} {part}"
        for name, part in zip(CATEGORIES.values(), parts, strict=True)
        if part != "-"
    )
    text = f"{result.student}\n{result.file}\n{STATUSES[result.status].say(lang)}: {total} ({', '.join(split)})\n\n"
    if result.override:
        text += teachers_note(result).say(lang) + "\n\n"
    opening = [
        result.message or (result.slip.hint if result.slip else same("")),
        credit_note(result),
    ]
    if said := sentences(*opening).say(lang):
        text += said + "\n" + "\n" * (not result.message)
    said_above = result.slip and result.slip.hint
    for each in [each for each in result.checks if each.status != "skipped" or not result.message]:
        if each.failure and each.failure.hint == said_above:
            each = replace(each, failure=each.failure._replace(hint=None))
        text += f"[{STATUSES[each.status].say(lang)}] {fraction(each.score, each.check.weight)} "
        text += f"{each.check.title.say(lang)}\n{details_text(each, lang, '    ')}"
    if re.search(r"(?m)^ .*\b[0-9]{2,3}/[0-9]{2,3}\b(?! )", text):
        notation = Text(
            "盤面は、行を / で区切って表しています。いちばん大きい数が空白マスです。",
            "A board is written with / between its rows. Its largest number is the blank.",
        )
        text += f"\n{notation.say(lang)}\n"
    return printable(text)

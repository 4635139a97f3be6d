"""The words that every report shares, and a student's feedback as plain text."""

from collections.abc import Iterator

from ...text.language import Text
from ...text.safe import printable
from ..model import Category, CheckResult, Result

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
}
STUDENT, STATUS, SCORE = Text("学生", "student"), Text("判定", "status"), Text("得点", "score")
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
    return [fraction(*result.marks(category)) for category in (None, *CATEGORIES)]


def details(result: CheckResult, lang: str) -> Iterator[tuple[str, str]]:
    """Why a check lost marks, as labels and texts."""
    if result.status == "skipped":
        yield Text("理由", "why").say(lang), _SKIPPED.say(lang)
    elif failure := result.failure:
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


def details_text(result: CheckResult, lang: str, indent: str = "") -> str:
    return "".join(f"{indent}{label}: {text}\n" for label, text in details(result, lang))


def headline(result: Result, lang: str) -> str:
    """One line on the main thing that went wrong."""
    if result.message:
        return result.message.say(lang)
    failed = [each for each in result.checks if each.failure and each.check.weight]
    if not failed:
        return ""
    first = min(failed, key=lambda each: each.check.category != "correctness")
    assert first.failure is not None
    return f"{first.failure.input}: {first.failure.actual.say(lang)}"


def feedback_text(result: Result, lang: str) -> str:
    total, *parts = marks(result)
    split = (
        f"{name.say(lang)} {part}"
        for name, part in zip(CATEGORIES.values(), parts, strict=True)
        if part != "-"
    )
    text = f"{result.student}\n{result.file}\n{STATUSES[result.status].say(lang)}: {total} ({', '.join(split)})\n\n"
    if result.message:
        return printable(text + result.message.say(lang) + "\n")
    for each in result.checks:
        text += f"[{STATUSES[each.status].say(lang)}] {fraction(each.score, each.check.weight)} "
        text += f"{each.check.title.say(lang)}\n{details_text(each, lang, '    ')}"
    return printable(text)

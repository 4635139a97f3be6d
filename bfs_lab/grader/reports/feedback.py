"""The wording that all the reports share, and a student's feedback as plain text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...text.language import Text, same, sentences
from ...text.safe import printable, shorten
from ..classroom.answer_marks import Mistake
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
SCORE_HEADINGS = [STUDENT, STATUS, SCORE, *CATEGORIES.values()]
REVIEW = Text("要確認", "review")
WITHHELD = Text("保留", "withheld")
COPIES = Text("似ている提出物", "Work that looks copied")
TOO_SHORT_FOR_COPIES = Text(
    "この課題のプログラムは短いため、写したものかどうかをコードからは判断できません。",
    "These programs are too short to tell a copy from honest work by its code.",
)
MISTAKES = Text("多かった誤答", "Commonest wrong answers")
EDIT = Text(
    "確かめた修正（学生には表示されません）",
    "The fix that was tested (the student does not see it)",
)
_SKIPPED = Text(
    "ほかの項目が失敗したため、採点していません。",
    "This was not checked, because an earlier check failed.",
)


def partial_note(count: int) -> Text:
    """Say that the run was interrupted, and how many students it did not grade."""
    note = Text(
        "途中経過（partial）: 中断したため、{} 人が未採点です。",
        "Partial: the run was interrupted, with {} not graded.",
    )
    return note.fill(count)


def format_score(score: float, maximum: float) -> str:
    return f"{score:g}/{maximum:g}" if maximum else "-"


def score_texts(result: Result) -> list[str]:
    """Format the total score and then the score in each category, like "70/100"."""
    return [
        format_score(*result.marks(category)) if result.is_graded else "-"
        for category in (None, *CATEGORIES)
    ]


def _failure_details(result: CheckResult, lang: str) -> Iterator[tuple[str, str]]:
    """Yield the labelled lines that explain why a check lost marks."""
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


def failure_sentence(result: CheckResult) -> Text:
    """Describe a failed check in one sentence, with its input and both results."""
    assert result.failure is not None
    given, expected, actual = result.failure[:3]
    if not given:
        return Text("{1}。", "We expected {0}, but {1}.").fill(expected, actual)
    text = Text(
        "{} で、期待した結果は「{}」でしたが、実際は「{}」でした。",
        "On {} we expected: {}. What happened: {}.",
    )
    count = Text("（{:,} 件中 {:,} 件正解）", "({1:,} of {0:,} right)")
    count = count if result.cases > 1 else same("")
    return sentences(text.fill(given, expected, actual), count.fill(result.cases, result.passed))


def repair_note(result: Result) -> Text:
    """Say where the mistakes are. It never shows the fix, which may come from a classmate."""
    together = Text(
        "合わせて {} か所を直すと、合格することを確かめました。",
        "With {} edits in all, the checks pass.",
    )
    hints = dict.fromkeys(slip.hint for slip in result.repair)
    return sentences(*hints, *([together.fill(len(result.slips))] if result.slips else []))


def credit_note(result: Result) -> Text:
    """Explain the marks that were given back for a repair, if there are any."""
    if not (result.credit and result.repair):
        return same("")
    note = Text(
        "この誤りを直すと {:g} 点になるため、部分点として {:g} 点を加えています。",
        "With this mistake fixed, the program scores {:g}, so {:g} marks are added.",
    )
    several = Text(
        "これらを直すと {:g} 点になるため、部分点として {:g} 点を加えています。",
        "With these mistakes fixed, the program scores {:g}, so {:g} marks are added.",
    )
    return (several if result.slips else note).fill(result.repair[0].mended_score, result.credit)


def details_text(result: CheckResult, lang: str, indent: str = "") -> str:
    return "".join(f"{indent}{label}: {text}\n" for label, text in _failure_details(result, lang))


def teachers_note(result: Result) -> Text:
    """Describe the teacher's override of this result, if there is one."""
    score, comment, file, _ = result.override or (None, "", "", "")
    notes = []
    if score is not None:
        notes.append(Text("教員が {:g} 点としました。", "The teacher's mark is {:g}.").fill(score))
    if file:
        notes.append(
            Text("教員の指定で {} を採点しました。", "The teacher chose the file {}.").fill(file)
        )
    if comment:
        notes.append(Text("教員のコメント: {}", "The teacher's comment: {}").fill(comment))
    return sentences(*notes)


def line_place(result: Result, file: str, line: int) -> Text:
    """Name a line as the student sees it, with its cell or its file where that is needed."""
    listing = next((one for one in result.listings if one.key == file), None)
    cell, line = listing.cell_and_line(line) if listing else (None, line)
    place = Text("{} 行目", "line {}").fill(line)
    if cell:
        return Text("セル {} の {}", "cell {} {}").fill(cell, place)
    is_a_helper = listing and listing is not result.listings[0]
    return Text("{} の {}", "{} {}").fill(listing.name, place) if listing and is_a_helper else place


def line_comment_lines(result: Result) -> Iterator[Text]:
    texts = {listing.key: listing.text.split("\n") for listing in result.listings}
    for _, file, line, comment in result.line_comments:
        code = "".join(texts.get(file, [])[line - 1 : line]).strip()
        form = Text(
            "{}への教員のコメント:\n    {}\n    → {}",
            "The teacher's comment on {}:\n    {}\n    → {}",
        )
        yield form.fill(line_place(result, file, line), shorten(code, 200), comment)


def headline(result: Result, lang: str) -> str:
    """Summarise a result in one line: the teacher's note, and then the main failure."""
    return " / ".join(filter(None, [teachers_note(result).say(lang), _main_failure(result, lang)]))


def _main_failure(result: Result, lang: str) -> str:
    if result.message or result.repair:
        return (result.message or repair_note(result)).say(lang)
    if not (first := main_failed_check(result)):
        return sentences(*result.remarks).say(lang)
    assert first.failure is not None
    given, title = first.failure.input, first.check.title
    where = same(given) if given else title
    if given and not given.startswith(title.en):
        where = Text("{}（{}）", "{} ({})").fill(title, given)
    actual, expected = first.failure.actual, first.failure.expected
    return (
        Text("{}: {}（期待: {}）", "{}: {} (expected: {})").fill(where, actual, expected).say(lang)
    )


def main_failed_check(result: Result) -> CheckResult | None:
    """Pick the failure that tells most: a wrong result comes before a fault of fidelity."""
    return min(
        (outcome for outcome in result.checks if outcome.failure and outcome.check.weight),
        key=lambda outcome: (
            outcome.excused,
            outcome.check.category != "correctness",
            bool(outcome.check.group),
        ),
        default=None,
    )


def withheld_notice(result: Result) -> Text:
    """Tell a student that the mark is to come. The reason may name others, so it is not given."""
    notice = Text(
        "教員が確認してから、得点をお知らせします。",
        "Your teacher will look at this work before you get a mark.",
    )
    if result.message and not result.is_graded and not result.doubts:
        return sentences(result.message, notice)
    return notice


def student_feedback(result: Result, lang: str) -> str:
    """Write what a student receives. It has nothing from which to tell a withheld mark."""
    if not result.withheld:
        return feedback_text(result, lang)
    file = "" if result.doubts else result.file  # It may be someone else's.
    heading = f"{result.student}\n{file}\n{SCORE.say(lang)}: - ({WITHHELD.say(lang)})"
    return printable(f"{heading}\n\n{withheld_notice(result).say(lang)}\n")


def marks_summary(result: Result) -> Text:
    """Give the grader's verdict and its mark, with the parts that make it up."""
    graded = result.as_graded
    if not graded.is_graded:
        return STATUSES[graded.status]
    total, *scores = score_texts(graded)
    named = zip(CATEGORIES.values(), scores, strict=True)
    parts = [same("{} {}").fill(name, score) for name, score in named if score != "-"]
    if graded.credit:
        parts.append(Text("部分点 {:g}", "credit {:g}").fill(graded.credit))
    by_part = Text(*(", ".join(part.say(lang) for part in parts) for lang in ("ja", "en")))
    return same("{}: {} ({})").fill(STATUSES[graded.status], total, by_part)


def feedback_text(result: Result, lang: str) -> str:
    """Write one student's marks, with the reasons for those that were lost."""
    summary = marks_summary(result)
    if result.teachers_score is not None:
        lines = Text("得点: {}\n自動採点では、{}", "score: {}\nThe automatic result was {}")
        own = Text("得点: {}", "score: {}")
        summary = (own if result.status == NOT_GRADED else lines).fill(
            score_texts(result)[0], summary
        )
    text = f"{result.student}\n{result.file}\n{summary.say(lang)}\n\n"
    if result.override:
        text += teachers_note(result).say(lang) + "\n\n"
    if result.line_comments:
        text += "".join(f"{line.say(lang)}\n" for line in line_comment_lines(result)) + "\n"
    opening = [result.message] if result.message else []
    opening += [] if result.message and result.slip else [repair_note(result)]
    if introduction := sentences(*opening, credit_note(result), *result.remarks).say(lang):
        text += introduction + ("\n" if result.message else "\n\n")
    slip_hint = result.slip and result.slip.hint
    for outcome in result.checks:
        if outcome.status == "skipped" and result.message:
            continue
        if outcome.failure and outcome.failure.hint == slip_hint:
            outcome = replace(outcome, failure=outcome.failure._replace(hint=None))
        text += f"[{STATUSES[outcome.status].say(lang)}] {format_score(outcome.score, outcome.check.weight)} "
        text += f"{outcome.check.title.say(lang)}\n{details_text(outcome, lang, '    ')}"
    # An indented line of the exam's feedback mentions a board, such as 12/34.
    has_boards = any(outcome.check.part == "createGoal" for outcome in result.checks)
    if has_boards and re.search(r"(?m)^ .*\b[0-9]{2,3}/[0-9]{2,3}\b(?! )", text):
        notation = Text(
            "盤面は、行を / で区切って表しています。いちばん大きい数が空白マスです。",
            "A board is written with / between its rows. Its largest number is the blank.",
        )
        text += f"\n{notation.say(lang)}\n"
    return printable(text)


def mistake_lines(mistake: Mistake) -> list[Text]:
    """Explain a wrong answer to a blank, with a counterexample if there is one."""
    verdict = mistake.verdict
    if not verdict.input:
        return [verdict.reason]
    example = Text("{} で、正解なら「{}」、この解答では「{}」", "On {}: expected {}; got {}")
    return [verdict.reason, example.fill(verdict.input, verdict.expected, verdict.actual)]


def distinct_names(results: Sequence[Result]) -> Iterator[str]:
    """Yield a unique name for each student. Equal names get the student's id, or else a count."""
    name_counts, taken = Counter(result.student for result in results), set()
    for result in results:
        needs_id = name_counts[result.student] > 1 and result.student_id
        stem = printable(f"{result.student} ({result.student_id})" if needs_id else result.student)
        name, count = stem, 1
        while name in taken:
            name = f"{stem} #{(count := count + 1)}"
        taken.add(name)
        yield name

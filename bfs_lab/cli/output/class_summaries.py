"""Show a class's marks on the terminal."""

from ...api.class_reports import ClassReport
from ...grader.reports.feedback import MISTAKES, TOO_SHORT_FOR_COPIES, mistake_lines
from ...grader.reports.summary import answers_summary, class_summary
from ...text.language import Text
from ...text.safe import shorten
from .console import Console

_MOST_MISTAKES_SHOWN = 8
_CHOOSE_LAYOUT = Text(
    "読み方は --layout で指定できます。", "Use --layout to say how the download is organised."
)


def show_layout(lines: list[Text], is_in_doubt: bool, console: Console) -> None:
    for line in lines:
        console.tell(line)
    if is_in_doubt:
        console.tell(_CHOOSE_LAYOUT)


def show_grades(report: ClassReport, console: Console) -> None:
    console.show(*class_summary(report.results, console.lang))
    if report.is_too_short_for_copies:
        console.show(TOO_SHORT_FOR_COPIES)
    for copy in report.copies:
        names = " / ".join(result.student for result in copy.students)
        console.show(Text("[類似] {}: {}", "[alike] {}: {}").fill(shorten(names, 200), copy.reason))


def show_answers(report: ClassReport, console: Console) -> None:
    console.show(*answers_summary(report.results, console.lang))
    if report.mistakes:
        console.show("", MISTAKES)
    for mistake in report.mistakes[:_MOST_MISTAKES_SHOWN]:
        answer = shorten(" ".join(mistake.answer.split()), 80)
        heading = Text("{} 人  {}: {}", "{} × {}: {}")
        console.show(heading.fill(len(mistake.students), mistake.label, answer))
        console.show(*(f"    {console.say(line)}" for line in mistake_lines(mistake)))

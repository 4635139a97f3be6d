"""Render the teacher's HTML page about a class, from the files in templates/."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from statistics import mean, median

from jinja2 import Environment, PackageLoader, StrictUndefined

from ...text.language import Text
from ...text.safe import printable, shorten
from ..classroom.marking import ClassMarks
from ..marks.model import NOT_GRADED, Result
from ..repair.edits import KINDS
from . import feedback
from .boards import split_at_boards
from .listing import listing_rows


@cache
def templates(lang: str) -> Environment:
    """Return the templates for one language. They escape every value, and translate a Text."""

    def displayed(value: object) -> object:
        value = value.say(lang) if isinstance(value, Text) else value
        # A macro returns a subclass of str, which holds HTML that is already safe.
        return printable(value) if type(value) is str else value

    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=displayed,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(lang=lang, Text=Text, feedback=feedback, shorten=shorten)
    environment.globals.update(listing_rows=listing_rows, split_at_boards=split_at_boards)
    return environment


def class_page(marks: ClassMarks, lang: str) -> Iterator[str]:
    """Yield the page in pieces. The students whose work needs a review come first."""
    page = templates(lang).get_template("class_page.html")
    return page.generate(
        marks=marks,
        students=sorted(enumerate(marks.results), key=lambda pair: _urgency(pair[1]), reverse=True),
        statistics=class_statistics(marks.results),
        failures=count_failures(marks.results).most_common(),
    )


def _urgency(result: Result) -> tuple[bool, bool]:
    return bool(result.withheld), bool(feedback.teachers_questions(result))


def class_statistics(results: Sequence[Result]) -> dict[Text, float]:
    scores = [result.marks()[0] for result in results if result.is_graded]
    statistics: dict[Text, float] = {
        Text("提出", "submissions"): len(results),
        feedback.STATUSES["passed"]: sum(result.status == "passed" for result in results),
        feedback.REVIEW: sum(bool(feedback.teachers_questions(result)) for result in results),
    }
    if withheld := sum(bool(result.withheld) for result in results):
        statistics[feedback.WITHHELD] = withheld
    if len(scores) < len(results):
        statistics[feedback.STATUSES[NOT_GRADED]] = len(results) - len(scores)
    if scores:
        statistics[Text("平均点", "mean")] = round(mean(scores), 1)
        statistics[Text("中央値", "median")] = round(median(scores), 1)
    return statistics


def count_failures(results: Sequence[Result]) -> Counter[Text]:
    """Count the students with each failure. A slip counts once, not once for each failed check."""
    counts = Counter[Text]()
    for result in (result for result in results if result.is_graded):
        if result.repair:
            counts.update({KINDS[slip.kind]: 1 for slip in result.repair})
        elif result.message and result.review:
            counts[Text("確認が必要", "needs your review")] += 1
        elif result.message:
            counts[Text("実行できない", "could not be run")] += 1
        else:
            counts.update(outcome.check.title for outcome in result.checks if outcome.failure)
    return counts

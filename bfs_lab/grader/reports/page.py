"""Render the teacher's HTML page about a class, from the files in templates/."""

from collections.abc import Iterator, Sequence
from functools import cache
from statistics import mean, median

from jinja2 import Environment, PackageLoader, StrictUndefined

from ...text.language import Text
from ...text.safe import printable, shorten
from ..classroom.marking import ClassMarks
from ..marks.model import NOT_GRADED, Result
from . import feedback, glance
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
    environment.globals.update(
        lang=lang, Text=Text, feedback=feedback, glance=glance, shorten=shorten
    )
    environment.globals.update(listing_rows=listing_rows, split_at_boards=split_at_boards)
    return environment


def class_page(marks: ClassMarks, lang: str) -> Iterator[str]:
    """Yield the page in pieces. The students whose work needs a review come first."""
    page = templates(lang).get_template("class_page.html")
    return page.generate(
        marks=marks,
        students=sorted(enumerate(marks.results), key=lambda pair: _urgency(pair[1]), reverse=True),
        statistics=class_statistics(marks.results),
    )


def _urgency(result: Result) -> tuple[bool, bool]:
    return bool(result.withheld), bool(result.questions)


def class_statistics(results: Sequence[Result]) -> dict[Text, float]:
    graded = [result for result in results if result.is_graded]
    scores = [result.marks()[0] for result in graded if not result.withheld]
    statistics: dict[Text, float] = {
        Text("提出", "submissions"): len(results),
        feedback.STATUSES["passed"]: sum(result.status == "passed" for result in results),
        feedback.REVIEW: sum(bool(result.questions) for result in results),
    }
    if withheld := sum(bool(result.withheld) for result in results):
        statistics[feedback.WITHHELD] = withheld
    if len(graded) < len(results):
        statistics[feedback.STATUSES[NOT_GRADED]] = len(results) - len(graded)
    if scores:
        statistics[Text("平均点", "mean")] = round(mean(scores), 1)
        statistics[Text("中央値", "median")] = round(median(scores), 1)
    return statistics

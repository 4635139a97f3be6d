"""Answers on the command line and in a file, as check, trace and run take them."""

from collections.abc import Sequence

from ..text.answer_sheet import read_arguments, read_sheet
from ..text.errors import UserError
from ..text.files import read_text
from ..text.language import Text
from .console import Console


def gather_answers(
    arguments: Sequence[str], file: str | None, console: Console
) -> list[dict[str, str]]:
    """The file's answers, then the arguments', which are meant to win."""
    if file is None:
        return [read_arguments(arguments)]
    sheet = read_sheet(read_text(file))
    if not sheet.answers:
        message = Text(
            "{} に解答がありません。1 行に 1 つ、「ア: 解答」の形で書いてください。",
            "{} holds no answers. Write one a line, as `ア: ANSWER` or `a: ANSWER`.",
        )
        raise UserError(message.fill(file))
    if sheet.skipped:
        message = Text(
            "{} の {} 行目は記号で始まっていないので、読み飛ばしました。",
            "{}: skipped line(s) {}, which begin with no label.",
        )
        console.tell(message.fill(file, ", ".join(map(str, sheet.skipped[:20]))))
    return [sheet.answers, read_arguments(arguments)]

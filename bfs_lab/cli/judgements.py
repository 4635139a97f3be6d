"""A judgement, for people and for programs. check and quiz share this."""

from collections.abc import Iterator

from ..api.checking import Judgement, board_text, judgement_fields
from ..text.language import Text
from ..text.safe import shorten
from .console import Console

_VERDICTS = {
    "official": Text("正解", "official"),
    "equivalent": Text("同じ動作", "equivalent"),
    "wrong": Text("不正解", "wrong"),
    "unreadable": Text("読めません", "unreadable"),
    "unanswered": Text("未解答", "unanswered"),
}


def show_judgement(console: Console, subject: Text | str, judgement: Judgement) -> None:
    heading = f"[{console.say(_VERDICTS[judgement.verdict])}] " + " ".join(
        console.say(subject).split()
    )
    console.show(shorten(heading, 120).rstrip(), colour="green" if judgement.is_right else "red")
    if judgement.verdict != "official":
        console.show(*(f"    {console.say(line)}" for line in _details(judgement)))


def _details(judgement: Judgement) -> Iterator[Text | str]:
    yield from judgement.caret.splitlines()
    yield judgement.reason
    if difference := judgement.difference:
        where = Text(
            "盤面 {} では、図7 の {} 行目で分かれます。",
            "On the board {}, the runs part at line {}:",
        )
        yield where.fill(board_text(difference.board), difference.line)
        yield Text("  解答例: {}", "  official: {}").fill(difference.official)
        yield Text("  あなた: {}", "  yours:    {}").fill(difference.candidate)


def judgement_data(console: Console, judgement: Judgement) -> dict[str, object]:
    return judgement_fields(judgement, console.lang)

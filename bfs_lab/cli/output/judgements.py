"""Print a judgement in the terminal, for check and quiz."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ...api import ASSUMED, Fact, Judgement
from ...text.language import Text, listing, same
from ...text.safe import shorten
from ...text.width import table
from .console import Console

_VERDICTS = {
    "official": Text("正解", "official"),
    "equivalent": Text("同じ動作", "equivalent"),
    "wrong": Text("不正解", "wrong"),
    "undecided": Text("判定できません", "undecided"),
    "unreadable": Text("読めません", "unreadable"),
    "unanswered": Text("未解答", "unanswered"),
}


def show_judgement(console: Console, subject: Text | str, judgement: Judgement) -> None:
    heading = f"[{console.say(_VERDICTS[judgement.verdict])}] " + " ".join(
        console.say(subject).split()
    )
    console.show(shorten(heading, 120).rstrip(), colour="green" if judgement.is_right else "red")
    if judgement.verdict != "official" or judgement.compared == "text":
        console.show(*(f"    {console.say(line)}" for line in _details(judgement, console.lang)))
        if judgement.assumed:
            console.show(same("    {}").fill(ASSUMED.fill(listing(judgement.assumed))))


def show_hint(console: Console, hint: Text) -> None:
    console.show(Text("    ヒント: {}", "    Hint: {}").fill(hint))


def _board_lines(facts: Sequence[Fact], lang: str) -> list[str]:
    """Lay out the boards side by side, each under its name."""
    columns = [
        [fact.name.say(lang), *table(fact.board, right=range(len(fact.board)))]
        for fact in facts
        if fact.board
    ]
    return table([[f"  {cell}" for cell in row] for row in zip_longest(*columns, fillvalue="")])


def _details(judgement: Judgement, lang: str) -> Iterator[Text | str]:
    yield from judgement.caret.splitlines()
    yield from judgement.reason.say(lang).splitlines()
    yield from _board_lines(judgement.boards, lang)
    difference, evidence = judgement.difference, judgement.evidence
    if not (difference and evidence):
        return
    where = Text(
        "次の盤面（{} が空白マス）から探索すると、{} 行目で解答例と動きが分かれます。",
        "Starting from this board ({} is the empty cell), the two runs first differ at line {}.",
    )
    if difference.board:
        yield where.fill(len(difference.board) ** 2, difference.line)
    else:
        where = Text(
            "{} を実行すると、{} 行目で正解と動きが分かれます。",
            "Running {}, the two runs first differ at line {}.",
        )
        yield where.fill(difference.input or Text("プログラム", "the program"), difference.line)
    yield from (f"  {row}" for row in table(difference.board, right=range(len(difference.board))))
    yield from (f"{number}: {code}" for number, code in evidence.code.items())
    if scalars := [fact for fact in evidence.operands if not fact.board]:
        values = (Text("{} は {}", "{}: {}").fill(fact.name, fact.text) for fact in scalars)
        yield Text("このとき、{}。", "At that moment: {}.").fill(listing(values))
    yield from _board_lines(evidence.operands, lang)
    for side, facts, effect in (
        (
            Text("解答例" if difference.board else "正解　", "official"),
            evidence.official,
            difference.official,
        ),
        (Text("あなた", "yours   "), evidence.candidate, difference.candidate),
    ):
        shown = listing(
            Text("【{}】は {}", "【{}】 is {}").fill(fact.name, fact.text) for fact in facts
        )
        yield same("{}: {}{}").fill(side, same("{} → ").fill(shown) if facts else "", effect)

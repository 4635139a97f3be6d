"""Judge a sheet of answers by running each of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from exam_ap_r7.array import Rows, board_of
from exam_ap_r7.board_reader import BoardError, read_cells
from exam_ap_r7.figure7 import BLANKS

from ..pseudocode.errors import PseudocodeError
from ..text.language import Text, listing, same, sentences
from .answers import MAX_LENGTH, Answer
from .course import GOES_ON, STOPS, WATCHED, Difference, find_difference, official_courses
from .figure7 import PAPER_ROOT, Figure7, lines_of
from .labels import LABELS as LABELS
from .labels import QUESTION_1
from .labels import by_paper_label as by_paper_label
from .search_tree import grow_tree

_OFFICIAL = Text("IPA の解答例と同じです。", "This is IPA's answer.")


@dataclass(frozen=True)
class Judgement:
    verdict: Literal["official", "equivalent", "wrong", "unreadable", "unanswered"]
    reason: Text
    difference: Difference | None = None
    caret: str = ""
    cells: tuple[tuple[int, int], ...] = ()  # of 設問1: those that differ, as (row, column)

    @property
    def is_right(self) -> bool:
        return self.verdict in ("official", "equivalent")


def official_answer(label: str) -> str:
    return repr(board_of(_second_node())) if label == QUESTION_1 else BLANKS[label]


def judge(label: str, text: str) -> Judgement:
    """One answer, with the official ones in the other blanks."""
    if not text.strip():
        return Judgement("unanswered", Text("解答が書かれていません。", "No answer is written."))
    if label == QUESTION_1:
        return _judge_board(text)
    try:
        answer = Answer(label, text)
    except PseudocodeError as error:
        if error.status == 1 or error.kind == "undefined-name":  # well formed, but it cannot run
            return _cannot_run(label, error)
        return Judgement("unreadable", error.cause, caret=error.at.caret() if error.at else "")
    return Judgement("official", _OFFICIAL) if answer.is_official else _judge_run({label: answer})


def judge_together(texts: Mapping[str, str], alone: Mapping[str, Judgement]) -> Judgement | None:
    """The answers run all at once, where that tells something that each alone did not."""
    answers = {}
    for label in texts.keys() & BLANKS:
        if alone[label].verdict not in ("official", "unanswered"):
            if alone[label].caret or alone[label].verdict == "unreadable":
                return None
            answers[label] = Answer(label, texts[label])
    if len(answers) < 2:
        return None
    together = _judge_run(answers)
    if _harm(together) == max(_harm(alone[label]) for label in answers):
        return None
    labels = listing(same(label) for label in BLANKS if label in answers)
    opening = Text(
        "{} を同時に入れると、結果が変わります。", "With {} together, the picture changes."
    )
    reason = sentences(opening.fill(labels), together.reason)
    return Judgement(together.verdict, reason, together.difference)


def _harm(judgement: Judgement) -> int:
    if judgement.difference is None:
        return 0
    return {"other-course": 1, "queues-twice": 2}.get(judgement.difference.kind, 3)


def _judge_run(answers: Mapping[str, Answer]) -> Judgement:
    if difference := find_difference(Figure7(answers, WATCHED)):
        return Judgement("wrong", difference.outcome, difference)
    reason = Text(
        "書き方は違いますが、試した {} 個の盤面すべてで解答例と同じ動きをします。"
        "IPA が公表しているのは解答例の書き方だけなので、本番の採点は保証できません。",
        "Other text, but the same behaviour on all {} boards tried. "
        "IPA publishes only its own wording, so it may mark this otherwise.",
    )
    return Judgement("equivalent", reason.fill(len(official_courses())))


def _cannot_run(label: str, error: PseudocodeError) -> Judgement:
    """Any board would show it, so name the smallest."""
    board = official_courses()[0].start
    difference = Difference(error.kind, board, lines_of(label)[0], GOES_ON, STOPS, error.cause)
    return Judgement("wrong", error.cause, difference, error.at.caret() if error.at else "")


def _second_node() -> Rows:
    return grow_tree(PAPER_ROOT, depth=1)[2].board


def _judge_board(text: str) -> Judgement:
    if len(text) > MAX_LENGTH:
        return Judgement("unreadable", Text("解答が長すぎます。", "The answer is too long."))
    try:
        given = read_cells(text)
    except BoardError as error:
        return Judgement("unreadable", Text(error.ja, error.en))
    made = _second_node()
    if (len(given), len(given[0])) != (3, 3):
        return Judgement(
            "wrong", Text("図2 の盤面は 3×3 です。", "The boards of Figure 2 are 3×3.")
        )
    cells = tuple((r + 1, c + 1) for r in range(3) for c in range(3) if given[r][c] != made[r][c])
    if cells:
        places = listing(Text("{} 行 {} 列", "row {} column {}").fill(*cell) for cell in cells)
        reason = Text("探索が作る②とは、{} が違います。", "It differs from the search's ② at {}.")
        return Judgement("wrong", reason.fill(places), cells=cells)
    if "9" not in text and "９" not in text:
        reason = Text(
            "盤面は合っています。ただし図3 では空白マスを 9 で表し、IPA の解答例もその書き方だけです。",
            "The board is right, but Figure 3 writes the blank as 9, and IPA publishes only that.",
        )
        return Judgement("equivalent", reason)
    return Judgement("official", _OFFICIAL)

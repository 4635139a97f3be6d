"""Judge a sheet of answers by running each of them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from exam_ap_r7.figure7 import BLANKS

from ....pseudocode.errors import PseudocodeError
from ....pseudocode.runtime.values import INTEGER
from ....study.judgement import OFFICIAL, UNANSWERED, Judgement, gives_up
from ....text.language import Text, listing, same, sentences
from ..blanks import PAPER_BLANKS, Blank
from ..figure7 import PAPER_ROOT, Figure7
from ..labels import QUESTION_1
from ..tracing.search_tree import grow_tree
from .facts import array_text
from .search_history import GOES_ON, STOPS, WATCHED, Difference, find_difference, official_courses

if TYPE_CHECKING:
    from .answers import Answer

_SECOND_NODE = 2
_IME = Text(
    "日本語入力がオンのまま打ったようです。半角英数に切り替えて、打ち直してください。",
    "This looks typed with the Japanese IME on. Turn it off, and type it again.",
)


def official_answer(label: str) -> str:
    if label == QUESTION_1:
        return array_text(grow_tree(PAPER_ROOT, depth=1)[_SECOND_NODE].board)
    return BLANKS[label]


def judge(label: str, text: str) -> Judgement:
    """One answer, with the official ones in the other blanks."""
    if not text.strip() or gives_up(text):
        return UNANSWERED
    if label != QUESTION_1:
        return judge_blank(PAPER_BLANKS[label], text)
    from .node_answers import judge_node

    return judge_node(text, grow_tree(PAPER_ROOT, depth=2), _SECOND_NODE)


def _read(label: str, text: str, blank: Blank | None = None) -> "Answer":
    from .answers import Answer

    return Answer(label, text, blank)


def judge_blank(blank: Blank, text: str) -> Judgement:
    try:
        answer = _read(blank.label, text, blank)
    except PseudocodeError as error:
        return _refused(blank, text, error)
    if answer.is_official:
        return OFFICIAL
    judgement = _judge_run({blank.label: answer})
    if judgement.is_right:
        return judgement
    from .diagnosis import hint_for_sizes, hint_for_text

    hint = hint_for_text(text, blank.official)
    return replace(
        judgement, hint=hint or (hint_for_sizes(answer) if blank.type == INTEGER else None)
    )


def judge_together(texts: Mapping[str, str], alone: Mapping[str, Judgement]) -> Judgement | None:
    """The answers run all at once, where that tells something that each alone did not."""
    answers = {}
    for label in BLANKS:
        if label in texts and alone[label].verdict not in ("official", "unanswered"):
            if alone[label].caret or alone[label].verdict == "unreadable":
                return None
            answers[label] = _read(label, texts[label])
    if len(answers) < 2:
        return None
    together = _judge_run(answers)
    if _harm(together) == max(_harm(alone[label]) for label in answers):
        return None
    opening = Text(
        "{} を同時に入れると、結果が変わります。", "With {} together, the picture changes."
    )
    return replace(
        together, reason=sentences(opening.fill(listing(map(same, answers))), together.reason)
    )


def _harm(judgement: Judgement) -> int:
    if judgement.difference is None:
        return 0
    return {"other-course": 1, "queues-twice": 2}.get(judgement.difference.kind, 3)


def _judge_run(answers: Mapping[str, "Answer"]) -> Judgement:
    tests_the_goal = any("goal" in each.blank.official.lower() for each in answers.values())
    if difference := find_difference(Figure7(answers, WATCHED), near_misses=tests_the_goal):
        from .evidence import gather

        return Judgement(
            "wrong", difference.outcome, difference, evidence=gather(answers, difference)
        )
    reason = Text(
        "書き方は違いますが、試した {} 個の盤面すべてで解答例と同じ動きをします。"
        "IPA が公表しているのは解答例の書き方だけなので、本番の採点は保証できません。",
        "Other text, but the same behaviour on all {} boards tried. "
        "IPA publishes only its own wording, so it may mark this otherwise.",
    )
    return Judgement("equivalent", reason.fill(len(official_courses())))


def _refused(blank: Blank, text: str, error: PseudocodeError) -> Judgement:
    """A slip of the fingers, text that is not the notation, or an answer that can never run."""
    from ..notation import lines_holding
    from .answers import MAX_LENGTH
    from .diagnosis import hint_for_text
    from .typing_slips import left_ime_on, respelt

    caret = error.at.caret() if error.at else ""
    if len(text) <= MAX_LENGTH and _can_run(blank, meant := respelt(text)):
        reason = Text(
            "打ち間違いのようです。{} のことですか？", "That looks like a slip. Did you mean {}?"
        )
        return Judgement("unreadable", reason.fill(meant), caret=caret, suggestion=meant)
    if left_ime_on(text):
        return Judgement("unreadable", _IME, caret=caret)
    if error.status != 1 and error.kind != "undefined-name":
        return Judgement("unreadable", error.cause, caret=caret)
    board = official_courses()[0].start  # any would show it, so name the smallest
    difference = Difference(error.kind, board, lines_holding(blank)[0], GOES_ON, STOPS, error.cause)
    return Judgement(
        "wrong", error.cause, difference, caret, hint=hint_for_text(text, blank.official)
    )


def _can_run(blank: Blank, text: str) -> bool:
    try:
        _read(blank.label, text, blank)
    except PseudocodeError:
        return False
    return True

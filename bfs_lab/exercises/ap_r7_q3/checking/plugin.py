"""Run the answers to the exam in the literal translation, on behalf of the judge."""

from collections.abc import Mapping
from dataclasses import replace

from exam_ap_r7.figure7 import BLANKS

from ....judge.judgement import (
    DID_YOU_MEAN,
    GOES_ON,
    STOPS,
    Difference,
    Judgement,
    with_all_filled_in,
)
from ....pseudocode.errors import PseudocodeError
from ....pseudocode.runtime.values import INTEGER
from ....text.language import Text
from ..blanks import PAPER_BLANKS, Blank
from ..figure7 import PAPER_ROOT, Figure7, board_text
from ..labels import QUESTION_1
from ..notation import lines_holding
from ..tracing.search_tree import grow_tree
from .answers import MAX_LENGTH, OFFICIAL, Answer
from .diagnosis import hint_for_sizes, hint_for_text
from .evidence import gather_evidence
from .facts import array_text
from .node_answers import judge_node
from .search_history import WATCHED, find_difference, official_runs
from .typing_slips import correct_spelling, left_ime_on

_SECOND_NODE = 2
_BOARDS = (Text("開始時点の盤面は 2×2 から 5×5 まで", "the start board is from 2×2 to 5×5"),)
_IME_LEFT_ON = Text(
    "日本語入力がオンのまま打ったようです。半角英数に切り替えて、打ち直してください。",
    "It looks as if the Japanese IME was on. Turn it off and type the answer again.",
)


def official_answer(label: str) -> str:
    if label == QUESTION_1:
        return array_text(grow_tree(PAPER_ROOT, depth=1)[_SECOND_NODE].board)
    return BLANKS[label]


class LiteralTranslation:
    def judge(self, label: str, text: str) -> Judgement:
        if label != QUESTION_1:
            return judge_blank(PAPER_BLANKS[label], text)
        return judge_node(text, grow_tree(PAPER_ROOT, depth=2), _SECOND_NODE)

    def together(
        self, texts: Mapping[str, str], alone: Mapping[str, Judgement]
    ) -> Judgement | None:
        answers = {}
        for label in BLANKS:
            if label in texts and alone[label].verdict not in ("official", "unanswered"):
                if alone[label].caret or alone[label].verdict == "unreadable":
                    return None
                answers[label] = Answer(label, texts[label])
        if len(answers) < 2:
            return None
        together = _judge_run(answers)
        is_news = _severity(together) != max(_severity(alone[label]) for label in answers)
        return with_all_filled_in(answers, together) if is_news else None


def judge_blank(blank: Blank, text: str) -> Judgement:
    try:
        answer = Answer(blank.label, text, blank)
    except PseudocodeError as error:
        return _judge_compile_error(blank, text, error)
    if answer.is_official:
        return OFFICIAL
    judgement = _judge_run({blank.label: answer})
    if judgement.is_right:
        return judgement
    hint = hint_for_text(text, blank.official)
    return replace(
        judgement, hint=hint or (hint_for_sizes(answer) if blank.type == INTEGER else None)
    )


def _severity(judgement: Judgement) -> int:
    if judgement.difference is None:
        return 0
    return {"other-course": 1, "queues-twice": 2}.get(judgement.difference.kind, 3)


def _judge_run(answers: Mapping[str, Answer]) -> Judgement:
    tests_the_goal = any("goal" in answer.blank.official.lower() for answer in answers.values())
    if difference := find_difference(Figure7(answers, WATCHED), near_misses=tests_the_goal):
        difference = difference._replace(input=board_text(difference.board))
        evidence = gather_evidence(answers, difference)
        return Judgement(
            "wrong", difference.outcome, difference, evidence=evidence, assumed=_BOARDS
        )
    reason = Text(
        "書き方は違いますが、試した {} 個の盤面すべてで解答例と同じ動きをします。"
        "IPA が公表しているのは解答例の書き方だけなので、本番の採点は保証できません。",
        "Your answer is written differently, but it behaves like the official one on all {} boards we tried. "
        "IPA publishes only its own wording, so we cannot promise that the real exam would accept it.",
    )
    return Judgement("equivalent", reason.fill(len(official_runs())), assumed=_BOARDS)


def _judge_compile_error(blank: Blank, text: str, error: PseudocodeError) -> Judgement:
    """Decide whether the text is a typing mistake, is not pseudocode, or is simply wrong."""
    caret = error.at.caret() if error.at else ""
    if len(text) <= MAX_LENGTH and _compiles(blank, meant := correct_spelling(text)):
        return Judgement("unreadable", DID_YOU_MEAN.fill(meant), caret=caret, suggestion=meant)
    if left_ime_on(text):
        return Judgement("unreadable", _IME_LEFT_ON, caret=caret)
    if error.status != 1 and error.kind != "undefined-name":
        return Judgement("unreadable", error.cause, caret=caret)
    board = official_runs()[0].start  # it fails on every board, so show the smallest
    difference = Difference(error.kind, board, lines_holding(blank)[0], GOES_ON, STOPS, error.cause)
    difference = difference._replace(input=board_text(board))
    return Judgement(
        "wrong", error.cause, difference, caret, hint=hint_for_text(text, blank.official)
    )


def _compiles(blank: Blank, text: str) -> bool:
    try:
        Answer(blank.label, text, blank)
    except PseudocodeError:
        return False
    return True

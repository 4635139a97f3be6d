"""One student's attempts and the teacher's decisions, and the result that follows from them."""

import json
from dataclasses import dataclass, field, replace

from ...text.language import Text
from ..marks.model import NOT_GRADED, CheckResult, LineComment, Override, Result
from ..submissions.programs import matches_file_name
from .advice import with_advice
from .identity import Row
from .record_json import from_data, refusing_damage
from .records import Decision, Grading, Subject
from .saved import SavedResults

_NO_WORK = Text("提出がありません。", "Nothing was handed in.")
_NOT_YET = Text(
    "提出物は保存されていますが、まだ採点していません。採点し直してください。",
    "The work is saved, but has not been graded yet. Regrade the saved work.",
)
_EARLIER_MARK = Text(
    "{} 回目の提出を採点できていないため、前の提出の点を示しています。{}",
    "Attempt {} has not been graded, so this is the mark of an earlier attempt. {}",
)
_EARLIER_TASK = Text(
    "課題か配点を変える前の点（{:g}/{:g}）しかありません。採点し直すか、得点を指定してください。",
    "The only mark for this work, {:g}/{:g}, is from before the task or its weights changed. Regrade the work, or give it a score.",
)
_LOWER = Text(
    "前の提出（{:g} 点）より点が下がりました。こちらが新しいか確かめてください。",
    "This replaces earlier work, which had more marks: {:g}. Check that this work is the newer one.",
)
_TO_COUNT_EARLIER = Text(
    "前の提出を使うには、教員の指定の attempt の列に {} と書きます。",
    "To count the earlier work, put {} in the column `attempt` of the overrides.",
)
_CHANGED = with_advice(
    Text(
        "先生が得点やコメントを決めた後に、提出物が変わっています。",
        "The work has changed since you decided on it.",
    ),
    Text(
        "見直して、指定の行を書き換えてください。",
        "Check the work again, and update its row in the overrides.",
    ),
)
_SAME_NAME = Text(
    "同じ氏名の提出が {} 回あり、最後のものの点を示しています。同じ学生ですか。",
    "{} attempts have this name, and this is the mark of the last. Is it a resubmission or a namesake's work?",
)
_TO_SAY_WHO = Text(
    "教員の指定の表で、work の列に {} を、student の列に学生の氏名か、同姓同名の別人なら「別人」と書いてください。",
    "In the overrides, put {} in the column `work`, and the student's name or `apart` in the column `student`.",
)
_DECIDED_FOR_OTHER_WORK = Text(
    "教員の指定は、氏名だけが同じ別の提出物に対するものです。同じ学生ですか。",
    "Your override was for other work, which shares only a name with this work. Is it the same student?",
)
_TO_KEEP_OR_PART = Text(
    "同じなら、指定の行を書き換えてください。別人なら、work の列に {} を、student の列に「別人」と書いてください。",
    "If so, update its row in the overrides. If not, put {} in the column `work`, and `apart` in the column `student`.",
)
_NOT_APPLIED = Text(
    "指定のファイル {} は、この学生を採点し直すと使われます。",
    "The file that you chose, {}, takes effect when this student is graded again.",
)
_RESCALED = Text(
    "教員の得点 {:g}/{:g} を、今の満点に換算しました。",
    "Your score of {:g}/{:g} was scaled to the task's new maximum.",
)


def _may_differ_by_load(earlier: Grading, last: Grading) -> bool:
    """Say whether a busy machine may explain a lower mark: it hit a limit, or missed the slip."""
    if earlier.limits not in ("", last.limits):
        return False
    lost_credit = not last.credit and abs(earlier.score - earlier.credit - last.score) < 0.02
    return earlier is last or last.status in ("timeout", "memory") or lost_credit


@dataclass
class History:
    saved: SavedResults
    row: Row
    attempts: list[str]  # The ids of the row's attempts, in the order of saving.
    decisions: list[Decision] = field(default_factory=list)

    def __post_init__(self) -> None:
        # The same work may be saved twice, for example from an email and then from the platform.
        copies: dict[tuple[str, str], list[str]] = {}
        for key in self.attempts:
            if (attempt := self.saved.attempts[key]).work:
                copies.setdefault((attempt.work, attempt.occasion), []).append(key)
        self.hand_ins = [*copies.values()]  # The teacher calls these attempt 1, 2 and so on.

    def in_force(self) -> dict[Subject, Decision]:
        last = {decision.subject: decision for decision in self.decisions}
        return {
            subject: one
            for subject, one in last.items()
            if one.value is not None and subject != "reviewed"
        }

    def line_comments(self) -> list[LineComment]:
        """List the comments on lines, of whichever attempt."""
        with refusing_damage(self.saved.name):
            return from_data(json.loads(self.decided("lines") or "[]"), list[LineComment])

    def is_reviewed(self) -> bool:
        """Say whether the teacher has looked at this work, with this mark and these flags."""
        seen = [decision.value for decision in self.decisions if decision.subject == "reviewed"]
        return bool(seen) and seen[-1] == self.grading_digest()

    def grading_digest(self) -> str:
        result = self._graded_result()
        flags = len([*result.review, *result.holds])
        return f"{self.work_of(self.latest())} {result.status} {result.marks()[0]:g} {flags}"

    def decided(self, subject: Subject) -> str:
        decision = self.in_force().get(subject)
        return (decision and decision.value) or ""

    def _oldest_first(self) -> list[list[str]]:
        return sorted(self.hand_ins, key=lambda keys: not self.saved.attempts[keys[0]].is_older)

    def latest(self) -> list[str]:
        return self._oldest_first()[-1] if self.hand_ins else []

    def counted(self) -> list[str]:
        """Return the hand-in that counts: the one that the teacher chose, or else the latest."""
        chosen = self.decided("attempt")
        return next((keys for keys in self.hand_ins if chosen in keys), self.latest())

    def work_of(self, hand_in: list[str]) -> str:
        return self.saved.attempts[hand_in[0]].work if hand_in else ""

    def number_of(self, hand_in: list[str]) -> int:
        return self.hand_ins.index(hand_in) + 1

    def grading_of(self, hand_in: list[str]) -> Grading | None:
        """Return the grading that counts. A fault of the machine never replaces a mark."""
        gradings = [grading for key in hand_in for grading in self.saved.gradings[key]]
        marked = [grading for grading in gradings if grading.status != NOT_GRADED]
        current = [grading for grading in marked if self.saved.is_current(grading)]
        file = self.decided("file")
        as_chosen = [grading for grading in current if grading.chosen_file == file]
        if as_chosen:
            alike = [one for one in as_chosen if _may_differ_by_load(one, as_chosen[-1])]
            return max(reversed(alike), key=lambda grading: grading.score)
        return next(reversed(current or marked or gradings), None)

    def result(self) -> Result:
        """Return the row as reports show it."""
        result, row = self._with_override(self._graded_result()), self.row
        holds = [*result.holds, *row.holds]
        questions, remarks = self.about_namesakes()
        result = replace(result, holds=holds, doubts=[*row.doubts, *questions])
        review = [*result.doubts, *result.review, *remarks]
        review += [hold for hold in holds if hold not in review and result.teachers_score is None]
        layout = row.evidence.platform or "plain"
        return replace(result, student=row.name, student_id=row.id, layout=layout, review=review)

    def about_namesakes(self) -> tuple[list[Text], list[Text]]:
        """Return the questions and the remarks on a row that only a name holds together.

        The last attempt counts, but it gets no score or comment that was meant for another.
        """
        counted, unsure = self.counted(), self.row.joined_by_name
        if not counted or (evidence := self.saved.attempts[counted[0]].evidence) not in unsure:
            return [], []
        attempts = [self.saved.attempts[key] for key in self.attempts]
        settled = {attempt.work for attempt in attempts if attempt.evidence not in unsure}
        decided = {one.work for name, one in self.in_force().items() if name != "attempt"}
        if decided - {self.work_of(counted), "", *settled}:
            return [with_advice(_DECIDED_FOR_OTHER_WORK, _TO_KEEP_OR_PART.fill(evidence.key))], []
        works = {attempt.work for attempt in attempts} - {"", *settled}
        is_open = len(works) > 1 and not self.in_force()
        asked = (
            [with_advice(_SAME_NAME.fill(len(works)), _TO_SAY_WHO.fill(evidence.key))]
            if is_open
            else []
        )
        # Today's roster cannot say that all of them were its student's, so it gets no mark yet.
        return (asked, []) if self.row.people else ([], asked)

    def _graded_result(self) -> Result:
        if not (counted := self.counted()):
            return self._ungraded(_NO_WORK)
        grading, order = self.grading_of(counted), self._oldest_first()
        earlier = [
            (hand_in, found)
            for hand_in in order[: order.index(counted)]
            if (found := self.grading_of(hand_in)) and found.status != NOT_GRADED
        ]
        if grading is None:
            result = replace(self._ungraded(_NOT_YET), work=self.work_of(counted), holds=[_NOT_YET])
        else:
            result = self._result_of(grading)
        if not earlier or self.decided("attempt"):
            return result
        hand_in, previous = earlier[-1]
        if grading is None or grading.status == NOT_GRADED:
            hold = _EARLIER_MARK.fill(self.number_of(counted), result.message or "")
            kept = self._result_of(previous)
            return replace(kept, holds=[hold, *kept.holds])
        # Within one run, the order of the downloads or of the form's rows leaves no doubt.
        runs = {self.saved.attempts[keys[0]].run for keys in (hand_in, counted)}
        if previous.score > grading.score and previous.version == grading.version and len(runs) > 1:
            lower = with_advice(
                _LOWER.fill(previous.score), _TO_COUNT_EARLIER.fill(self.number_of(hand_in))
            )
            return replace(result, review=[*result.review, lower])
        return result

    def _result_of(self, grading: Grading) -> Result:
        result = self.saved.result_of(grading)
        if self.saved.is_current(grading):
            return result
        hold = _EARLIER_TASK.fill(*result.marks()) if result.is_graded else _NOT_YET
        blank = self._ungraded(hold)
        if [one.check.name for one in result.checks] != [one.check.name for one in blank.checks]:
            # The reports have a column for each of today's checks, and this mark fits none.
            result = replace(blank, file=result.file, listings=result.listings, work=result.work)
        return replace(result, holds=[hold, *result.holds])

    def _ungraded(self, message: Text) -> Result:
        assert self.saved.current
        checks = [CheckResult(check, "skipped", 0, 0, 0) for check in self.saved.current.checks]
        return Result("", "", "", NOT_GRADED, checks, message)

    def _with_override(self, result: Result) -> Result:
        """Add the teacher's decisions, and the reasons, if any, to check them again."""
        decisions, notes, score = self.in_force(), [], None
        choice = decisions.pop("attempt", None)
        if decisions.pop("lines", None):
            own = sorted(one for one in self.line_comments() if one.work == result.work)
            result = replace(result, line_comments=own)
        is_outdated = choice is not None and choice.work != self.work_of(self.latest())
        if given := decisions.get("score"):
            score, maximum = float(self.decided("score")), result.marks()[1]
            if given.out_of and given.out_of != maximum:
                notes.append(_RESCALED.fill(score, given.out_of))
                score = round(score * maximum / given.out_of, 2)
        if (file := self.decided("file")) and result.file:
            notes += [] if matches_file_name(result.file, file) else [_NOT_APPLIED.fill(file)]
        override = None
        if decisions:
            newest = next(one for one in reversed(self.decisions) if one in decisions.values())
            override = Override(score, self.decided("comment"), file, (given or newest).work)
            is_outdated |= override.work != result.work
        changed = [_CHANGED] if is_outdated else []
        return replace(result, override=override, review=[*changed, *notes, *result.review])

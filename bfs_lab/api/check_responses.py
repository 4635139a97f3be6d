"""check_responses: mark a whole class's answers to the blanks, from a form's export."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from ..exercises.ap_r7_q3.figure7 import board_text
from ..exercises.ap_r7_q3.labels import LABELS, TYPED_LABELS, by_paper_label
from ..pseudocode.syntax.lexer import texts_of
from ..study.judgement import gives_up
from ..text.errors import UserError
from ..text.language import Text, same
from ..text.sheets import read_table
from ..text.words import half_width, word
from .check import check
from .classes import ClassReport, Marking, Records, version_of
from .report import Progress, Warn, Watch, ignore
from .task_folders import own_folder

if TYPE_CHECKING:
    from ..grader.classroom.answer_marks import Verdict

Answered = dict[str, tuple[str, "Verdict"]]


@dataclass(frozen=True)
class ResponsesReport(ClassReport):
    answers: Mapping[str, Answered] = field(default_factory=dict)  # by a result's `work`

    def _fields(self, lang: str) -> dict[str, object]:
        from ..grader.reports.formats import submission_data

        kept = "student", "student_id", "status", "score", "max_score", "review", "override"
        students = []
        for result in self.results:
            row = submission_data(result, lang)
            answers = {
                label: {"text": text, **_verdict_data(verdict, lang)}
                for label, (text, verdict) in self.answers.get(result.work, {}).items()
            }
            students.append({name: row[name] for name in kept} | {"answers": answers})
        return {
            "task": self.task.name,
            "students": students,
            "commonest": [
                {"label": label, "text": text, "count": len(names), "students": names}
                | _verdict_data(verdict, lang)
                for label, text, names, verdict in self.mistakes
            ],
            "roster": self.register and self.register.data(),
        }


def _verdict_data(found: Verdict, lang: str) -> dict[str, object]:
    example = {
        "input": found.input,
        "official": found.expected.say(lang),
        "candidate": found.actual.say(lang),
    }
    return {
        "verdict": found.verdict,
        "reason": found.reason.say(lang),
        "counterexample": example if found.input else None,
        "hint": found.hint and found.hint.say(lang),
    }


def check_responses(
    sheet: str | bytes,
    *,
    name: str = "<responses>",
    task: str | os.PathLike[str] | None = None,
    records: Records | None = None,
    found: Callable[[list[tuple[str, str]]], object] = ignore,
    watch: Watch = ignore,
    warn: Warn = ignore,
) -> ResponsesReport:
    """`task` is a folder whose program has blanks. Without one, they are the exam's."""
    from ..grader.classroom.answer_marks import UNANSWERED, answer_result, answer_task, commonest
    from ..grader.classroom.matching import Who
    from ..grader.classroom.responses import read_responses

    title, labels, judge, identity = _blanks(os.fspath(task or "exam"), warn)
    records = records or Records()
    responses = read_responses(read_table(sheet, name), labels, records.read_roster(), warn)
    asked = [label for label in dict.fromkeys(labels.values()) if label in responses[0].answers]
    marked = answer_task(title, asked)
    arriving = [Who(each.name, each.id, "responses") for each in responses]
    marking = Marking(
        marked, version_of(marked, identity), arriving, records, records.read_saved(title), warn
    )
    found(marking.students)
    keys = {text: _key(text) for each in responses for text in each.answers.values()}
    verdicts: dict[object, Verdict] = {}
    judged = []
    for done, response in enumerate(responses):
        watch(
            Progress(
                Text("採点中 {}/{}", "marked {}/{}").fill(done, len(responses)),
                done,
                len(responses),
            )
        )
        for label, text in response.answers.items():
            if (label, keys[text]) not in verdicts:
                verdicts[label, keys[text]] = (
                    UNANSWERED if not text or gives_up(text) else judge(label, text)
                )
        judged.append((response, {x: verdicts[x, keys[response.answers[x]]] for x in asked}))
    results = [answer_result(marked, *each, name) for each in judged]
    answers = {
        result.work: {label: (response.answers[label], verdict) for label, verdict in own.items()}
        for result, (response, own) in zip(results, judged, strict=True)
    }
    report = replace(marking.report(dict(enumerate(results))), mistakes=commonest(judged, keys))
    return ResponsesReport(**vars(report), answers=answers)


def _key(text: str) -> object:
    """The same however it is spaced, and in either width."""
    try:
        return (*texts_of(text),) if len(text) < 500 and "\n" not in text else text
    except UserError:
        return half_width(text)


def _blanks(
    task: str, warn: Warn
) -> tuple[str, dict[str, str], Callable[[str, str], Verdict], object]:
    """A title, the label for each way to write one, the judge, and what its verdicts depend on."""
    if word(task) == "exam":
        labels = {each: next(iter(by_paper_label({each: ""}))) for each in [*LABELS, *TYPED_LABELS]}
        return "exam blanks", labels, _exam_verdict, None
    from ..grader.task_folders.blanks import BlankJudge
    from ..grader.task_folders.notation_model import NotationModel

    folder = own_folder(task, ["exam"], warn)
    model, cases = folder.model, folder.task().make_cases()  # which finds the task's faults
    if not (isinstance(model, NotationModel) and model.interpreter.fills):
        raise UserError(
            Text("{} のプログラムに空欄がありません。", "The program in {} has no blank.").fill(
                task
            )
        )
    judge = BlankJudge(model, [line for group in folder.groups for line in group.lines])
    labels = {word(label): label for label in model.interpreter.fills}
    return f"{folder.name} blanks", labels, judge, (cases, model.python)


def _exam_verdict(label: str, text: str) -> Verdict:
    from ..grader.classroom.answer_marks import Verdict

    judged = check({label: text}).answers[label]
    reason = judged.judgement.reason
    if judged.judgement.verdict == "unreadable" and judged.judgement.caret:
        reason = same("{}\n{}").fill(reason, judged.judgement.caret)
    verdict = Verdict(judged.judgement.verdict, reason, hint=judged.hint)
    if difference := judged.judgement.difference:
        return verdict._replace(
            input=board_text(difference.board),
            expected=difference.official,
            actual=difference.candidate,
        )
    return verdict

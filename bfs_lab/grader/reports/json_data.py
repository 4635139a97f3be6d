"""Turn a class's marks into the JSON objects of `grade` and `check`."""

from dataclasses import replace

from ...text.language import Text
from ..classroom.answer_marks import AnswerVerdict
from ..classroom.marking import ClassMarks
from ..marks.model import CheckResult, Result, Slip
from .feedback import CATEGORIES, headline

_RESPONSE_KEYS = "student", "student_id", "status", "score", "max_score", "review", "override"


def grade_data(marks: ClassMarks, lang: str) -> dict[str, object]:
    return {
        "task": marks.task.name,
        "submissions": [_submission_data(result, lang) for result in marks.results],
        "not_graded": marks.not_graded,
        "download": marks.download and marks.download.data(lang),
        "copies": [
            {
                "students": [result.student for result in copy.students],
                "student_ids": [result.student_id or None for result in copy.students],
                "kind": copy.kind,
                "reason": copy.reason.say(lang),
            }
            for copy in marks.copies
        ],
        "too_short_for_copies": marks.is_too_short_for_copies,
        "roster": marks.register and marks.register.data(),
        "task_check": marks.checked and marks.checked.data(lang),
        **({"partial": True} if marks.unreached else {}),
    }


def responses_data(marks: ClassMarks, lang: str) -> dict[str, object]:
    students = []
    for result in marks.results:
        submission = _submission_data(result, lang)
        answers = {
            label: {"text": text, **_verdict_data(verdict, lang)}
            for label, (text, verdict) in marks.answers.get(result.work, {}).items()
        }
        students.append({key: submission[key] for key in _RESPONSE_KEYS} | {"answers": answers})
    return {
        "task": marks.task.name,
        "students": students,
        "commonest": [
            {"label": label, "text": text, "count": len(names), "students": names}
            | _verdict_data(verdict, lang)
            for label, text, names, verdict in marks.mistakes
        ],
        "roster": marks.register and marks.register.data(),
    }


def _verdict_data(verdict: AnswerVerdict, lang: str) -> dict[str, object]:
    outputs = {"official": verdict.expected.say(lang), "candidate": verdict.actual.say(lang)}
    return {
        "verdict": verdict.verdict,
        "reason": verdict.reason.say(lang),
        "counterexample": {"input": verdict.input, **outputs} if verdict.input else None,
        "hint": verdict.hint and verdict.hint.say(lang),
    }


def _score_data(score: float, maximum: float, is_graded: bool) -> dict[str, float | None]:
    return {"score": score if is_graded else None, "max_score": maximum}


def _submission_data(result: Result, lang: str) -> dict[str, object]:
    return {
        "student": result.student,
        "student_id": result.student_id or None,
        "file": result.file or None,
        "status": result.status,
        **_score_data(*result.marks(), result.is_graded),
        **{name: _score_data(*result.marks(name), result.is_graded) for name in CATEGORIES},
        "message": headline(result, lang) or None,
        "checks": [_check_data(outcome, lang, result.is_graded) for outcome in result.checks],
        "review": [reason.say(lang) for reason in result.questions],
        "remarks": [remark.say(lang) for remark in result.remarks],
        "slip": result.slip and _slip_data(result, result.slip, lang),
        "repair": [_slip_data(result, slip, lang) for slip in result.repair],
        "override": _override_data(result),
        "line_comments": [
            {**_place_data(result, file, line), "text": text}
            for _, file, line, text in result.line_comments
        ],
        "alignment": [
            {
                "source_line": line.number or None,
                "source": line.code.strip(),
                "status": line.status,
                **_place_data(result, line.file, line.line),
            }
            for line in result.alignment
        ],
    }


def _place_data(result: Result, file: str, line: int) -> dict[str, object]:
    listing = next((listing for listing in result.listings if listing.key == file and line), None)
    cell, line = listing.cell_and_line(line) if listing else (None, 0)
    return {"file": listing and listing.name, "cell": cell, "line": line or None}


def _override_data(result: Result) -> dict[str, object] | None:
    return (override := result.override) and {
        "score": override.score,
        "comment": override.comment or None,
        "file": override.file or None,
        "graded_score": replace(result, override=None).marks()[0],
        "work_changed": override.work != result.work,
    }


def _slip_data(result: Result, slip: Slip, lang: str) -> dict[str, object]:
    return {
        **_place_data(result, slip.file, slip.line),
        "kind": slip.kind,
        "hint": slip.hint.say(lang),
        "before": slip.before,
        "after": slip.after,
        "mended_score": slip.mended_score,
        "credit": result.credit,
    }


def _check_data(result: CheckResult, lang: str, is_graded: bool) -> dict[str, object]:
    failure = result.failure and {
        name: value.say(lang) if isinstance(value, Text) else value
        for name, value in result.failure._asdict().items()
    }
    return {
        "name": result.check.name,
        "category": result.check.category,
        "status": result.status,
        **_score_data(result.score, result.check.weight, is_graded),
        "passed": result.passed,
        "cases": result.cases,
        "failure": failure,
        "stopped": result.stop and result.stop.say(lang),
    }

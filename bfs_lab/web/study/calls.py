"""All that the page may ask for. Each is a call of the api, and none reads a file or grades."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ... import api
from ...api.report import Watch
from ...text.language import Text
from .problems import problem_data

MOST_CHARACTERS = 200_000
_MOST_STEPS, _MOST_LINES, _MOST_VALUE = 200_000, 2_000, 20_000
_LIMITS = ("max_steps", "max_depth", "max_array")
Work = Mapping[str, Any]  # the fields of the "Any question" screen, as typed


class Caller(NamedTuple):
    lang: str
    watch: Watch


def check(caller: Caller, answers: Mapping[str, str]) -> object:
    report = api.check(answers)
    return report.data(caller.lang) | {"score": report.score}


def tree(caller: Caller, start: str, depth: int) -> object:
    from ...exercises.ap_r7_q3.tracing.tree_drawing import tree_lines, tree_svg

    nodes = api.tree(start or None, depth=depth).nodes
    return {"svg": tree_svg(nodes, caller.lang), "lines": [*tree_lines(nodes[0], caller.lang)]}


def practice(caller: Caller, seed: int, count: int) -> object:
    return [*api.quiz(seed=seed, count=count).records]


def quiz(
    caller: Caller, records: Sequence[Mapping[str, Any]], position: int, move: str, text: str
) -> object:
    """The page keeps the records, so a round outlives a reload and a Stop."""
    from ...api.check import judgement_fields
    from ...api.quiz import Record

    kept = {each["key"]: Record(each["right"], each["tries"], each["hints"]) for each in records}
    state = api.quiz(items=[*kept])
    state = replace(state, records=kept, position=max(0, min(position, len(kept))))
    if move == "answer":
        state = state.answer(text)
    elif move in ("hint", "give_up", "skip"):
        state = getattr(state, move)()
    elif move == "finish":
        state = replace(state, position=len(kept))
    question, judgement = state.question, state.judgement

    def worded(lang: str) -> object:
        return {
            "question": question
            and {
                "label": question.label,
                "text": question.text.say(lang),
                "board": question.board,
                "lines": [*question.lines],
                "figure": [[n, line.say(lang)] for n, line in question.figure.items()],
            },
            "judgement": judgement and judgement_fields(judgement, lang),
            "note": state.note and state.note.say(lang),
        }

    return {
        "records": [{"key": key, **record._asdict()} for key, record in state.records.items()],
        "position": state.position,
        "score": state.score,
        "unaided": state.unaided,
        "missed": state.missed,
        **{lang: worded(lang) for lang in Text._fields},
    }


def outline(caller: Caller, text: str) -> object:
    return api.outline(_pasted(text)).data(caller.lang)


def run(caller: Caller, work: Work, steps: int | None = None) -> object:
    from ...api import show

    report = api.run(
        **_program(work),
        **{name: work[name] for name in _LIMITS if work.get(name)},
        fills=_fills(work),
        steps=steps and min(steps, _MOST_STEPS),
        watch=caller.watch,
    )
    if steps:
        if not (report.trace and report.trace.steps):
            nothing = Text("実行する行がありません。", "There is no line to run.")
            raise report.error or api.UserError(nothing, api.Remedy("call"))
        return _player(report.trace, caller.lang)
    return {
        "output": report.output[:_MOST_LINES],
        "lines": len(report.output),
        "calls": [
            {
                "call": call,
                "value": None if value is None else show(value, _MOST_VALUE),
                "changed": [[name, show(each, _MOST_VALUE)] for name, each in changed.items()],
            }
            for call, value, changed in report.calls
        ],
        "globals": [[name, show(each, _MOST_VALUE)] for name, each in report.globals.items()],
        "warnings": [problem_data(each, caller.lang) for each in report.warnings],
        "problem": report.error and problem_data(report.error, caller.lang),
    }


def translate(caller: Caller, work: Work) -> object:
    report = api.translate(**_program(work), fills=_fills(work))
    warnings = [problem_data(each, caller.lang) for each in report.warnings]
    return report.data(caller.lang) | {"warnings": warnings}


def choose(caller: Caller, work: Work) -> object:
    report = api.choose(
        **_program(work), tests=_lines(work["tests"]), key=work["key"] or None, watch=caller.watch
    )
    # What keeps a choice from running is hers to mend. What refutes one is evidence.
    errors = [
        each.error
        for choice in report.choices.values()
        for each in choice.evidence
        if each.error and choice.verdict == "cannot-run"
    ]
    return report.data(caller.lang) | {
        "warnings": [problem_data(each, caller.lang) for each in report.notes],
        "problem": problem_data(errors[0], caller.lang) if errors else None,
    }


def solve(caller: Caller, puzzle: str, start: str) -> object:
    """Each position of the path is written as a `start`."""
    found = api.solve(puzzle, start, watch=caller.watch)
    if found.path is None:
        raise api.UserError(found.reason or Text("解はありません。", "No solution."))
    if puzzle == "knight":
        return [f"{square}-{found.path[-1]}" for square in found.path]
    if puzzle == "hexagram":
        return found.path
    rows = range(0, found.width * found.height, found.width)
    return ["/".join(" ".join(map(str, b[n : n + found.width])) for n in rows) for b in found.path]


def trace(
    caller: Caller, program: str, start: str, answers: Mapping[str, str], steps: int
) -> object:
    by, steps = "board" if program == "hexagram" else "line", min(steps, _MOST_STEPS)
    report = api.trace(program, start, answers=answers, steps=steps, by=by, watch=caller.watch)
    return _player(report.trace, caller.lang)


def _player(recorded: Any, lang: str) -> object:
    from ...trace.player_data import player_data

    # Beside a wrong answer, the other blanks stay hidden: she may not have answered them yet.
    data = player_data(recorded, lang, reveal=not recorded.answers)
    is_cut = recorded.cut_at is not None and not recorded.is_endless
    return data | {"hasMore": is_cut and len(recorded.steps) < _MOST_STEPS}


def _pasted(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        message = Text(
            "長すぎます（{:,} 文字）。{:,} 文字までにしてください。",
            "That is {:,} characters, and the limit is {:,}.",
        )
        raise api.LimitError(message.fill(len(text), MOST_CHARACTERS))
    return text


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


def _fills(work: Work) -> dict[str, str]:
    """The page keeps what she typed for blanks that the text no longer has."""
    typed = {label: text for label, text in work["fills"].items() if text.strip()}
    blanks = api.outline(work["text"]).blanks if typed else ()
    return {label: text for label, text in typed.items() if label in blanks}


def _program(work: Work) -> dict[str, Any]:
    return {
        "text": _pasted(work["text"]),
        "call": _lines(work["call"]) or None,
        "base": int(work["base"]) if work["base"] in ("0", "1") else None,
        "division": work["division"] or None,
        "classes": {name: kind for name, kind in work["classes"].items() if kind},
        **{name: _lines(work[name]) for name in ("values", "definitions", "records")},
    }


_ALL: list[Callable[..., object]] = [
    *(check, tree, practice, quiz),
    *(outline, run, translate, choose),
    *(solve, trace),
]
CALLS = {each.__name__: each for each in _ALL}

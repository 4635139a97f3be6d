"""The calls that the page can make. Each uses the api, and none reads a file or grades work."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ... import api
from ...api.check import judgement_fields
from ...api.report import Watch
from ...api.studied import judge_for
from ...text.language import Text
from ...trace.player_data import player_data
from .problems import problem_data
from .work import Named, Work, checked_length, fills, lines, program_arguments, task_for

_MAX_STEPS, _MAX_LINES, _MAX_VALUE_LENGTH = 200_000, 2_000, 20_000
_LIMITS = ("max_steps", "max_depth", "max_array")
_STEPS_FOR_EACH_SHOWN = 10


class Caller(NamedTuple):
    lang: str
    watch: Watch


def describe(caller: Caller, work: Work) -> object:
    description = api.describe(task_for({"work": work})).data(caller.lang)
    return description | {"choices": api.outline(work["text"]).choices}


def prepare(caller: Caller, question: Named) -> object:
    """Run the key while the user reads the question, and raise what keeps it from running."""
    judge = judge_for(task_for(question), caller.watch)
    return len([*judge.search.samples()]) if question else 0


def check(caller: Caller, answers: Mapping[str, str], question: Named | None = None) -> object:
    report = api.check(answers, task=task_for(question or {}), watch=caller.watch)
    return report.data(caller.lang) | {"score": report.score}


def tree(caller: Caller, start: str, depth: int) -> object:
    nodes = api.tree(start or None, depth=depth).nodes
    return {
        "svg": api.tree_svg(nodes, caller.lang),
        "lines": [*api.tree_lines(nodes[0], caller.lang)],
    }


def practice(caller: Caller, question: Named, seed: int, count: int) -> object:
    return [*api.quiz(task=task_for(question), seed=seed, count=count, watch=caller.watch).records]


def item(caller: Caller, question: Named, key: str, unsolved: Sequence[str]) -> object:
    """Give all of an item, with its hints and its answer. The page shows them when asked to."""
    asked, lang = _item(caller, question, key), caller.lang
    return {
        "text": asked.text.say(lang),
        "board": asked.board,
        "lines": [*asked.lines],
        "figure": [[n, line.say(lang)] for n, line in asked.program(unsolved)[0].items()],
        "hints": [hint.say(lang) for hint in asked.hints],
        "answer": asked.answer,
        "why": asked.why.say(lang),
    }


def answer(caller: Caller, question: Named, key: str, text: str) -> object:
    asked = _item(caller, question, key)
    judgement = asked.judge(asked.strip_label(text))
    hint = judgement.hint and judgement.hint.say(caller.lang)
    return judgement_fields(judgement, caller.lang) | {"hint": hint}


def _item(caller: Caller, question: Named, key: str) -> Any:
    return api.quiz(task=task_for(question), items=[key], watch=caller.watch).item_for(key)


def outline(caller: Caller, text: str) -> object:
    return api.outline(checked_length(text)).data(caller.lang)


def _run(caller: Caller, work: Work, steps: int | None = None, **limits: int) -> Any:
    limits = {name: work[name] for name in _LIMITS if work.get(name)} | limits
    arguments: dict[str, Any] = program_arguments(work) | limits
    return api.run(**arguments, fills=fills(work), steps=steps, watch=caller.watch)


def step(caller: Caller, work: Work, steps: int) -> object:
    """Record the first steps. A long run is left unfinished, so that they are shown at once."""
    steps = min(steps, _MAX_STEPS)
    report = _run(caller, work, steps, max_steps=_STEPS_FOR_EACH_SHOWN * steps)
    if report.trace and report.trace.is_endless and report.trace.cut_at is None:
        report = _run(caller, work, steps)  # Making a large array can use the steps up.
    elif report.trace and report.trace.is_endless:
        report.trace.failure, report.trace.is_endless = None, False
    if not (report.trace and report.trace.steps):
        nothing = Text("実行する行がありません。", "There is no line to run.")
        raise report.error or api.UserError(nothing, api.Remedy("call"))
    return _player(report.trace, caller.lang)


def run(caller: Caller, work: Work) -> object:
    report = _run(caller, work)
    return {
        "output": report.output[:_MAX_LINES],
        "lines": len(report.output),
        "calls": [
            {
                "call": call,
                "value": None if value is None else api.show(value, _MAX_VALUE_LENGTH),
                "changed": _named_values(changed),
            }
            for call, value, changed in report.calls
        ],
        "globals": _named_values(report.globals),
        "warnings": [problem_data(note, caller.lang) for note in report.warnings],
        "problem": report.error and problem_data(report.error, caller.lang),
    }


def translate(caller: Caller, work: Work) -> object:
    report = api.translate(**program_arguments(work), fills=fills(work))
    warnings = [problem_data(note, caller.lang) for note in report.warnings]
    return report.data(caller.lang) | {"warnings": warnings}


def choose(caller: Caller, work: Work) -> object:
    report = api.choose(
        **program_arguments(work),
        tests=lines(work["tests"]),
        key=work["key"] or None,
        harmless=work.get("harmless", ()),
        results=work.get("results"),
        watch=caller.watch,
    )
    # An error that stops a choice from running is shown as a problem for the user to fix.
    errors = [
        finding.error
        for choice in report.choices.values()
        for finding in choice.evidence
        if finding.error and choice.verdict == "cannot-run"
    ]
    return report.data(caller.lang) | {
        "warnings": [problem_data(note, caller.lang) for note in report.notes],
        "problem": problem_data(errors[0], caller.lang) if errors else None,
    }


def solve(caller: Caller, puzzle: str, start: str) -> object:
    """Return a shortest path. Each position is written so that it can be used as a `start`."""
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
    by, steps = "board" if program == "hexagram" else "line", min(steps, _MAX_STEPS)
    report = api.trace(program, start, answers=answers, steps=steps, by=by, watch=caller.watch)
    return _player(report.trace, caller.lang) | _why(caller, {}, answers)


def compare(caller: Caller, question: Named, answers: Mapping[str, str], steps: int) -> object:
    """Trace the answers beside the key, or the key alone if there are none."""
    task, steps = task_for(question), min(steps, _MAX_STEPS)
    report = api.trace(task=task, answers=answers, steps=steps, watch=caller.watch)
    return _player(report.trace, caller.lang) | _why(caller, question, answers)


def _why(caller: Caller, question: Named, answers: Mapping[str, str]) -> dict[str, object]:
    """Say why a wrong answer takes another course, if it is a mistake that the notes know."""
    notes = judge_for(task_for(question)).question.notes
    known = (notes[label].why_wrong(text) for label, text in answers.items() if label in notes)
    return {"why": " ".join(why.say(caller.lang) for why in known if why)}


def _player(recorded: Any, lang: str) -> dict[str, object]:
    # Hide the other blanks beside a wrong answer, because the user may not have answered them yet.
    data = player_data(recorded, lang, reveal=not recorded.answers)
    is_cut = recorded.cut_at is not None and not recorded.is_endless
    return data | {"hasMore": is_cut and len(recorded.steps) < _MAX_STEPS}


def _named_values(values: Mapping[str, Any]) -> list[list[str]]:
    return [[name, api.show(value, _MAX_VALUE_LENGTH)] for name, value in values.items()]


_ALL: list[Any] = [
    *(describe, prepare, check, compare, practice, item, answer),
    *(outline, run, step, translate, choose),
    *(tree, solve, trace),
]
CALLS: dict[str, Callable[..., object]] = {call.__name__: call for call in _ALL}

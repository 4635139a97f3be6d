"""The calls that the page can make. Each uses the api, and none reads a file or grades work."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ... import api
from ...api.check import judgement_fields
from ...api.report import Watch
from ...text.language import Text
from ...trace.player_data import player_data
from .problems import problem_data

MAX_CHARACTERS = 200_000
_MAX_STEPS, _MAX_LINES, _MAX_VALUE_LENGTH = 200_000, 2_000, 20_000
_LIMITS = ("max_steps", "max_depth", "max_array")
Work = Mapping[str, Any]  # the fields of the "Any question" screen, as typed


class Caller(NamedTuple):
    lang: str
    watch: Watch


def check(caller: Caller, answers: Mapping[str, str]) -> object:
    report = api.check(answers)
    return report.data(caller.lang) | {"score": report.score}


def tree(caller: Caller, start: str, depth: int) -> object:
    nodes = api.tree(start or None, depth=depth).nodes
    return {
        "svg": api.tree_svg(nodes, caller.lang),
        "lines": [*api.tree_lines(nodes[0], caller.lang)],
    }


def practice(caller: Caller, seed: int, count: int) -> object:
    return [*api.quiz(seed=seed, count=count).records]


def quiz(
    caller: Caller, records: Sequence[Mapping[str, Any]], position: int, move: str, text: str
) -> object:
    """Make one move in a quiz. The page stores the records, so that a reload does not lose them."""
    kept = {row["key"]: api.ItemRecord(row["right"], row["tries"], row["hints"]) for row in records}
    state = api.quiz(items=[*kept])
    state = replace(state, records=kept, position=max(0, min(position, len(kept))))
    if move == "answer":
        state = state.answer(text)
    elif move in ("hint", "give_up", "skip"):
        state = getattr(state, move)()
    elif move == "finish":
        state = replace(state, position=len(kept))
    question, judgement = state.question, state.judgement

    def in_language(lang: str) -> object:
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
        **{lang: in_language(lang) for lang in Text._fields},
    }


def outline(caller: Caller, text: str) -> object:
    return api.outline(_check_length(text)).data(caller.lang)


def run(caller: Caller, work: Work, steps: int | None = None) -> object:
    report = api.run(
        **_program_arguments(work),
        **{name: work[name] for name in _LIMITS if work.get(name)},
        fills=_fills(work),
        steps=steps and min(steps, _MAX_STEPS),
        watch=caller.watch,
    )
    if steps:
        if not (report.trace and report.trace.steps):
            nothing = Text("実行する行がありません。", "There is no line to run.")
            raise report.error or api.UserError(nothing, api.Remedy("call"))
        return _player(report.trace, caller.lang)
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
    report = api.translate(**_program_arguments(work), fills=_fills(work))
    warnings = [problem_data(note, caller.lang) for note in report.warnings]
    return report.data(caller.lang) | {"warnings": warnings}


def choose(caller: Caller, work: Work) -> object:
    report = api.choose(
        **_program_arguments(work),
        tests=_lines(work["tests"]),
        key=work["key"] or None,
        harmless=work.get("harmless", ()),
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
    return _player(report.trace, caller.lang)


def _player(recorded: Any, lang: str) -> object:
    # Hide the other blanks beside a wrong answer, because the user may not have answered them yet.
    data = player_data(recorded, lang, reveal=not recorded.answers)
    is_cut = recorded.cut_at is not None and not recorded.is_endless
    return data | {"hasMore": is_cut and len(recorded.steps) < _MAX_STEPS}


def _check_length(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        message = Text(
            "長すぎます（{:,} 文字）。{:,} 文字までにしてください。",
            "The text is too long: it has {:,} characters, and the limit is {:,}.",
        )
        raise api.LimitError(message.fill(len(text), MAX_CHARACTERS))
    return text


def _named_values(values: Mapping[str, Any]) -> list[list[str]]:
    return [[name, api.show(value, _MAX_VALUE_LENGTH)] for name, value in values.items()]


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


def _fills(work: Work) -> dict[str, str]:
    """Return the typed answers, except those for blanks that are no longer in the text."""
    typed = {label: text for label, text in work["fills"].items() if text.strip()}
    blanks = api.outline(work["text"]).blanks if typed else ()
    return {label: text for label, text in typed.items() if label in blanks}


def _program_arguments(work: Work) -> dict[str, Any]:
    return {
        "text": _check_length(work["text"]),
        "call": _lines(work["call"]) or None,
        "base": int(work["base"]) if work["base"] in ("0", "1") else None,
        "division": work["division"] or None,
        "classes": {name: kind for name, kind in work["classes"].items() if kind},
        **{
            name: _lines(work.get(name, ""))
            for name in ("values", "definitions", "records", "readings")
        },
    }


_ALL: list[Any] = [check, tree, practice, quiz, outline, run, translate, choose, solve, trace]
CALLS: dict[str, Callable[..., object]] = {call.__name__: call for call in _ALL}

"""Explain a failing input: where the two runs first differ, the values there, and what follows."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice, zip_longest

from ..pseudocode import Outcome, Value
from ..pseudocode.runtime.values import Instance
from ..pseudocode.syntax import tree
from ..pseudocode.syntax.printer import expression_text
from ..text.language import Text, listing, same
from .judgement import GOES_ON, STOPS, Difference, Evidence, Fact
from .recording import Event, Moment, Recording, frozen, lines_with_blanks
from .runs import are_alike, brief, first_other_result, shape_of, summary
from .search import Sample, Search, patience_for

_MOST_OPERANDS, _MOST_SHOWN = 8, 120
_CONDITIONS = {
    True: Text("条件は真になる", "the condition is true"),
    False: Text("条件は偽になる", "the condition is false"),
}
_LOOPS = {
    True: Text("繰返しを続ける", "the loop goes on"),
    False: Text("繰返しを終える", "the loop ends"),
}
_ENDLESS = Text("終わらない", "it never ends")
_NEVER_ENDS = Text(
    "正解なら {:,} ステップで終わるのに、{:,} ステップ実行しても終わりません。",
    "The key takes {:,} steps, but this has not ended after {:,}.",
)


def explain_failure(
    search: Search, answers: Mapping[str, str], failing: Sample
) -> tuple[Difference, Evidence, tuple[Outcome, Outcome]]:
    """Also return the outcomes of the key's run and of the answers' run."""
    steps = patience_for(failing)
    key, ours = runs = [Recording(search, own, failing.input, steps) for own in ({}, answers)]
    official_lines, lines = (lines_with_blanks(run.program, answers) for run in runs)
    # A call shows a difference before its line ends, but only if both runs make the same calls.
    with_calls = _callees(official_lines) == _callees(lines)
    watched = lines.keys() | official_lines.keys()
    (expected, key_outcome), (actual, outcome) = (run.events(watched, with_calls) for run in runs)
    pairs = zip_longest(expected, actual)
    theirs, own = next(((a, b) for a, b in pairs if not _is_same(a, b)), (None, None))
    failed_at = _line_of_error(ours, outcome)
    if own:
        line, run, before = own.line, ours, own.before
    elif failed_at in watched or not theirs:
        line, run, before = failed_at or min(watched, default=0), ours, ours.last_moment
    else:
        line, run, before = theirs.line, key, theirs.before
    listed = search.question.listing(answers)
    kind, consequence = _consequence(key_outcome, outcome, failed_at)
    effects = _effects((key, theirs), (ours, own), listed, line)
    if not own:
        effects = effects[0], STOPS if outcome.error and kind != "never-ends" else GOES_ON
    difference = Difference(
        kind, (), line, *effects, consequence, input=search.domain.text(failing.input)
    )
    differing = None if outcome.error else first_other_result(key_outcome, outcome)
    wanted, got = (one.text() for one in differing) if differing else (summary(key_outcome), STOPS)
    difference = difference._replace(results=(wanted, _ENDLESS if kind == "never-ends" else got))
    here = [label for label in answers if line in lines_with_blanks(ours.program, [label])]
    here = [
        label for label in here if not re.search(f"【{label}:[^】]*】\\s*←", listed.get(line, ""))
    ]
    official, candidate = (
        [fact for label in here for fact in _facts(run, before, texts[label], label)]
        for texts in (search.question.key, answers)
    )
    if official == candidate:
        official = candidate = []
    places = dict.fromkeys(map(expression_text, _places(lines.get(line, []))))
    operands = [
        fact for text in [*places][:_MOST_OPERANDS] for fact in _facts(run, before, text, text)
    ]
    code = {line: listed[line].strip()} if line in listed else {}
    return difference, Evidence(code, operands, official, candidate), (key_outcome, outcome)


def _is_same(first: Event | None, second: Event | None) -> bool:
    return bool(
        first and second and first.line == second.line and are_alike(first.effect, second.effect)
    )


def _callees(lines: Mapping[int, list[tree.Expression]]) -> list[str]:
    return [node.at.text for node in tree.walk([*lines.values()]) if isinstance(node, tree.Call)]


def _line_of_error(run: Recording, outcome: Outcome) -> int | None:
    source, at = run.program.linked.source, outcome.error and outcome.error.at
    return source.number_of(at.line) if at and at.source.host is source else None


def _places(expressions: list[tree.Expression]) -> Iterator[tree.Expression]:
    """Yield the variables and elements that a line mentions. Calls may have effects, so not those."""
    for node in tree.walk(expressions):
        is_place = isinstance(node, tree.Name | tree.Index | tree.Member)
        if is_place and not any(isinstance(part, tree.Call) for part in tree.walk(node)):
            assert isinstance(node, tree.Expression)
            yield node


def _facts(run: Recording, moment: int, expression: str, name: str) -> list[Fact]:
    return [
        Fact(same(name), same(brief(value, _MOST_SHOWN)))
        for value in run.value_at(moment, expression)
    ]


def _consequence(key: Outcome, outcome: Outcome, line: int | None) -> tuple[str, Text]:
    error = outcome.error
    if (
        error
        and error.kind == "limit"
        and error.remedies
        and error.remedies[0].setting != "max_array"
    ):
        return "never-ends", _NEVER_ENDS.fill(key.steps, outcome.steps)
    if error:
        place = Text("{} 行目で", " at line {}").fill(line) if line else same("")
        fails = Text(
            "{}エラーになります。{}正解では、{} です。", "The program fails{}. {} With the key, {}."
        )
        return error.kind, fails.fill(place, error.cause, summary(key))
    wanted, got = first_other_result(key, outcome) or (key.value[0], outcome.value[0])
    differs = Text(
        "{} になります。正解では {} です。", "With this answer {}, but the key gives {}."
    )
    return "other-result", differs.fill(got.text(), wanted.shown)


def _effects(
    official: tuple[Recording, Event | None],
    candidate: tuple[Recording, Event | None],
    code: Mapping[int, str],
    line: int,
) -> tuple[Text, Text]:
    """Say what the line did in each run, in the terms in which the two differ."""
    sides = official, candidate
    moments = [event and run.at(event.moment, _copied) for run, event in sides]
    texts = []
    for (run, event), now, other in zip(sides, moments, moments[::-1], strict=True):
        if not (event and now):
            texts.append(GOES_ON)
            continue
        text = Text("{} を呼び出す", "calls {}").fill(event.call)
        if not event.call:
            is_comparable = other and all(
                one and not one.call and one.line == line for _, one in sides
            )
            base = run.program.machine.base
            text = _effect(
                now,
                other if is_comparable else run.at(event.before, _copied),
                code.get(event.line, ""),
                base,
            )
        texts.append(
            text
            if event.line == line
            else Text("{} 行目で{}", "at line {}, {}").fill(event.line, text)
        )
    return texts[0], texts[1]


def _copied(now: Moment) -> Moment:
    outcome, *values = frozen([now.outcome, *now.variables.values()])
    return Moment(outcome, dict(zip(now.variables, values, strict=True)), now.printed)


def _effect(now: Moment, other: Moment | None, code: str, base: int) -> Text:
    parts = []
    if re.match(r"\s*for\b", code) and type(now.outcome) is bool:
        parts.append(_LOOPS[now.outcome])
    elif type(now.outcome) is bool and not re.search(r"\breturn\b|返す", code):
        parts.append(_CONDITIONS[now.outcome])
    elif now.outcome is not None:
        parts.append(Text("{} を返す", "returns {}").fill(brief(now.outcome, _MOST_SHOWN)))
    if now.printed:
        parts.append(Text('"{}" を出力する', 'prints "{}"').fill(now.printed.strip()[:_MOST_SHOWN]))
    changes = (
        change
        for name, value in now.variables.items()
        for change in _differing(name, value, other.variables.get(name) if other else value, base)
    )
    for place, value in islice(changes, 3):
        parts.append(Text("{} は {}", "{} is {}").fill(place, brief(value, _MOST_SHOWN)))
    return listing(parts) if parts else GOES_ON


def _differing(
    place: str, value: Value, other: Value, base: int, depth: int = 0
) -> Iterator[tuple[str, Value]]:
    """Yield the smallest parts of a value that are not as they are in the other."""
    if are_alike(shape_of(value), shape_of(other)):
        return
    members, others = (
        one.contents() if isinstance(one, Instance) else None for one in (value, other)
    )
    if type(value) is type(other) is list and len(value) == len(other):
        for number, pair in enumerate(zip(value, other, strict=True), base):
            yield from _differing(f"{place}[{number}]", *pair, base, depth)
    elif (
        type(members) is dict
        and type(others) is dict
        and members.keys() == others.keys()
        and depth < 2
    ):
        for name in members:
            yield from _differing(f"{place}.{name}", members[name], others[name], base, depth + 1)
    else:
        yield place, value

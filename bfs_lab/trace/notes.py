"""Describe in words what a step did."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from ..text.language import Text, listing, same
from ..text.safe import shorten
from .steps import NO_NOTE, Step
from .variables import format_value

_TRUE, _FALSE = Text("条件は真", "true"), Text("条件は偽", "false")


def describe_step(step: Step) -> Text:
    """List a step's new values, its note and its output, such as `i = 2, prints: 4`."""
    parts = [
        same(f"{name} = {value}")
        for name, value in step.changes.items()
        if value and name not in step.restored
    ]
    if step.note.ja:
        parts.append(step.note)
    if step.output:
        lines = [line.strip() for line in step.output.split("\n") if line.strip()]
        shown = lines if len(lines) <= 3 else ["…", *lines[-2:]]
        parts.append(Text("出力: {}", "prints: {}").fill(" | ".join(shown) or '""'))
    return listing(parts)


def outcome_note(code: str, outcome: object) -> Text:
    """Say what a line returned, whether its loop ended, or whether its condition was true."""
    keyword = _first_word(code)
    if keyword == "return":
        return same("return" if outcome is None else f"return {format_value(outcome)}")
    if keyword == "for":
        return NO_NOTE if outcome else Text("繰返し終了", "the loop ends")
    return NO_NOTE if outcome is None else _TRUE if outcome else _FALSE


def unchanged_note(code: str, values: Mapping[str, str], lost: Sequence[str]) -> Text:
    """Make the note for a line that gave no variable a new value, such as `i stays 2`."""
    if name := _first_variable(code, tuple(lost)):
        return Text("{} は未定義になる", "{} becomes undefined").fill(name)
    name = _first_variable(code, tuple(name for name, value in values.items() if value))
    if name is None:
        return Text("変数の値は変わらない", "no value changes")
    if re.search(r"\w\{", values[name]):  # Another instance may look just the same.
        return same(f"{name} = {shorten(values[name], 80)}")
    return Text("{} は {} のまま", "{} stays {}").fill(name, shorten(values[name], 80))


@lru_cache(1000)
def _first_word(code: str) -> str:
    return re.split("[^A-Za-z0-9_]", unicodedata.normalize("NFKC", code).lstrip())[0]


@lru_cache(1000)
def _first_variable(code: str, names: tuple[str, ...]) -> str | None:
    """Find the variable that the line mentions first. `point` counts as a mention of `point.x`."""
    mentions = [
        (match.start(), -len(word), number, name)
        for number, name in enumerate(names)
        for word in {name, name.partition(".")[0]}
        if (match := re.search(rf"(?<![\w.]){re.escape(word)}(?!\w)", code, re.ASCII))
    ]
    return min(mentions)[-1] if mentions else None

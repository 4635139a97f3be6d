"""A teacher's own weights: a line of `check = weight` for each one to change."""

import re
import unicodedata
from dataclasses import replace

from ..text.errors import UserError
from ..text.language import Text
from ..text.safe import shorten
from .model import Task

_WEIGHT = re.compile(r'"?([a-z][\w-]*)"?\s*[\s=:,;]\s*"?([0-9]{1,6}(?:\.[0-9]{1,2})?)"?[\s,;]*')


def rubric_text(task: Task, lang: str) -> str:
    lines = (
        f"{f'{c.name} = {c.weight:g}':<24}# {c.category}: {c.title.say(lang)}\n"
        for c in task.checks
    )
    return "format = 1\n" + "".join(lines)


def with_rubric(task: Task, text: str, name: str) -> Task:
    known = [check.name for check in task.checks]
    weights: dict[str, float] = {}
    for number, line in enumerate(unicodedata.normalize("NFKC", text).lower().split("\n"), 1):
        line = line.partition("#")[0].strip().replace("_", "-")
        match = _WEIGHT.fullmatch(line)
        if match and match[1] in (*known, "format") and match[1] not in weights:
            weights[match[1]] = float(match[2])
        elif line.strip(",; ") and (weights or match or any(each in line for each in known)):
            message = Text(
                "{} の {} 行目 {!r} を読めません。「項目 = 配点」の形で 1 回ずつ書きます。項目: {}",
                "{} line {}: cannot use {!r}. Write `check = weight`, once each. The checks: {}",
            )
            raise UserError(message.fill(name, number, shorten(line, 60), ", ".join(known)))
    if weights.pop("format", 1) != 1:
        raise UserError(
            Text(
                "{} は新しい形式です（対応: format = 1）。", "{} is in a format other than 1."
            ).fill(name)
        )
    checks = [replace(check, weight=weights.get(check.name, check.weight)) for check in task.checks]
    if not weights or not any(check.weight for check in checks):
        message = Text(
            "{} に配点がありません。例: {} = 10", "{} gives no marks. A line looks like: {} = 10"
        )
        raise UserError(message.fill(name, known[0]))
    return replace(task, checks=checks)

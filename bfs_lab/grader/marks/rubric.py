"""Read and write a rubric: a file with a line `check = weight` for each weight to change."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches

from ...text.errors import UserError
from ...text.language import Text
from ...text.safe import shorten
from .model import Task

_WEIGHT = re.compile(
    r"""
    "? (?P<name> [a-z][\w-]* ) "? \s* [\s=:,;] \s*              # near =   or   "near",
    "? (?P<weight> [0-9]{1,6} (?: \.[0-9]{1,2} )? ) \s*         # 30   or   1.5
    (?P<unit> 点 | pts? | points? | marks? )? "? [\s,;]*        # 点   or   points
    """,
    re.VERBOSE,
)
_PENALTY = "repair-penalty"
_TOTALS = ("total", "sum", "max", "full")  # "Total: 100 points" is a title


def rubric_text(task: Task, lang: str) -> str:
    """Write the task's weights as a rubric that the teacher can edit."""
    lines = (
        f"{f'{check.name} = {check.weight:g}':<24}# {check.category}: {check.title.say(lang)}\n"
        for check in task.checks
    )
    if task.format_1 is None:
        return f"format = {2 if task.entry else 1}\n" + "".join(lines)
    meaning = Text(
        "1 か所直せば合格する提出物は、直した後の点から満点のこの % を引く（100 で加点なし）",
        "work that passes after one edit gets the edited work's score minus this % of full marks (100: no marks are added)",
    )
    return f"format = 2\n{''.join(lines)}{f'{_PENALTY} = {task.repair_penalty:g}':<24}# {meaning.say(lang)}\n"


def with_rubric(
    task: Task, text: str, name: str, warn: Callable[[Text], object] = lambda message: None
) -> Task:
    """Return the task with the weights in `text`. `name` is the rubric's name in messages."""
    known = [*(check.name for check in task.checks), *([_PENALTY] if task.format_1 else [])]
    weights: dict[str, float] = {}
    for number, line in enumerate(unicodedata.normalize("NFKC", text).lower().split("\n"), 1):
        line = line.partition("#")[0].strip().replace("_", "-")
        match = _WEIGHT.fullmatch(line)
        if match and match["name"] in (*known, "format") and match["name"] not in weights:
            weights[match["name"]] = float(match["weight"])
        elif line.strip(",; ") and (weights or not _is_title(line, known)):
            message = Text(
                "{} の {} 行目 {!r} を読めません。「項目 = 配点」の形で 1 回ずつ書きます。項目: {}",
                "{} line {}: cannot use {!r}. Write `check = weight`, at most once for each check. The checks are: {}",
            )
            raise UserError(message.fill(name, number, shorten(line, 60), ", ".join(known)))
        elif re.search("[=:,;\t] *[0-9]", line):
            message = Text(
                "{} の {} 行目 {!r} は表題とみなしました。",
                "{} line {}: {!r} is treated as a title.",
            )
            warn(message.fill(name, number, shorten(line, 60)))
    if (version := weights.pop("format", 1)) not in (1, 2):
        message = Text(
            "{} は新しい形式です（対応: format = 1 か 2）。", "{} is in a format other than 1 or 2."
        )
        raise UserError(message.fill(name))
    if version == 1 and task.format_1:
        if newer := sorted(weights.keys() - task.format_1):
            message = Text(
                "{} で {} を使うには、先頭に format = 2 と書きます。",
                "{}: {} needs `format = 2` at the top.",
            )
            raise UserError(message.fill(name, newer[0]))
        old_checks = [
            replace(check, weight=task.format_1[check.name])
            for check in task.checks
            if check.name in task.format_1
        ]
        task = replace(task, checks=old_checks, repair_penalty=100)
    if (penalty := weights.get(_PENALTY, task.repair_penalty)) > 100:
        message = Text("{} の {} は 100 以下にします。", "{}: {} is a percentage, at most 100.")
        raise UserError(message.fill(name, _PENALTY))
    checks = [replace(check, weight=weights.get(check.name, check.weight)) for check in task.checks]
    if not weights or not any(check.weight for check in checks):
        message = Text(
            "{} に配点がありません。例: {} = 10",
            "{} gives no check any marks. Write lines such as: {} = 10",
        )
        raise UserError(message.fill(name, known[0]))
    return replace(task, checks=checks, repair_penalty=penalty)


def _is_title(line: str, known: list[str]) -> bool:
    """Check whether a line is a title, and not a weight for a misspelled check."""
    if match := _WEIGHT.fullmatch(line):
        return bool(match["unit"]) and match["name"] in _TOTALS
    first = re.match(r"\W*([a-z][a-z -]*?)\W*[=:,;\t]\W*[0-9]", line)
    return not any(name in line for name in known) and not (
        first and get_close_matches(first[1], known, 1, 0.7)
    )

"""quiz: ask for a question's answers, or ask new practice questions, one at a time."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from ..exercises.ap_r7_q3.teaching.practice import item_for, practice_keys
from ..study.practice import Practice
from ..study.quiz import Item, ItemRecord, Quiz
from .arguments import as_strings, require_integer, require_type
from .report import Report, Watch, ignore
from .studied import Task, is_exam, judge_for

PRACTICE_COUNT, MAX_ITEMS, MAX_SEED = 10, 30, 10**9


@dataclass(frozen=True)
class QuizReport(Quiz, Report):
    seed: int | None = None  # set for practice questions

    def answer(self, text: str) -> "QuizReport":
        require_type(str, text=text)
        return super().answer(text)

    @property
    def status(self) -> int:
        return 0 if self.score == len(self.records) else 1

    def _fields(self, lang: str) -> dict[str, object]:
        fields = {
            "score": self.score,
            "max_score": len(self.records),
            "answers": {key: record._asdict() for key, record in self.records.items()},
            "missed": self.missed,
        }
        return fields if self.seed is None else fields | {"seed": self.seed}


def quiz(
    *,
    task: Task = None,
    practice: bool = False,
    seed: int | None = None,
    count: int | None = None,
    items: Sequence[str] | None = None,
    watch: Watch = ignore,
) -> QuizReport:
    """Start a quiz. A seed or a count implies `practice`; `items` are keys from an earlier quiz."""
    judge = judge_for(task, watch)
    keys = [*judge.question.key]
    make_item: Callable[[str], Item] = item_for
    choose_keys: Callable[[int, int], list[str]] = practice_keys
    if not is_exam(task):
        own = Practice(judge)
        make_item, choose_keys = cache(own.item_for), own.keys
    if items is not None:
        keys, seed = as_strings("items", items)[:MAX_ITEMS], None
        for key in keys:
            make_item(key)  # raises an error for an unknown key
    elif practice or seed is not None or count is not None:
        seed = (
            random.randrange(10**4) if seed is None else require_integer("seed", seed, 0, MAX_SEED)
        )
        count = PRACTICE_COUNT if count is None else require_integer("count", count, 1, MAX_ITEMS)
        keys = choose_keys(seed, count)
    return QuizReport(make_item, dict.fromkeys(keys, ItemRecord()), seed=seed)

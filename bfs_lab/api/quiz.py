"""quiz: ask the exam's questions, or new practice questions, one at a time."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from ..exercises.ap_r7_q3.labels import LABELS
from ..exercises.ap_r7_q3.teaching.practice import item_for, practice_keys
from ..study.quiz import ItemRecord, Quiz
from .arguments import as_strings, require_integer, require_type
from .report import Report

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
    practice: bool = False,
    seed: int | None = None,
    count: int | None = None,
    items: Sequence[str] | None = None,
) -> QuizReport:
    """Start a quiz. A seed or a count implies `practice`; `items` are keys from an earlier quiz."""
    keys = LABELS
    if items is not None:
        keys, seed = as_strings("items", items)[:MAX_ITEMS], None
        for key in keys:
            item_for(key)  # raises an error for an unknown key
    elif practice or seed is not None or count is not None:
        seed = (
            random.randrange(10**4) if seed is None else require_integer("seed", seed, 0, MAX_SEED)
        )
        count = PRACTICE_COUNT if count is None else require_integer("count", count, 1, MAX_ITEMS)
        keys = practice_keys(seed, count)
    return QuizReport(item_for, dict.fromkeys(keys, ItemRecord()), seed=seed)

"""Make allowed inputs that are not among a task's cases, with the model answer's results."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any

from ...judge.search import Search
from ...questions.case_file import Line
from ...questions.question import Question
from ...text.errors import UserError
from ..marks.model import Case, Judge
from ..sandbox.guest.task_folder_harness import reply_shape
from .notation_model import NotationModel
from .python_inputs import varied_cases
from .python_model import PythonModel

_MOST_TRIED = 60


def fresh_cases(model: NotationModel | PythonModel, question: Question) -> dict[str, Case]:
    """Return each case by its text. The same folder always gives the same ones."""
    if isinstance(model, PythonModel):
        texts = varied_cases(question.cases, _MOST_TRIED, 0)
        return model.cases_that_run(texts, question.allowed) if texts else {}
    cases: dict[str, Case] = {}
    with suppress(UserError):  # The folder's check reports a case that cannot be run.
        search = Search(question)
        called = {call.name for example in search.domain.examples for call in example.calls}
        samples = [
            sample
            for sample in islice(search.samples(), 2 * _MOST_TRIED)
            if sample.input.calls and sample.input.given == search.domain.usual_globals
            if not sample.is_example and {call.name for call in sample.input.calls} <= called
        ]
        novel = [sample for sample in samples if sample.is_novel]
        for sample in [*novel, *reversed(samples)][:_MOST_TRIED]:
            text = search.domain.text(sample.input)
            with suppress(UserError):
                cases[text] = model.case(Line("", 0, text))
    return cases


def as_one_request(judge: Judge, cases: Sequence[Case]) -> tuple[list[Any], Callable[[str], bool]]:
    """Return a request for all the cases, and a function that says whether a reply passes."""

    @lru_cache(16)
    def passes(text: str) -> bool:
        with suppress(ValueError, TypeError, RecursionError):  # The reply may be forged.
            return all(
                reply_shape(*case.request)(data) and not judge(case, data)
                for case, data in zip(cases, json.loads(text), strict=True)
            )
        return False

    return ["several_cases", [case.request[1:] for case in cases]], passes

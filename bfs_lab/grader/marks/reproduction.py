"""Run each failing case again in a fresh interpreter, so that every report can be reproduced."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from ...text.language import Text, sentences
from ...text.safe import shorten
from ..sandbox.process import STOPS, Reply, Where
from ..sandbox.runner import Run
from .faults import explain
from .marking import Attempt
from .model import Case, Check, CheckResult, Failure

_LIMIT_STOPS = ("timeout", "memory", "output-limit")
_MOST_CALLS_SHOWN, _MOST_NAMED = 4, 3
_MOST_CONFIRMED, _CONFIRMING_SECONDS = 40, 1.0  # for the cases that an edit must pass on their own
_KEEPS_ITS_VALUE = Text(
    "変数 {}（{}）は、前の呼出しの値が次の呼出しに残ります。",
    "{} ({}): this variable keeps its value from one call to the next.",
)
_ONLY_AFTER = Text(
    "{0} だけを実行すると正しく、先に {1} を実行すると誤りになります。",
    "{0} is right when it runs alone, and wrong when it runs after {1}.",
)
_NEVER_ENDS = Text(
    "このループは終わりません。すべての変数が前と同じ値のまま、この行に戻ってきました。",
    "This loop never ends: it came back to this line with every variable as it was before.",
)


class Reproduction:
    """An attempt's results, with what running its failing cases again has shown."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._reruns = Run(skipped=attempt.run.skipped)  # they share one allowance of time
        self._observed: dict[str, tuple[Reply, Where | None]] = {}
        self.kept_state: Text | None = None  # names a variable that made a case fail
        self.never_ends = False
        self.checks = [*map(self._reproduce, attempt.checks)]

    def explain_loading(self) -> tuple[Text, Text | None, Text | None]:
        """Explain why the program did not load, as `faults.explain` does."""
        attempt = self._attempt
        what, hint, place = explain(attempt.run.loading, attempt.program, attempt.limits)
        if attempt.run.loading.kind in _LIMIT_STOPS:
            place, hint = self._describe_stop(self._observe([])[1])
        return what, hint, place

    def _reproduce(self, result: CheckResult) -> CheckResult:
        attempt, check = self._attempt, result.check
        if not (result.failure and result.failed_case):
            return result
        cases, replies = attempt.runner.cases[check.group], attempt.run.replies[check.group]
        index = cases.index(result.failed_case)
        if replies[-1].kind in _LIMIT_STOPS and check.group != attempt.run.cut_group:
            reply, where = self._observe([stopped := cases[len(replies) - 1]])
            place, hint = self._describe_stop(where)
            if index == len(replies) - 1 and attempt.failure(check, stopped, reply):
                return replace(result, failure=result.failure._replace(place=place, hint=hint))
            if result.stop and place:
                stop = Text("{}（{}）。", "{} ({}).").fill(result.stop, place)
                result = replace(result, stop=sentences(*filter(None, [stop, hint])))
        earlier = self._earlier_cases(check.group, index)
        if not earlier or (replies[index].kind in STOPS and check.group == attempt.run.cut_group):
            return result
        failure = self._failure_after([], check, cases[index]) or self._failure_from_earlier_calls(
            earlier, check, cases[index]
        )
        if failure is None or self._reruns.meter.ran_out:
            return result
        return replace(result, failure=failure)

    def _earlier_cases(self, group: str, index: int) -> list[Case]:
        """List the cases that ran before this one in the same interpreter."""
        earlier: list[Case] = []
        for name, replies in self._attempt.run.replies.items():
            cases = self._attempt.runner.cases[name]
            if name == group:
                earlier += cases[:index]
                break
            earlier = [] if replies[-1].kind in STOPS else earlier + cases
        return earlier

    def _ask(self, requests: Sequence[list[Any]]) -> list[Reply]:
        attempt = self._attempt
        return attempt.runner.ask(
            attempt.program, attempt.aliases, requests, attempt.limits, self._reruns
        )

    def _failure_after(self, earlier: Sequence[Case], check: Check, case: Case) -> Failure | None:
        replies = self._ask([other.request for other in (*earlier, case)])
        has_reached_case = len(replies) == len(earlier) + 2
        return self._attempt.failure(check, case, replies[-1]) if has_reached_case else None

    def _failure_from_earlier_calls(
        self, earlier: list[Case], check: Check, case: Case
    ) -> Failure | None:
        """Explain a case that passes on its own, with as few of the earlier calls as will do."""

        def fails_after(count: int) -> bool:
            return self._failure_after(earlier[:count], check, case) is not None

        calls = earlier[-1:]
        if not (failure := self._failure_after(calls, check, case)):
            count = bisect_left(range(len(earlier)), True, lo=1, key=fails_after)
            for calls in (earlier[count - 1 : count], earlier[:count]):
                if failure := self._failure_after(calls, check, case):
                    break
            else:
                return None
        shown = "; ".join(call.shown for call in calls[:_MOST_CALLS_SHOWN])
        before = Text("{}", "{}").fill(shown)
        if len(calls) > _MOST_CALLS_SHOWN:
            before = Text(
                "{} から {} までの {:,} 件", "{} and so on up to {} ({:,} cases in all)"
            ).fill(shown, calls[-1].shown, len(calls))
        variables = self._variables_to_blame(calls, check, case)
        hint = sentences(*variables, _ONLY_AFTER.fill(case.shown, before))
        if variables and not self._reruns.meter.ran_out:
            self.kept_state = self.kept_state or hint
        return failure._replace(hint=hint, place=None)  # the line that raised an error is innocent

    def _variables_to_blame(self, calls: list[Case], check: Check, case: Case) -> list[Text]:
        """Name the variables that the calls changed, and that make the case pass once restored."""
        opening = [["remember_variables"], *(call.request for call in calls)]
        kind, changed = self._ask([*opening, ["changed_variables"]])[-1]
        numbers = [*range(len(changed))] if kind == "value" and isinstance(changed, list) else []
        outcomes: dict[int, bool | None] = {}

        def passes_with(restored: list[int]) -> bool | None:
            """Return None if a variable cannot be restored."""
            replies = self._ask([*opening, ["restore_variables", restored], case.request])
            if replies[-2:-1] != [Reply("value", True)]:
                return None
            return not self._attempt.failure(check, case, replies[-1])

        for number in numbers:
            outcomes[number] = passes_with([number])
            if outcomes[number]:
                numbers = [number]
                break
        else:
            if numbers and passes_with(numbers):
                for number in outcomes:
                    if passes_with(others := [other for other in numbers if other != number]):
                        numbers = others
            else:
                numbers = [number for number in numbers if outcomes[number] is None]
        place = self._attempt.program.place
        return [
            _KEEPS_ITS_VALUE.fill(shorten(variable["name"], 60), where)
            for variable in (changed[number] for number in numbers[:_MOST_NAMED])
            if (where := place(variable["file"], variable["line"]))
        ]

    def _observe(self, cases: list[Case]) -> tuple[Reply, Where | None]:
        """Run a case under observation. Return the reply, and where it was if it was stopped."""
        attempt, requests = self._attempt, [case.request for case in cases]
        if (key := repr(requests)) not in self._observed:
            run = Run(skipped=attempt.run.skipped)
            *_, reply = attempt.runner.ask(
                attempt.program, attempt.aliases, requests, attempt.limits, run, is_observed=True
            )
            self._observed[key] = reply, run.meter.where if reply.kind in STOPS else None
        return self._observed[key]

    def _describe_stop(self, where: Where | None) -> tuple[Text | None, Text | None]:
        """Return the line, and a hint if the run has proved that it never ends."""
        if not where or not (place := self._attempt.program.place(where.file, where.line)):
            return None, None
        self.never_ends |= where.is_endless
        return place, _NEVER_ENDS if where.is_endless else None


def passes_without_leftovers(repaired: Attempt, failed: Sequence[tuple[Check, Case]]) -> bool:
    """Check that an edit does not rely on what earlier cases left, by running cases on their own.

    The cases that failed before the edit come first. Then each check's are taken from the last.
    """
    passed = [r.check for r in repaired.checks if r.status == "passed" and r.check.group]
    by_check = (
        [(check, case) for case in cases[:: -1 - len(cases) // _MOST_CONFIRMED]]
        for check in passed
        for cases in [repaired.runner.cases[check.group]]
    )
    tests = [test for test in failed if test[0] in passed]
    required = len(tests)
    tests += [test for turn in zip_longest(*by_check) for test in turn if test]
    seconds = 0.0
    for number, (check, case) in enumerate(tests[:_MOST_CONFIRMED]):
        if number >= required and seconds > _CONFIRMING_SECONDS:
            break
        run = Run(skipped=repaired.run.skipped)
        if not repaired.runner.count_passes(
            repaired.program, repaired.aliases, [(check.judge, case)], repaired.limits, run
        ):
            return False
        seconds += run.meter.seconds
    return True

"""Run each failing case again in a fresh interpreter, so that every report can be reproduced."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from ...text.language import Text, sentences
from ...text.safe import shorten
from ..sandbox.guest.whereabouts import DEEP_RECURSION
from ..sandbox.limits import STOPS, Limits, Meter, Reply, Where
from ..sandbox.runner import Run
from .faults import explain
from .marking import Attempt
from .model import Case, Check, CheckResult, Failure

# A stop is looked into with this share of the limits, so that it is not paid for twice.
_SHARE_OF_TIME, _LEAST_SECONDS = 0.1, 0.1
_SHARE_OF_MEMORY, _LEAST_MEGABYTES = 0.25, 128
_MOST_CALLS_SHOWN, _MOST_NAMED = 4, 3
_MOST_CONFIRMED, _CONFIRMING_SECONDS = 40, 0.25  # for the cases that an edit must pass on their own
_KEEPS_ITS_VALUE = Text(
    "変数 {}（{}）は、前の呼出しの値が次の呼出しに残ります。",
    "{} ({}): this variable keeps its value from one call to the next.",
)
_ONLY_AFTER = Text(
    "{0} だけを実行すると正しく、先に {1} を実行すると誤りになります。",
    "{0} is right when it runs alone, and wrong when it runs after {1}.",
)
_NEVER_ENDS = {
    "repeats": Text(
        "このループは終わりません。すべての変数が前と同じ値のまま、この行に戻ってきました。",
        "This loop never ends: it came back to this line with every variable as it was before.",
    ),
    "stuck": Text(
        "このループは終わりません。ループの中に、条件の値を変える文も、break や return もありません。",
        "This loop never ends: nothing in it changes its condition, and it has no break or return.",
    ),
}
_RECURSING = Text(
    "止まったとき、再帰呼出しの深さが {:,} 以上になっていました。再帰が終わる条件を確かめてください。",
    "It was stopped in a recursion at least {:,} calls deep. Check that the recursion reaches a case that ends it.",
).fill(DEEP_RECURSION)


class Reproduction:
    """An attempt's results, with what running its failing cases again has shown."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._reruns = Run(skipped=attempt.run.skipped)  # they share one allowance of time
        self._observed: dict[str, tuple[Reply, Where | None]] = {}
        self.kept_state: Text | None = None  # names a variable that made a case fail
        self.never_ends = self.is_deep = False
        self._limits = attempt.limits  # for the case that is being run again
        self.checks = [*map(self._reproduce, attempt.checks)]

    def explain_loading(self) -> tuple[Text, Text | None, Text | None]:
        """Explain why the program did not load, as `faults.explain` does."""
        attempt = self._attempt
        what, hint, place = explain(attempt.run.loading, attempt.program, attempt.limits)
        if attempt.run.loading.kind in STOPS:
            where = self._observe([], attempt.run.loading, attempt.run.meter.ran_out)[1]
            place, hint = self._describe_stop(where)
        return what, hint, place

    def _reproduce(self, result: CheckResult) -> CheckResult:
        attempt, check = self._attempt, result.check
        if not (result.failure and result.failed_case):
            return result
        cases, replies = attempt.runner.cases[check.group], attempt.run.replies[check.group]
        index = cases.index(result.failed_case)
        if replies[-1].kind in STOPS:
            stopped, is_cut = cases[len(replies) - 1], check.group == attempt.run.cut_group
            reply, where = self._observe([stopped], replies[-1], is_cut)
            place, hint = self._describe_stop(where)
            if index == len(replies) - 1 and attempt.failure(check, stopped, reply):
                return replace(result, failure=result.failure._replace(place=place, hint=hint))
            if result.stop and place:
                stop = Text("{}（{}）。", "{} ({}).").fill(result.stop, place)
                result = replace(result, stop=sentences(*filter(None, [stop, hint])))
        earlier = self._earlier_cases(check.group, index)
        if not earlier or (replies[index].kind in STOPS and check.group == attempt.run.cut_group):
            return result
        is_time_out = replies[index].kind == "timeout"
        self._limits = self._short_limits() if is_time_out else attempt.limits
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
        replies = attempt.runner.ask(
            attempt.program, attempt.aliases, requests, self._limits, self._reruns
        )
        time_out = Reply("timeout", attempt.limits.call_seconds)  # as the first run found
        return [time_out if reply.kind == "timeout" else reply for reply in replies]

    def _short_limits(self) -> Limits:
        """Allow much less than a time-out, but well over the longest call that ended."""
        limits, longest = self._attempt.limits, self._attempt.run.meter.longest_call
        seconds = max(_LEAST_SECONDS, _SHARE_OF_TIME * limits.call_seconds, 2 * longest)
        # Real time varies, so trusted work cannot be held to a narrow margin.
        seconds += limits.trusted
        return replace(limits, call_seconds=min(seconds, limits.call_seconds))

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

    def _observe(self, cases: list[Case], stop: Reply, is_cut: bool) -> tuple[Reply, Where | None]:
        """Run a stopped case briefly under observation. Return the reply, and where it was.

        `is_cut` says that the submission's total time ran out, and not the case's own.
        """
        attempt, requests = self._attempt, [case.request for case in cases]
        if (key := repr(requests)) in self._observed:
            return self._observed[key]
        limits, run = self._short_limits(), Run(skipped=attempt.run.skipped)
        if is_cut and cases:
            seconds = min(limits.call_seconds, attempt.run.meter.last_call)
            limits = replace(
                limits, call_seconds=seconds, extra_loading_seconds=limits.call_seconds
            )
        if stop.kind == "memory":
            megabytes = max(_LEAST_MEGABYTES, int(_SHARE_OF_MEMORY * limits.memory_mb))
            limits = replace(limits, memory_mb=min(megabytes, limits.memory_mb))
        *earlier, reply = attempt.runner.ask(
            attempt.program, attempt.aliases, requests, limits, run, is_observed=True
        )
        where = run.meter.where if reply.kind in STOPS and len(earlier) == len(cases) else None
        if stop.kind == "crash" and where and where.verdict != "recursing":
            where = None  # a crash may come long after the last report
        self._observed[key] = reply, where
        return reply, where

    def _describe_stop(self, where: Where | None) -> tuple[Text | None, Text | None]:
        """Return the line, and a hint if the run has shown why it did not end."""
        if not where or not (place := self._attempt.program.place(where.file, where.line)):
            return None, None
        self.never_ends |= where.verdict in _NEVER_ENDS
        self.is_deep |= where.verdict == "recursing"
        return place, _RECURSING if where.verdict == "recursing" else _NEVER_ENDS.get(where.verdict)


def passes_without_leftovers(
    repaired: Attempt, failed: Sequence[tuple[Check, Case]], meter: Meter
) -> bool:
    """Check that an edit does not rely on what earlier cases left, by running cases on their own.

    The cases that failed before the edit come first. Then each check's are taken from the last.
    The time that this takes is added to `meter`.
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
    began = meter.seconds
    for number, (check, case) in enumerate(tests[:_MOST_CONFIRMED]):
        if number >= required and meter.seconds - began > _CONFIRMING_SECONDS:
            break
        run = Run(skipped=repaired.run.skipped)
        passes = repaired.runner.count_passes(
            repaired.program, repaired.aliases, [(check.judge, case)], repaired.limits, run
        )
        meter.seconds += run.meter.seconds
        if not passes:
            return False
    return True

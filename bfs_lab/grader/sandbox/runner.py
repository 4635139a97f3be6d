"""Run one program on a task's cases, and restart it if a limit or a crash stops it."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..marks.model import Case, Judge, Task
from ..submissions.programs import StudentProgram
from .limits import STOPS, Limits, Meter, Reply
from .process import run_requests
from .workers import Spare

MAX_STOPS = 2  # a submission that has been stopped this often is not started again
PROBE = "calls"  # the group of cases that records which functions are called; it has no check
_TRIAL_LOADING_SECONDS = 1
_MOST_SKIPPED = 3  # top-level statements that reach a limit


@dataclass
class Run:
    loading: Reply = field(default_factory=lambda: Reply("value"))
    replies: dict[str, list[Reply]] = field(default_factory=dict)
    meter: Meter = field(default_factory=Meter)
    skipped: list[int] = field(default_factory=list)  # the lines of statements that were stopped
    cut_group: str | None = None  # the group in which the submission's total time ran out
    passes_fresh_batch: bool = False


@dataclass
class Runner:
    task: Task
    cases: Mapping[str, list[Case]]
    cancel: threading.Event

    def run(
        self,
        program: StudentProgram,
        aliases: Mapping[str, str],
        limits: Limits,
        skipped: Sequence[int] = (),
    ) -> Run:
        """Run every group. A stop skips the rest of its group, and a fresh interpreter runs the next."""
        run, stops = Run(skipped=[*skipped]), 0
        groups = [
            group for group in dict.fromkeys(check.group for check in self.task.checks) if group
        ]
        groups += [PROBE] if PROBE in self.cases else []
        while groups and stops < MAX_STOPS and not run.meter.ran_out:
            loading, *rest = self._ask_groups(program, aliases, groups, limits, run)
            if (
                loading.kind in STOPS
                and run.meter.doubtful_line
                and len(run.skipped) < _MOST_SKIPPED
            ):
                run.skipped.append(run.meter.doubtful_line)
                run.meter = Meter()  # do not count the time spent in the skipped statement
                continue
            if not run.replies:
                run.loading = loading
                if loading.kind != "value":
                    break
            while rest:
                run.cut_group = group = groups.pop(0)
                count = len(self.cases[group])
                run.replies[group], rest = rest[:count], rest[count:]
            groups, stops = [group for group in groups if self._may_earn(group, run)], stops + 1
        run.cut_group = run.cut_group if run.meter.ran_out else None
        return run

    def _ask_groups(
        self,
        program: StudentProgram,
        aliases: Mapping[str, str],
        groups: Sequence[str],
        limits: Limits,
        run: Run,
    ) -> list[Reply]:
        """Send the groups' cases. If all pass, send the fresh inputs too, at no cost in time."""
        cases = [case for group in groups for case in self.cases[group]]
        requests = [case.request for case in cases]
        if run.replies or not self.task.fresh_batch:
            return self.ask(program, aliases, requests, limits, run)
        (batch, batch_passes), judge = self.task.fresh_batch, self.task.fresh_tests[0][0]
        all_pass = True

        def goes_on(index: int, reply: Reply) -> bool:
            nonlocal all_pass
            if index == len(cases):
                run.passes_fresh_batch = reply.kind == "value" and batch_passes(reply.data)
                return False
            all_pass = all_pass and reply.kind == "value" and not judge(cases[index], reply.data)
            if index == len(cases) - 1:
                run.meter = replace(run.meter)  # The interpreter goes on with the old one.
                return all_pass
            return True

        replies = self.ask(
            program, aliases, [*requests, batch], limits, run, goes_on, at_least=len(cases)
        )
        return replies[: 1 + len(cases)]

    def ask(
        self,
        program: StudentProgram,
        aliases: Mapping[str, str],
        requests: Sequence[list[Any]],
        limits: Limits,
        run: Run,
        go_on: Callable[[int, Reply], bool] | None = None,
        is_trial: bool = False,
        is_observed: bool = False,
        spare: Spare | None = None,
        at_least: int = 1,
    ) -> list[Reply]:
        """Load the program in a fresh interpreter and send it the requests: see run_requests."""
        return run_requests(
            program.files,
            self.task.harness,
            requests,
            limits,
            self.cancel,
            run.meter,
            program.data,
            go_on,
            spare,
            at_least,
            aliases=dict(aliases),
            skipped=run.skipped,
            is_notebook=bool(program.cells),
            trial_seconds=limits.call_seconds if is_trial else 0,
            entry=self.task.entry,
            reading=program.reading,
            is_observed=is_observed,
        )

    def count_passes(
        self,
        program: StudentProgram,
        aliases: Mapping[str, str],
        tests: Sequence[tuple[Judge, Case]],
        limits: Limits,
        run: Run,
        spare: Spare | None = None,
    ) -> int:
        """Try an edited program, and return how many tests it passes before it first fails one."""
        passed = 0

        def passes(index: int, reply: Reply) -> bool:
            nonlocal passed
            judge, case = tests[index]
            passed += reply.kind == "value" and not judge(case, reply.data)
            return passed > index

        requests = [case.request for _, case in tests]
        limits = replace(limits, extra_loading_seconds=_TRIAL_LOADING_SECONDS)
        self.ask(program, aliases, requests, limits, run, passes, is_trial=True, spare=spare)
        return passed

    def _may_earn(self, group: str, run: Run) -> bool:
        """Return False if each of the group's checks needs one that stopped at its first case."""
        groups = {check.name: check.group for check in self.task.checks}
        needed = [
            groups.get(check.needs or "", "") for check in self.task.checks if check.group == group
        ]
        hopeless = [
            other in run.replies and run.replies[other][0].kind in STOPS for other in needed
        ]
        return not (hopeless and all(hopeless))

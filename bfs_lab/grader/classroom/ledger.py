"""Derive a class's rows from its saved records. Nothing here is stored."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ...text.language import Text
from ..marks.model import Result
from .advice import with_advice
from .history import History
from .identity import Settlement, identify
from .record_json import collector_paused, digest
from .records import Attempt, Decision
from .roster import Roster
from .roster_index import RosterIndex
from .saved import SavedResults

_WHICH_SCALE = Text(
    "教員の得点 {0:g} は、{1:g} 点満点と {2:g} 点満点（課題）のどちらですか。",
    "Is your score of {0:g} out of {1:g}, or out of {2:g}, as in the task?",
)
_TO_GIVE_THE_SCALE = Text(
    "教員の指定の表に {0:g}/{1:g} か {0:g}/{2:g} と書いてください。",
    "Write {0:g}/{1:g} or {0:g}/{2:g} in the overrides.",
)


class Ledger:
    """The rows of a class, each with its history. Make a new one after adding attempts."""

    @collector_paused()
    def __init__(self, saved: SavedResults, roster: Roster | None) -> None:
        self.saved, keys = saved, [*saved.attempts]
        evidence = [attempt.evidence for attempt in saved.attempts.values()]
        self.identities = identify(evidence, roster, settlements(saved))
        self.histories = [
            History(saved, row, [keys[index] for index in row.attempts])
            for row in self.identities.rows
        ]
        self.history_of = {key: history for history in self.histories for key in history.attempts}
        for decision in saved.decisions:
            if decision.subject != "student":
                self.history_of[decision.attempt].decisions.append(decision)

    def decide(self, decision: Decision) -> None:
        """Save a decision about a mark, a comment, a file or an attempt."""
        self.saved.add(decision)
        self.history_of[decision.attempt].decisions.append(decision)

    def shown(self) -> list[History]:
        """Return the rows that have work, or a decision that still stands."""
        return [history for history in self.histories if history.hand_ins or history.in_force()]

    @collector_paused()
    def results(self, histories: Sequence[History], sheet_maximum: float | None) -> list[Result]:
        """Return these rows' results. `sheet_maximum` is that of the gradebook's column."""
        scales = self._other_scales(sheet_maximum)
        results = []
        for history in histories:
            result = history.result()
            if (given := history.in_force().get("score")) and given in scales:
                numbers = float(given.value or 0), scales[given], given.out_of
                doubt = with_advice(_WHICH_SCALE.fill(*numbers), _TO_GIVE_THE_SCALE.fill(*numbers))
                review, doubts = [doubt, *result.review], [*result.doubts, doubt]
                result = replace(result, review=review, doubts=doubts)
            results.append(result)
        return results

    def _other_scales(self, sheet_maximum: float | None) -> dict[Decision, float]:
        """Map each bare score that may not be on the task's scale to the scale that it suggests."""
        by_sheet: dict[str, dict[Decision, float]] = defaultdict(dict)
        for history in self.histories:
            given = history.in_force().get("score")
            # 0 is the same on every scale.
            if given and given.is_bare and (score := float(given.value or 0)):
                by_sheet[given.sheet][given] = score
        scales: dict[Decision, float] = {}
        for scores in by_sheet.values():
            largest = max(scores.values())  # One large number shows which scale its sheet uses.
            for given, score in scores.items():
                if sheet_maximum and largest <= sheet_maximum < given.out_of:
                    scales[given] = sheet_maximum
                elif score < 1 and score < given.out_of / 50:  # A spreadsheet stores 80% as 0.8.
                    scales[given] = 1
        return scales


def settlements(saved: SavedResults) -> list[Settlement]:
    """Return the teacher's answers about who is who that still stand, the oldest first."""
    answers: dict[str, Settlement] = {}
    for decision in saved.decisions:
        if decision.subject == "student":
            answers.pop(work := saved.attempts[decision.attempt].evidence.key, None)
            if decision.value is not None:
                answers[work] = Settlement(work, decision.value, decision.listed_as)
    return [*answers.values()]


def add_attempts(
    saved: SavedResults, attempts: Sequence[Attempt], roster: Roster | None
) -> list[str]:
    """Add one run's attempts, which are given oldest first, and return their ids."""
    known, older = len(saved.attempts), set[int]()
    listed = RosterIndex(roster)
    attempts = [replace(one, evidence=listed.noted_on(one.evidence)) for one in attempts]
    together = [*saved.attempts.values(), *attempts]
    if known and attempts:
        for row in identify([one.evidence for one in together], roster, settlements(saved)).rows:
            works = [(together[index].work, together[index].occasion) for index in row.attempts]
            earlier = works[: sum(index < known for index in row.attempts)]
            if works[-1] in earlier:  # What came before work that we already have is older than it.
                older.update(row.attempts[:-1])
    run = digest([attempt.work for attempt in attempts])
    return [
        saved.add(replace(attempt, run=run, is_older=index in older))
        for index, attempt in enumerate(attempts, known)
    ]

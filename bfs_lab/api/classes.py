"""The teacher's files about a class, as `grade` and `check_responses` take them."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ..text.errors import Remedy, UserError
from ..text.files import MAX_RESULTS_BYTES
from ..text.language import Text
from .arguments import text_of
from .libraries import require_teachers_libraries

if TYPE_CHECKING:
    from ..grader.classroom.gradebook import Gradebook


class File(NamedTuple):
    name: str  # Only messages use the name.
    content: str | bytes


class Records(NamedTuple):
    roster: File | None = None
    results: File | None = None  # What `saved()` of an earlier report returned.
    overrides: File | None = None
    seen: File | None = None  # The `seen` of an earlier report.
    column: str | None = None  # The gradebook's column for this task, if the roster has several.

    def gradebook(self, column: str | None = None) -> Gradebook:
        """Prepare to write the marks into the roster, in the named column."""
        require_teachers_libraries()
        from ..grader.classroom import gradebook, roster

        if self.roster is None:
            message = Text("成績表を書くには名簿が必要です。", "A gradebook needs the roster.")
            raise UserError(message, Remedy("roster"))
        return gradebook.Gradebook(roster.read_roster(*self.roster), column or self.column)

    def decoded(
        self,
    ) -> tuple[File | None, File | None, File | None, tuple[str, str] | None, str | None]:
        """Return the fields, with `seen` as text. The others' readers also take bytes."""
        results, seen = self.results, self.seen
        if results and not (
            isinstance(results.content, bytes) and len(results.content) <= MAX_RESULTS_BYTES
        ):
            results = File(results.name, text_of(results.content, results.name, MAX_RESULTS_BYTES))
        seen_text = seen and (seen.name, text_of(seen.content, seen.name, MAX_RESULTS_BYTES))
        return self.roster, results, self.overrides, seen_text, self.column

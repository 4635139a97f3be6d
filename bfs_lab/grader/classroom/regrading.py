"""What grading the saved work again has changed."""

from collections.abc import Iterator
from typing import NamedTuple

from ...text.language import Text


class MarkChange(NamedTuple):
    student: str
    before: tuple[float, float] | None  # The score and the maximum, or None if it had no mark.
    after: tuple[float, float]
    is_overridden: bool


class Regrading(NamedTuple):
    changed: list[MarkChange]
    not_regraded: list[tuple[str, Text]]  # Each student, with the reason.

    def lines(self) -> Iterator[Text]:
        yield Text("採点し直して、{} 人の点が変わりました。", "Regrading changed {} mark(s).").fill(
            len(self.changed)
        )
        for student, before, after, is_overridden in self.changed:
            line = Text("  {}: {} → {}", "  {}: {} → {}")
            if is_overridden:
                line = Text(
                    "  {}: {} → {}（教員の得点は有効なままです）",
                    "  {}: {} → {} (your own score still counts)",
                )
            yield line.fill(student, _shown(before), _shown(after))
        for student, reason in self.not_regraded:
            yield Text("{} は採点し直せません。{}", "Cannot regrade {}. {}").fill(student, reason)

    def data(self, lang: str) -> dict[str, object]:
        return {
            "changed": [
                {"student": student, "before": before and before[0], "after": after[0]}
                for student, before, after, _ in self.changed
            ],
            "not_regraded": [
                {"student": student, "reason": reason.say(lang)}
                for student, reason in self.not_regraded
            ],
        }


def _shown(mark: tuple[float, float] | None) -> str:
    return f"{mark[0]:g}/{mark[1]:g}" if mark else "-"

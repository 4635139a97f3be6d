"""The reports of `grade` and `check_responses`. Importing this module loads the grader."""

from ..grader.classroom.marking import ClassMarks
from ..grader.reports.json_data import grade_data, responses_data
from .report import Report


class ClassReport(ClassMarks, Report):
    @property
    def status(self) -> int:
        if self.unreached:
            return 130
        return 0 if all(result.status == "passed" for result in self.results) else 1

    def _regrading_fields(self, lang: str) -> dict[str, object]:
        return {"regrade": self.regrading.data(lang)} if self.regrading else {}


class GradeReport(ClassReport):
    def _fields(self, lang: str) -> dict[str, object]:
        return grade_data(self, lang) | self._regrading_fields(lang)


class ResponsesReport(ClassReport):
    def _fields(self, lang: str) -> dict[str, object]:
        return responses_data(self, lang) | self._regrading_fields(lang)

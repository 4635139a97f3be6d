"""Give classroom/overrides.py the class `Line`, which has moved to questions/case_file.py."""

from ...questions.case_file import Line

__all__ = ["Line"]

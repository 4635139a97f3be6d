"""What the teacher's page does with its folder. Importing this loads the grader."""

from ...grader.classroom.advice import without_advice
from ...grader.classroom.decisions_by_hand import Edit, StaleEditError
from ...grader.classroom.desk import Desk, Student

__all__ = ["Desk", "Edit", "StaleEditError", "Student", "without_advice"]

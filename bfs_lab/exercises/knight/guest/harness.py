"""Call a student's solution of the knight's path."""

from ....grader.sandbox.guest.loader import Submission
from ....grader.sandbox.guest.names import safe_value
from ....grader.sandbox.guest.shapes import Shape, is_safe_value

ENTRY = ("checkio", "knight_path")
INPUT_TEXT, ALLOWS_INPUT_IN_CALLS = "b1-d5", False


def moves(submission: Submission, move: str) -> object:
    return safe_value(submission.function(*ENTRY)(move))


def reply_shape(name: str, move: str) -> Shape:
    return is_safe_value

"""Calling a knight submission."""

from ....grader.sandbox.guest.loader import Submission
from ....grader.sandbox.guest.names import plain

ENTRY = ("checkio", "knight_path")
TYPED, ANSWERS_CALLS = "b1-d5", False


def moves(submission: Submission, move: str) -> object:
    return plain(submission.function(*ENTRY)(move))

"""Calling a knight submission."""

from .loader import Submission, plain

ENTRY = ("checkio", "knight_path")


def moves(submission: Submission, move: str) -> object:
    return plain(submission.function(*ENTRY)(move))

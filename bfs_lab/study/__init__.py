"""Hints, explanations, quizzes and practice, for any question."""

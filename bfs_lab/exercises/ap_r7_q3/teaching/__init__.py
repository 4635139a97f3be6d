"""Hints, the commentary, quiz questions and practice questions."""

"""Judgements and quizzes for any question. An exercise supplies its own items."""

"""The exam's quiz questions and practice questions."""

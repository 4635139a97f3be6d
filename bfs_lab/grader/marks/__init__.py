"""Checks, rubrics and results: how a submission gets its mark."""

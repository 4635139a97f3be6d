"""Makoto Hiroi's two programs for the hexagram sliding puzzle."""

"""Makoto Hiroi's two programs for a hexagram sliding puzzle, ported line by line.

`slide_star` finds a shortest solution; `slide_star_max` finds the hardest boards.
"""

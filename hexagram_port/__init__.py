"""Makoto Hiroi's two programs for a hexagram sliding puzzle, ported line by line.

`slide_star` finds a shortest solution; `slide_star_max` finds the hardest boards.
"""

import sys

if sys.argv[:1] == ["-m"] and __name__ in sys.orig_argv:
    # `python -m` puts the current folder first, and a student's random.py may lie there.
    sys.path.append(sys.path.pop(0))

"""CheckiO's "The shortest Knight's path", solved as the blog summer_tree_home solves it."""

import sys

if sys.argv[:1] == ["-m"] and __name__ in sys.orig_argv:
    # `python -m` puts the current folder first, and a student's random.py may lie there.
    sys.path.append(sys.path.pop(0))

from .solution import checkio

__all__ = ["checkio"]

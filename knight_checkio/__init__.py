"""CheckiO's "The shortest Knight's path", solved as the blog summer_tree_home solves it."""

from .solution import checkio

__all__ = ["checkio"]

"""Everything modern in bfs-lab: the solver, the study tools, the grader and the interpreter."""

__version__ = "0.1.0"

"""A fast solver for sliding puzzles: IDA* with additive pattern databases. Start at solver.py."""

"""Compare a student's translation with its source program, line by line."""

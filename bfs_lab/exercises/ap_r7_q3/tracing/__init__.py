"""Show the search step by step, and as a tree."""

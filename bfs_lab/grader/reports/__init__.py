"""Reports of a class's results, for people and for other programs."""

"""The results of a class, for people and for other programs."""

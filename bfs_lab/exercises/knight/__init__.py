"""CheckiO's "The shortest Knight's path" mission."""

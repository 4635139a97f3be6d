"""What follows the marking: the roster, the gradebook, saved marks, overrides and copied work."""

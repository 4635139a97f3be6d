"""A task made from a teacher's own program and cases."""

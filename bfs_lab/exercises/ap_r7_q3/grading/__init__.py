"""The cases and checks for a student's translation of the exam's program."""

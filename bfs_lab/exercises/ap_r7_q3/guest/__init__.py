"""The code that runs beside a student's translation of the exam's program."""

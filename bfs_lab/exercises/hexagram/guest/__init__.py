"""The code that runs beside a student's port of a hexagram program."""

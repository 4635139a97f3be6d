"""The code that runs beside a student's solution of the knight's mission."""

"""Run a submission. The folder guest/ holds the code that runs beside it."""

"""Make a grading task from a teacher's task folder. The folder's program is the "model"."""

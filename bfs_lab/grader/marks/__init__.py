"""Give a submission its marks, using a task's checks and the teacher's rubric."""

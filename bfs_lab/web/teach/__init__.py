"""The teacher's page: tasks, classes, marking and returning, in a browser on this machine."""

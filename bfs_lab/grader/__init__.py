"""Grade students' Python programs, and manage a class's marks."""

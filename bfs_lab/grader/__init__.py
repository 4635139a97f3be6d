"""Grade students' translations, each in a process of its own."""

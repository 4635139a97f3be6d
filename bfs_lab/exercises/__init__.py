"""The built-in exercises. Everything about one exercise is in its own folder."""

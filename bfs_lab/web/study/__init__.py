"""The study app: one page, its bridge to the library, and the two ways to open it."""

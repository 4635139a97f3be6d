"""The study app: one page, its bridge to the api, and the two ways to open it."""

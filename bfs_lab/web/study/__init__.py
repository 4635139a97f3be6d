"""The study app: its page, its bridge to the library, the local server and the one-file site."""

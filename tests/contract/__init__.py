"""What the user docs promise: flags, JSON keys, exit statuses, library names and stored files.

These tests use only the command line and documented names, and they compare no message. A change
that breaks one of them breaks a user's script or file.

Each folder of `stored/` is named for a commit. It holds files that this commit wrote or read, and
the JSON that it printed for them. Never edit them or write them again: add a folder for a later
commit instead. The students and their work are invented.
"""

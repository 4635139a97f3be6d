"""Find each student's program in the files, folders and zips that a teacher downloaded.

`downloads.read_download` finds the students, and `programs.candidate_programs` finds their
programs. To support another platform, write a reader in platforms.py and add it to `PLATFORMS`.
"""

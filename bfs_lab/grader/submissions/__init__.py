"""Find each student's program in the files, folders and zips that a teacher downloaded.

`downloads.read_download` finds the students, and `programs.candidate_programs` finds their
programs. To support another platform, write a reader in platforms.py, add it to `PLATFORMS` there,
and add its name to `LAYOUTS` in api/grade.py.
"""

"""Recorded verdicts, marks, traces and outputs, replayed through the command line.

Each line of a file in `data/` is one record. Its `gives` is the recorded result, and its other
keys are the input. A record holds no message, so rewording one changes nothing here.

A record with `on_request` is costly, for example because the grader tries every edit or waits for
a time limit. It is replayed only when `BFS_LAB_WHOLE_CORPUS` is set.

To add a record, add a line without `gives`. To record results, run the tests in one process with
`BFS_LAB_RECORD` set, and then read the difference before you commit it:

    BFS_LAB_RECORD=1 python -m pytest tests/corpus
"""

"""Judge a candidate's answers by running them in the literal translation."""

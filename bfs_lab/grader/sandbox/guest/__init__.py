"""Code that runs in a submission's interpreter. It never sees the expected values."""

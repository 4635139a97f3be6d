"""Code that runs in a submission's process. It never sees the expected values."""

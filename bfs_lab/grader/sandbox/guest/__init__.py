"""What runs in a submission's process. It imports nothing else of ours, and knows no expected value."""

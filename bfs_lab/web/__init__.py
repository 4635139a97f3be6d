"""The pages that open in a browser."""

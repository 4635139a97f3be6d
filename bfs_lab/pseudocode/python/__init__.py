"""The notation as literal Python. `translation.translate` is the way in."""

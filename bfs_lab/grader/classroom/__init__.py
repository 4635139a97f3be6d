"""A whole class: its roster, marks, saved results, overrides, gradebook and copied work."""

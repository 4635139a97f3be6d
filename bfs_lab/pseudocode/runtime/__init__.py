"""Values, evaluation, limits, built-in classes and observers."""

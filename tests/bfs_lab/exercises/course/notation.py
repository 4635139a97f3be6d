def notation(value):
    """Write a value as the pseudocode does."""
    if isinstance(value, list):
        return "{" + ", ".join(map(notation, value)) + "}"
    if isinstance(value, str):
        return f'"{value}"'
    return str(value).lower()

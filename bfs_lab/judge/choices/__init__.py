"""Judge the choices of a question against its stated results, or against its key."""

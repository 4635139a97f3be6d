"""The inputs of a question: their form, which of them are allowed, and how to make them."""

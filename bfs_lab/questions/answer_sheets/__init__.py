"""Read labelled answers in the ways that people write them."""

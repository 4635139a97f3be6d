"""Handle text: messages in two languages, errors, reading and writing files, and safe output."""

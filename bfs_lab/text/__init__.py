"""Users' text: decoding files, character width, the two languages and safe output."""

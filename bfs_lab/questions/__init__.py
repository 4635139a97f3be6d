"""Any pasted multiple-choice question: its parts, what its prose says, and a verdict on each choice."""

"""Put an answer beside the key: search for an input on which they differ, and give the verdict."""

"""Reading files into text that remembers where it came from."""

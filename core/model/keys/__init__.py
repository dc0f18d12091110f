"""The kinds of value that a key of a file can hold, and how each is read."""

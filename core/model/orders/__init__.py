"""Orders: how a game declares them, and how typed ones are read."""

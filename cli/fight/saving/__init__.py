"""Opening a fight from its files, and saving it."""

"""Reading encounter files, and writing saved fights."""

"""The rules of dice and combat. Nothing here does I/O or keeps state between calls."""

"""The commands that change a fight between rounds, or look back on it."""

"""A fight in any game: its combatants, its state, and the frame of a round."""

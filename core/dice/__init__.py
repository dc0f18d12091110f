"""Dice notation, its evaluation, the sources of dice, and exact distributions."""

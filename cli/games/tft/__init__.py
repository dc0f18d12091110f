"""The Fantasy Trip, with parries and shield blocks.

fracas tft parry --dx 12
fracas tft fight @duel
"""

OPERATIONS = {"commands": ("attack", "parry", "block"), "saves": ("save",)}

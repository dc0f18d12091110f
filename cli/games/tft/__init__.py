"""The Fantasy Trip, with parries and shield blocks.

A flag may be spelt as on a sheet, as --dex for --dx, and --damage is the same as --hits. If the
player has thrown the dice, --roll is their total. Every command takes --odds, --dice FACES,
--seed TEXT, -n TIMES, -q and --json.

fracas tft parry --dx 12
fracas tft fight @duel
"""

OPERATIONS = {"commands": ("attack", "parry", "block"), "saves": ("save",)}

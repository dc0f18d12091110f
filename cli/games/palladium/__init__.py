"""Palladium, by a house-ruled combat primer.

If the player has thrown the dice, --roll is what they show, with no bonus. In `strike`, --parry,
--dodge, --entangle and --roll-with-impact give the target's bonus. Every command takes --odds,
--dice FACES, --seed TEXT, -n TIMES, -q and --json.

fracas palladium strike --bonus 2 --damage 2d6
fracas palladium round @dragon
"""

OPERATIONS = {
    "commands": ("initiative", "timing", "strike", "damage"),
    "reactions": ("parry", "dodge", "entangle", "roll-with-impact"),
    "saves": ("save", "skill"),
}

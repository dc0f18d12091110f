"""Tunnels & Trolls, with nine combat tricks.

A flag may be spelt as on a sheet, as --luck for --lk, and --stat is also any attribute's name. If
the player has thrown the dice, --roll is the saving roll's total, and --total is the attack with
its adds. Leave out what you do not know, and the rest is worked out. Every command takes --odds,
--dice FACES, --seed TEXT, -n TIMES, -q and --json.

fracas tnt monster 80
fracas tnt round @ford
"""

OPERATIONS = {
    "saves": ("sr",),
    "combat": ("monster", "adds", "attack", "hits", "berserk"),
    "offence": ("parry", "all-out"),
    "shots": ("called-shot", "killing-blow", "mess-with-mage"),
    "defence": ("soak", "roll-with-punch", "deaths-door", "first-aid", "subdue"),
}

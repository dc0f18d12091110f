"""The flags that several Tunnels & Trolls commands take."""

from typing import Annotated

from fracas.cli.options import armour, arms, choice, number, signed
from fracas.core.dice.weapons import Weapon
from fracas.core.games.tnt.editions import EditionName
from fracas.core.games.tnt.switches import EDITION

REALLY_STOPS = "Hits that {} armour really stops, a warrior's doubling included."

Arms = Annotated[Weapon | None, arms("Dice and flat adds, as in 3d+4 or 3+4.")]
Adds = Annotated[int, signed("Personal adds.")]
Armor = Annotated[int, armour(REALLY_STOPS.format("its"))]
Hits = Annotated[int, number("The hits that the fighter takes, before armour.")]
Luck = Annotated[int | None, number("Luck.")]
Total = Annotated[int | None, number("The attack with all its adds, if it is already rolled.")]
Edition = Annotated[EditionName, choice(EDITION)]

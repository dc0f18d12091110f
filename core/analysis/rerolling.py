"""Rolling the dice on sheets afresh for each simulated fight."""

from collections.abc import Iterator
from functools import partial

from fracas.core.dice.labelled import LabelledDice
from fracas.core.dice.weapons import Weapon
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import PARTY, AnyCombatant, Identity, SheetDice
from fracas.core.model.fight.rolled_sheets import rolled_members, with_numbers

_MOST_KEPT = 10_000
_Numbers = dict[str, int] | None
"""What was rolled for a combatant, or None if its group's count leaves it out."""


class Reroller:
    """Each key of each group has its own stream, so that changing one moves no other's rolls."""

    def __init__(self, seed: str) -> None:
        self._dice = LabelledDice(f"{seed}/sheets")
        self._party: dict[Identity, _Numbers] = {}
        self._fighters: dict[object, AnyFighter] = {}
        """Fighters by place and numbers, since building one takes longer than a round."""

    def start_fight(self, number: int, battle: AnyBattle, encounter: Encounter) -> None:
        """Roll for the first room, and put the results in its battle."""
        self._dice.start_fight(number)
        self._party.clear()
        if len(self._fighters) > _MOST_KEPT:
            self._fighters.clear()
        for place, numbers in self._roll(encounter):
            key = place if numbers is None else (place, *numbers.values())
            if (fighter := self._fighters.get(key)) is None:
                fighter = battle.new_fighter(place, _rolled(encounter.combatants[place], numbers))
                self._fighters[key] = fighter
            battle.substitute(fighter)

    def later(self, room: Encounter) -> Encounter:
        """Roll for a later room. The party keeps the numbers that it has."""
        combatants = list(room.combatants)
        for place, numbers in self._roll(room):
            combatants[place] = _rolled(combatants[place], numbers)
        return room._replace(combatants=tuple(combatants))

    def _roll(self, room: Encounter) -> Iterator[tuple[int, _Numbers]]:
        for place, numbers in rolled_members(
            room.combatants, lambda combatant: partial(self._total, combatant)
        ):
            if (combatant := room.combatants[place]).side == PARTY:
                yield place, self._party.setdefault(combatant.identity, numbers)
            else:
                yield place, numbers

    def _total(self, combatant: AnyCombatant, number: SheetDice, weapon: Weapon) -> int:
        return self._dice.roll(weapon.dice, number.key, combatant.group).total


def _rolled(combatant: AnyCombatant, numbers: _Numbers) -> AnyCombatant:
    """One who did not come is away, and keeps its `dice`, by which the tally knows it."""
    return combatant._replace(away=True) if numbers is None else with_numbers(combatant, numbers)

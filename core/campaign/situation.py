"""A battle as the GM rules on it, between rounds or in the middle of one."""

from collections.abc import Collection
from typing import NamedTuple

from fracas.core.campaign.who import read_who
from fracas.core.dice.sources import Dice
from fracas.core.errors import FracasError, listed, quoted
from fracas.core.model.audit.actions import unknown_key
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import FLED, GONE, PARTY, Status
from fracas.core.model.fight.referee import referee_of


class PoolChange(NamedTuple):
    name: str
    pool: str
    before: int
    after: int


class Chosen(NamedTuple):
    fighters: list[AnyFighter]
    """In file order, without duplicates."""
    by_name: set[AnyFighter]
    """The fighters that were named individually, not through a group or a side."""


class Situation:
    """A battle, the GM's dice, and a record of what one command does.

    This is all that `hurt`, `heal`, `affect`, `test`, `remove` and `note` need.
    """

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.events: list[object] = []
        self.changes: list[PoolChange] = []
        self.notes: list[str] = []
        """Warnings and hints for the GM."""

    def use_battle(self, encounter: Encounter, battle: AnyBattle) -> None:
        """Rule on this battle from now on, and collect its events."""
        self.encounter = encounter
        self.battle = battle
        self.referee = referee_of(encounter.game, battle)
        battle.emit = self.events.append

    @property
    def has_regrouped(self) -> bool:
        """Whether the members of the party who fled are back with the others."""
        return self.battle.between_rounds and self.battle.winner is not None

    def choose(self, who: str, left_out: Collection[Status] = GONE) -> Chosen:
        """Find the fighters that WHO names. A group or a side omits those who are `left_out`."""
        fighters = self.battle.fighters
        regrouped = self.has_regrouped
        by_name = set()
        places: set[int] = set()
        for named in read_who(self.encounter, self.encounter.name_index(), who):
            if named.kind == "one":
                by_name.add(fighters[named.places[0]])
                places.update(named.places)
            for fighter in (fighters[place] for place in named.places):
                back = regrouped and fighter.side == PARTY and fighter.status == FLED
                if back or fighter.status not in left_out:
                    places.add(fighter.index)
        if not places:
            raise FracasError(f"{quoted(who)} has nobody who is not {listed(left_out)}")
        return Chosen([fighters[place] for place in sorted(places)], by_name)

    def value_of(self, fighter: AnyFighter, key: str) -> int:
        """Return a fighter's own value of an `@` key that the GM typed, or raise if it has none."""
        if fault := unknown_key(key, fighter.combatant, self.encounter.game.dialect):
            raise FracasError(f"{fighter.name}: the sum {fault}")
        return fighter.value_of(key)

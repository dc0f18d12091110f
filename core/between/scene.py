"""A fight between rounds, while the GM changes it."""

from typing import NamedTuple

from fracas.core.between.who import read_who
from fracas.core.dice.sources import Dice
from fracas.core.errors import FracasError, quoted
from fracas.core.model.encounter import Encounter, build_battle
from fracas.core.model.fighter import AnyFighter
from fracas.core.model.lineup import GONE
from fracas.core.model.referee import referee_of
from fracas.core.model.state import State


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


class Scene:
    def __init__(self, encounter: Encounter, state: State, dice: Dice) -> None:
        self.encounter, self.dice = encounter, dice
        self.battle = build_battle(encounter, state)
        self.referee = referee_of(encounter.game, self.battle)
        self.events: list[object] = []
        self.changes: list[PoolChange] = []
        self.notes: list[str] = []
        """Warnings and hints for the GM."""
        self.battle.emit = self.events.append

    def choose(self, who: str) -> Chosen:
        """Find the fighters that WHO names. A group or side omits the dead, fled and absent."""
        fighters, by_name = self.battle.fighters, set()
        places: set[int] = set()
        for named in read_who(self.encounter, self.encounter.roster(), who):
            if named.kind == "one":
                by_name.add(fighters[named.places[0]])
                places.update(named.places)
            else:
                places.update(at for at in named.places if fighters[at].status not in GONE)
        if not places:
            raise FracasError(f"{quoted(who)} has nobody who is not dead, fled or absent")
        return Chosen([fighters[place] for place in sorted(places)], by_name)

    def close(self) -> State:
        self.battle.end_round()
        return self.battle.state()

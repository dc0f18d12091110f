"""An encounter, and playing one round of it from a frozen state."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from fracas.core.dice.sources import Dice
from fracas.core.model.fight import round as rounds
from fracas.core.model.fight.battle import AnyBattle, TableTotal
from fracas.core.model.fight.lineup import PARTY, Combatant, SideName
from fracas.core.model.fight.names import NameIndex, fold_name
from fracas.core.model.fight.state import State
from fracas.core.model.game import AnyGame


class Encounter(NamedTuple):
    """A loaded encounter of any game. The game's rules see it, fully typed, as a `Lineup`."""

    game: AnyGame
    title: str | None
    rules: Any
    max_rounds: int
    combatants: tuple[Combatant[Any, Any], ...]
    expect: Mapping[str, Any]
    document: Mapping[str, Any]
    """The encounter as one normalised table, with its includes resolved."""

    def name_index(self) -> NameIndex:
        return NameIndex((combatant.name, combatant.group) for combatant in self.combatants)

    def places(self, side: SideName) -> range:
        party = sum(combatant.side == PARTY for combatant in self.combatants)
        return range(party) if side == PARTY else range(party, len(self.combatants))

    def runs(self, places: Iterable[int]) -> Iterator[range]:
        """Split places into runs that can be given the same orders: one group, the same actions."""

        def kind(place: int) -> object:
            return self.combatants[place].group, self.combatants[place].actions

        for _, members in groupby(places, kind):
            run = list(members)
            yield range(run[0], run[-1] + 1)

    def distinct(self, side: SideName) -> Iterator[tuple[int, Combatant[Any, Any]]]:
        """Yield (place, combatant) for a side, skipping group members with a repeated plan.

        A summons that is on call is skipped too, unless somebody may call it.
        """
        for place in self.places(side):
            combatant = self.combatants[place]
            is_new = combatant.leads or combatant.plan != self.combatants[place - 1].plan
            if is_new and self.may_take_part(combatant):
                yield place, combatant

    def may_take_part(self, combatant: Combatant[Any, Any]) -> bool:
        """False for a summons on call, until its side has an order or a trigger that calls it."""
        if not combatant.on_call:
            return True
        allies = (ally for ally in self.combatants if ally.side == combatant.side)
        actions = (action for ally in allies for action in ally.actions_in_use)
        return any(fold_name(action.summon or "") in combatant.names for action in actions)


class Played(NamedTuple):
    """The result of a round. `battle` is the fight after it, and is only for reading."""

    state: State
    events: list[object]
    battle: AnyBattle


def build_battle(encounter: Encounter, state: State) -> AnyBattle:
    return encounter.game.battle(encounter, state)


def play_round(
    encounter: Encounter,
    state: State,
    dice: Dice,
    *,
    rolled: Mapping[int, TableTotal] | None = None,
    join: Callable[[AnyBattle], None] | None = None,
    listen: Callable[[object], None] | None = None,
) -> Played:
    """Play one round. `join` may set the battle's hooks first, and `listen` gets each event."""
    battle = build_battle(encounter, state)
    events: list[object] = []

    def emit(event: object) -> None:
        events.append(event)
        if listen:
            listen(event)

    battle.emit = emit
    battle.rolled = dict(rolled or {})
    if join:
        join(battle)
    rounds.play_round(battle, dice)
    return Played(battle.state()._replace(answers=()), events, battle)

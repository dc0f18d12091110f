"""A round as a pure function of an encounter, its state and its dice."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from fracas.core.dice.sources import Dice
from fracas.core.model import round as rounds
from fracas.core.model.battle import AnyBattle, Rolled
from fracas.core.model.encounter import Encounter
from fracas.core.model.state import State


class Played(NamedTuple):
    """`battle` is the fight as the round left it, for looking at."""

    state: State
    events: list[object]
    battle: AnyBattle


def look(encounter: Encounter, state: State) -> AnyBattle:
    return encounter.game.battle(encounter, state)


def play_round(
    encounter: Encounter,
    state: State,
    dice: Dice,
    *,
    rolled: Mapping[int, Rolled] | None = None,
    join: Callable[[AnyBattle], None] | None = None,
    listen: Callable[[object], None] | None = None,
) -> Played:
    """`join` may set the battle's hooks before it starts. `listen` hears each event as it falls."""
    battle = look(encounter, state)
    events: list[object] = []

    def tell(event: object) -> None:
        events.append(event)
        if listen:
            listen(event)

    battle.tell, battle.rolled = tell, dict(rolled or {})
    if join:
        join(battle)
    rounds.play_round(battle, dice)
    return Played(battle.state(), events, battle)

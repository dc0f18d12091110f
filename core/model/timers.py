"""The one way in which anything that lasts for some rounds runs out."""

from typing import Any, TypeVar

from fracas.core.model.battle import Battle
from fracas.core.model.fighter import Fighter

T = TypeVar("T", bound=str)


def timer(battle: Battle[Any, Any, Any], rounds: int) -> int:
    """How many ends of a round something sees, if it lasts for `rounds` after any in hand."""
    return rounds + 1 if battle.mid_round else rounds


def start_timer(
    battle: Battle[Any, Any, Any], fighter: Fighter[Any, Any, T], name: T, rounds: int
) -> None:
    fighter.timers[name] = timer(battle, rounds)
    battle.timed.add(fighter)


def count_down(timers: dict[T, int]) -> list[T]:
    """End a round, and return what ends with it."""
    ended = []
    for name in list(timers):
        timers[name] -= 1
        if timers[name] <= 0:
            del timers[name]
            ended.append(name)
    return ended

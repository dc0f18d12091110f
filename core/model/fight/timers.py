"""Timers, which count the ends of rounds until a hindrance or an effect is over."""

from typing import Any, TypeVar

from fracas.core.model.fight.battle import Battle
from fracas.core.model.fight.fighter import Fighter

T = TypeVar("T", bound=str)


def timer(battle: Battle[Any, Any, Any], rounds: int) -> int:
    """Convert a duration to a timer value. A round in progress does not count towards it."""
    return rounds + 1 if battle.mid_round else rounds


def start_timer(
    battle: Battle[Any, Any, Any], fighter: Fighter[Any, Any, T], name: T, rounds: int
) -> None:
    fighter.timers[name] = timer(battle, rounds)
    battle.timed.add(fighter)


def count_down(timers: dict[T, int]) -> list[T]:
    """Take one round off each timer. Remove and return those that reach 0."""
    ended = []
    for name in list(timers):
        timers[name] -= 1
        if timers[name] <= 0:
            del timers[name]
            ended.append(name)
    return ended

"""When each attack of a round falls: by the Timing Chart, or in rotation."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush

from fracas.core.games.palladium import events
from fracas.core.games.palladium.attack import AnyPalladiumBattle, unseen
from fracas.core.games.palladium.events import Hindrance
from fracas.core.games.palladium.fighter import PalladiumFighter
from fracas.core.games.palladium.timing import SECONDS
from fracas.core.model.fight.lineup import STANDING


def by_chart(
    battle: AnyPalladiumBattle, fighters: list[PalladiumFighter]
) -> Iterator[PalladiumFighter]:
    """Yield the fighter for each attack, in time order. `fighters` is in initiative order.

    A fallen fighter stays in the queue, since it may be revived before its next attack is due.
    """
    # Each entry is (second, turn in initiative, the second before any delay).
    queue = [
        (second, turn, second)
        for turn, fighter in enumerate(fighters)
        if fighter.attacks_left
        for second in [fighter.seconds[0] if turn and not unseen(battle, fighter) else 0]
    ]
    heapify(queue)
    while queue:
        second, turn, planned = heappop(queue)
        fighter = fighters[turn]
        due = planned + fighter.setbacks * fighter.dodge_time
        if due > second:
            heappush(queue, (due, turn, planned))
            continue
        fighter.attacks_left -= 1
        fighter.second = second if second <= SECONDS else None
        if fighter.status == STANDING:
            if second <= SECONDS:
                yield fighter
            else:
                lose_attack(battle, fighter, "time")
        if fighter.attacks_left:
            planned = fighter.seconds[-fighter.attacks_left]
            heappush(queue, (planned, turn, planned))


def in_rotation(
    battle: AnyPalladiumBattle, fighters: list[PalladiumFighter]
) -> Iterator[PalladiumFighter]:
    while fighters := [fighter for fighter in fighters if fighter.attacks_left]:
        for fighter in fighters:
            fighter.attacks_left -= 1
            if fighter.status != STANDING:
                continue
            if fighter.setbacks:
                fighter.setbacks -= 1
                lose_attack(battle, fighter, "time")
            else:
                yield fighter


def lose_attack(battle: AnyPalladiumBattle, fighter: PalladiumFighter, reason: Hindrance) -> None:
    if battle.emit:
        battle.emit(events.AttackLost(fighter.name, fighter.second, reason))

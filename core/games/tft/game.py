"""The Fantasy Trip's `Game` record, and the orders that `advise` should try."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from fracas.core.games.tft.audit import audit, can_hurt, dice_a_round
from fracas.core.games.tft.orders import VERBS
from fracas.core.games.tft.round import TftBattle, TftLineup
from fracas.core.games.tft.sheet import DIALECT, Marks, Rules, Sheet
from fracas.core.model.fight.lineup import other_side
from fracas.core.model.game import Game
from fracas.core.model.orders.options import action_orders, aims_or_default


def options(lineup: TftLineup, place: int) -> Iterator[Sequence[str]]:
    """Yield each attack, once, twice and with each list of defences; then the other orders."""
    own = lineup.combatants[place]
    actions = list(action_orders(lineup, place))
    enemy_side = other_side(own.side)
    guards = [verb.name for verb in VERBS if verb.slot == "defence"]
    defences = [*permutations(guards, 1), *permutations(guards, 2)]
    aims = aims_or_default(lineup, enemy_side)
    attacks: list[tuple[str, ...]] = [
        (verb.name + aim,) for aim in aims for verb in VERBS if verb.aim
    ]
    attacks += (orders for action, orders in actions if action.kind == "melee")
    for attack in attacks:
        yield attack
        yield attack * 2
        yield from ((*attack, *defence) for defence in defences)
    yield from defences

    # Only the GM knows who may shoot twice, so try that only if the orders already do it.
    twice = {orders[1].word for orders in own.plan if orders[1:] and orders[1].verb == "ranged"}
    for action, orders in actions:
        if action.kind != "melee":
            yield orders
            if action.name in twice:
                yield orders * 2

    theirs = (
        action for _, enemy in lineup.distinct(enemy_side) for action in enemy.advised_actions
    )
    under_fire = any(action.kind in ("ranged", "spell") for action in theirs)
    for verb in VERBS:
        if verb.handler.evades == "blows" or (verb.handler.evades and under_fire):
            yield (verb.name,)


GAME = Game(
    key="tft",
    sheet=Sheet,
    rules=Rules,
    marks=Marks,
    verbs=VERBS,
    dialect=DIALECT,
    battle=TftBattle,
    audit=audit,
    dice_a_round=dice_a_round,
    actions_a_round=lambda _: 2,
    can_hurt=can_hurt,
    options=options,
    lasting=("broken", "shield_lost"),
)

"""Palladium's `Game` record, and the orders that `advise` should try."""

from collections.abc import Iterator, Sequence

from fracas.core.games.palladium.audit import audit, can_hurt, dice_a_round, hints
from fracas.core.games.palladium.orders import VERBS
from fracas.core.games.palladium.round import PalladiumBattle, PalladiumLineup
from fracas.core.games.palladium.sheet import DIALECT, Marks, Rules, Sheet
from fracas.core.model.fight.lineup import other_side
from fracas.core.model.game import Game
from fracas.core.model.orders.options import action_orders, aims_or_default


def options(lineup: PalladiumLineup, place: int) -> Iterator[Sequence[str]]:
    """Yield each attack with each defence. Called attacks are skipped: the GM judges their gain."""
    enemy_side = other_side(lineup.combatants[place].side)
    targets = aims_or_default(lineup, enemy_side)
    offences: list[tuple[str, ...]] = [
        (verb.name + target,)
        for verb in VERBS
        if verb.listed and verb.aim and not verb.name.startswith("called-")
        for target in ([""] if verb.many else targets)
    ]
    offences += (orders for _, orders in action_orders(lineup, place))
    if any(
        order.verb == "entangle"
        for _, enemy in lineup.distinct(enemy_side)
        for order in enemy.orders
    ):
        offences.append(("rearm",))
    for offence in offences:
        yield from ((*offence, verb.name) for verb in VERBS if verb.slot == "defence")


GAME = Game(
    key="palladium",
    sheet=Sheet,
    rules=Rules,
    marks=Marks,
    verbs=VERBS,
    dialect=DIALECT,
    battle=PalladiumBattle,
    audit=audit,
    dice_a_round=dice_a_round,
    actions_a_round=lambda combatant: combatant.sheet.attacks,
    can_hurt=can_hurt,
    options=options,
    hints=hints,
    lasting=("armor_damage", "mdc_damage", "hp_damage"),
    room_rules=("ambush", "initiative", "cornered"),
    handicaps=("crit", "dodge_time"),
    weapon_key="damage",
)

"""The `Game` record of Tunnels & Trolls, and the orders that `advise` should try."""

from collections.abc import Iterator, Sequence

from fracas.core.games.tnt.audit import audit, can_hurt, dice_a_round, has_order, hints, is_a_mage
from fracas.core.games.tnt.editions import EDITIONS
from fracas.core.games.tnt.fighter import TntFighter, VerbName
from fracas.core.games.tnt.orders import VERBS
from fracas.core.games.tnt.round import TntBattle, TntLineup
from fracas.core.games.tnt.sheet import DIALECT, Marks, Rules, Sheet, level_choices
from fracas.core.model.fight.lineup import other_side
from fracas.core.model.game import Game
from fracas.core.model.orders.options import action_orders, aims


def options(lineup: TntLineup, place: int) -> Iterator[Sequence[str]]:
    """Yield each main order, with and without `roll-with-punch`; then each extra order."""
    own = lineup.combatants[place]
    wards = [f":{c.group}" for _, c in lineup.distinct(own.side) if c.group != own.group]
    for orders in (
        *_rows(lineup, place, bool(wards)),
        *(orders for _, orders in action_orders(lineup, place)),
    ):
        yield orders
        yield (*orders, "roll-with-punch")
    for verb in VERBS:
        if verb.slot == "extra" and verb.aim:
            targets = aims(lineup, other_side(own.side)) if verb.aim == "enemy" else wards[:5]
            yield from (("fight", verb.name + target) for target in targets)


def _rows(lineup: TntLineup, place: int, has_allies: bool) -> Iterator[Sequence[str]]:
    """Yield each built-in main order, on each likely target and with each weapon."""
    own = lineup.combatants[place]
    enemy_side = other_side(own.side)
    enemies = aims(lineup, enemy_side)
    casters = [f":{enemy.name}" for _, enemy in lineup.distinct(enemy_side) if is_a_mage(enemy)]
    casts = own.sheet.spell or has_order(own, "cast")
    # Every wizard has the default `cast`, but skip it for one with spell actions.
    has_spells = any(action.kind == "spell" for action in own.advised_actions)
    mage = casts or (TntFighter(0, own, lineup.rules).wizard and not has_spells)
    narrowed: dict[VerbName, list[str]] = {
        "cast": enemies if mage else [],
        "mess-with-mage": casters[:5],
        "first-aid": [""] if has_allies and lineup.rules.deaths_door else [],
    }
    weapons = [action for action in own.advised_actions if action.is_weapon]
    for verb in VERBS:
        if verb.listed and verb.slot == "action" and not verb.alone:
            # `fight, with:X` is the same as the action X, which is tried separately.
            kinds = () if verb.name == "fight" else verb.wields
            wielded = [f"with:{weapon.name}" for weapon in weapons if weapon.kind in kinds]
            for target in narrowed.get(verb.name, enemies if verb.aim else [""]):
                yield (verb.name + target,)
                yield from ((verb.name + target, qualifier) for qualifier in wielded)


GAME = Game(
    key="tnt",
    sheet=Sheet,
    rules=Rules,
    marks=Marks,
    verbs=VERBS,
    dialect=DIALECT,
    battle=TntBattle,
    audit=audit,
    dice_a_round=dice_a_round,
    can_hurt=can_hurt,
    options=options,
    hints=hints,
    levels=lambda rules: EDITIONS[rules.edition].levels,
    level_choices=level_choices,
    lasting=("ap", "tallied"),
    handicaps=("range_level", "shot_modifier"),
    takes_totals=True,
)

"""Checks on an encounter in The Fantasy Trip that need no fight: faults and dice counts."""

from collections.abc import Iterator

from fracas.core.dice.weapons import Weapon
from fracas.core.errors import Code
from fracas.core.games.tft.fighter import BARE_HANDS, VerbName
from fracas.core.games.tft.orders import ROWS
from fracas.core.games.tft.rolls import MULTIPLIERS
from fracas.core.games.tft.round import TftLineup
from fracas.core.games.tft.sheet import Rules, Sheet
from fracas.core.model.audit.problems import Problem, audit_unarmed
from fracas.core.model.fight.lineup import SIDES, Combatant, SideName, other_side

TftCombatant = Combatant[Sheet, VerbName]


def _count(combatant: TftCombatant, *verbs: VerbName) -> int:
    return sum(order.verb in verbs for order in combatant.orders)


def audit(lineup: TftLineup) -> Iterator[Problem]:
    for side in SIDES:
        for place, combatant in lineup.distinct(side):
            if combatant.sheet.weapon is None:
                yield from audit_unarmed(place, combatant, "weapon")
            for orders in combatant.plan:
                for why, code in _faults([order.verb for order in orders], combatant):
                    yield Problem(place, "orders", why, code)


def _faults(verbs: list[VerbName], combatant: TftCombatant) -> Iterator[tuple[str, Code]]:
    attacks = verbs.count("attack")
    natural = combatant.natural_weapons
    if attacks + ("parry" in verbs) > 2:
        why = "an off weapon makes either the second attack or the parries: drop an order."
        yield why, "orders-clash"
    elif attacks == 2 and not combatant.sheet.off_weapon and not natural:
        yield "two attacks need two weapons: add an off_weapon.", "missing-attribute"
    if verbs.count("ranged") > 2:
        yield "a figure shoots at most twice in a turn: drop an order.", "orders-clash"
    for verb in verbs:
        if natural and ROWS[verb].handler.holds == "weapon":
            yield f"a figure with natural_weapons cannot {verb}: drop that order.", "bad-order"


def _weapons(sheet: Sheet) -> list[Weapon]:
    return [w for w in (sheet.weapon, sheet.off_weapon, sheet.spare, BARE_HANDS.weapon) if w]


def dice_a_round(combatant: TftCombatant, rules: Rules, enemies: int) -> float:
    largest = max(weapon.dice_thrown for weapon in _weapons(combatant.sheet))
    attacks = min(2, max(1, _count(combatant, "attack")))
    # A figure may parry every attack, but only a huge weapon could reach the limit that way.
    parries = min(2 * enemies, 8) if _count(combatant, "parry") else 0
    return 8 * attacks + (attacks + parries) * largest


def can_hurt(lineup: TftLineup, side: SideName) -> bool:
    enemies = [enemy for _, enemy in lineup.distinct(other_side(side))]
    weakest = min(
        enemy.sheet.armor + (0 if _count(enemy, "block") else enemy.sheet.shield)
        for enemy in enemies
    )
    hitting = [
        own.sheet
        for _, own in lineup.distinct(side)
        if not _count(own, "defend", "dodge", "pass")
        and (_attacks(own) or any(map(_attacks, enemies)))
    ]
    best = max((weapon.high for sheet in hitting for weapon in _weapons(sheet)), default=0)
    return best * max(MULTIPLIERS.values()) > weakest


def _attacks(combatant: TftCombatant) -> bool:
    return not combatant.orders or _count(combatant, "attack") > 0

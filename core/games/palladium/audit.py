"""Checks on a Palladium encounter that need no fight: faults, hints and dice counts."""

from collections.abc import Iterator
from itertools import islice, product

from fracas.core.errors import listed
from fracas.core.games.palladium.fighter import VerbName
from fracas.core.games.palladium.round import PalladiumLineup, mega_damage_is_on
from fracas.core.games.palladium.saves import near_miss
from fracas.core.games.palladium.sheet import Rules, Sheet
from fracas.core.games.palladium.units import is_mega
from fracas.core.model.actions.effects import Effect
from fracas.core.model.audit.problems import Problem, audit_unarmed
from fracas.core.model.fight.lineup import SIDES, Combatant, SideName, other_side
from fracas.core.model.orders.order import in_slot

PalladiumCombatant = Combatant[Sheet, VerbName]

_SAVES_COMPARED = 200
"""Finding a misspelt save is slow, so compare at most this many (save, sheet) pairs."""


def _has_order(combatant: PalladiumCombatant, verb: VerbName) -> bool:
    return any(order.verb == verb for order in combatant.orders)


def audit(lineup: PalladiumLineup) -> Iterator[Problem]:
    for side in SIDES:
        yield from _audit_armor_effects(lineup, side)
        for place, combatant in lineup.distinct(side):
            sheet = combatant.sheet
            yield from _audit_body(place, sheet)
            if not sheet.damage:
                yield from audit_unarmed(place, combatant, "damage")
            yield from _audit_offences(place, combatant)
            if (sheet.ar is None) != (sheet.asdc is None):
                given, missing = ("asdc", "ar") if sheet.ar is None else ("ar", "asdc")
                why = f"armour needs both ar and asdc: add {missing}."
                yield Problem(place, given, why, "missing-key")
            armed = {"damage": sheet.damage, "breath": (sheet.breath,), "unarmed": (sheet.unarmed,)}
            for key, weapons in armed.items():
                if any(weapon and weapon.open_ended for weapon in weapons):
                    why = f"a critical needs the most that {key} can roll, but it is open-ended."
                    yield Problem(place, key, why, "open-ended")


def _audit_body(place: int, sheet: Sheet) -> Iterator[Problem]:
    if sheet.hp is None and sheet.mdc is None:
        why = "hp is missing: add it, or mdc for a mega-damage creature."
        yield Problem(place, "hp", why, "missing-key")
    elif sheet.hp is None and (sheet.sdc or sheet.asdc):
        key = "sdc" if sheet.sdc else "asdc"
        why = f"with mdc and no hp it is a mega-damage creature: add hp, or drop {key}."
        yield Problem(place, key, why, "bad-sheet")


def _audit_offences(place: int, combatant: PalladiumCombatant) -> Iterator[Problem]:
    for orders in combatant.plan:
        offences = in_slot(orders, "action")
        if len(offences) > 1 and any(order.verb == "breath" for order in offences):
            names = listed((order.word or order.verb for order in offences), "and")
            why = f"{names} clash: breath goes with no other offence."
            yield Problem(place, "orders", why, "orders-clash")
    for name, action in combatant.actions.items():
        if action.is_weapon and action.damage and action.damage.dice.open_ended:
            why = f"a critical needs the most that {name} can roll, but it is open-ended."
            yield Problem(place, "actions", why, "open-ended", within=(name, "damage"))


def _audit_armor_effects(lineup: PalladiumLineup, side: SideName) -> Iterator[Problem]:
    """Warn of an effect on `ar` (armour rating) if none of its possible targets wears armour."""
    why = "{} changes ar, but {} no armour: use natural_ar, or add ar and asdc to the sheet."
    bare = {
        side_name: {member.sheet.ar for _, member in lineup.distinct(side_name)} == {None}
        for side_name in SIDES
    }
    for place, own in lineup.distinct(side):
        for name, effect in own.effects.items():
            if _changes_ar(effect) and own.sheet.ar is None:
                message = why.format(name, "this sheet has")
                yield Problem(place, "effects", message, "no-armor", "warning", (name, "ar"))
        for name, action in own.actions.items():
            reached = other_side(side) if action.hostile else side
            unarmored = own.sheet.ar is None if action.on == "self" else bare[reached]
            if action.effect and _changes_ar(action.effect) and unarmored:
                message = why.format(name, "its targets have")
                yield Problem(place, "actions", message, "no-armor", "warning", (name, "effect"))


def _changes_ar(effect: Effect) -> bool:
    return any(change.key == "ar" for change in effect.changes)


def hints(lineup: PalladiumLineup) -> Iterator[str]:
    yield from _mega_damage_hint(lineup)
    groups = [member for member in lineup.combatants if member.leads]
    saves = {
        action.save.attribute: None
        for member in groups
        for action in member.actions.values()
        if action.save
    }
    pairs = islice(
        product(saves, (member for member in groups if member.sheet.saves)), _SAVES_COMPARED
    )
    yield from filter(
        None, (near_miss(name, member.group, member.sheet.saves) for name, member in pairs)
    )


def _mega_damage_hint(lineup: PalladiumLineup) -> Iterator[str]:
    if mega_damage_is_on(lineup):
        return
    for member in lineup.combatants:
        sheet = member.sheet
        actions = member.actions.values()
        effects = (
            *member.effects.values(),
            *(action.effect for action in actions if action.effect),
        )
        amounts = (*(action.damage for action in actions), *(effect.hurt for effect in effects))
        weapons = (
            *sheet.damage,
            sheet.breath,
            sheet.unarmed,
            *(amount.dice for amount in amounts if amount),
        )
        if member.leads and any(weapon and is_mega(weapon) for weapon in weapons):
            yield (
                f"{member.group} deals M.D., which counts as ordinary damage while mega-damage is "
                "off: give somebody mdc, or set mega_damage = true under [rules]."
            )
            return


def dice_a_round(combatant: PalladiumCombatant, rules: Rules, enemies: int) -> float:
    sheet = combatant.sheet
    largest = max(weapon.dice_thrown for weapon in (*sheet.damage, sheet.unarmed))
    dice = 2 + sheet.attacks * (3 + largest)
    if sheet.breath and _has_order(combatant, "breath"):
        dice += enemies * (2 + sheet.breath.dice_thrown)
    return dice


def can_hurt(lineup: PalladiumLineup, side: SideName) -> bool:
    """Whether any of a side's weapons can deal damage. Armour never stops a critical hit."""
    return any(
        weapon and weapon.highest + weapon.dice_maximum + max(0, own.sheet.damage_bonus) > 0
        for _, own in lineup.distinct(side)
        if not _has_order(own, "pass")
        for weapon in (*own.sheet.damage, own.sheet.breath)
    )

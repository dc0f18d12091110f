"""Checks on a Tunnels & Trolls encounter that need no fight: faults, hints and dice counts."""

from collections.abc import Iterator

from fracas.core.dice.bounds import ENDLESS, bounds
from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice
from fracas.core.dice.tree import Expression
from fracas.core.errors import nearest, quoted
from fracas.core.games.tnt.combat import suits_a_berserker
from fracas.core.games.tnt.fighter import TntFighter, VerbName
from fracas.core.games.tnt.round import TntBattle, TntLineup
from fracas.core.games.tnt.sheet import Rules, Sheet, level_of
from fracas.core.model.audit.problems import Problem
from fracas.core.model.fight.lineup import SIDES, STANDING, Combatant, SideName, other_side
from fracas.core.model.fight.state import State
from fracas.core.model.keys.fields import fold_key

TntCombatant = Combatant[Sheet, VerbName]


def has_order(combatant: TntCombatant, verb: VerbName) -> bool:
    return any(order.verb == verb for order in combatant.orders)


def is_a_mage(combatant: TntCombatant) -> bool:
    return has_order(combatant, "cast") or has_order(combatant, "spell")


def audit(lineup: TntLineup) -> Iterator[Problem]:
    for side in SIDES:
        enemies = [enemy for _, enemy in lineup.distinct(other_side(side))]
        messer = next((e.name for e in enemies if has_order(e, "mess-with-mage")), None)
        killer = next((e.name for e in enemies if has_order(e, "killing-blow")), None)
        for place, combatant in lineup.distinct(side):
            sheet = combatant.sheet
            yield from _audit_sheet(place, sheet)
            yield from _audit_rolled_adds(place, combatant)
            yield from _audit_soak(place, combatant)
            yield from _audit_actions(place, combatant, killer)
            if messer and sheet.spd is None and is_a_mage(combatant):
                why = f"{messer} may mess with this mage, which needs its speed: add spd."
                yield Problem(place, "spd", why, "missing-attribute")
            if killer and sheet.weapon and sheet.weapon.open_ended:
                why = f"{killer}'s killing blow needs the most that this open-ended weapon rolls."
                yield Problem(place, "weapon", why, "open-ended")


def _audit_sheet(place: int, sheet: Sheet) -> Iterator[Problem]:
    written = fold_key(sheet.class_)
    if written not in ("", "warrior", "wizard", "rogue", "warrior_wizard", "paragon"):
        meant = (nearest(word, ("warrior", "wizard")) for word in written[:60].split("_"))
        if like := next(filter(None, meant), None):
            why = f'only class = "{like}" counts as one, and {quoted(sheet.class_)} does not.'
            yield Problem(place, "class", why, "unknown-class", "warning")
    if sheet.mr is not None and sheet.con is not None:
        yield Problem(place, "con", "a monster's mr serves as its con: keep one.", "bad-sheet")
    elif sheet.mr is None and sheet.con is None:
        yield Problem(place, "con", "add con for a character, or mr for a monster.", "missing-key")
    elif sheet.mr is None and sheet.weapon is None:
        yield Problem(place, "weapon", 'add a weapon, such as weapon = "3d+4".', "missing-key")


def _audit_rolled_adds(place: int, combatant: TntCombatant) -> Iterator[Problem]:
    """Warn of a monster's printed attack, such as 5d6+24, that is written as its `adds`."""
    for number in combatant.dice:
        text = number.amount.text
        if (
            number.key == "adds"
            and combatant.sheet.mr is not None
            and "+" in text
            and number.amount.dice.dice.pools
        ):
            why = (
                f"adds = {quoted(text)} would be rolled once, and added to the dice of its mr. "
                f"For a monster that attacks with those dice, write weapon = {quoted(text)}."
            )
            yield Problem(place, "adds", why, "dice-range", "warning")


def _audit_soak(place: int, combatant: TntCombatant) -> Iterator[Problem]:
    alone = combatant.name == combatant.group
    for order in combatant.orders:
        if order.verb == "soak" and (not order.targets or (alone and place in order.targets[0])):
            why = "soak needs an ally to cover, as in soak:NAME."
            yield Problem(place, "orders", why, "bad-order")


def _audit_actions(place: int, combatant: TntCombatant, killer: str | None) -> Iterator[Problem]:
    sheet = combatant.sheet
    if has_order(combatant, "berserk") and sheet.weapon and not suits_a_berserker(sheet.weapon):
        why = f"berserk needs plain six-sided dice, not {quoted(sheet.weapon.text)}."
        yield Problem(place, "orders", why, "bad-order")
    for name, action in combatant.actions.items():
        if action.kind == "spell" and level_of(action) and sheet.iq is None:
            why = f"{name} has a level, so it needs an SR on IQ: add iq."
            yield Problem(place, "actions", why, "missing-attribute", within=(name, "level"))
        if killer and action.kind == "melee" and action.damage and action.damage.dice.open_ended:
            why = f"{killer}'s killing blow needs the most that {name} rolls, but it is open-ended."
            yield Problem(place, "actions", why, "open-ended", within=(name, "damage"))
    for order in combatant.orders:
        if (
            order.verb == "spell"
            and order.action
            and order.modifiers
            and not level_of(order.action)
        ):
            why = f"{order.word} has no level, and so no SR for a bonus to change."
            yield Problem(place, "orders", why, "bad-order", "warning")


def hints(lineup: TntLineup) -> Iterator[str]:
    for member in lineup.combatants:
        if member.leads and fold_key(member.sheet.class_) in ("paragon", "warrior_wizard"):
            yield (
                f"no armour rule is applied for {member.group}, a {member.sheet.class_}: "
                "give as its armor all the hits that it stops."
            )


def dice_a_round(combatant: TntCombatant, rules: Rules, enemies: int) -> float:
    # Leave out the sheet's effects, whose sums may be faulty, and do not count here.
    fighter = TntFighter(0, combatant._replace(effects={}), rules)
    tally = fighter.weapon.dice_thrown if fighter.weapon else fighter.dice
    spell = combatant.sheet.spell if has_order(combatant, "cast") else None
    other = fighter.missile if has_order(combatant, "shoot") else spell
    saves = 3 * max(map(len, combatant.plan))
    return max(tally, other.dice_thrown if other else 0) + saves


class _LoadedDice(Dice):
    """Gives some fighters their best rolls, and everyone else their worst."""

    def __init__(self, lucky: set[str]) -> None:
        self._lucky = lucky

    def roll(self, expression: Expression, what: str, who: str = "", by_face: bool = False) -> Roll:
        low, high, _ = bounds(expression)
        return Roll(int(high if who in self._lucky else low))


def can_hurt(lineup: TntLineup, side: SideName) -> bool:
    """Test a side by playing its best possible round. Any special order counts as True."""
    battle = TntBattle(lineup, State())
    own = battle.sides[side].members
    enemies = battle.sides[side].enemy.members
    for fighter in battle.fighters:
        weapon = fighter.weapon
        if fighter.order.verb not in ("fight", "pass") or fighter.extras:
            return True
        if fighter.status != STANDING or (weapon and weapon.high - weapon.low == ENDLESS):
            return True
    if battle.spite and any(f.order.verb == "fight" and _rolls_sixes(f) for f in own):
        return True
    battle.fight(_LoadedDice({fighter.name for fighter in own}))
    return any(enemy.damage for enemy in enemies)


def _rolls_sixes(fighter: TntFighter) -> bool:
    return not fighter.weapon or any(
        p.rolled_size or (p.sides == 6 and p.dice) for p in fighter.weapon.dice.pools
    )

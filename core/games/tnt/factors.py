"""Which factor of `damage_from` a hit takes, in a game where most hits are pooled."""

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.weapons import Weapon
from fracas.core.games.tnt.fighter import TntFighter
from fracas.core.games.tnt.tally import RoundTally
from fracas.core.model.actions.action import Kind
from fracas.core.model.fight.damage_from import Factor
from fracas.core.model.fight.lineup import SideName, other_side


def weapon_of(tally: RoundTally, fighter: TntFighter, kind: Kind) -> tuple[Weapon | None, str]:
    """Return what a fighter attacks with in this round, and the name of its action, if any."""
    use = tally.uses.get(fighter)
    if use is None:
        return fighter.missile if kind == "ranged" else fighter.weapon, ""
    if use.action.damage:
        return use.dice(use.action.damage, use.targets[0]), use.action.name
    return fighter.weapon, use.action.name


def weapon_factor(
    tally: RoundTally, fighter: TntFighter, kind: Kind, target: TntFighter, roll: Roll | None = None
) -> Factor:
    weapon, name = weapon_of(tally, fighter, kind)
    return target.factor(kind, weapon, name, roll)


def _melee_weapons(tally: RoundTally, side: SideName) -> dict[tuple[str, str], Weapon | None]:
    """Return the different weapons in a side's total, each under its text and its action."""
    if side not in tally.melee_weapons:
        weapons = tally.melee_weapons[side] = {}
        for fighter, roll in tally.weapon_rolls.items():
            if roll.in_melee and fighter.side == side:
                weapon, name = weapon_of(tally, fighter, "melee")
                weapons[f"{weapon.text} {weapon.dice.text}" if weapon else "", name] = weapon
    return tally.melee_weapons[side]


def share_factor(tally: RoundTally, target: TntFighter) -> Factor:
    """Return the greatest factor among the melee weapons in the enemies' total."""
    weapons = _melee_weapons(tally, other_side(target.side))
    factors = [target.factor("melee", weapon, name) for (_, name), weapon in weapons.items()]
    return max(factors) if factors else target.factor("melee", None)

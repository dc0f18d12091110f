"""Which factor of `damage_from` a hit takes, in a game where most hits are pooled."""

from fracas.core.dice.weapons import Weapon
from fracas.core.games.tnt.fighter import TntFighter
from fracas.core.games.tnt.tally import RoundTally
from fracas.core.model.actions import Kind
from fracas.core.model.damage_from import Factor
from fracas.core.model.lineup import other_side


def weapon_of(tally: RoundTally, fighter: TntFighter, kind: Kind) -> tuple[Weapon | None, str]:
    """Return what a fighter attacks with in this round, and the name of its action, if any."""
    weapon = fighter.sheet.missile if kind == "ranged" else fighter.sheet.weapon
    if fighter not in tally.uses:
        return weapon, ""
    action = tally.uses[fighter].action
    return action.damage.dice if action.damage else weapon, action.name


def weapon_factor(tally: RoundTally, fighter: TntFighter, kind: Kind, target: TntFighter) -> Factor:
    return target.factor(kind, *weapon_of(tally, fighter, kind))


def add_melee_dice(tally: RoundTally, fighter: TntFighter) -> None:
    """Note that a fighter's melee dice are in its side's total."""
    weapon, name = weapon_of(tally, fighter, "melee")
    tally.melee_weapons.setdefault(fighter.side, {})[weapon.text if weapon else "", name] = weapon


def share_factor(tally: RoundTally, target: TntFighter) -> Factor:
    """Return the greatest factor among the melee weapons in the enemies' total."""
    weapons = tally.melee_weapons.get(other_side(target.side), {})
    factors = [target.factor("melee", weapon, name) for (_, name), weapon in weapons.items()]
    return max(factors) if factors else target.factor("melee", None)

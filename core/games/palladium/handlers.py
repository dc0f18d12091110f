"""The handlers of Palladium's orders. Each call uses one of a fighter's attacks."""

from fracas.core.dice.sources import Dice
from fracas.core.games.palladium import events
from fracas.core.games.palladium.attack import AnyPalladiumBattle, Attack
from fracas.core.games.palladium.events import StrikeKind
from fracas.core.games.palladium.fighter import STRIKE, PalladiumFighter, PalladiumOrder
from fracas.core.games.palladium.sheet import own_keys
from fracas.core.model.actions import using
from fracas.core.model.actions.using import Use
from fracas.core.model.fight.aiming import log_retarget, named_target, stays_behind, take_aim
from fracas.core.model.fight.battle import IN_FILE_ORDER
from fracas.core.model.fight.events import Lack, Pass


def strike(
    battle: AnyPalladiumBattle,
    dice: Dice,
    fighter: PalladiumFighter,
    order: PalladiumOrder,
    kind: StrikeKind = "strike",
) -> None:
    """Attack with the sheet's weapon, or with a melee or ranged action."""
    if not battle.sides[fighter.side].enemy.standing:
        return
    if order.action is None:
        target = take_aim(battle, fighter, order, battle.default_position(fighter))
        Attack(battle, fighter, target, kind, fighter.weapon, order).resolve(dice)
    elif use := _begin(battle, dice, fighter, order):
        target = use.targets[0]
        log_retarget(battle, fighter, order, target)
        weapon = use.dice(use.action.damage, target) if use.action.damage else fighter.weapon
        using.announce(battle, use)
        blow = Attack(battle, fighter, target, kind, weapon, use.order).resolve(dice)
        using.pay(battle, use)
        if blow.to_body:
            using.after_wound(battle, dice, use, target)


def perform(
    battle: AnyPalladiumBattle, dice: Dice, fighter: PalladiumFighter, order: PalladiumOrder
) -> None:
    """Use a spell or an item. A hostile one is skipped if no enemy is standing."""
    assert order.action
    pointless = order.action.hostile and not battle.sides[fighter.side].enemy.standing
    if not pointless and (use := _begin(battle, dice, fighter, order)):
        using.perform(battle, dice, use)


def _begin(
    battle: AnyPalladiumBattle, dice: Dice, fighter: PalladiumFighter, order: PalladiumOrder
) -> Use[PalladiumFighter] | None:
    """Start an action. Return None if the attack went on reloading or a plain strike instead."""
    use = using.start_use(battle, fighter, order)
    if use is None and not stays_behind(battle, fighter, order):
        strike(battle, dice, fighter, STRIKE)
    if use is None or use.reloading:
        return None
    fighter.owed += own_keys(use.action).takes - 1
    return use


def breathe(
    battle: AnyPalladiumBattle, dice: Dice, fighter: PalladiumFighter, order: PalladiumOrder
) -> None:
    """Use the breath weapon on the round's first attack, and a plain strike on the others."""
    breath = fighter.sheet.breath
    enemies = battle.sides[fighter.side].enemy.standing
    if fighter.attacks_made or not enemies:
        strike(battle, dice, fighter, STRIKE)
    elif breath and fighter.has_breath:
        fighter.breaths_used += 1
        named = {
            target for places in order.targets if (target := named_target(battle, order, places))
        }
        for target in sorted(named or enemies, key=IN_FILE_ORDER):
            Attack(battle, fighter, target, "breath", breath, order).resolve(dice)
    else:
        _fall_back(battle, dice, fighter, order, "breath")


def rearm(
    battle: AnyPalladiumBattle, dice: Dice, fighter: PalladiumFighter, order: PalladiumOrder
) -> None:
    if not fighter.disarmed:
        _fall_back(battle, dice, fighter, order, "lost-weapon")
        return
    fighter.disarmed = False
    if battle.emit:
        battle.emit(events.Rearmed(fighter.name))


def stand_by(
    battle: AnyPalladiumBattle, dice: Dice, fighter: PalladiumFighter, order: PalladiumOrder
) -> None:
    if battle.emit:
        battle.emit(Pass(fighter.name))


def _fall_back(
    battle: AnyPalladiumBattle,
    dice: Dice,
    fighter: PalladiumFighter,
    order: PalladiumOrder,
    lacks: Lack,
) -> None:
    battle.report_impossible(fighter, order, lacks)
    strike(battle, dice, fighter, STRIKE)

"""Step 1, for the orders that need a saving roll to land: called shots and missiles."""

from fracas.core.games.tnt import events, tricks
from fracas.core.games.tnt.events import Trick
from fracas.core.games.tnt.factors import weapon_factor
from fracas.core.games.tnt.fighter import TntFighter, TntOrder
from fracas.core.games.tnt.handlers import fall_back
from fracas.core.games.tnt.saves import saving_roll
from fracas.core.games.tnt.sheet import Rules, level_of, when_shots_count
from fracas.core.games.tnt.tally import Blow, RoundTally, roll_attack
from fracas.core.games.tnt.tricks import Shot
from fracas.core.model.actions.action import Kind
from fracas.core.model.fight.aiming import find_target, take_aim
from fracas.core.model.fight.damage_from import WHOLE
from fracas.core.model.fight.modifiers import total


def called_shot(tally: RoundTally, fighter: TntFighter, order: TntOrder) -> None:
    _call_shot(tally, fighter, take_aim(tally.battle, fighter, order), killing=False)


def killing_blow(tally: RoundTally, fighter: TntFighter, order: TntOrder) -> None:
    target = take_aim(tally.battle, fighter, order)
    shot = _call_shot(tally, fighter, target, killing=True)
    if not shot.save.success:
        answered = target.order.verb == "killing-blow"
        mutual = answered and find_target(tally.battle, target, target.order) is fighter
        tally.forfeits[fighter] = (tricks.forfeit(shot, target.might, mutual=mutual), target)


def _call_shot(
    tally: RoundTally, fighter: TntFighter, target: TntFighter, *, killing: bool
) -> Shot:
    attack, spite = roll_attack(tally, fighter)
    modifier = fighter.sheet.shot_modifier
    toughness = tally.rules.toughness
    level = tricks.shot_level(fighter.might, target.might, modifier=modifier, toughness=toughness)
    attribute = (fighter.attribute(tally.rules.shot_attribute) or 0) + total(
        fighter.order.modifiers
    )
    if tally.dice.players:
        tally.dice.players.aim("harm", target.name)
    rule = tricks.killing_blow if killing else tricks.called_shot
    shot = rule(
        tally.dice, attack, fighter.name, level=level, attribute=attribute, floor=tally.floor
    )
    if _land(tally, fighter, target, shot, "killing-blow" if killing else "called-shot"):
        tally.count(fighter, 0, spite, in_melee=False)
        tally.made_called_shot.append(fighter)
    return shot


def mess_with_mage(tally: RoundTally, fighter: TntFighter, order: TntOrder) -> None:
    mage = take_aim(tally.battle, fighter, order)
    if not mage.casting:
        fall_back(tally, fighter, "caster", mage.name)
        return
    attack, spite = roll_attack(tally, fighter)
    if tally.dice.players:
        tally.dice.players.aim("harm", mage.name)
    shot = tricks.mess_with_mage(
        tally.dice,
        attack,
        fighter.name,
        spd=fighter.sheet.spd or 0,
        mage_spd=mage.sheet.spd or 0,
        floor=tally.floor,
        bonus=total(order.modifiers),
    )
    if _land(tally, fighter, mage, shot, "mess-with-mage"):
        tally.count(fighter, 0, spite, in_melee=False)
        tally.messed[mage] = tally.messed.get(mage, 0) + shot.hits
        tally.made_called_shot.append(fighter)


def shoot(tally: RoundTally, fighter: TntFighter, order: TntOrder) -> None:
    """Shoot the sheet's missile, or a ranged action."""
    target = take_aim(tally.battle, fighter, order)
    missile = fighter.missile
    level = fighter.sheet.range_level
    if order.action and order.action.damage:
        missile = tally.uses[fighter].dice(order.action.damage, target)
        level = level_of(order.action) or level
    attack, spite = roll_attack(tally, fighter, (), "missile", missile)
    dex = (fighter.sheet.dex or 0) + total(order.modifiers)
    if tally.dice.players:
        tally.dice.players.aim("shoot", target.name)
    save = saving_roll(
        tally.dice, "shoot", fighter.name, level=level, attribute=dex, floor=tally.floor
    )
    hit = _land(tally, fighter, target, Shot(attack, save), "shoot")
    counts = when_shots_count(tally.rules)
    if hit and counts != "never":
        tally.count(fighter, attack.total, spite, landed=attack.total, in_melee=False)
    elif hit:
        tally.count(fighter, 0, spite, in_melee=False)
    elif counts == "always":
        tally.count(fighter, attack.total, 0, in_melee=False)


def attribute_for(trick: Trick, rules: Rules) -> str:
    """Name the attribute that a shot's saving roll is made on."""
    return {"shoot": "dex", "mess-with-mage": "spd"}.get(trick, rules.shot_attribute)


def _land(
    tally: RoundTally, fighter: TntFighter, target: TntFighter, shot: Shot, trick: Trick
) -> bool:
    """Log a shot and return whether it hit. Only a hit deals damage, spite or an effect."""
    fighter.earn(shot.save)
    if tally.emit:
        tally.emit(
            events.Shot(
                actor=fighter.name,
                target=target.name,
                amount=shot.hits,
                trick=trick,
                save=fighter.explained(shot.save, attribute_for(trick, tally.rules)),
                modifiers=fighter.order.modifiers,
            )
        )
    if not shot.save.success:
        tally.missed.add(fighter)
        return False
    factor = WHOLE
    if target.damage_from:
        kind: Kind = "ranged" if trick == "shoot" else "melee"
        factor = weapon_factor(tally, fighter, kind, target, shot.attack.roll)
    tally.blows.setdefault(target, []).append(Blow(fighter, shot.hits, factor))
    return True

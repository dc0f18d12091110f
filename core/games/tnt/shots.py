"""Step 1, for the orders that need a saving roll to land: called shots and missiles."""

from fracas.core.games.tnt import events, tricks
from fracas.core.games.tnt.events import Trick
from fracas.core.games.tnt.fighter import TntFighter, TntOrder
from fracas.core.games.tnt.handlers import fall_back
from fracas.core.games.tnt.saves import saving_roll
from fracas.core.games.tnt.sheet import level_of
from fracas.core.games.tnt.tally import Melee, roll_attack
from fracas.core.games.tnt.tricks import Shot
from fracas.core.model.modifiers import total


def called_shot(melee: Melee, fighter: TntFighter, order: TntOrder) -> None:
    _call_shot(melee, fighter, melee.battle.target(fighter, order), killing=False)


def killing_blow(melee: Melee, fighter: TntFighter, order: TntOrder) -> None:
    target = melee.battle.target(fighter, order)
    shot = _call_shot(melee, fighter, target, killing=True)
    if not shot.save.success:
        answered = target.order.verb == "killing-blow"
        mutual = answered and melee.battle.aim(target, target.order) is fighter
        melee.forfeits[fighter] = (tricks.forfeit(shot, target.might, mutual=mutual), target)


def _call_shot(melee: Melee, fighter: TntFighter, target: TntFighter, *, killing: bool) -> Shot:
    attack, spite = roll_attack(melee, fighter)
    modifier, toughness = fighter.sheet.shot_modifier, melee.rules.toughness
    level = tricks.shot_level(fighter.might, target.might, modifier=modifier, toughness=toughness)
    attribute = (fighter.attribute(melee.rules.shot_attribute) or 0) + total(
        fighter.order.modifiers
    )
    if melee.dice.players:
        melee.dice.players.aim("harm", target.name)
    rule = tricks.killing_blow if killing else tricks.called_shot
    shot = rule(
        melee.dice, attack, fighter.name, level=level, attribute=attribute, floor=melee.floor
    )
    if _land(melee, fighter, target, shot, spite, "killing-blow" if killing else "called-shot"):
        melee.outside.append(fighter)
    return shot


def mess_with_mage(melee: Melee, fighter: TntFighter, order: TntOrder) -> None:
    mage = melee.battle.target(fighter, order)
    if not mage.casting:
        fall_back(melee, fighter, "caster", mage.name)
        return
    attack, spite = roll_attack(melee, fighter)
    if melee.dice.players:
        melee.dice.players.aim("harm", mage.name)
    shot = tricks.mess_with_mage(
        melee.dice,
        attack,
        fighter.name,
        spd=fighter.sheet.spd or 0,
        mage_spd=mage.sheet.spd or 0,
        floor=melee.floor,
        bonus=total(order.modifiers),
    )
    if _land(melee, fighter, mage, shot, spite, "mess-with-mage"):
        melee.messed[mage] = melee.messed.get(mage, 0) + shot.hits
        melee.outside.append(fighter)


def shoot(melee: Melee, fighter: TntFighter, order: TntOrder) -> None:
    """With the sheet's missile, or with a ranged action."""
    target = melee.battle.target(fighter, order)
    missile, level = fighter.missile, fighter.sheet.range_level
    if order.action and order.action.damage:
        missile = melee.uses[fighter].dice(order.action.damage)
        level = level_of(order.action) or level
    attack, spite = roll_attack(melee, fighter, (), "missile", missile)
    dex = (fighter.sheet.dex or 0) + total(order.modifiers)
    if melee.dice.players:
        melee.dice.players.aim("shoot", target.name)
    save = saving_roll(
        melee.dice, "shoot", fighter.name, level=level, attribute=dex, floor=melee.floor
    )
    shot, score, counts = Shot(attack, save), melee.scores[fighter.side], melee.rules.missiles
    made = _land(melee, fighter, target, shot, spite, "shoot")
    hits = attack.total if made else 0
    if target.immune:
        melee.arrows[target] = melee.arrows.get(target, 0) + hits
    if counts == "always" or (made and counts == "hits"):
        score.total += attack.total
        score.landed += hits


def _land(
    melee: Melee, fighter: TntFighter, target: TntFighter, shot: Shot, spite: int, trick: Trick
) -> bool:
    """Whether a shot was made. Only then does it deal its hits, any spite, or an effect."""
    fighter.earn(shot.save)
    if melee.tell:
        rolled_on = {"shoot": "dex", "mess-with-mage": "spd"}.get(trick, melee.rules.shot_attribute)
        melee.tell(
            events.Shot(
                actor=fighter.name,
                target=target.name,
                amount=shot.hits,
                trick=trick,
                save=fighter.explained(shot.save, rolled_on),
                modifiers=fighter.order.modifiers,
            )
        )
    if not shot.save.success:
        melee.spoilt.add(fighter)
        return False
    melee.blows[target] = melee.blows.get(target, 0) + shot.hits
    melee.scores[fighter.side].spite += spite
    return True

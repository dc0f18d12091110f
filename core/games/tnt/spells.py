"""Spells: rolled in step 1, then kept or lost in step 2 if `mess-with-mage` hit the caster."""

from fracas.core.games.tnt import events, tricks
from fracas.core.games.tnt.fighter import TntFighter, TntOrder
from fracas.core.games.tnt.handlers import fall_back
from fracas.core.games.tnt.tally import Direct, Landing, RoundTally, Spell, roll_attack
from fracas.core.model.actions import using
from fracas.core.model.fight.aiming import take_aim
from fracas.core.model.fight.damage_from import HALF, WHOLE


def cast(tally: RoundTally, mage: TntFighter, order: TntOrder) -> None:
    """Cast the sheet's own `spell`."""
    if not mage.casting:
        fall_back(tally, mage, "spell")
        return
    target = take_aim(tally.battle, mage, order)
    attack, spite = roll_attack(tally, mage, order.modifiers, "spell", mage.sheet.spell)
    factor = target.factor("spell", mage.sheet.spell, "", attack.roll)
    tally.spells.append(Spell(mage, [(target, attack.total, factor)], spite))


def cast_action(tally: RoundTally, mage: TntFighter, order: TntOrder) -> None:
    battle = tally.battle
    dice = tally.dice
    use = tally.uses[mage]
    if not battle.cast(dice, mage, order, use.targets[0], use.points).times:
        return
    hits = []
    spite = 0
    for target in use.targets:
        reach = using.roll_save(battle, dice, use, target)
        if use.action.damage and reach != "none":
            if dice.players:
                dice.players.aim("harm", target.name)
            damage = use.dice(use.action.damage, target)
            attack, sixes = roll_attack(tally, mage, (), "spell", damage)
            points = battle.scale(target, attack.total, HALF if reach == "half" else WHOLE)
            factor = target.factor("spell", damage, use.action.name, attack.roll)
            hits.append((target, points, factor))
            if not _is_caught_in_it(mage, target):
                spite += sixes
        if reach == "whole":
            healing = using.roll_healing(battle, dice, use, target)
            tally.landings.append(Landing(use, target, healing))
    tally.spells.append(Spell(mage, hits, spite))


def keep_spells(tally: RoundTally) -> None:
    for mage, hits, spite in tally.spells:
        action = mage.order.action
        if action is None:
            mage.casts_made += 1
        if mage in tally.messed and not _concentrates(tally, mage):
            tally.missed.add(mage)
            continue
        score = tally.scores[mage.side]
        score.spite += spite
        for target, points, factor in hits:
            if not _is_caught_in_it(mage, target):
                score.total += points
                score.landed += points
            tally.deal(target, Direct(points, "spell", factor, mage.name, action and action.name))
            if tally.emit:
                tally.emit(events.Cast(mage.name, target.name, points))


def _is_caught_in_it(mage: TntFighter, target: TntFighter) -> bool:
    """Whether a spell on everyone has hit one of the mage's own side, which helps no total."""
    action = mage.order.action
    return target.side == mage.side and action is not None and action.on == "everyone"


def _concentrates(tally: RoundTally, mage: TntFighter) -> bool:
    kept = tricks.keep_spell(
        tally.dice,
        mage.name,
        hits=tally.messed[mage],
        armor=mage.full_armor,
        con=mage.health if tally.rules.mage_save else None,
        floor=tally.floor,
    )
    mage.earn(kept.save)
    if tally.emit:
        tally.emit(events.MageSave(mage.name, kept.damage, kept.save, kept.disrupted))
    return not kept.disrupted

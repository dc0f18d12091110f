"""Spells: rolled in step 1, and in step 2 kept or lost by mages who were messed with."""

from fracas.core.games.tnt import events, tricks
from fracas.core.games.tnt.fighter import TntFighter, TntOrder
from fracas.core.games.tnt.handlers import fall_back
from fracas.core.games.tnt.tally import Direct, Landing, Melee, Spell, roll_attack
from fracas.core.model import using


def cast(melee: Melee, mage: TntFighter, order: TntOrder) -> None:
    """The sheet's own `spell`."""
    if not mage.casting:
        fall_back(melee, mage, "spell")
        return
    target = melee.battle.target(mage, order)
    attack, spite = roll_attack(melee, mage, order.modifiers, "spell", mage.sheet.spell)
    melee.spells.append(Spell(mage, [(target, attack.total)], spite))


def cast_action(melee: Melee, mage: TntFighter, order: TntOrder) -> None:
    battle, dice, use = melee.battle, melee.dice, melee.uses[mage]
    if not battle.cast(dice, mage, order, use.targets[0], use.points)[0]:
        return
    hits, spite = [], 0
    for target in use.targets:
        if using.resists(battle, dice, use, target):
            continue
        if use.action.damage:
            if dice.players:
                dice.players.aim("harm", target.name)
            attack, sixes = roll_attack(melee, mage, (), "spell", use.dice(use.action.damage))
            hits.append((target, attack.total))
            spite += sixes
        melee.landings.append(Landing(use, target, using.roll_healing(battle, dice, use, target)))
    melee.spells.append(Spell(mage, hits, spite))


def keep_spells(melee: Melee) -> None:
    for mage, hits, spite in melee.spells:
        action = mage.order.action
        if action is None:
            mage.casts_made += 1
        if mage in melee.messed and not _concentrates(melee, mage):
            melee.spoilt.add(mage)
            continue
        score = melee.scores[mage.side]
        score.spite += spite
        for target, points in hits:
            score.total += points
            score.landed += points
            melee.deal(target, Direct(points, "spell", "spell", mage.name, action and action.name))
            if melee.tell:
                melee.tell(events.Cast(mage.name, target.name, points))


def _concentrates(melee: Melee, mage: TntFighter) -> bool:
    kept = tricks.keep_spell(
        melee.dice,
        mage.name,
        hits=melee.messed[mage],
        armor=mage.full_armor,
        con=mage.health if melee.rules.mage_save else None,
        floor=melee.floor,
    )
    mage.earn(kept.save)
    if melee.tell:
        melee.tell(events.MageSave(mage.name, kept.damage, kept.save, kept.disrupted))
    return not kept.disrupted

"""Step 1: the handlers of orders other than shots and spells. Each writes to the round's tally."""

from fracas.core.games.tnt import combat, events, tricks
from fracas.core.games.tnt.combat import combat_total
from fracas.core.games.tnt.fighter import FIGHT, TntFighter, TntOrder
from fracas.core.games.tnt.tally import (
    Direct,
    RoundTally,
    note_sixes,
    roll_attack,
    with_own_modifiers,
)
from fracas.core.model.actions.action import Action
from fracas.core.model.fight.events import Lack, Pass
from fracas.core.model.fight.modifiers import total
from fracas.core.model.fight.timers import start_timer
from fracas.core.model.orders.order import Order

_RAGE = Action("berserk", "melee")
_RAGE_COSTS = 2
_SPENT_AT = 5


def fight(tally: RoundTally, fighter: TntFighter, order: TntOrder) -> None:
    modified = order.modifiers or fighter.punch_penalty or fighter.extra_modifiers
    if tally.wants_only_totals and not (modified or fighter.by_face):
        # Most of a simulation's time is spent here, so this builds no `Attack`.
        weapon = fighter.weapon
        if weapon:
            roll = tally.dice.roll(weapon.dice, "attack", fighter.name)
        else:
            roll = tally.dice.pool(fighter.dice, 6, "attack", fighter.name)
        tally.scores[fighter.side].total += combat_total(roll.total + fighter.adds)
        return
    attack, spite = roll_attack(tally, fighter, order.modifiers)
    tally.count(fighter, attack.total, spite)


def parry(tally: RoundTally, fighter: TntFighter, order: TntOrder) -> None:
    attack, spite = roll_attack(tally, fighter, order.modifiers)
    guard, points = tricks.parry(attack, holds=tally.rules.parry_holds)
    tally.covers[fighter] = (fighter.full_armor, guard)
    tally.count(fighter, points, spite, in_melee=tally.rules.parry_holds == "adds")
    if tally.emit:
        tally.emit(events.Parry(fighter.name, amount=guard, total=points))


def all_out(tally: RoundTally, fighter: TntFighter, order: TntOrder) -> None:
    if fighter.side not in tally.cunning:
        enemies = tally.battle.sides[fighter.side].enemy.standing
        tally.cunning[fighter.side] = max(enemy.sheet.cunning for enemy in enemies)
    attack, spite = roll_attack(tally, fighter, order.modifiers)
    charge = tricks.all_out(
        tally.dice,
        attack,
        fighter.name,
        st=fighter.sheet.st or 0,
        lk=fighter.sheet.lk if tally.rules.all_out_luck else None,
        armor=fighter.full_armor,
        cunning=tally.cunning[fighter.side],
        floor=tally.floor,
    )
    fighter.earn(charge.save)
    tally.count(fighter, charge.total, spite)
    tally.covers[fighter] = (charge.armor, 0)
    if mishap := charge.mishap:
        tally.deal(fighter, Direct(mishap, "mishap"))
    if tally.emit:
        tally.emit(
            events.AllOut(
                actor=fighter.name,
                amount=charge.bonus,
                total=charge.total,
                armor=charge.armor,
                save=charge.save and fighter.explained(charge.save, "lk"),
                mishap=mishap,
            )
        )


def berserk(tally: RoundTally, fighter: TntFighter, order: TntOrder) -> None:
    battle = tally.battle
    if fighter.left_in("st") <= _SPENT_AT:
        battle.report_impossible(fighter, order, "strength")
        tally.redirect(fighter, Order("pass"))
        stand_by(tally, fighter, fighter.order)
        return
    modifiers = with_own_modifiers(fighter, order.modifiers)
    throws = []
    lowered_by = 0
    if given := battle.rolled.pop(fighter.index, None):
        points, sixes = given
    else:
        later = "berserk" in fighter.timers
        rage = combat.berserk(tally.dice, fighter.plain_weapon, fighter.name, later_round=later)
        points = rage.total * fighter.weapon_times
        sixes = rage.sixes
        throws = [throw.faces for throw in rage.throws]
        lowered_by = rage.lowered_by
    points = max(0, points + total(modifiers))
    tally.count(fighter, points, note_sixes(tally, fighter, sixes))
    if tally.emit:
        tally.emit(
            events.Berserk(
                actor=fighter.name,
                amount=points,
                throws=throws,
                lowered_by=lowered_by,
                times=fighter.weapon_times,
                modifiers=modifiers,
            )
        )
    start_timer(battle, fighter, "berserk", 1)
    battle.spend(fighter, "st", _RAGE_COSTS, _RAGE)


def first_aid(tally: RoundTally, fighter: TntFighter, order: TntOrder) -> None:
    if tally.patients[fighter.side]:
        tally.healers.append(fighter)
    else:
        fall_back(tally, fighter, "patient")


def stand_by(tally: RoundTally, fighter: TntFighter, order: TntOrder) -> None:
    """Log a pass, unless the fighter is reloading an action, which is logged already."""
    if tally.emit and not order.action:
        tally.emit(Pass(fighter.name))


def soak(tally: RoundTally, fighter: TntFighter, order: TntOrder) -> None:
    tally.blockers[fighter] = order


def subdue(tally: RoundTally, fighter: TntFighter, order: TntOrder) -> None:
    tally.subduers[fighter] = order


def roll_with_punch(tally: RoundTally, fighter: TntFighter, order: TntOrder) -> None:
    tally.rolling_with_punch.add(fighter)


def fall_back(tally: RoundTally, fighter: TntFighter, lacks: Lack, about: str = "") -> None:
    """Replace an impossible order with a plain attack, dropping any action and its cost."""
    tally.battle.report_impossible(fighter, fighter.order, lacks, about)
    if tally.uses.pop(fighter, None):
        tally.battle.refresh(fighter)
    fight(tally, fighter, FIGHT)

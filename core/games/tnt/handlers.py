"""Step 1, for the orders that join the melee: what each rolls, and writes in the round's tally."""

from fracas.core.games.tnt import combat, events, tricks
from fracas.core.games.tnt.fighter import FIGHT, TntFighter, TntOrder
from fracas.core.games.tnt.tally import Direct, Melee, note_sixes, roll_attack, with_own_modifiers
from fracas.core.model.actions import Action
from fracas.core.model.battle import start_timer
from fracas.core.model.events import Lack, Pass
from fracas.core.model.modifiers import total
from fracas.core.model.orders import Order

_RAGE = Action("berserk", "melee")
_RAGE_COSTS, _SPENT_AT = 2, 5


def fight(melee: Melee, fighter: TntFighter, order: TntOrder) -> None:
    attack, spite = roll_attack(melee, fighter, order.modifiers)
    score = melee.scores[fighter.side]
    score.total += attack.total
    score.spite += spite


def parry(melee: Melee, fighter: TntFighter, order: TntOrder) -> None:
    attack, spite = roll_attack(melee, fighter, order.modifiers)
    guard, points = tricks.parry(attack, holds=melee.rules.parry_holds)
    melee.covers[fighter] = (fighter.full_armor, guard)
    melee.scores[fighter.side].add(points, spite)
    if melee.tell:
        melee.tell(events.Parry(fighter.name, amount=guard, total=points))


def all_out(melee: Melee, fighter: TntFighter, order: TntOrder) -> None:
    if fighter.side not in melee.cunning:
        enemies = melee.battle.sides[fighter.side].enemy.standing
        melee.cunning[fighter.side] = max(enemy.sheet.cunning for enemy in enemies)
    attack, spite = roll_attack(melee, fighter, order.modifiers)
    charge = tricks.all_out(
        melee.dice,
        attack,
        fighter.name,
        st=fighter.sheet.st or 0,
        lk=fighter.sheet.lk if melee.rules.all_out_luck else None,
        armor=fighter.full_armor,
        cunning=melee.cunning[fighter.side],
        floor=melee.floor,
    )
    fighter.earn(charge.save)
    melee.scores[fighter.side].add(charge.total, spite)
    melee.covers[fighter] = (charge.armor, 0)
    if mishap := charge.mishap:
        melee.deal(fighter, Direct(mishap, "mishap"))
    if melee.tell:
        melee.tell(
            events.AllOut(
                actor=fighter.name,
                amount=charge.bonus,
                total=charge.total,
                armor=charge.armor,
                save=charge.save and fighter.explained(charge.save, "lk"),
                mishap=mishap,
            )
        )


def berserk(melee: Melee, fighter: TntFighter, order: TntOrder) -> None:
    battle = melee.battle
    if fighter.left_in("st") <= _SPENT_AT:
        battle.set_aside(fighter, order, "strength")
        melee.redirect(fighter, Order("pass"))
        stand_by(melee, fighter, fighter.order)
        return
    modifiers, throws, lowered_by = with_own_modifiers(fighter, order.modifiers), [], 0
    if given := battle.rolled.pop(fighter.index, None):
        points, sixes = given
    else:
        later = "berserk" in fighter.timers
        rage = combat.berserk(melee.dice, fighter.plain_weapon, fighter.name, later_round=later)
        points, sixes = rage.total * fighter.weapon_times, rage.sixes
        throws, lowered_by = [throw.faces for throw in rage.throws], rage.lowered_by
    points = max(0, points + total(modifiers))
    melee.scores[fighter.side].add(points, note_sixes(melee, fighter, sixes))
    if melee.tell:
        melee.tell(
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


def first_aid(melee: Melee, fighter: TntFighter, order: TntOrder) -> None:
    if melee.patients[fighter.side]:
        melee.healers.append(fighter)
    else:
        fall_back(melee, fighter, "patient")


def stand_by(melee: Melee, fighter: TntFighter, order: TntOrder) -> None:
    """One who is reloading keeps the action in its order, and has been told of already."""
    if melee.tell and not order.action:
        melee.tell(Pass(fighter.name))


def soak(melee: Melee, fighter: TntFighter, order: TntOrder) -> None:
    melee.blockers[fighter] = order


def subdue(melee: Melee, fighter: TntFighter, order: TntOrder) -> None:
    melee.subduers[fighter] = order


def roll_with_punch(melee: Melee, fighter: TntFighter, order: TntOrder) -> None:
    melee.rolling_with_punch.add(fighter)


def fall_back(melee: Melee, fighter: TntFighter, lacks: Lack, about: str = "") -> None:
    """An impossible order becomes the plain attack, with no weapon action and so no cost."""
    melee.battle.set_aside(fighter, fighter.order, lacks, about)
    if melee.uses.pop(fighter, None):
        melee.battle.refresh(fighter)
    fight(melee, fighter, FIGHT)

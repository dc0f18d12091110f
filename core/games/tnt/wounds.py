"""Steps 5 and 6 of a round: taking the hits, and then first aid and death's door."""

from functools import partial

from fracas.core.dice.sources import Dice
from fracas.core.games.tnt import events, tricks
from fracas.core.games.tnt.combat import past_armor
from fracas.core.games.tnt.fighter import FIGHT, TntFighter
from fracas.core.games.tnt.tally import Melee
from fracas.core.model.battle import Question, start_timer
from fracas.core.model.lineup import DYING, SIDES
from fracas.core.model.modifiers import total


def take_hits(melee: Melee) -> None:
    battle, shares = melee.battle, melee.shares
    subduers = _marked_for_subdual(melee) if melee.subduers else None
    for target, hits in melee.blows.items():
        shares[target] = shares.get(target, 0) + hits
    for fighter in battle.party.standing + battle.foes.standing:
        if fighter in shares and (hits := shares[fighter]):
            _take(melee, fighter, hits, subduers.get(fighter) if subduers else None)
        if fighter in melee.direct:
            for points, cause, kind, actor, source in melee.direct[fighter]:
                if kind in fighter.immune:
                    battle.hurt(fighter, 0, cause, actor, points, (("immune", points),), source)
                else:
                    battle.hurt(fighter, points, cause, actor, 0, (), source)


def _marked_for_subdual(melee: Melee) -> dict[TntFighter, TntFighter]:
    """Each marked enemy, with who marked it."""
    return {melee.battle.target(by, order): by for by, order in melee.subduers.items()}


def _take(melee: Melee, fighter: TntFighter, hits: int, subduer: TntFighter | None) -> None:
    armor, guard = fighter.full_armor, 0
    if fighter in melee.covers:
        armor, guard = melee.covers[fighter]
    immune = _shrugged_off(melee, fighter, hits) if fighter.immune else 0
    past = punched = past_armor(hits - immune, armor + guard)
    if past and melee.landings:
        melee.pierced.add(fighter)
    if fighter in melee.rolling_with_punch or melee.battle.choose:
        punched = _roll_with_punch(melee, fighter, past)
    damage = _subdue(melee, subduer, fighter, punched) if subduer and punched else punched
    if melee.tell:
        spared = (("punch", past - punched), ("subdual", punched - damage))
        stopped = (("immune", immune), ("armor", armor), ("parry", guard), *spared)
        melee.battle.hurt(fighter, damage, "hits", None, hits, stopped)
    elif damage:
        melee.battle.hurt(fighter, damage, "hits")


def _shrugged_off(melee: Melee, fighter: TntFighter, hits: int) -> int:
    """The hits that it is immune to. All but those from missiles are melee."""
    arrows = melee.arrows.get(fighter, 0)
    ranged = arrows if "ranged" in fighter.immune else 0
    return ranged + (hits - arrows if "melee" in fighter.immune else 0)


def _roll_with_punch(melee: Melee, fighter: TntFighter, hits: int) -> int:
    attribute = fighter.attribute(melee.rules.punch_attribute)
    lost = melee.battle.sides[fighter.side] is melee.loser
    if attribute is None or not hits or not lost or fighter.order.verb == "pass":
        return hits
    if melee.battle.choose:
        standing = "roll-with-punch" if fighter in melee.rolling_with_punch else "take-it"
        trials = {"roll-with-punch": partial(_avoids_any, attribute, hits, melee.floor)}
        question = Question(fighter.name, None, hits, (*trials, "take-it"), standing, trials)
        if melee.battle.choose(question) == "take-it":
            return hits
    punch = tricks.roll_with_punch(
        melee.dice, fighter.name, attribute=attribute, hits=hits, floor=melee.floor
    )
    fighter.earn(punch.save)
    fighter.punch_penalty = punch.turned
    if melee.tell:
        save = punch.save and fighter.explained(punch.save, melee.rules.punch_attribute)
        melee.tell(events.RollWithPunch(fighter.name, punch.turned, hits, save))
    return punch.left


def _avoids_any(attribute: int, hits: int, floor: int, dice: Dice) -> bool:
    save = tricks.roll_with_punch(dice, attribute=attribute, hits=hits, floor=floor).save
    return save is not None and save.made_by(1) > 0


def _subdue(melee: Melee, subduer: TntFighter, target: TntFighter, hits: int) -> int:
    con, rounds = target.health, melee.rules.subdual_rounds
    blow = tricks.subdue(
        melee.dice, target.name, hits=hits, con=con, rounds=rounds, floor=melee.floor
    )
    target.earn(blow.save)
    if blow.knocked_out:
        start_timer(melee.battle, target, "knocked_out", blow.rounds)
    if melee.tell:
        melee.tell(events.Subdual(subduer.name, target.name, hits, blow.save, blow.rounds))
    return blow.damage


def tend(melee: Melee) -> None:
    _give_first_aid(melee)
    _roll_at_deaths_door(melee)


def _give_first_aid(melee: Melee) -> None:
    queues = {side: list(reversed(patients)) for side, patients in melee.patients.items()}
    admitted = {patient for queue in queues.values() for patient in queue}
    for healer in melee.healers:
        queue = queues[healer.side]
        while queue and queue[-1].status != DYING:
            queue.pop()
        order = healer.order if healer.order.verb == "first-aid" else FIGHT
        named = (melee.battle.fighters[place] for places in order.targets for place in places)
        chosen = next((each for each in named if each in admitted and each.status == DYING), None)
        if patient := chosen or (queue[-1] if queue else None):
            _aid(melee, healer, patient, total(order.modifiers))


def _aid(melee: Melee, healer: TntFighter, patient: TntFighter, bonus: int) -> None:
    iq, con = (healer.sheet.iq or 0) + bonus, patient.health
    if melee.dice.players:
        melee.dice.players.aim("help", patient.name)
    aid = tricks.first_aid(melee.dice, healer.name, iq=iq, con=con, floor=melee.floor)
    healer.earn(aid.save)
    if melee.tell:
        save = aid.save and healer.explained(aid.save, "iq")
        melee.tell(events.FirstAid(healer.name, patient.name, aid.con - con, save))
    melee.battle.hurt(patient, con - aid.con, "bleeding")


def _roll_at_deaths_door(melee: Melee) -> None:
    for patient in (each for side in SIDES for each in melee.patients[side]):
        if patient.status == DYING:
            con, base = patient.health, patient.max_health
            door = tricks.deaths_door(
                melee.dice, patient.name, con=con, base_con=base, floor=melee.floor
            )
            patient.earn(door.save)
            if melee.tell:
                melee.tell(events.DeathsDoor(patient.name, max(0, door.con - con), door.save))
            melee.battle.hurt(patient, con - door.con, "bleeding")

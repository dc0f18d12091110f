"""The commands of the tricks that change what hits do."""

from typing import Annotated

from fracas.cli.games.tnt.flags import REALLY_STOPS, Armor, Edition, Hits
from fracas.cli.games.tnt.rolls import save_words, wound_words
from fracas.cli.options import armour, choice, number, signed
from fracas.cli.output.streams import counted
from fracas.cli.single.flags import Rolled, operation, with_roll
from fracas.cli.single.operation import Operation, ResultKeys, unrolled, with_unknown
from fracas.core.dice.sources import Dice
from fracas.core.errors import FracasError
from fracas.core.games.tnt import single, tricks
from fracas.core.games.tnt.combat import past_armor
from fracas.core.games.tnt.editions import EDITIONS
from fracas.core.games.tnt.single import save_made
from fracas.core.games.tnt.switches import EDITION, SUBDUAL_ROUNDS, SubdualRounds
from fracas.core.games.tnt.tricks import Deflection, Recovery, Subdual
from fracas.core.model.keys.fields import MAX_NUMBER

_JUST_DYING = -1
"""The CON that stands in for one that is not given."""


@operation
def soak(
    lk: Annotated[int, number("The blocker's luck.")],
    hits: Annotated[
        int | None, number("The hits aimed at the ward, who is the ally being protected.")
    ] = None,
    roll: Rolled = None,
    own_hits: Annotated[int, number("The blocker's own share.")] = 0,
    armor: Armor = 0,
    ward_armor: Annotated[int, armour(REALLY_STOPS.format("the ward's"), "ward-")] = 0,
    edition: Edition = EDITION.default,
) -> Operation[Deflection]:
    """Block for an ally, the ward, and take over some of its hits.

    fracas tnt soak --lk 13 --hits 11 --own-hits 11 --armor 10
    """

    def rule(dice: Dice) -> Deflection:
        aimed = MAX_NUMBER if hits is None else hits
        floor = EDITIONS[edition].floor
        return tricks.soak(with_roll(dice, roll), lk=lk, hits=aimed, cover=ward_armor, floor=floor)

    def damage(block: Deflection) -> int:
        return single.soak_damage(block, own_hits=own_hits, armor=armor)

    def ward_damage(block: Deflection) -> int:
        return past_armor(block.left, ward_armor)

    def words(block: Deflection) -> str:
        outcome = "no hits would get past the ward's armour"
        if block.save:
            rolled = save_words(block.save, edition=edition)
            if hits is None:
                return f"Soak: {rolled}: takes over up to {block.turned}. --hits would split them."
            outcome = f"{rolled}: takes over {block.turned} of {hits}"
        own = wound_words(own_hits + block.turned, armor, damage(block))
        ward = wound_words(block.left, ward_armor, ward_damage(block))
        return f"Soak: {outcome}. Blocker: {own}. Ward: {ward}."

    keys: ResultKeys[Deflection] = {
        "soaked": lambda block: block.turned,
        "damage": damage,
        "ward_damage": ward_damage,
        "save": lambda block: block.save,
        "success": save_made,
    }
    if hits is None:
        return Operation(rule, with_unknown(keys, "damage", "ward_damage"), words)
    return Operation(rule, keys, words, assumes=("own_hits", "armor", "ward_armor"))


@operation
def roll_with_punch(
    hits: Hits,
    stat: Annotated[int | None, number("The attribute for the saving roll, usually DEX.")] = None,
    roll: Rolled = None,
    armor: Armor = 0,
    edition: Edition = EDITION.default,
) -> Operation[Deflection]:
    """Avoid some hits, and lose as many from your next combat total.

    fracas tnt roll-with-punch --stat 19 --hits 13 --armor 4
    """
    past = past_armor(hits, armor)
    through = f"Roll with the punch: {counted(past, 'hit')} past armour."
    keys: ResultKeys[Deflection] = {
        "damage": lambda punch: punch.left,
        "avoided": lambda punch: punch.turned,
        "level": lambda punch: punch.save and punch.save.level,
        "save": lambda punch: punch.save,
        "success": save_made,
    }
    if stat is None and past:
        level = tricks.punch_level(past)
        text = f"{through} It needs a level {level} SR. --dex would roll it."
        return unrolled(keys, {"level": level}, text)._replace(assumes=("armor",))

    def rule(dice: Dice) -> Deflection:
        dice = with_roll(dice, roll)
        floor = EDITIONS[edition].floor
        return tricks.roll_with_punch(dice, attribute=stat or 0, hits=past, floor=floor)

    def words(punch: Deflection) -> str:
        if not punch.save:
            return "Roll with the punch: nothing gets past the armour, so there is no roll."
        cost = f", and is {punch.turned} short next round" if punch.turned else ""
        result = f"avoids {punch.turned}, takes {punch.left}{cost}"
        return f"{through} {save_words(punch.save, edition=edition)}: {result}."

    return Operation(rule, keys, words, assumes=("armor",))


@operation
def deaths_door(
    base_con: Annotated[int, number("CON when unhurt.", 1)],
    con: Annotated[int | None, signed("CON now.")] = None,
    roll: Rolled = None,
    edition: Edition = EDITION.default,
) -> Operation[Recovery]:
    """Roll for a dying character at the end of a round.

    fracas tnt deaths-door --con -3 --base-con 20
    """

    def rule(dice: Dice) -> Recovery:
        now = _JUST_DYING if con is None else con
        floor = EDITIONS[edition].floor
        return tricks.deaths_door(with_roll(dice, roll), con=now, base_con=base_con, floor=floor)

    def status(recovery: Recovery) -> str:
        return tricks.condition(recovery.con, base_con)

    def words(recovery: Recovery) -> str:
        save = recovery.save
        if not save:
            state = f"at CON {recovery.con} the character is {status(recovery)}"
            return f"Death's door: {state}, so there is no roll."
        if con is None:
            result = "stable at CON 0" if save.success else f"loses {save.missed_by} CON"
            result += ". --con would say what is left"
        else:
            stable = " and stable" if save.success else ""
            result = f"CON {con} -> {recovery.con}, {status(recovery)}{stable}"
        return f"Death's door: {save_words(save, edition=edition)}: {result}."

    keys: ResultKeys[Recovery] = {
        "con": lambda recovery: recovery.con,
        "status": status,
        "save": lambda recovery: recovery.save,
        "success": lambda recovery: single.stable(recovery, base_con),
    }
    if con is None:
        keys = with_unknown(keys, "con", "status", result=_margin)
    return Operation(rule, keys, words)


def _margin(recovery: Recovery) -> int | None:
    return recovery.save.margin if recovery.save else None


@operation
def first_aid(
    iq: Annotated[int | None, number("The healer's IQ.")] = None,
    con: Annotated[int | None, signed("The patient's CON.")] = None,
    roll: Rolled = None,
    edition: Edition = EDITION.default,
) -> Operation[Recovery]:
    """Try to bring a dying character to a stable CON of 0.

    fracas tnt first-aid --iq 12 --con -13
    """
    if iq is None and con is None:
        raise FracasError("give the healer's IQ and the patient's CON, as in --iq 12 --con -13")
    now = _JUST_DYING if con is None else con
    keys: ResultKeys[Recovery] = {
        "con": lambda aid: aid.con,
        "level": lambda aid: aid.save and aid.save.level,
        "save": lambda aid: aid.save,
        "success": save_made,
    }
    if iq is None and now < 0:
        level = tricks.first_aid_level(now)
        text = f"First aid: it needs a level {level} SR. --iq would roll it."
        return unrolled(keys, {"level": level}, text)

    def rule(dice: Dice) -> Recovery:
        floor = EDITIONS[edition].floor
        return tricks.first_aid(with_roll(dice, roll), iq=iq or 0, con=now, floor=floor)

    def words(aid: Recovery) -> str:
        if not aid.save:
            return f"First aid: at CON {con} the patient is not dying, so there is no roll."
        rolled = save_words(aid.save, edition=edition)
        if con is None:
            return f"First aid: {rolled}. With no --con, the roll is at its lowest level."
        result = f"CON {con} -> 0, and stable" if aid.save.success else f"CON stays at {con}"
        return f"First aid: {rolled}: {result}."

    if con is None:
        keys = with_unknown(keys, "con", result=_margin)
    return Operation(rule, keys, words)


@operation
def subdue(
    hits: Annotated[int, number("The hits that the target takes, before armour.")],
    con: Annotated[
        int | None,
        number("The target's CON or MR before the blow.", 1, MAX_NUMBER, "--con", "--mr"),
    ] = None,
    roll: Rolled = None,
    armor: Annotated[int, armour(REALLY_STOPS.format("the target's"))] = 0,
    subdual_rounds: Annotated[SubdualRounds, choice(SUBDUAL_ROUNDS)] = SUBDUAL_ROUNDS.default,
    edition: Edition = EDITION.default,
) -> Operation[Subdual]:
    """Try to knock a foe out, for a fifth of the damage. The flags are the foe's.

    fracas tnt subdue --hits 16 --armor 6 --con 12
    """
    past = past_armor(hits, armor)
    through = f"Subdual: {counted(past, 'hit')} past armour"
    keys: ResultKeys[Subdual] = {
        "rounds": lambda blow: blow.rounds,
        "damage": lambda blow: blow.damage,
        "level": lambda blow: blow.save and blow.save.level,
        "save": lambda blow: blow.save,
        "success": lambda blow: blow.knocked_out,
    }
    if con is None and (lost := tricks.subdual_damage(past)):
        text = (
            f"{through}, for {lost} CON. The target needs a level {lost} SR. --con would roll it."
        )
        return unrolled(keys, {"level": lost, "damage": lost}, text)._replace(assumes=("armor",))

    def rule(dice: Dice) -> Subdual:
        dice = with_roll(dice, roll)
        floor = EDITIONS[edition].floor
        return tricks.subdue(dice, hits=past, con=con or 0, rounds=subdual_rounds, floor=floor)

    def words(blow: Subdual) -> str:
        if not blow.save:
            return f"{through}, too few to do anything."
        result = f"out for {counted(blow.rounds, 'round')}" if blow.knocked_out else "stays awake"
        rolled = save_words(blow.save, edition=edition)
        return f"{through}, for {blow.damage} CON. The target: {rolled}: {result}."

    return Operation(rule, keys, words, assumes=("armor", "subdual_rounds"))

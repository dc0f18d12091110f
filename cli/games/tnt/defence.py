"""The commands of the tricks that change what hits do."""

from typing import Annotated

from fracas.cli.games.tnt.flags import REALLY_STOPS, Armor, Edition, Hits
from fracas.cli.games.tnt.rolls import save_words, wound_words
from fracas.cli.options import armour, choice, number, signed
from fracas.cli.output.streams import counted
from fracas.cli.single.flags import operation
from fracas.cli.single.operation import Operation
from fracas.core.games.tnt import single, tricks
from fracas.core.games.tnt.combat import past_armor
from fracas.core.games.tnt.editions import EDITIONS
from fracas.core.games.tnt.single import save_made
from fracas.core.games.tnt.switches import (
    EDITION,
    SUBDUAL_ROUNDS,
    SubdualRounds,
)


@operation
def soak(
    lk: Annotated[int, number("The blocker's luck.")],
    hits: Annotated[int, number("The hits aimed at the ward, who is the ally being protected.")],
    own_hits: Annotated[int, number("The blocker's own share.")] = 0,
    armor: Armor = 0,
    ward_armor: Annotated[int, armour(REALLY_STOPS.format("the ward's"), "ward-")] = 0,
    edition: Edition = EDITION.default,
) -> Operation[tricks.Deflection]:
    """Take some of an ally's hits.

    fracas tnt soak --lk 13 --hits 11 --own-hits 11 --armor 10
    """

    def damage(it: tricks.Deflection) -> int:
        return single.soak_damage(it, own_hits=own_hits, armor=armor)

    def ward_damage(it: tricks.Deflection) -> int:
        return past_armor(it.left, ward_armor)

    def words(it: tricks.Deflection) -> str:
        roll = (
            f"{save_words(it.save, edition=edition)}: takes over {it.turned} of {hits}"
            if it.save
            else "no hits would get past the ward's armour"
        )
        own = wound_words(own_hits + it.turned, armor, damage(it))
        ward = wound_words(it.left, ward_armor, ward_damage(it))
        return f"Soak: {roll}. Blocker: {own}. Ward: {ward}."

    return Operation(
        lambda dice: tricks.soak(
            dice, lk=lk, hits=hits, cover=ward_armor, floor=EDITIONS[edition].floor
        ),
        {
            "soaked": lambda it: it.turned,
            "damage": damage,
            "ward_damage": ward_damage,
            "save": lambda it: it.save,
            "success": save_made,
        },
        words,
        assumes=("own_hits", "armor", "ward_armor"),
    )


@operation
def roll_with_punch(
    stat: Annotated[int, number("The attribute for the saving roll, usually DEX.")],
    hits: Hits,
    armor: Armor = 0,
    edition: Edition = EDITION.default,
) -> Operation[tricks.Deflection]:
    """Avoid some hits, and lose as many from your next combat total.

    fracas tnt roll-with-punch --stat 19 --hits 13 --armor 4
    """
    past, floor = past_armor(hits, armor), EDITIONS[edition].floor

    def words(it: tricks.Deflection) -> str:
        if not it.save:
            return "Roll with the punch: nothing gets past the armour, so there is no roll."
        cost = f", and is {it.turned} short next round" if it.turned else ""
        through = f"{counted(past, 'hit')} past armour"
        result = f"avoids {it.turned}, takes {it.left}{cost}"
        return f"Roll with the punch: {through}. {save_words(it.save, edition=edition)}: {result}."

    return Operation(
        lambda dice: tricks.roll_with_punch(dice, attribute=stat, hits=past, floor=floor),
        {
            "damage": lambda it: it.left,
            "avoided": lambda it: it.turned,
            "level": lambda it: it.save and it.save.level,
            "save": lambda it: it.save,
            "success": save_made,
        },
        words,
        assumes=("armor",),
    )


@operation
def deaths_door(
    con: Annotated[int, signed("CON now.")],
    base_con: Annotated[int, number("CON when unhurt.", 1)],
    edition: Edition = EDITION.default,
) -> Operation[tricks.Recovery]:
    """Roll for a dying character at the end of a round.

    fracas tnt deaths-door --con -3 --base-con 20
    """

    def status(it: tricks.Recovery) -> str:
        return tricks.condition(it.con, base_con)

    def words(it: tricks.Recovery) -> str:
        if not it.save:
            return f"Death's door: at CON {con} the character is {status(it)}, so there is no roll."
        stable = " and stable" if it.save.success else ""
        rolled = save_words(it.save, edition=edition)
        return f"Death's door: {rolled}: CON {con} -> {it.con}, {status(it)}{stable}."

    return Operation(
        lambda dice: tricks.deaths_door(
            dice, con=con, base_con=base_con, floor=EDITIONS[edition].floor
        ),
        {
            "con": lambda it: it.con,
            "status": status,
            "save": lambda it: it.save,
            "success": lambda it: single.stable(it, base_con),
        },
        words,
    )


@operation
def first_aid(
    iq: Annotated[int, number("The healer's IQ.")],
    con: Annotated[int, signed("The patient's CON.")],
    edition: Edition = EDITION.default,
) -> Operation[tricks.Recovery]:
    """Try to bring a dying character to a stable CON of 0.

    fracas tnt first-aid --iq 12 --con -13
    """

    def words(it: tricks.Recovery) -> str:
        if not it.save:
            return f"First aid: at CON {con} the patient is not dying, so there is no roll."
        result = f"CON {con} -> 0, and stable" if it.save.success else f"CON stays at {con}"
        return f"First aid: {save_words(it.save, edition=edition)}: {result}."

    return Operation(
        lambda dice: tricks.first_aid(dice, iq=iq, con=con, floor=EDITIONS[edition].floor),
        {
            "con": lambda it: it.con,
            "level": lambda it: it.save and it.save.level,
            "save": lambda it: it.save,
            "success": save_made,
        },
        words,
    )


@operation
def subdue(
    hits: Annotated[int, number("The hits that the target takes, before armour.")],
    con: Annotated[int, number("The target's CON before the blow.", 1)],
    armor: Annotated[int, armour(REALLY_STOPS.format("the target's"))] = 0,
    subdual_rounds: Annotated[SubdualRounds, choice(SUBDUAL_ROUNDS)] = SUBDUAL_ROUNDS.default,
    edition: Edition = EDITION.default,
) -> Operation[tricks.Subdual]:
    """Try to knock a foe out, for a fifth of the damage.

    fracas tnt subdue --hits 16 --armor 6 --con 12
    """
    past, floor = past_armor(hits, armor), EDITIONS[edition].floor

    def words(it: tricks.Subdual) -> str:
        through = f"Subdual: {counted(past, 'hit')} past armour"
        if not it.save:
            return f"{through}, too few to do anything."
        result = f"out for {counted(it.rounds, 'round')}" if it.knocked_out else "stays awake"
        rolled = save_words(it.save, edition=edition)
        return f"{through}, for {it.damage} CON. The target: {rolled}: {result}."

    return Operation(
        lambda dice: tricks.subdue(dice, hits=past, con=con, rounds=subdual_rounds, floor=floor),
        {
            "rounds": lambda it: it.rounds,
            "damage": lambda it: it.damage,
            "level": lambda it: it.save and it.save.level,
            "save": lambda it: it.save,
            "success": lambda it: it.knocked_out,
        },
        words,
        assumes=("armor", "subdual_rounds"),
    )
